//! An SSD1306 OLED on I2C. Its memory is pages of 8 rows, with a byte for each column.
//!
//! The `ssd1306` crate fixes its size when it is compiled, and blanks the panel to set it up.

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_life::draw::{Frame, Lighting};
use embedded_life_wall::{Config, Glass, Light};

use crate::driver::{Board, Driver};
use crate::i2c::I2c;

/// The control bytes, which say what follows.
const COMMANDS: u8 = 0x00;
const DATA: u8 = 0x40;

type Pages = [[u8; 128]; 8];

pub struct Ssd1306<'a> {
    bus: I2c<'a>,
    glass: Glass,
    size: Size,
    pages: Pages,
    /// What the panel holds, if that is known.
    shown: Option<Pages>,
    contrast: Option<u8>,
}

impl<'a> Ssd1306<'a> {
    pub fn new(config: &Config, bus: I2c<'a>) -> Option<Self> {
        Some(Self {
            bus,
            glass: config.glass()?,
            size: config.panel().size,
            pages: [[0; _]; _],
            shown: None,
            contrast: None,
        })
    }

    fn set_pixel(&mut self, Point { x, y }: Point, is_on: bool) {
        let (x, y) = (x as usize, y as usize);
        let (right, bottom) = (self.size.width as usize - 1, self.size.height as usize - 1);
        let (column, row) = match self.glass.rotation as u8 {
            0 => (x, y),
            1 => (bottom - y, x),
            2 => (right - x, bottom - y),
            _ => (y, right - x),
        };
        let byte = &mut self.pages[row / 8][column];
        *byte = *byte & !(1 << (row % 8)) | u8::from(is_on) << (row % 8);
    }

    /// Sends each page from its first changed column to its last.
    fn flush(&mut self) {
        let (width, height) = (usize::from(self.glass.size.0), usize::from(self.glass.size.1));
        for (page, bytes) in self.pages[..height / 8].iter().enumerate() {
            let is_new =
                |&x: &usize| self.shown.as_ref().is_none_or(|shown| shown[page][x] != bytes[x]);
            let (Some(first), Some(last)) = ((0..width).find(is_new), (0..width).rfind(is_new))
            else {
                continue;
            };
            let [left, right] = [first, last].map(|x| x as u8 + self.glass.corner.0 as u8);
            self.bus.write(COMMANDS, &[0x21, left, right, 0x22, page as u8, page as u8]);
            self.bus.write(DATA, &bytes[first..=last]);
        }
        // It is switched on last, since after power-on its memory holds noise.
        if self.shown.replace(self.pages).is_none() {
            self.bus.write(COMMANDS, &[0xaf]);
        }
    }
}

impl Driver for Ssd1306<'_> {
    type Color = BinaryColor;

    fn set_up(&mut self) {
        let (width, height) = self.glass.size;
        let has_rows_in_order = height * 4 <= width;
        self.bus.free();
        for command in [
            &[0xd5, 0x80][..],         // the usual clock
            &[0xa8, height as u8 - 1], // the rows to scan
            &[0xd3, 0, 0x40],          // from the first row of memory
            &[0xa1, 0xc8],             // modules have column 0 and row 0 at the far ends
            &[0xda, if has_rows_in_order { 0x02 } else { 0x12 }],
            &[0x20, 0],          // a window fills from left to right
            &[0x2e, 0xa4, 0xa6], // show the memory as it is, with no scrolling
            &[0x8d, 0x14],       // the charge pump
        ] {
            self.bus.write(COMMANDS, command);
        }
        if self.glass.size == (72, 40) {
            // This module has no resistor to set its current, so the chip must use its own.
            self.bus.write(COMMANDS, &[0xad, 0x30]);
        }
        (self.shown, self.contrast) = (None, None);
    }

    fn set_light(&mut self, light: Light) -> Option<Lighting> {
        // Half of the most current is the chip's own default, and spares a panel that is always on.
        let contrast = light.brightness.unwrap_or(u8::MAX) / 2;
        if self.contrast.replace(contrast) != Some(contrast) {
            self.bus.write(COMMANDS, &[0x81, contrast]);
        }
        None
    }

    fn show(&mut self, pixels: impl Iterator<Item = BinaryColor>) {
        for (point, color) in Rectangle::new(Point::zero(), self.size).points().zip(pixels) {
            self.set_pixel(point, color.is_on());
        }
        self.flush();
    }

    fn show_frame(&mut self, frame: &Frame<'_, Board, BinaryColor>, _: &Config) {
        for window in frame.pages() {
            for bytes in window.bytes() {
                for (x, byte) in (0..).zip(bytes.iter()) {
                    for y in 0..8 {
                        self.set_pixel(bytes.position() + Point::new(x, y), byte >> y & 1 == 1);
                    }
                }
            }
        }
        self.flush();
    }
}
