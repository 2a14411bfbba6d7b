//! A patch as bytes, one buffer at a time.
//!
//! The patch is cut into rectangles that fit the caller's buffer. The first row of pixels of each
//! row of cells is filled run by run, and the rows below it are copied.

use embedded_graphics::pixelcolor::raw::{RawData, ToBytes};
use embedded_graphics::pixelcolor::{Bgr666, Rgb666};
use embedded_graphics::prelude::{PixelColor, Size};
use embedded_graphics::primitives::Rectangle;

use super::patch::Patch;
use super::view::CellsAt;
use super::word_shading::WordShading;
use crate::board::Board;
use crate::kernel::shape::WORD_BITS;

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
        // Hues cut runs so short that it is quicker to shade every cell.
        let has_hues = picture.shading().is_some_and(|shading| !shading.planes.hues.is_empty());
        let end = columns.end();
        let words = WordShading::new(*picture)
            .filter(|_| has_hues && picture.style.gap == 0 && end - columns.cell() > 2);
        let mut len = 0;
        loop {
            let top = rows.phase();
            let Some((y, height)) = rows.next_cell() else { break };
            let first_row = len..len + row_len;
            if let Some((words, y)) = words.as_ref().zip(y) {
                fill_by_words(words, (&columns, end), y, &mut buffer[first_row.clone()]);
                len += row_len;
            } else {
                let mut row = columns.clone();
                while let Some((run, width)) = picture.next_run(&mut row, y) {
                    let run_len = width as usize * pixel_len;
                    repeat(picture.color_of(run), &mut buffer[len..][..run_len]);
                    len += run_len;
                }
            }
            // A cell's other rows of pixels are copies of its first.
            for _ in 1..height {
                buffer.copy_within(first_row.clone(), len);
                len += row_len;
            }
            if picture.style.is_round() && y.is_some() {
                self.cut_corners(&mut buffer[first_row.start..len], row_len, columns.phase(), top);
            }
        }
        Some(Packet { area, bytes: &buffer[..len] })
    }

    /// Makes a row of square cells round. Its first pixel is `left` and `top` into its cell.
    #[inline(never)]
    fn cut_corners(&self, mut bytes: &mut [u8], row_len: usize, left: u32, mut top: u32) {
        let (style, background) = (self.patch.picture.style, self.patch.picture.background());
        let pixel_len = C::Raw::BITS_PER_PIXEL / 8;
        let (size, pitch) = (u32::from(style.cell_size), style.pitch());
        let stride = pitch as usize * pixel_len;
        let first_of =
            |column: u32| if column >= left { column - left } else { column + pitch - left };
        while let Some(row) = bytes.split_off_mut(..row_len) {
            for near in 0..style.inset(top) {
                dot(background, row, first_of(near), stride);
                dot(background, row, first_of(size - 1 - near), stride);
            }
            top += 1;
        }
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

/// Fills one row of pixels, from `columns` up to the cell at `end`.
#[inline(never)]
fn fill_by_words<B: Board, C: PixelColor + ToBytes<Bytes: AsRef<[u8]>>>(
    words: &WordShading<'_, B, C>,
    (columns, end): (&CellsAt, usize),
    y: usize,
    mut bytes: &mut [u8],
) {
    let pixel_len = C::Raw::BITS_PER_PIXEL / 8;
    let cell_len = columns.cell_size() as usize * pixel_len;
    let (mut x, mut len) = (columns.cell(), cell_len - columns.phase() as usize * pixel_len);
    let (colors, mut entries) = (words.colors(), [0; WORD_BITS]);
    while x < end {
        let entries = words.read(x..end, y, &mut entries);
        x += entries.len();
        for &entry in entries {
            let cell;
            (cell, bytes) = bytes.split_at_mut(len.min(bytes.len()));
            repeat(colors[usize::from(entry)], cell);
            len = cell_len;
        }
    }
}

/// Colours one pixel of a row, and then another every `stride` bytes.
#[inline(never)]
fn dot<C: PixelColor + ToBytes<Bytes: AsRef<[u8]>>>(
    color: C,
    row: &mut [u8],
    first: u32,
    stride: usize,
) {
    let pixel_len = C::Raw::BITS_PER_PIXEL / 8;
    let Some(last) = row.len().checked_sub(pixel_len) else { return };
    let mut at = first as usize * pixel_len;
    while at <= last {
        repeat(color, &mut row[at..][..pixel_len]);
        at += stride;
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
    if let &[high, low] = pixel {
        // The usual case. A build for size would not write out the loop below.
        for [first, second] in bytes.as_chunks_mut().0 {
            (*first, *second) = (high, low);
        }
        return;
    }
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
