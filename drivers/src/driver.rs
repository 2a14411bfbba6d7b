//! What a main loop asks of a driver.

use core::fmt;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_life::Board;
use embedded_life::draw::{Frame, Lighting};
use embedded_life_wall::{Config, Light, PanelColor};

/// How often [`Driver::set_up`] should be called.
pub const SET_UP_MILLIS: u32 = 5000;

/// The bus or a pin failed, or the panel did not answer. Set it up again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BusError;

impl BusError {
    /// A wall does the same about every kind of error, so the kind is not kept.
    pub(crate) fn from_any<E>(_: E) -> Self {
        Self
    }
}

impl fmt::Display for BusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the panel's bus failed")
    }
}

impl core::error::Error for BusError {}

/// A panel that a wall can play on.
pub trait Driver {
    /// What the wall must be opened in.
    type Color: PanelColor + 'static;

    /// Sends all the panel's settings. It may have lost power at any time, so call this again and
    /// again. It does not show, and the frames that follow bring the whole picture back.
    fn set_up(&mut self) -> Result<(), BusError> {
        Ok(())
    }

    /// Does its own part of the dimming, and returns the part that is left to the show.
    fn set_light(&mut self, light: Light) -> Result<Option<Lighting>, BusError>;

    /// Sends a frame, or starts to, and finishes it.
    fn show_frame<B: Board>(&mut self, frame: Frame<'_, B, Self::Color>) -> Result<(), BusError>;

    /// Sends some other picture. The next frame must then be [whole](Frame::whole).
    fn show_picture(&mut self, color_at: &dyn Fn(Point) -> Self::Color) -> Result<(), BusError>;
}

/// The pixels that frames cover. The rest of the panel is a margin, which its driver must clear.
pub(crate) fn board_area(config: &Config<'_>) -> Rectangle {
    let (corner, cell_size) = config.panel().placement(config.board());
    Rectangle::new(corner, config.board() * cell_size)
}
