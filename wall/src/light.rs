//! How brightly a panel is driven, and the current that this takes.

use embedded_graphics::prelude::Size;
use embedded_life::draw::Lighting;
use serde::{Deserialize, Serialize};

use crate::hub75;
use crate::panel::Model;
use crate::power::{BOARD_MILLIAMPS, max7219_milliamps, pixels};

/// What a wall's supply can give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cap {
    /// What is [safe to assume](Model::safe_milliamps): USB's 500 mA, or 2 A for a HUB75.
    #[default]
    Safe,
    /// This much, as on its label: for lit LEDs, dark ones and the board together.
    Milliamps(u32),
    /// It can light every LED at once.
    Unlimited,
}

/// A brightness and a cap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Light {
    /// As the eye sees it. At 255, or with `None`, LEDs have all the light that the cap allows, and
    /// a screen is sent its colours as they are.
    pub brightness: Option<u8>,
    /// Only LEDs have one.
    pub cap: Cap,
}

impl Light {
    /// What this panel's supply can give, in mA. `None` for a screen, and if there is no limit.
    pub fn supply_milliamps(self, model: Model, size: Size) -> Option<u32> {
        let safe = model.safe_milliamps(size)?;
        match self.cap {
            Cap::Safe => Some(safe),
            Cap::Milliamps(most) => Some(most),
            Cap::Unlimited => None,
        }
    }

    /// What that leaves for light, once the board and the dark panel have had theirs.
    pub fn milliamps(self, model: Model, size: Size) -> Option<u32> {
        let supply = self.supply_milliamps(model, size)?;
        Some(supply.saturating_sub(BOARD_MILLIAMPS + model.dark_milliamps(size)))
    }

    /// The same, as a frame's summed red, green and blue.
    pub fn channel_sum(self, model: Model, size: Size) -> Option<u32> {
        let microamps = 1000 * u64::from(self.milliamps(model, size)?);
        let sum = microamps * 255 / u64::from(model.channel_microamps(size)?);
        Some(sum.try_into().unwrap_or(u32::MAX))
    }

    /// What a player needs, to give the picture that this panel shows.
    pub fn lighting(self, model: Model, size: Size) -> Option<Lighting> {
        match model {
            Model::Ws2812 => Some(self.capped(self.level(), model, size)),
            Model::Hub75 => Some(self.by_output_enable(size)),
            _ if model.is_mono() => None,
            _ => self.brightness.map(Lighting::for_screen),
        }
    }

    /// A HUB75 dims by its output enable, and so keeps its colours in dim light.
    fn by_output_enable(self, size: Size) -> Lighting {
        let least_duty = hub75::least_duty(size);
        let (share, duty) = (self.share(), self.share().max(least_duty));
        // Below the least duty, the colours do the rest of the dimming.
        let is_enough = |&level: &u8| {
            u32::from(Lighting::new(level).share()) * u32::from(duty) >= u32::from(share) * 65_535
        };
        let rest = if share == duty { None } else { (self.level()..u8::MAX).find(is_enough) };
        let lighting = self.capped(rest.unwrap_or(u8::MAX), Model::Hub75, size);
        lighting.with_bits(hub75::bits(size)).with_duty(duty)
    }

    /// What a chain of MAX7219s is set to, from 0 to 15. It keeps to the cap with every LED lit,
    /// unless even 0 does not.
    pub fn max7219_intensity(self, size: Size) -> u8 {
        let cap = self.milliamps(Model::Max7219, size).unwrap_or(u32::MAX);
        let fitting = (0..16).rfind(|&intensity| max7219_milliamps(size, intensity) <= cap);
        // The brightness is a share of that, so that each step of it shows.
        ((u32::from(fitting.unwrap_or(0)) * u32::from(self.share()) + 0x8000) >> 16) as u8
    }

    /// A current in mA that no frame passes, without what the LEDs take while dark.
    pub fn worst_milliamps(self, model: Model, size: Size) -> Option<u32> {
        if model == Model::Max7219 {
            return Some(max7219_milliamps(size, self.max7219_intensity(size)));
        }
        model.milliamps_for(size, self.lighting(model, size)?.most_for(pixels(size)))
    }

    fn capped(self, brightness: u8, model: Model, size: Size) -> Lighting {
        Lighting::new(brightness).with_cap(self.channel_sum(model, size).unwrap_or(u32::MAX))
    }

    fn level(self) -> u8 {
        self.brightness.unwrap_or(u8::MAX)
    }

    /// The brightness as light, out of 65,535.
    fn share(self) -> u16 {
        Lighting::new(self.level()).share()
    }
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
