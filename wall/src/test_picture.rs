//! A picture that shows at a glance whether a panel is wired as its config says.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use crate::Config;

/// Dim enough to look at from close up.
const LEVEL: u32 = 32;

/// The top-left corner is red, the rest of the top row green, and the rest of the left column blue.
/// A white line runs down the diagonal, and so across the tiles. It keeps to the config's cap.
pub fn test_color(config: &Config, Point { x, y }: Point) -> Rgb888 {
    let Size { width, height } = config.panel;
    let channels = width + height + 3 * width.min(height);
    let sum = config.light.channel_sum(config.model, config.panel).unwrap_or(u32::MAX);
    let level = (sum / channels).min(LEVEL) as u8;
    match (x, y) {
        (0, 0) => Rgb888::new(level, 0, 0),
        (_, 0) => Rgb888::new(0, level, 0),
        (0, _) => Rgb888::new(0, 0, level),
        _ if x == y => Rgb888::new(level, level, level),
        _ => Rgb888::BLACK,
    }
}
