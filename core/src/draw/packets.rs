//! A patch as bytes, one buffer at a time.
//!
//! The patch is cut into rectangles that fit the caller's buffer. The first row of pixels of each
//! row of cells is filled run by run, and the rows below it are copied.

use embedded_graphics::pixelcolor::raw::{RawData, ToBytes};
use embedded_graphics::pixelcolor::{Bgr666, Rgb666};
use embedded_graphics::prelude::{PixelColor, Size};
use embedded_graphics::primitives::Rectangle;

use super::patch::Patch;
use crate::board::Board;

/// A rectangle of the display with its pixels, ready for the bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Packet<'a> {
    /// Where the pixels go.
    pub area: Rectangle,
    /// The pixels, row by row, as MIPI panels want them: big-endian, and with each channel of an
    /// 18-bit colour in the top six bits of its own byte.
    pub bytes: &'a [u8],
}

/// What is left to send of a [`Patch`].
#[derive(Debug)]
pub struct Packets<'a, B, C> {
    patch: Patch<'a, B, C>,
    /// Where the next packet starts, from the patch's corner.
    sent: Size,
}

impl<'a, B: Board, C: PixelColor> Patch<'a, B, C> {
    /// Cuts the patch into pieces that fit a buffer. [`Frame`](super::Frame) has an example.
    pub const fn packets(self) -> Packets<'a, B, C> {
        Packets { patch: self, sent: Size::zero() }
    }
}

impl<B: Board, C: PixelColor + ToBytes<Bytes: AsRef<[u8]>>> Packets<'_, B, C> {
    /// Puts the next piece in `buffer`, or gives `None` when all is sent.
    ///
    /// It does not compile unless a pixel takes whole bytes, and `buffer` holds at least one.
    pub fn fill<'b, const N: usize>(&mut self, buffer: &'b mut [u8; N]) -> Option<Packet<'b>> {
        const {
            assert!(C::Raw::BITS_PER_PIXEL >= 8, "a pixel must take whole bytes");
            assert!(N >= C::Raw::BITS_PER_PIXEL / 8, "the buffer must hold a pixel");
        }
        let pixel_len = C::Raw::BITS_PER_PIXEL / 8;
        let area = self.next_area(u32::try_from(N / pixel_len).unwrap_or(u32::MAX))?;
        let picture = &self.patch.picture;
        let (columns, mut rows) = picture.cells_in(area);
        let row_len = area.size.width as usize * pixel_len;
        let mut len = 0;
        while let Some((y, height)) = rows.next_cell() {
            let first_row = len..len + row_len;
            let mut row = columns.clone();
            while let Some((run, width)) = picture.next_run(&mut row, y) {
                let run_len = width as usize * pixel_len;
                repeat(picture.color_of(run), &mut buffer[len..][..run_len]);
                len += run_len;
            }
            // A cell's other rows of pixels are copies of its first.
            for _ in 1..height {
                buffer.copy_within(first_row.clone(), len);
                len += row_len;
            }
        }
        Some(Packet { area, bytes: &buffer[..len] })
    }

    /// The next rectangle of at most `pixels`.
    fn next_area(&mut self, pixels: u32) -> Option<Rectangle> {
        let whole = self.patch.area();
        let rest = whole.size - self.sent;
        if rest.height == 0 {
            return None;
        }
        let size = if self.sent.width == 0
            && rest.width.max(rest.height) <= u16::MAX.into()
            && rest.width * rest.height <= pixels
        {
            rest
        } else {
            // Keeping a cell's rows together means that its shade is read only once.
            let cell_height = self.patch.picture.style.pitch().min(pixels).min(rest.height);
            let height = cell_height.max(pixels / whole.size.width);
            Size::new(pixels / height, height).component_min(rest)
        };
        let area = Rectangle::new(whole.top_left + self.sent, size);
        self.sent.width += size.width;
        if self.sent.width == whole.size.width {
            self.sent = Size::new(0, self.sent.height + size.height);
        }
        Some(area)
    }
}

/// Fills `bytes` with pixels of one colour.
#[inline(always)]
fn repeat<C: PixelColor + ToBytes<Bytes: AsRef<[u8]>>>(color: C, bytes: &mut [u8]) {
    let raw = color.to_be_bytes();
    let spread;
    let pixel = match raw.as_ref() {
        &[high, middle, low] if has_18_bits::<C>() => {
            let bits = u32::from_be_bytes([0, high, middle, low]);
            spread = [bits >> 12, bits >> 6, bits].map(|channel| (channel << 2) as u8);
            &spread
        }
        pixel => pixel,
    };
    for place in bytes.chunks_exact_mut(pixel.len()) {
        for (byte, value) in place.iter_mut().zip(pixel) {
            *byte = *value;
        }
    }
}

/// embedded-graphics stores these like 24-bit colours, so only their type tells them apart.
#[inline(always)]
fn has_18_bits<C>() -> bool {
    typeid::of::<C>() == typeid::of::<Rgb666>() || typeid::of::<C>() == typeid::of::<Bgr666>()
}
