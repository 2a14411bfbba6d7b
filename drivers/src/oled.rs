//! An SSD1306 or SH1106 on I2C. Its memory is pages of 8 rows, with a byte for each column.
//!
//! The `ssd1306` crate fixes its size when it is compiled, and blanks the panel to set it up.

use core::iter::repeat_n;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_hal::i2c::I2c;
use embedded_life::Board;
use embedded_life::draw::{Frame, Lighting, PageBytes};
use embedded_life_wall::{Config, Family, Glass, Light, Model, Rotation};

use crate::driver::{BusError, Driver, board_area};

/// A resistor on the module chooses one.
const ADDRESSES: [u8; 2] = [0x3c, 0x3d];
const MAX_COLUMNS: usize = 128;

// The control bytes, which say what follows.
const COMMANDS: u8 = 0x00;
const DATA: u8 = 0x40;

// The commands.
const COLUMN_LOW: u8 = 0x00;
const COLUMN_HIGH: u8 = 0x10;
const CONTRAST: u8 = 0x81;
const COLUMN_ORDER: u8 = 0xa0;
const DISPLAY_ON: u8 = 0xaf;
const PAGE: u8 = 0xb0;
const ROW_ORDER: u8 = 0xc0;
const NOTHING: u8 = 0xe3;

/// Drives an SSD1306 or an SH1106, at whichever address answers.
pub struct Oled<I> {
    bus: I,
    address: u8,
    model: Model,
    glass: Glass,
    board: Rectangle,
    /// It has been set up since its last picture, and so may hold noise.
    is_fresh: bool,
    contrast: Option<u8>,
}

impl<I: I2c> Oled<I> {
    /// `None` unless the config has such an OLED, in a size that is sold.
    pub fn new(config: &Config<'_>, bus: I) -> Option<Self> {
        let glass = config.glass().filter(|_| config.panel().family() == Family::Oled)?;
        let (model, board) = (config.panel().model, board_area(config));
        Some(Self {
            bus,
            address: ADDRESSES[0],
            model,
            glass,
            board,
            is_fresh: true,
            contrast: None,
        })
    }

    /// The controller cannot turn a picture by a quarter, so its rows are then sent as columns.
    fn is_on_its_side(&self) -> bool {
        matches!(self.glass.rotation, Rotation::Quarter | Rotation::ThreeQuarters)
    }

    /// From a point of the picture to the controller's column and row, or back.
    fn transposed(&self, point: Point) -> Point {
        if self.is_on_its_side() { Point::new(point.y, point.x) } else { point }
    }

    /// Modules have column 0 and row 0 at the far ends, so an upright picture reverses both.
    fn reverses_columns(&self) -> bool {
        matches!(self.glass.rotation, Rotation::None | Rotation::ThreeQuarters)
    }

    fn reverses_rows(&self) -> bool {
        matches!(self.glass.rotation, Rotation::None | Rotation::Quarter)
    }

    fn write(&mut self, control: u8, bytes: impl IntoIterator<Item = u8>) -> Result<(), BusError> {
        let mut buffer = [control; 1 + MAX_COLUMNS];
        let len = 1 + buffer[1..].iter_mut().zip(bytes).fold(0, |count, (place, byte)| {
            *place = byte;
            count + 1
        });
        self.bus.write(self.address, &buffer[..len]).map_err(BusError::from_any)
    }

    /// Writes along one page. Both chips have this way of addressing.
    fn write_page(
        &mut self,
        start: Point,
        bytes: impl Iterator<Item = u8>,
    ) -> Result<(), BusError> {
        let sold = self.glass.sold;
        let hidden = if self.reverses_columns() {
            sold.corner.0
        } else {
            sold.memory.0 - sold.size.0 - sold.corner.0
        };
        let (column, page) = (start.x as u8 + hidden as u8, start.y as u8 / 8);
        self.write(COMMANDS, [PAGE | page, COLUMN_LOW | column & 15, COLUMN_HIGH | column >> 4])?;
        self.write(DATA, bytes)
    }

    /// `pieces` fill the window from `start` to `end`, one page after another.
    fn write_window(
        &mut self,
        start: Point,
        end: Point,
        pieces: impl Iterator<Item = PageBytes>,
    ) -> Result<(), BusError> {
        let mut bytes = pieces.flat_map(|piece| (0..piece.len()).map(move |index| piece[index]));
        for top in (start.y..end.y).step_by(8) {
            self.write_page(
                Point::new(start.x, top),
                bytes.by_ref().take((end.x - start.x) as usize),
            )?;
        }
        Ok(())
    }

    fn clear_margins(&mut self) -> Result<(), BusError> {
        let (width, height) = self.glass.sold.size;
        let first = self.transposed(self.board.top_left);
        let end = self.transposed(self.board.top_left + self.board.size);
        for top in (0..height.into()).step_by(8) {
            let has_board = top + 8 > first.y && top < end.y;
            let board = if has_board { first.x..end.x } else { 0..0 };
            for columns in [0..board.start, board.end..width.into()] {
                if !columns.is_empty() {
                    self.write_page(Point::new(columns.start, top), repeat_n(0, columns.len()))?;
                }
            }
        }
        Ok(())
    }

    /// This follows the first picture, since after power-on its memory holds noise.
    fn switch_on(&mut self) -> Result<(), BusError> {
        if self.is_fresh {
            self.write(COMMANDS, [DISPLAY_ON])?;
            self.is_fresh = false;
        }
        Ok(())
    }
}

impl<I: I2c> Driver for Oled<I> {
    type Color = BinaryColor;

    fn set_up(&mut self) -> Result<(), BusError> {
        (self.is_fresh, self.contrast) = (true, None);
        let answers = |&address: &u8| self.bus.write(address, &[COMMANDS, NOTHING]).is_ok();
        self.address = ADDRESSES.into_iter().find(answers).ok_or(BusError)?;

        let (width, height) = self.glass.sold.size;
        let has_rows_in_order = height * 4 <= width;
        let shared: [&[u8]; _] = [
            &[0xd5, 0x80],             // the usual clock
            &[0xa8, height as u8 - 1], // the rows to scan
            &[0xd3, 0, 0x40],          // from the first row of memory
            &[
                COLUMN_ORDER | u8::from(self.reverses_columns()),
                ROW_ORDER | u8::from(self.reverses_rows()) << 3,
            ],
            &[0xda, if has_rows_in_order { 0x02 } else { 0x12 }],
            &[0xa4, 0xa6], // show the memory as it is
        ];
        let own: &[u8] = match (self.model, width) {
            // Its charge pump.
            (Model::Sh1106, _) => &[0xad, 0x8b],
            // As below. This module has no resistor to set its current, so the chip must use its own.
            (_, 72) => &[0x20, 0x02, 0x2e, 0x8d, 0x14, 0xad, 0x30],
            // Addressing by pages, no scrolling, and its charge pump.
            _ => &[0x20, 0x02, 0x2e, 0x8d, 0x14],
        };
        self.write(COMMANDS, shared.into_iter().flatten().chain(own).copied())
    }

    fn set_light(&mut self, light: Light) -> Result<Option<Lighting>, BusError> {
        // Half of the most current is the chip's own default, and spares a panel that is always on.
        let contrast = light.brightness.unwrap_or(u8::MAX) / 2;
        if self.contrast.replace(contrast) != Some(contrast) {
            self.write(COMMANDS, [CONTRAST, contrast])?;
        }
        Ok(None)
    }

    fn show_frame<B: Board>(
        &mut self,
        mut frame: Frame<'_, B, BinaryColor>,
    ) -> Result<(), BusError> {
        if self.is_fresh {
            self.clear_margins()?;
            frame = frame.whole();
        }
        if self.is_on_its_side() {
            for window in frame.turned_pages() {
                self.write_window(window.start(), window.end(), window.bytes())?;
            }
        } else {
            for window in frame.pages() {
                self.write_window(window.start(), window.end(), window.bytes())?;
            }
        }
        self.switch_on()?;
        frame.finish();
        Ok(())
    }

    fn show_picture(&mut self, color_at: &dyn Fn(Point) -> BinaryColor) -> Result<(), BusError> {
        let (width, height) = self.glass.sold.size;
        for top in (0..height.into()).step_by(8) {
            let mut page = [0; MAX_COLUMNS];
            for (column, byte) in (0..width.into()).zip(&mut page) {
                for bit in 0..8 {
                    *byte |=
                        u8::from(color_at(self.transposed(Point::new(column, top + bit))).is_on())
                            << bit;
                }
            }
            self.write_page(Point::new(0, top), page.into_iter().take(width.into()))?;
        }
        self.switch_on()
    }
}
