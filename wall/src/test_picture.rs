//! A picture that shows at a glance whether a panel is wired as its config says.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

use crate::Config;

/// LEDs are then dim enough to look at from close up.
const LEVEL: u32 = 32;

/// The top-left corner is red, the rest of the top row green, and the rest of the left column blue.
/// A white line runs down the diagonal, and so across the tiles. It keeps to the config's cap.
///
/// On a mono panel all are white, and the left column stops half-way down.
pub fn test_color(config: &Config, Point { x, y }: Point) -> Rgb888 {
    let Size { width, height } = config.panel;
    if x != 0 && y != 0 && x != y {
        return Rgb888::BLACK;
    }
    if config.model.is_mono() {
        return if x == 0 && y >= height as i32 / 2 { Rgb888::BLACK } else { Rgb888::WHITE };
    }
    let channels = width + height + 3 * width.min(height);
    let sum = config.light.channel_sum(config.model, config.panel);
    let level = sum.map_or(LEVEL, |sum| (sum / channels).min(LEVEL)) as u8;
    let level = if config.model.has_color_leds() { level } else { u8::MAX };
    match (x, y) {
        (0, 0) => Rgb888::new(level, 0, 0),
        (_, 0) => Rgb888::new(0, level, 0),
        (0, _) => Rgb888::new(0, 0, level),
        _ => Rgb888::new(level, level, level),
    }
}
