//! The real displays that the simulator can stand in for.

use std::{fmt, str::FromStr};

use embedded_graphics::prelude::*;
use embedded_life::Style;
use embedded_life_wall::{Model, arrange, placement};

use super::size::BoardSize;

const MAX_SIDE: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Panel {
    pub model: Model,
    pub size: Size,
}

/// A panel that can be bought.
pub struct NamedPanel {
    pub name: &'static str,
    pub panel: Panel,
    kind: &'static str,
}

const fn named(
    name: &'static str,
    model: Model,
    width: u32,
    height: u32,
    kind: &'static str,
) -> NamedPanel {
    NamedPanel { name, panel: Panel { model, size: Size::new(width, height) }, kind }
}

/// As a list shows it: `ssd1306: 128x64 mono OLED`.
impl fmt::Display for NamedPanel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { width, height } = self.panel.size;
        write!(f, "{}: {width}x{height} {}", self.name, self.kind)
    }
}

pub const PANELS: &[NamedPanel] = &[
    named("ssd1306", Model::Ssd1306, 128, 64, "mono OLED"),
    named("ssd0323", Model::Ssd0323, 128, 64, "OLED with 16 greys"),
    named("st7789", Model::St7789, 320, 240, "RGB565 TFT"),
    named("ili9341", Model::Ili9341, 320, 240, "RGB565 TFT"),
    named("hub75", Model::Hub75, 64, 32, "colour LED matrix"),
    named("max7219", Model::Max7219, 32, 8, "red LED matrix"),
    named("ws2812", Model::Ws2812, 16, 16, "WS2812 matrix"),
    named("ws2812-8x8", Model::Ws2812, 8, 8, "WS2812 matrix"),
    named("microbit", Model::Microbit, 5, 5, "red LEDs of the micro:bit"),
    named("epaper", Model::Epaper, 200, 200, "black and white e-paper"),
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
    pub fn is_tft(self) -> bool {
        self.model.is_tft()
    }

    /// Whether a pixel is only on or off.
    pub fn is_mono(self) -> bool {
        self.model.is_mono()
    }

    pub fn default_board(self) -> BoardSize {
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
        let (_, cell_size) = self.placement(board);
        if cell_size == 0 {
            return Err(format!(
                "a {board} board does not fit the {width}x{height} {self} display"
            ));
        }
        Ok(())
    }

    /// The board's corner and the size of its cells: as large as fit, in the middle.
    pub fn placement(self, board: BoardSize) -> (Point, u32) {
        placement(self.size, board.pixels())
    }

    /// `colors`, placed on this panel as its firmware would place them.
    pub fn arrange<C: PixelColor>(self, colors: Style<C>, board: BoardSize) -> Style<C> {
        arrange(colors, self.model, self.size, board.pixels())
    }
}

fn by_name(name: &str) -> Option<Panel> {
    let name = KINDS.iter().find(|(word, _)| *word == name).map_or(name, |(_, name)| name);
    PANELS.iter().find(|entry| entry.name == name).map(|entry| entry.panel)
}

/// Reads a name, or a kind and a size in either order: `oled:128x32` or `128x32-oled`.
impl FromStr for Panel {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text =
            text.to_lowercase().replace("e-paper", "epaper").replace("micro:bit", "microbit");
        if let Some(panel) = by_name(&text) {
            return Ok(panel);
        }
        let (first, second) = text.split_once([':', '-']).unwrap_or((&text, ""));
        let either = [(first, second), (second, first)];
        let Some((panel, size)) =
            either.iter().find_map(|&(kind, size)| Some((by_name(kind)?, size)))
        else {
            let names = PANELS.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ");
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
        if let Some(entry) = PANELS.iter().find(|entry| entry.panel == *self) {
            return f.write_str(entry.name);
        }
        let entry =
            PANELS.iter().find(|entry| entry.panel.model == self.model).ok_or(fmt::Error)?;
        write!(f, "{}:{}x{}", entry.name, self.size.width, self.size.height)
    }
}
