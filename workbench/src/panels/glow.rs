//! What a panel's pixels look like from close up.

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;

use crate::settings::look::{Look, mix};
use embedded_life::draw::Lighting;
use embedded_life_wall::{Colors, Family, Panel};

/// What shows between a panel's pixels.
const BEZEL: Rgb888 = Rgb888::new(6, 6, 8);

/// The front of a panel.
pub struct Glass {
    panel: Panel,
    /// For colour LEDs: how much brighter than their values an eye sees them.
    exposure: Option<f32>,
}

impl Glass {
    pub fn new(panel: Panel, look: Look) -> Self {
        /// About a third of a show's LEDs are lit, each with this much of white's current.
        const TYPICAL_LOAD: f32 = 0.12;
        /// An eye gets used to dim light, but not so far that it looks the same as bright light.
        const ADAPTATION: f32 = 0.85;
        let exposure = (panel.colors() == Colors::Leds).then(|| {
            let all_white = panel.pixels() as f32 * 3.0 * 255.0;
            let cap = look.light.channel_sum(panel);
            let by_cap = cap.map_or(1.0, |sum| (sum as f32 / (all_white * TYPICAL_LOAD)).min(1.0));
            let by_brightness = Lighting::new(look.light.brightness.unwrap_or(u8::MAX)).share();
            let light = by_cap * f32::from(by_brightness) / 65_535.0;
            light.max(1.0 / 255.0).powf(-ADAPTATION) * f32::from(look.duty()) / 65_535.0
        });
        Self { panel, exposure }
    }

    /// What a screen needs, to look as a pixel does that is sent this colour.
    fn seen(&self, sent: Rgb888) -> Rgb888 {
        let Some(exposure) = self.exposure else { return glow(self.panel.family(), sent) };
        let light = [sent.r(), sent.g(), sent.b()].map(|value| f32::from(value) / 255.0 * exposure);
        // Light that is too bright for the screen keeps its hue.
        let excess = light.into_iter().fold(1.0, f32::max);
        // An LED that is off is still a grey dot, and the faintest light adds to that.
        let off = if self.panel.family() == Family::Hub75 { 0.0078 } else { 0.0037 };
        let [red, green, blue] =
            light.map(|light| (255.0 * (off + light / excess).powf(1.0 / 2.2)).round() as u8);
        Rgb888::new(red, green, blue)
    }

    /// The same for each pixel.
    pub fn light_up(&self, sent: &SimulatorDisplay<Rgb888>) -> SimulatorDisplay<Rgb888> {
        let mut seen = sent.clone();
        let colors = sent.bounding_box().points().map(|point| self.seen(sent.get_pixel(point)));
        let Ok(()) = seen.fill_contiguous(&sent.bounding_box(), colors);
        seen
    }

    /// The colour at `point` of a picture of the panel, `scale` times its size, whose `pixels` have
    /// been [lit up](Self::light_up).
    pub fn magnified(&self, pixels: &SimulatorDisplay<Rgb888>, scale: u32, point: Point) -> Rgb888 {
        let scale = scale as i32;
        let color = pixels.get_pixel(point / scale);
        let (x, y) = (point.x % scale, point.y % scale);
        // Squared, and in percent of a circle that fills the pixel.
        let from_centre =
            || 100 * ((2 * x + 1 - scale).pow(2) + (2 * y + 1 - scale).pow(2)) / scale.pow(2);
        match self.panel.family() {
            _ if scale < 3 => color,
            Family::Tft | Family::Epaper => color,
            Family::Oled | Family::GreyOled if x < scale - 1 && y < scale - 1 => color,
            Family::Hub75 | Family::Max7219 if from_centre() <= 75 => color,
            Family::Strip | Family::Microbit => match from_centre() {
                0..=52 => color,
                53..=66 => mix(BEZEL, color, 0.55),
                67..=105 => mix(BEZEL, color, 0.2),
                _ => BEZEL,
            },
            Family::Oled | Family::GreyOled | Family::Hub75 | Family::Max7219 => BEZEL,
        }
    }
}

/// How a colour looks once it has been through the panel's own colour type.
fn glow(family: Family, color: Rgb888) -> Rgb888 {
    let is_on = || BinaryColor::from(color).is_on();
    match family {
        Family::Oled if is_on() => Rgb888::new(170, 225, 255),
        Family::Oled => Rgb888::new(10, 14, 24),
        Family::Max7219 | Family::Microbit if is_on() => Rgb888::new(255, 40, 24),
        Family::Max7219 | Family::Microbit => Rgb888::new(44, 24, 24),
        Family::Epaper if is_on() => Rgb888::new(226, 224, 214),
        Family::Epaper => Rgb888::new(36, 36, 40),
        Family::GreyOled => {
            let level = Gray4::from(color).luma();
            Rgb888::new(15 + 16 * level, 14 + 14 * level, 10 + 4 * level)
        }
        Family::Tft => Rgb565::from(color).into(),
        Family::Hub75 | Family::Strip => color,
    }
}
