//! Kinds of panel, and where a board goes on one.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::{Style, Theme};
use serde::{Deserialize, Serialize};

/// The 11 bytes of a mipidsi address window, in pixels of 2 bytes.
pub const MIPI_WINDOW_COST: u16 = 6;

/// What drives a panel's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Model {
    /// A mono OLED.
    Ssd1306,
    /// An OLED with 16 greys.
    Ssd0323,
    /// An RGB565 TFT.
    St7789,
    /// An RGB565 TFT with a slower bus.
    Ili9341,
    /// A colour LED matrix whose rows take turns.
    Hub75,
    /// A red LED matrix.
    Max7219,
    /// A strip of colour LEDs, wound into a matrix.
    Ws2812,
    /// The red LEDs of the micro:bit.
    Microbit,
    /// Black and white e-paper.
    Epaper,
}

impl Model {
    /// Whether a pixel is only on or off.
    pub const fn is_mono(self) -> bool {
        matches!(self, Self::Ssd1306 | Self::Max7219 | Self::Microbit | Self::Epaper)
    }

    /// Whether it is sent rectangles of RGB565.
    pub const fn is_tft(self) -> bool {
        matches!(self, Self::St7789 | Self::Ili9341)
    }

    /// Whether its pixels are colour LEDs, which need gamma and a cap on their current.
    pub const fn has_color_leds(self) -> bool {
        matches!(self, Self::Hub75 | Self::Ws2812)
    }

    /// Whether its pixels are red LEDs, which are only on or off.
    pub const fn has_red_leds(self) -> bool {
        matches!(self, Self::Max7219 | Self::Microbit)
    }

    /// The colours that suit it. Dead cells leave colour LEDs dark.
    pub const fn default_theme(self) -> Theme {
        match self {
            Self::Epaper => Theme::CLASSROOM,
            Self::St7789 | Self::Ili9341 | Self::Hub75 => Theme::EMBER,
            Self::Ws2812 => Theme::FIRE,
            Self::Ssd1306 | Self::Ssd0323 | Self::Max7219 | Self::Microbit => Theme::MONO,
        }
    }
}

/// The corner of a board on a panel, and the pixels of a cell's side: as large as fit, in the middle.
/// That size is 0 if the board does not fit.
pub fn placement(panel: Size, board: Size) -> (Point, u32) {
    let fits = panel.component_div(board.component_max(Size::new(1, 1)));
    let cell_size = fits.width.min(fits.height);
    (Point::zero() + (panel - board * cell_size) / 2, cell_size)
}

/// `colors`, at their [`placement`] and with what a window costs on this model.
pub fn arrange<C: PixelColor>(
    colors: Style<C>,
    model: Model,
    panel: Size,
    board: Size,
) -> Style<C> {
    let (corner, cell_size) = placement(panel, board);
    let window_cost = if model.is_tft() { MIPI_WINDOW_COST } else { 0 };
    colors.with_position(corner).with_cell_size(cell_size as u16).with_window_cost(window_cost)
}

/// The order in which an LED of a strip takes its colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColorOrder {
    /// Green, red, blue, as most WS2812s do.
    #[default]
    Grb,
    /// Green, blue, red.
    Gbr,
    /// Red, green, blue.
    Rgb,
    /// Red, blue, green.
    Rbg,
    /// Blue, red, green.
    Brg,
    /// Blue, green, red.
    Bgr,
}

impl ColorOrder {
    /// What to send for one LED.
    #[inline]
    pub fn bytes(self, color: Rgb888) -> [u8; 3] {
        let (r, g, b) = (color.r(), color.g(), color.b());
        match self {
            Self::Grb => [g, r, b],
            Self::Gbr => [g, b, r],
            Self::Rgb => [r, g, b],
            Self::Rbg => [r, b, g],
            Self::Brg => [b, r, g],
            Self::Bgr => [b, g, r],
        }
    }
}
