//! What the main loop asks of a driver.

use embedded_life::board::DynGrid;
use embedded_life::draw::{Frame, Lighting};
use embedded_life_wall::{Config, Light, PanelColor};

/// Two buffers of the same length: one is filled while the other is sent.
pub type Buffers = (&'static mut [u32], &'static mut [u32]);

pub type Board = DynGrid<&'static mut [u32]>;

pub trait Driver {
    type Color: PanelColor + 'static;

    /// Sends all the panel's settings. It may have lost power at any time, so this is called again
    /// and again, and must not show. A whole picture follows.
    fn set_up(&mut self) {}

    /// Does its own part of the dimming, and returns the part that is left to the player.
    fn set_light(&mut self, light: Light) -> Option<Lighting>;

    /// Sends a whole picture, in the order of the config's wiring, or starts to.
    fn show(&mut self, pixels: impl Iterator<Item = Self::Color>);

    /// A panel that keeps its picture may send less.
    fn show_frame(&mut self, frame: &Frame<'_, Board, Self::Color>, config: &Config) {
        self.show(frame.strip(config.wiring()));
    }
}
