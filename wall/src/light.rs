//! How brightly a panel is driven, and the current that this takes.

use embedded_life::draw::Lighting;
use serde::{Deserialize, Serialize};

use crate::hub75;
use crate::panel::{Family, Panel};
use crate::power::BOARD_MILLIAMPS;
use crate::value::{Value, with_unit};

/// What a wall's supply can give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cap {
    /// What is [safe to assume](Panel::safe_milliamps): USB's 500 mA, or 2 A for a HUB75.
    #[default]
    Safe,
    /// This much, as on its label: for lit LEDs, dark ones and the board together.
    Milliamps(u32),
    /// It can light every LED at once.
    Unlimited,
}

impl Value<'_> for Cap {
    const FORM: &'static str = "what the supply can give, as in 500, \"2 A\" or `unlimited`";
    const RUST_PATH: &'static str = "Cap::";

    fn parse(text: &str) -> Option<Self> {
        const UNITS: &[(&str, u32)] = &[("mA", 1), ("A", 1000), ("amp", 1000), ("amps", 1000)];
        // A label gives the voltage first, as in "5V 4A".
        let after_volts =
            text.strip_prefix('5').and_then(|rest| rest.trim_start().strip_prefix(['V', 'v']));
        let text = after_volts.map_or(text, |rest| rest.trim_start_matches([' ', ',', '/']));
        match text {
            _ if text.eq_ignore_ascii_case("safe") => Some(Self::Safe),
            _ if text.eq_ignore_ascii_case("unlimited") => Some(Self::Unlimited),
            _ => u32::parse(text).or_else(|| with_unit(text, UNITS)).map(Self::Milliamps),
        }
    }
}

/// A brightness and a cap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Light {
    /// As the eye sees it. At 255, or with `None`, LEDs have all the light that the cap allows, and
    /// a screen is sent its colours as they are.
    pub brightness: Option<u8>,
    /// Only LEDs have one.
    pub cap: Cap,
    /// LEDs of a strip that are not part of the panel. They too take current while they are dark.
    pub skipped_leds: u32,
}

impl Light {
    /// What this panel's supply can give, in mA. `None` for a screen, and if there is no limit.
    pub fn supply_milliamps(self, panel: Panel) -> Option<u32> {
        let safe = panel.safe_milliamps()?;
        match self.cap {
            Cap::Safe => Some(safe),
            Cap::Milliamps(milliamps) => Some(milliamps),
            Cap::Unlimited => None,
        }
    }

    /// That supply and the least that would do, if it cannot feed even the faintest picture.
    pub fn shortfall(self, panel: Panel) -> Option<(u32, u32)> {
        self.supply_milliamps(panel)
            .zip(panel.least_milliamps().map(|least| least + self.skipped_milliamps(panel)))
            .filter(|(supply, least)| supply < least)
    }

    /// What the supply leaves for light, once the board and the dark panel have had theirs.
    pub fn milliamps(self, panel: Panel) -> Option<u32> {
        let supply = self.supply_milliamps(panel)?;
        Some(supply.saturating_sub(self.idle_milliamps(panel)))
    }

    /// What the whole wall takes while it is dark.
    pub fn idle_milliamps(self, panel: Panel) -> u32 {
        BOARD_MILLIAMPS + panel.dark_milliamps() + self.skipped_milliamps(panel)
    }

    fn skipped_milliamps(self, panel: Panel) -> u32 {
        Panel::new(panel.model, self.skipped_leds, 1).dark_milliamps()
    }

    /// The same, as a frame's summed red, green and blue.
    pub fn channel_sum(self, panel: Panel) -> Option<u32> {
        let microamps = 1000 * u64::from(self.milliamps(panel)?);
        let sum = microamps * 255 / u64::from(panel.channel_microamps()?);
        Some(sum.try_into().unwrap_or(u32::MAX))
    }

    /// What a player needs, to give the picture that this panel shows.
    pub fn lighting(self, panel: Panel) -> Option<Lighting> {
        match panel.family() {
            Family::Strip => Some(self.capped(self.level(), panel)),
            Family::Hub75 => Some(self.by_output_enable(panel)),
            Family::Tft | Family::GreyOled => self.brightness.map(Lighting::for_screen),
            Family::Oled | Family::Max7219 | Family::Microbit | Family::Epaper => None,
        }
    }

    /// A HUB75 dims by its output enable, and so keeps its colours in dim light.
    fn by_output_enable(self, panel: Panel) -> Lighting {
        let least_duty = hub75::least_duty(panel);
        let (share, duty) = (self.share(), self.share().max(least_duty));
        // Below the least duty, the colours do the rest of the dimming.
        let is_enough = |&level: &u8| {
            u32::from(Lighting::new(level).share()) * u32::from(duty) >= u32::from(share) * 65_535
        };
        let level = if share == duty { None } else { (self.level()..u8::MAX).find(is_enough) };
        let lighting = self.capped(level.unwrap_or(u8::MAX), panel);
        lighting.with_bits(hub75::bits(panel)).with_duty(duty)
    }

    /// What a chain of MAX7219s is set to, from 0 to 15. It keeps to the cap with every LED lit,
    /// unless even 0 does not.
    pub fn max7219_intensity(self, panel: Panel) -> u8 {
        let cap = self.milliamps(panel).unwrap_or(u32::MAX);
        let fitting = (0..16).rfind(|&intensity| panel.milliamps_at(intensity) <= cap);
        // The brightness is a share of that, so that each step of it shows.
        ((u32::from(fitting.unwrap_or(0)) * u32::from(self.share()) + 0x8000) >> 16) as u8
    }

    /// A current in mA that no frame passes, without what the LEDs take while dark.
    pub fn worst_milliamps(self, panel: Panel) -> Option<u32> {
        if panel.family() == Family::Max7219 {
            return Some(panel.milliamps_at(self.max7219_intensity(panel)));
        }
        panel.milliamps_for(self.lighting(panel)?.max_for(panel.pixels()))
    }

    fn capped(self, brightness: u8, panel: Panel) -> Lighting {
        Lighting::new(brightness).with_cap(self.channel_sum(panel).unwrap_or(u32::MAX))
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
    use crate::Model;

    #[test]
    fn a_white_panel_draws_what_its_makers_say() {
        let white = Light { cap: Cap::Unlimited, ..Light::default() };
        assert_eq!(white.worst_milliamps(Panel::new(Model::Ws2812, 8, 8)), Some(64 * 60));
        let hub75 = white.worst_milliamps(Panel::new(Model::Hub75, 64, 32)).unwrap();
        assert!(hub75.abs_diff(7000) < 10, "{hub75}");
    }

    #[test]
    fn a_hub75_that_scans_half_as_many_rows_draws_twice_as_much() {
        let display = Some(Panel::usual(Model::Hub75));
        let config = crate::Config {
            display,
            scan: Some(8),
            milliamps: Cap::Unlimited,
            ..crate::Config::DEFAULT
        };
        assert!(config.light().worst_milliamps(config.panel()).unwrap().abs_diff(14_000) < 20);
    }

    #[test]
    fn max7219s_are_as_bright_as_their_cap_allows() {
        // With 8 LEDs of 40 mA, four modules take 360 mA at 9/32 and 440 at 11/32. USB leaves 418.
        assert_eq!(Light::default().max7219_intensity(Panel::new(Model::Max7219, 32, 8)), 4);
        assert_eq!(Light::default().worst_milliamps(Panel::new(Model::Max7219, 32, 8)), Some(360));
        assert_eq!(Light::default().max7219_intensity(Panel::new(Model::Max7219, 8, 8)), 15);
    }

    #[test]
    fn by_default_every_matrix_that_usb_can_power_is_within_500_ma() {
        for (width, height) in
            (1..=32).flat_map(|width| (1..=32).map(move |height| (width, height)))
        {
            let panel = Panel::new(Model::Ws2812, width, height);
            let light = Light::default().worst_milliamps(panel).unwrap();
            if panel.needs_own_supply() {
                assert_eq!(light, 194);
            } else {
                assert!(light + width * height + 50 <= 500, "{panel}");
            }
        }
    }
}
