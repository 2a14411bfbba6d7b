//! What the main loop asks of a driver.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::draw::{Lighting, Wiring};
use embedded_life_wall::{Config, Light};

/// Two buffers of the same length: one is filled while the other is sent.
pub type Buffers = (&'static mut [u32], &'static mut [u32]);

pub trait Panel {
    /// The order in which [`show`](Self::show) takes the pixels.
    fn wiring(&self, config: &Config) -> Wiring;

    /// Does its own part of the dimming, and returns the part that is left to the player.
    fn set_light(&mut self, light: Light) -> Option<Lighting>;

    /// Starts to send a picture, and returns while that goes on.
    fn show(&mut self, pixels: impl Iterator<Item = Rgb888>);
}
