//! A patch as bytes, one buffer at a time.

use embedded_graphics::pixelcolor::raw::{RawData, ToBytes};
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
    /// The pixels, row by row. Each is big-endian, as MIPI panels want.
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
        let mut len = 0;
        self.patch.part(area).colors().for_each(|color| {
            buffer[len..][..pixel_len].copy_from_slice(color.to_be_bytes().as_ref());
            len += pixel_len;
        });
        Some(Packet { area, bytes: &buffer[..len] })
    }

    /// As many whole rows as `pixels` allows, or else part of one row.
    fn next_area(&mut self, pixels: u32) -> Option<Rectangle> {
        let whole = self.patch.area();
        let rest = whole.size - self.sent;
        if rest.height == 0 {
            return None;
        }
        let rows = if self.sent.width == 0 { (pixels / rest.width).max(1) } else { 1 };
        let size = Size::new(pixels, rows).component_min(rest);
        let area = Rectangle::new(whole.top_left + self.sent, size);
        self.sent.width += size.width;
        if self.sent.width == whole.size.width {
            self.sent = Size::new(0, self.sent.height + size.height);
        }
        Some(area)
    }
}
