//! A `DrawTarget` for the SSD0323 as QEMU models it.
//!
//! It sends only what QEMU needs. A real panel also needs its reset pulse and the set-up commands
//! from its datasheet, for contrast, multiplex ratio and the rest.
//!
//! A driver needs only `size` and `draw_iter`. This panel packs two pixels into a byte and cannot
//! be read back, so the driver keeps a copy of the picture and `flush` sends the rows that changed.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::Gray4, prelude::*};

use crate::board::OledBus;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;
const ROW_BYTES: usize = WIDTH / 2;

const SET_COLUMNS: u8 = 0x15;
const SET_ROWS: u8 = 0x75;
const DISPLAY_ON: u8 = 0xaf;

pub struct Ssd0323 {
    bus: OledBus,
    rows: [[u8; ROW_BYTES]; HEIGHT],
    /// One bit for each row that the panel has yet to be sent.
    stale_rows: u64,
}

impl Ssd0323 {
    pub fn new(mut bus: OledBus) -> Self {
        bus.command(&[DISPLAY_ON]);
        Self { bus, rows: [[0; ROW_BYTES]; HEIGHT], stale_rows: u64::MAX }
    }

    pub fn flush(&mut self) {
        for (y, row) in (0..).zip(&self.rows) {
            if self.stale_rows >> y & 1 == 1 {
                self.bus.command(&[SET_COLUMNS, 0, ROW_BYTES as u8 - 1, SET_ROWS, y, y]);
                self.bus.data(row);
            }
        }
        self.stale_rows = 0;
    }
}

impl OriginDimensions for Ssd0323 {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Ssd0323 {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray4>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            // A `DrawTarget` must ignore pixels that are off the panel.
            if self.bounding_box().contains(point) {
                let (x, y) = (point.x as usize, point.y as usize);
                let shift = if x % 2 == 0 { 4 } else { 0 }; // the left pixel is the high nibble
                let byte = &mut self.rows[y][x / 2];
                *byte = *byte & !(0xf << shift) | color.luma() << shift;
                self.stale_rows |= 1 << y;
            }
        }
        Ok(())
    }
}
