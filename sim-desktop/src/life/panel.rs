//! The real displays that the simulator can stand in for.

use clap::ValueEnum;
use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::Style;

use crate::{cli::name_of, look::ThemeName, size::BoardSize};

/// What shows between a panel's pixels.
pub const BEZEL: Rgb888 = Rgb888::new(6, 6, 8);
/// The 11 bytes of a mipidsi address window, in pixels of 2 bytes.
const MIPI_WINDOW_COST: u16 = 6;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Panel {
    /// 128x64 mono OLED
    Ssd1306,
    /// 128x64 OLED with 16 greys
    Ssd0323,
    /// 320x240 RGB565 TFT
    St7789,
    /// 320x240 RGB565 TFT
    Ili9341,
    /// 64x32 colour LED matrix
    Hub75,
    /// 32x8 red LED matrix
    Max7219,
}

impl Panel {
    pub fn size(self) -> Size {
        match self {
            Self::Ssd1306 | Self::Ssd0323 => Size::new(128, 64),
            Self::St7789 | Self::Ili9341 => Size::new(320, 240),
            Self::Hub75 => Size::new(64, 32),
            Self::Max7219 => Size::new(32, 8),
        }
    }

    pub fn is_tft(self) -> bool {
        matches!(self, Self::St7789 | Self::Ili9341)
    }

    pub fn usual_theme(self) -> ThemeName {
        if self.is_tft() || self == Self::Hub75 { ThemeName::Ember } else { ThemeName::Mono }
    }

    pub fn usual_board(self) -> BoardSize {
        self.board_for(1, 1)
    }

    /// The usual board, or one of smaller cells if a pattern of this size needs it.
    pub fn board_for(self, width: usize, height: usize) -> BoardSize {
        let with_cells_of = |pixels: u32| {
            let cells = self.size() / pixels;
            BoardSize::new(cells.width as usize, cells.height as usize).expect("panels are small")
        };
        let cell_sizes: &[u32] = if self.is_tft() { &[4, 2] } else { &[] };
        let mut coarser = cell_sizes.iter().map(|&pixels| with_cells_of(pixels));
        coarser.find(|board| board.holds(width, height)).unwrap_or(with_cells_of(1))
    }

    pub fn check_holds(self, board: BoardSize) -> Result<(), String> {
        let Size { width, height } = self.size();
        match self.placement(board).1 {
            0 => Err(format!(
                "a {board} board does not fit the {width}x{height} {} display",
                name_of(&self)
            )),
            _ => Ok(()),
        }
    }

    /// The board's corner and the size of its cells: as large as fit, in the middle.
    pub fn placement(self, board: BoardSize) -> (Point, u32) {
        let fits = self.size().component_div(board.pixels());
        let cell_size = fits.width.min(fits.height);
        (Point::zero() + (self.size() - board.pixels() * cell_size) / 2, cell_size)
    }

    /// `colors`, placed on this panel as its firmware would place them.
    pub fn arrange<C: PixelColor>(self, colors: Style<C>, board: BoardSize) -> Style<C> {
        let (corner, cell_size) = self.placement(board);
        let window_cost = if self.is_tft() { MIPI_WINDOW_COST } else { 0 };
        colors.with_position(corner).with_cell_size(cell_size as u16).with_window_cost(window_cost)
    }

    /// The colour at `point` of a picture of the panel, `scale` times its size, showing `pixels`.
    pub fn magnified(self, pixels: &SimulatorDisplay<Rgb888>, scale: u32, point: Point) -> Rgb888 {
        let scale = scale as i32;
        let (x, y) = (point.x % scale, point.y % scale);
        let is_lit = match self {
            _ if scale < 3 => true,
            Self::St7789 | Self::Ili9341 => true,
            Self::Ssd1306 | Self::Ssd0323 => x < scale - 1 && y < scale - 1,
            Self::Hub75 | Self::Max7219 => {
                let from_centre = |offset: i32| (2 * offset + 1 - scale).pow(2);
                from_centre(x) + from_centre(y) <= scale * scale * 3 / 4
            }
        };
        if is_lit { self.glow(pixels.get_pixel(point / scale)) } else { BEZEL }
    }

    /// How a colour looks once it has been through the panel's own colour type.
    fn glow(self, color: Rgb888) -> Rgb888 {
        let is_on = || BinaryColor::from(color).is_on();
        match self {
            Self::Ssd1306 if is_on() => Rgb888::new(170, 225, 255),
            Self::Ssd1306 => Rgb888::new(10, 14, 24),
            Self::Max7219 if is_on() => Rgb888::new(255, 40, 24),
            Self::Max7219 => Rgb888::new(44, 24, 24),
            Self::Ssd0323 => {
                let level = Gray4::from(color).luma();
                Rgb888::new(15 + 16 * level, 14 + 14 * level, 10 + 4 * level)
            }
            Self::St7789 | Self::Ili9341 => Rgb565::from(color).into(),
            // An LED that is off is still a grey dot.
            Self::Hub75 => Rgb888::new(color.r().max(28), color.g().max(28), color.b().max(28)),
        }
    }
}
