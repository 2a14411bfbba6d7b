//! The columns of the table of panels.

use embedded_graphics::prelude::Size;

use crate::choices::ThemeName;

/// All that is known of one model of panel.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spec {
    /// What a user types for it.
    pub name: &'static str,
    /// A few words on what it is.
    pub description: &'static str,
    /// Its usual size.
    pub size: Size,
    /// The sizes that the ready firmware can drive.
    pub sizes: Sizes,
    /// The kind of panel that it is, which decides its driver and its options.
    pub family: Family,
    /// What a pixel can show.
    pub colors: Colors,
    /// The colours that suit it. Dead cells leave colour LEDs dark.
    pub theme: ThemeName,
    /// The pixels along a cell's side, the usual number first.
    pub cell_sizes: &'static [u32],
    /// `None` where there is no serial bus, or no driver here to check one against.
    pub bus: Option<Bus>,
    /// Its inputs, in the order in which `pins` lists them.
    pub inputs: &'static [Input],
    /// A TFT's glass has blue where its controller expects red.
    pub is_bgr: bool,
    /// A TFT's glass needs its colours inverted, as IPS glass does.
    pub is_inverted: bool,
    /// A TFT's glass has its columns from right to left.
    pub is_mirrored: bool,
    /// `None` for a screen, which any supply can power.
    pub(crate) current: Option<Current>,
}

/// Panels of one family have the same driver and options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// A mono OLED, whose memory is pages of 8 rows.
    Oled,
    /// An OLED with greys.
    GreyOled,
    /// A colour screen that is sent rectangles.
    Tft,
    /// A colour LED matrix whose rows take turns.
    Hub75,
    /// A chain of red 8x8 modules.
    Max7219,
    /// A strip of colour LEDs, wound into a matrix.
    Strip,
    /// LEDs on the pins of the chip itself.
    Microbit,
    /// Black and white e-paper.
    Epaper,
}

/// What a pixel can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// It is only on or off.
    Mono,
    /// The same, in red.
    Red,
    /// 16 greys.
    Grey,
    /// 16 bits of colour.
    Rgb565,
    /// Colour LEDs, which need gamma and a cap on their current.
    Leds,
}

/// The sizes in which a model can be driven.
#[derive(Clone, Copy, Debug)]
pub enum Sizes {
    /// Any that the RAM holds.
    Any,
    /// Glass of these sizes, either way round.
    Glass(&'static [SoldGlass]),
    /// Whole modules, side by side.
    Modules {
        /// Whether a size is one of them.
        is_allowed: fn(Size) -> bool,
        /// The same in words.
        rule: &'static str,
    },
}

/// How a screen's glass is wired to its controller.
#[derive(Clone, Copy, Debug)]
pub struct SoldGlass {
    /// Its pixels, when it is not turned.
    pub size: (u16, u16),
    /// The first column and row of the controller's memory that it shows.
    pub corner: (u16, u16),
    /// The columns and rows of that memory.
    pub memory: (u16, u16),
}

/// How the ready firmware talks to a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bus {
    /// Its kind.
    pub kind: BusKind,
    /// Its clock.
    pub hz: u32,
    /// The highest clock that the datasheet allows, if makers often pass it.
    pub rated_hz: Option<u32>,
}

/// A kind of serial bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BusKind {
    /// Two wires. Each byte is acknowledged.
    I2c,
    /// A clock and data.
    Spi,
    /// Timed pulses.
    OneWire,
}

/// One of a panel's inputs.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// What is printed beside it.
    pub name: &'static str,
    /// The GPIO that goes to it by default.
    pub gpio: u8,
    /// A panel that scans no more rows than this does not have it.
    pub above_rows: u32,
    /// Some modules do not bring it out.
    pub is_optional: bool,
}

/// What LEDs draw. These are models, from datasheets and makers' figures. No panel has been measured.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Current {
    /// For one full channel while it is lit; or for a whole module, in each 32nd of the time.
    pub lit_microamps: u32,
    /// The pixels that share their driver chips.
    pub block: Size,
    /// What each such block takes, lit or not.
    pub dark_milliamps: u32,
}
