//! How brightly a panel is driven, and the current that this takes.

use embedded_graphics::prelude::Size;
use embedded_life::draw::Lighting;
use serde::{Deserialize, Serialize};

use crate::panel::Model;

/// What one channel of a WS2812 draws when full.
const WS2812_MICROAMPS: u32 = 20_000;
/// The same for a HUB75 while its row is lit. A white 64x32 then draws 7 A.
const HUB75_MICROAMPS: u32 = 18_230;
/// A HUB75 lights two of its rows at once. Taller walls are chains of panels this tall.
const HUB75_MOST_ROWS: u32 = 64;
/// What the smallest supplies that are sold for a HUB75 can give.
const HUB75_DEFAULT_MILLIAMPS: u32 = 2000;
/// A MAX7219 with the usual 10 kΩ resistor and every LED lit, for each 32nd of the time that they are.
const MAX7219_STEP_MILLIAMPS: u32 = 10;
/// The same with none lit.
const MAX7219_DARK_MILLIAMPS: u32 = 8;
const FULL: u64 = 255;

/// The most current that a panel's light may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cap {
    /// For WS2812s and MAX7219s, what [USB can power](Lighting::usb_milliamps). For a HUB75, 2 A.
    #[default]
    Safe,
    /// This much, besides what the LEDs take while dark.
    Milliamps(u32),
    /// The supply can light every LED at once.
    Unlimited,
}

/// A brightness and a cap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Light {
    /// As the eye sees it. With `None`, LEDs are at their brightest, and a screen is sent its
    /// colours as they are.
    pub brightness: Option<u8>,
    /// Only LEDs have one.
    pub cap: Cap,
}

impl Light {
    /// The cap on this panel, in mA.
    pub fn milliamps(self, model: Model, size: Size) -> Option<u32> {
        match (self.cap, model) {
            (Cap::Milliamps(most), Model::Ws2812 | Model::Hub75) => Some(most),
            (Cap::Safe, Model::Ws2812) => Some(Lighting::usb_milliamps(pixels(size)).into()),
            (Cap::Safe, Model::Hub75) => Some(HUB75_DEFAULT_MILLIAMPS),
            _ => None,
        }
    }

    /// The cap as a frame's summed red, green and blue.
    pub fn channel_sum(self, model: Model, size: Size) -> Option<u32> {
        let microamps = 1000 * u64::from(self.milliamps(model, size)?);
        let sum = microamps * FULL / u64::from(model.channel_microamps(size)?);
        Some(sum.try_into().unwrap_or(u32::MAX))
    }

    /// What a player needs, to drive this panel so.
    pub fn lighting(self, model: Model, size: Size) -> Option<Lighting> {
        if model.is_mono() || (self.brightness.is_none() && !model.has_color_leds()) {
            return None;
        }
        let lighting = Lighting::new(self.brightness.unwrap_or(u8::MAX));
        Some(
            self.channel_sum(model, size).map_or(lighting.uncapped(), |sum| lighting.with_cap(sum)),
        )
    }

    /// For a panel that dims by its output enable, and so keeps all its colours in dim light: what
    /// the player needs, and the share of the time for which rows are lit, out of 65,535.
    pub fn by_output_enable(self, model: Model, size: Size) -> (Lighting, u16) {
        // Never quite dark, unless it is told to be.
        let least = if self.brightness == Some(0) { 0 } else { 256 };
        let duty = u32::from(self.share()).max(least);
        let sum = self
            .channel_sum(model, size)
            .map_or(u64::MAX, |sum| u64::from(sum) * 65_535 / u64::from(duty.max(1)));
        (Lighting::new(u8::MAX).with_cap(sum.try_into().unwrap_or(u32::MAX)), duty as u16)
    }

    /// What a chain of MAX7219s is set to, from 0 to 15. It keeps to the cap with every LED lit,
    /// unless even 0 does not.
    pub fn max7219_intensity(self, size: Size) -> u8 {
        let cap = match self.cap {
            Cap::Safe => u32::from(Lighting::usb_milliamps(Model::Max7219.dark_milliamps(size))),
            Cap::Milliamps(most) => most,
            Cap::Unlimited => u32::MAX,
        };
        let fitting = (0..16).rfind(|&intensity| max7219_milliamps(size, intensity) <= cap);
        // The brightness is a share of that, so that each step of it shows.
        ((u32::from(fitting.unwrap_or(0)) * u32::from(self.share()) + 0x8000) >> 16) as u8
    }

    /// The brightness as light, out of 65,535.
    fn share(self) -> u16 {
        Lighting::new(self.brightness.unwrap_or(u8::MAX)).share()
    }

    /// A current in mA that no frame passes, without what the LEDs take while dark.
    pub fn worst_milliamps(self, model: Model, size: Size) -> Option<u32> {
        if model == Model::Max7219 {
            return Some(max7219_milliamps(size, self.max7219_intensity(size)));
        }
        let sum = self.lighting(model, size)?.most_for(pixels(size));
        let microamps = u64::from(sum) * u64::from(model.channel_microamps(size)?);
        Some(microamps.div_ceil(1000 * FULL) as u32)
    }
}

impl Model {
    /// What one full channel of one pixel draws on average, on a panel of this size.
    /// `None` unless the panel has colour LEDs.
    pub fn channel_microamps(self, size: Size) -> Option<u32> {
        match self {
            Self::Ws2812 => Some(WS2812_MICROAMPS),
            Self::Hub75 => {
                Some(HUB75_MICROAMPS.div_ceil(size.height.clamp(2, HUB75_MOST_ROWS) / 2))
            }
            _ => None,
        }
    }

    /// What a panel of this size draws while it is dark, in mA. Screens are not counted.
    pub fn dark_milliamps(self, size: Size) -> u32 {
        match self {
            Self::Ws2812 => pixels(size),
            Self::Max7219 => pixels(size).div_ceil(64) * MAX7219_DARK_MILLIAMPS,
            _ => 0,
        }
    }

    /// Whether USB alone cannot power a panel of this size.
    pub fn needs_own_supply(self, size: Size) -> bool {
        self == Self::Hub75 || (self == Self::Ws2812 && pixels(size) > Lighting::MOST_LEDS_ON_USB)
    }
}

/// At intensity `n`, LEDs are lit for `2n + 1` 32nds of the time.
fn max7219_milliamps(size: Size, intensity: u8) -> u32 {
    pixels(size).div_ceil(64) * (2 * u32::from(intensity) + 1) * MAX7219_STEP_MILLIAMPS
}

fn pixels(size: Size) -> u32 {
    size.width.saturating_mul(size.height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_white_panel_draws_what_its_makers_say() {
        let white = Light { brightness: None, cap: Cap::Unlimited };
        assert_eq!(white.worst_milliamps(Model::Ws2812, Size::new(8, 8)), Some(64 * 60));
        let hub75 = white.worst_milliamps(Model::Hub75, Size::new(64, 32)).unwrap();
        assert!(hub75.abs_diff(7000) < 10, "{hub75}");
    }

    #[test]
    fn max7219s_are_as_bright_as_their_cap_allows() {
        // With 8 LEDs of 40 mA, four modules take 360 mA at 9/32 and 440 at 11/32. USB leaves 418.
        assert_eq!(Light::default().max7219_intensity(Size::new(32, 8)), 4);
        assert_eq!(Light::default().worst_milliamps(Model::Max7219, Size::new(32, 8)), Some(360));
        assert_eq!(Light::default().max7219_intensity(Size::new(8, 8)), 15);
    }

    #[test]
    fn by_default_every_matrix_that_usb_can_power_is_within_500_ma() {
        for (width, height) in
            (1..=32).flat_map(|width| (1..=32).map(move |height| (width, height)))
        {
            let size = Size::new(width, height);
            let light = Light::default().worst_milliamps(Model::Ws2812, size).unwrap();
            if Model::Ws2812.needs_own_supply(size) {
                assert_eq!(light, 194);
            } else {
                assert!(light + width * height + 50 <= 500, "{size}");
            }
        }
    }
}
