//! The real displays that the simulator can stand in for.

use std::{fmt, str::FromStr};

use embedded_graphics::prelude::*;
use embedded_life::Style;

use super::size::BoardSize;

/// The 11 bytes of a mipidsi address window, in pixels of 2 bytes.
pub const MIPI_WINDOW_COST: u16 = 6;
const MAX_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Ssd1306,
    Ssd0323,
    St7789,
    Ili9341,
    Hub75,
    Max7219,
    Ws2812,
    Microbit,
    Epaper,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    pub model: Model,
    pub size: Size,
}

const fn panel(model: Model, width: u32, height: u32) -> Panel {
    Panel { model, size: Size::new(width, height) }
}

/// Each with its name and what it is.
pub const PANELS: &[(&str, Panel, &str)] = &[
    ("ssd1306", panel(Model::Ssd1306, 128, 64), "mono OLED"),
    ("ssd0323", panel(Model::Ssd0323, 128, 64), "OLED with 16 greys"),
    ("st7789", panel(Model::St7789, 320, 240), "RGB565 TFT"),
    ("ili9341", panel(Model::Ili9341, 320, 240), "RGB565 TFT"),
    ("hub75", panel(Model::Hub75, 64, 32), "colour LED matrix"),
    ("max7219", panel(Model::Max7219, 32, 8), "red LED matrix"),
    ("ws2812", panel(Model::Ws2812, 16, 16), "WS2812 matrix"),
    ("ws2812-8x8", panel(Model::Ws2812, 8, 8), "WS2812 matrix"),
    ("microbit", panel(Model::Microbit, 5, 5), "red LEDs of the micro:bit"),
    ("epaper", panel(Model::Epaper, 200, 200), "black and white e-paper"),
];

/// Plain words for a maker who does not know the controller's name.
const KINDS: [(&str, &str); 5] = [
    ("oled", "ssd1306"),
    ("mono", "ssd1306"),
    ("grey", "ssd0323"),
    ("tft", "st7789"),
    ("led", "ws2812"),
];

impl Panel {
    pub fn help(purpose: &str) -> String {
        let line = |(name, Panel { size, .. }, what): &(&str, Panel, &str)| {
            format!("- {name}: {}x{} {what}\n", size.width, size.height)
        };
        let list: String = PANELS.iter().map(line).collect();
        format!(
            "{purpose}\n\n{list}- KIND:WxH: your own size of any of these, or of oled, grey, tft or led"
        )
    }

    pub fn is_tft(self) -> bool {
        matches!(self.model, Model::St7789 | Model::Ili9341)
    }

    /// Whether a pixel is only on or off.
    pub fn is_mono(self) -> bool {
        matches!(self.model, Model::Ssd1306 | Model::Max7219 | Model::Microbit | Model::Epaper)
    }

    pub fn usual_board(self) -> BoardSize {
        self.board_for(1, 1)
    }

    /// The usual board, or one of smaller cells if a pattern of this size needs it.
    pub fn board_for(self, width: usize, height: usize) -> BoardSize {
        let with_cells_of = |pixels: u32| {
            let cells = self.size / pixels;
            BoardSize::new(cells.width as usize, cells.height as usize).ok()
        };
        let has_fine_pixels = self.is_tft() || self.model == Model::Epaper;
        let cell_sizes: &[u32] = if has_fine_pixels { &[4, 2] } else { &[] };
        let mut coarser = cell_sizes.iter().filter_map(|&pixels| with_cells_of(pixels));
        let fitting = coarser.find(|board| board.holds(width, height));
        fitting.or(with_cells_of(1)).expect("panels are small")
    }

    pub fn check_holds(self, board: BoardSize) -> Result<(), String> {
        let Size { width, height } = self.size;
        match self.placement(board).1 {
            0 => Err(format!("a {board} board does not fit the {width}x{height} {self} display")),
            _ => Ok(()),
        }
    }

    /// The board's corner and the size of its cells: as large as fit, in the middle.
    pub fn placement(self, board: BoardSize) -> (Point, u32) {
        let fits = self.size.component_div(board.pixels());
        let cell_size = fits.width.min(fits.height);
        (Point::zero() + (self.size - board.pixels() * cell_size) / 2, cell_size)
    }

    /// `colors`, placed on this panel as its firmware would place them.
    pub fn arrange<C: PixelColor>(self, colors: Style<C>, board: BoardSize) -> Style<C> {
        let (corner, cell_size) = self.placement(board);
        let window_cost = if self.is_tft() { MIPI_WINDOW_COST } else { 0 };
        colors.with_position(corner).with_cell_size(cell_size as u16).with_window_cost(window_cost)
    }
}

impl FromStr for Panel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = |name: &str| {
            let name = KINDS.iter().find(|kind| kind.0 == name).map_or(name, |kind| kind.1);
            PANELS.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
        };
        let text =
            text.to_lowercase().replace("e-paper", "epaper").replace("micro:bit", "microbit");
        if let Some(panel) = named(&text) {
            return Ok(panel);
        }
        let (first, second) = text.split_once([':', '-']).unwrap_or((&text, ""));
        let either = [(first, second), (second, first)];
        let Some((panel, size)) =
            either.iter().find_map(|&(kind, size)| Some((named(kind)?, size)))
        else {
            let names = PANELS.iter().map(|entry| entry.0).collect::<Vec<_>>().join(", ");
            return Err(format!("expected one of {names}, or your own size, as in oled:128x32"));
        };
        let size = size.parse::<BoardSize>()?.pixels();
        if size.width.max(size.height) > MAX_SIDE {
            return Err(format!("that is past the limit of {MAX_SIDE} pixels a side"));
        }
        Ok(Self { size, ..panel })
    }
}

impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, ..)) = PANELS.iter().find(|entry| entry.1 == *self) {
            return f.write_str(name);
        }
        let (name, ..) =
            PANELS.iter().find(|entry| entry.1.model == self.model).ok_or(fmt::Error)?;
        write!(f, "{name}:{}x{}", self.size.width, self.size.height)
    }
}
