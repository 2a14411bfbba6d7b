//! A model of panel at one size: its name, and where a board goes on it.

use core::fmt;
use core::ops::RangeInclusive;

use embedded_graphics::prelude::*;
use embedded_life::Style;
use serde::{Deserialize, Serialize};

use super::spec::{Colors, Family, Input};
use super::table::Model;
use crate::value::{Short, Value};

/// The 11 bytes of a TFT's address window, in pixels of 2 bytes.
const TFT_WINDOW_COST: u16 = 6;

/// Other names, as for a maker who does not know the controller's.
const ALIASES: [(&str, Model); 9] = [
    ("oled", Model::Ssd1306),
    ("mono", Model::Ssd1306),
    ("grey", Model::Ssd0323),
    ("tft", Model::St7789),
    ("led", Model::Ws2812),
    ("fc-16", Model::Max7219),
    ("fc16", Model::Max7219),
    ("e-paper", Model::Epaper),
    ("micro:bit", Model::Microbit),
];

/// A panel. It is typed as `ws2812`, `ws2812:32x8` or `32x8-ws2812`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    /// What drives its pixels.
    pub model: Model,
    /// Its pixels.
    #[serde(with = "SizeFields")]
    pub size: Size,
    /// A HUB75's, where its config gives it another than the usual.
    #[serde(skip)]
    pub(crate) own_scan: Option<Scan>,
}

/// How a chain of HUB75 panels is sent its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scan {
    /// The rows that its address lines choose between.
    pub rows: u32,
    /// The clocks that fill the chain for one of those.
    pub columns: u32,
    /// A column takes a byte of RAM, and not a word.
    pub is_packed: bool,
    /// Its clock is 12.5 MHz, and not 7.8.
    pub has_fast_clock: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Size")]
struct SizeFields {
    width: u32,
    height: u32,
}

impl Panel {
    /// A panel of this many pixels.
    pub const fn new(model: Model, width: u32, height: u32) -> Self {
        Self { model, size: Size::new(width, height), own_scan: None }
    }

    /// A panel of the model's usual size.
    pub const fn usual(model: Model) -> Self {
        Self::new(model, model.spec().size.width, model.spec().size.height)
    }

    /// How it is scanned, if it is a HUB75.
    pub fn scan(self) -> Scan {
        let (rows, columns) = (self.size.height.div_ceil(2), self.size.width);
        self.own_scan.unwrap_or(Scan { rows, columns, is_packed: true, has_fast_clock: false })
    }

    /// The kind of panel that it is.
    pub const fn family(self) -> Family {
        self.model.spec().family
    }

    /// What a pixel can show.
    pub const fn colors(self) -> Colors {
        self.model.spec().colors
    }

    /// Whether a pixel is only on or off.
    pub const fn is_mono(self) -> bool {
        matches!(self.colors(), Colors::Mono | Colors::Red)
    }

    /// How many pixels it has.
    pub const fn pixels(self) -> u32 {
        self.size.width.saturating_mul(self.size.height)
    }

    /// The inputs that it has at this size.
    pub fn inputs(self) -> impl Iterator<Item = &'static Input> + Clone {
        self.model.spec().inputs.iter().filter(move |input| self.scan().rows > input.above_rows)
    }

    /// The usual board, or one of smaller cells if a pattern of this size needs it.
    pub fn board_for(self, pattern: Size) -> Size {
        let least = pattern.component_max(Size::new(1, 1));
        let mut boards = self.model.spec().cell_sizes.iter().map(|&pixels| self.size / pixels);
        boards.find(|board| board.component_min(least) == least).unwrap_or(self.size)
    }

    /// The corner of a board, and the pixels of a cell's side: as large as fit, in the middle.
    /// That size is 0 if the board does not fit.
    pub fn placement(self, board: Size) -> (Point, u32) {
        let fits = self.size.component_div(board.component_max(Size::new(1, 1)));
        let cell_size = fits.width.min(fits.height);
        (Point::zero() + (self.size - board * cell_size) / 2, cell_size)
    }

    /// `colors`, at that placement and with what a window costs on this panel.
    pub fn arrange<C: PixelColor>(self, colors: Style<C>, board: Size) -> Style<C> {
        let (corner, cell_size) = self.placement(board);
        let window_cost = if self.family() == Family::Tft { TFT_WINDOW_COST } else { 0 };
        colors.with_position(corner).with_cell_size(cell_size as u16).with_window_cost(window_cost)
    }
}

impl Value<'_> for Panel {
    const FORM: &'static str = "a panel such as ws2812, hub75, ssd1306 or st7789, or your own size as in oled:128x32, with each side";

    fn parse(text: &str) -> Option<Self> {
        let mut text: Short = text.trim().try_into().ok()?;
        text.make_ascii_lowercase();
        let names = Model::ALL.iter().map(|&model| (model.spec().name, model));
        names.chain(ALIASES).find_map(|(name, model)| {
            if text == name {
                return Some(Self::usual(model));
            }
            let after = text.strip_prefix(name).and_then(|rest| rest.strip_prefix([':', '-']));
            let before = text.strip_suffix(name).and_then(|rest| rest.strip_suffix([':', '-']));
            let (width, height) = Value::parse(after.or(before)?)?;
            Some(Self::new(model, width, height))
        })
    }

    fn is_within(&self, range: &RangeInclusive<u64>) -> bool {
        (self.size.width, self.size.height).is_within(range)
    }

    fn write_rust(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        write!(
            out,
            "Panel::new(Model::{:?}, {}, {})",
            self.model, self.size.width, self.size.height
        )
    }
}

/// As it is typed.
impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, Size { width, height }) = (self.model.spec().name, self.size);
        match (self.model, width, height) {
            _ if self.size == self.model.spec().size => f.write_str(name),
            // This one is so common that it is listed under a name of its own.
            (Model::Ws2812, 8, 8) => write!(f, "{name}-8x8"),
            _ => write!(f, "{name}:{width}x{height}"),
        }
    }
}
