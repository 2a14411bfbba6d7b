//! A picture that shows at a glance whether a panel is wired as its config says.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::draw::Lighting;

use crate::config::table::Config;
use crate::panel::Colors;

/// LEDs are then dim enough to look at from close up: they have an eighth of their light.
const LED_VALUE: u8 = 97;

/// The top-left corner is red, the rest of the top row green, and the rest of the left column blue.
/// A white line runs down the diagonal, and so across the tiles.
///
/// On a mono panel all are white, and the left column stops half-way down.
#[derive(Clone, Copy, Debug)]
pub struct TestPicture {
    /// Of each channel that is lit.
    value: u8,
    /// On a mono panel, the row at which the left column stops.
    column_end: Option<i32>,
}

impl TestPicture {
    /// For the config's panel and cap, in the brightness of `lighting`.
    pub fn new(config: &Config<'_>, lighting: Option<Lighting>) -> Self {
        let panel = config.panel();
        let Size { width, height } = panel.size;
        let column_end = panel.is_mono().then_some(height as i32 / 2);
        let sent = |lighting: Lighting, value| lighting.apply(Rgb888::new(value, 0, 0)).r();
        let Some(lighting) = lighting else { return Self { value: u8::MAX, column_end } };
        if panel.colors() != Colors::Leds {
            // The least that RGB565 can show.
            let value = sent(lighting, u8::MAX);
            return Self { value: if value > 0 { value.max(8) } else { 0 }, column_end };
        }
        let lit_channels = width + height - 1 + 3 * (width.min(height) - 1);
        let cap = config.light().channel_sum(panel).unwrap_or(u32::MAX);
        let is_within_cap =
            |&value: &u8| u32::from(sent(Lighting::new(u8::MAX), value)) <= cap / lit_channels;
        let value = (0..=LED_VALUE).rfind(is_within_cap).unwrap_or(0);
        Self { value: sent(lighting, value), column_end }
    }

    /// What the panel is sent for one of its pixels.
    pub fn color_at(self, Point { x, y }: Point) -> Rgb888 {
        let Self { value, column_end } = self;
        match (x, y, column_end) {
            _ if x != 0 && y != 0 && x != y => Rgb888::BLACK,
            (0, _, Some(end)) if y >= end => Rgb888::BLACK,
            (0, 0, None) => Rgb888::new(value, 0, 0),
            (_, 0, None) => Rgb888::new(0, value, 0),
            (0, _, None) => Rgb888::new(0, 0, value),
            _ => Rgb888::new(value, value, value),
        }
    }
}
