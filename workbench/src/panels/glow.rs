//! What a panel's pixels look like from close up.

use embedded_graphics::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;

use crate::settings::look::{Look, mix};
use crate::settings::panel::{Model, Panel};

/// What shows between a panel's pixels.
const BEZEL: Rgb888 = Rgb888::new(6, 6, 8);

/// The front of a panel.
pub struct Glass {
    panel: Panel,
    /// What a screen needs, to look as each value of a channel does on the panel.
    levels: [u8; 256],
}

impl Glass {
    pub fn new(panel: Panel, look: Look) -> Self {
        // Lighting turns colours into the linear light of LEDs, and a screen needs that undone.
        let is_linear =
            look.lighting().is_some() && matches!(panel.model, Model::Hub75 | Model::Ws2812);
        let exponent = if is_linear { 1.0 / 2.2 } else { 1.0 };
        let level = |value: usize| (255.0 * (value as f32 / 255.0).powf(exponent)).round() as u8;
        Self { panel, levels: std::array::from_fn(level) }
    }

    /// The colour at `point` of a picture of the panel, `scale` times its size, showing `pixels`.
    pub fn magnified(&self, pixels: &SimulatorDisplay<Rgb888>, scale: u32, point: Point) -> Rgb888 {
        let scale = scale as i32;
        let sent = pixels.get_pixel(point / scale);
        let [red, green, blue] =
            [sent.r(), sent.g(), sent.b()].map(|value| self.levels[usize::from(value)]);
        let color = glow(self.panel.model, Rgb888::new(red, green, blue));
        let (x, y) = (point.x % scale, point.y % scale);
        // Squared, and in percent of a circle that fills the pixel.
        let from_centre =
            || 100 * ((2 * x + 1 - scale).pow(2) + (2 * y + 1 - scale).pow(2)) / scale.pow(2);
        match self.panel.model {
            _ if scale < 3 => color,
            Model::St7789 | Model::Ili9341 | Model::Epaper => color,
            Model::Ssd1306 | Model::Ssd0323 if x < scale - 1 && y < scale - 1 => color,
            Model::Hub75 | Model::Max7219 if from_centre() <= 75 => color,
            Model::Ws2812 | Model::Microbit => match from_centre() {
                0..=52 => color,
                53..=66 => mix(BEZEL, color, 0.55),
                67..=105 => mix(BEZEL, color, 0.2),
                _ => BEZEL,
            },
            _ => BEZEL,
        }
    }
}

/// How a colour looks once it has been through the panel's own colour type.
fn glow(model: Model, color: Rgb888) -> Rgb888 {
    let is_on = || BinaryColor::from(color).is_on();
    match model {
        Model::Ssd1306 if is_on() => Rgb888::new(170, 225, 255),
        Model::Ssd1306 => Rgb888::new(10, 14, 24),
        Model::Max7219 | Model::Microbit if is_on() => Rgb888::new(255, 40, 24),
        Model::Max7219 | Model::Microbit => Rgb888::new(44, 24, 24),
        Model::Epaper if is_on() => Rgb888::new(226, 224, 214),
        Model::Epaper => Rgb888::new(36, 36, 40),
        Model::Ssd0323 => {
            let level = Gray4::from(color).luma();
            Rgb888::new(15 + 16 * level, 14 + 14 * level, 10 + 4 * level)
        }
        Model::St7789 | Model::Ili9341 => Rgb565::from(color).into(),
        // An LED that is off is still a grey dot.
        Model::Hub75 => Rgb888::new(color.r().max(28), color.g().max(28), color.b().max(28)),
        Model::Ws2812 => Rgb888::new(color.r().max(20), color.g().max(20), color.b().max(22)),
    }
}
