//! What a config says that will not do what its owner hopes.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life_wall::Model;

use super::{ActConfig, Config, Options};
use crate::settings::start::Programme;

const WIRING: [&str; 5] = ["first-led", "wiring", "tile-turns", "serpentine-tiles", "tiles"];

/// A key that has no effect.
pub struct Idle {
    pub key: &'static str,
    /// From 0, if it is an act's.
    pub act: Option<usize>,
    /// When it has none, as in "on a panel with no LEDs".
    pub when: String,
}

impl std::fmt::Display for Idle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let act = self.act.map(|act| format!(" of act {}", act + 1)).unwrap_or_default();
        write!(f, "`{}`{act} has no effect {}", self.key, self.when)
    }
}

/// Whether the ready firmware has a driver for it.
pub fn drives(model: Model) -> bool {
    !matches!(model, Model::Ssd0323 | Model::Microbit | Model::Epaper)
}

/// The options that say how a panel of this model is built.
pub fn options_for(model: Model) -> Vec<&'static str> {
    match model {
        Model::Ws2812 => [&WIRING[..], &["color-order", "rgbw"]].concat(),
        // Its tiles are always 8x8.
        Model::Max7219 => WIRING[..4].to_vec(),
        Model::Hub75 => vec!["fm6126a"],
        Model::Ssd1306 => vec!["rotation"],
        Model::St7789 | Model::Ili9341 => vec!["rotation", "color-order", "negative"],
        _ => Vec::new(),
    }
}

impl Config {
    /// Of the options that say how a panel is built, those that this one does not have.
    pub fn keys_of_other_panels(&self) -> Vec<&'static str> {
        let mut keys = [Model::Ws2812, Model::Hub75, Model::St7789].map(options_for).concat();
        let own = self.display.map(|panel| options_for(panel.model)).unwrap_or_default();
        keys.retain(|key| !own.contains(key));
        keys
    }

    /// `is_wall` says that its acts are played, and that it may become firmware.
    pub fn idle_keys(&self, is_wall: bool) -> Vec<Idle> {
        let mut reasons = self.idle_on_panel(is_wall);
        if is_wall {
            reasons.extend(self.idle_with_acts());
        }
        let mut idle = Vec::new();
        for (setting, _) in self.given() {
            let reason = reasons.iter().find(|(key, _)| *key == setting.key);
            idle.extend(reason.map(|(key, when)| Idle { key, act: None, when: when.clone() }));
        }
        let is_mono = self.display.is_some_and(|panel| panel.is_mono());
        for (place, act) in self.acts.iter().enumerate().filter(|_| is_mono) {
            let keys = act.given().map(|(setting, _)| setting.key);
            let colours = keys.filter(|key| ["theme", "spectrum"].contains(key));
            idle.extend(colours.map(|key| Idle {
                key,
                act: Some(place),
                when: ON_MONO.to_owned(),
            }));
        }
        idle
    }

    fn idle_on_panel(&self, is_wall: bool) -> Vec<(&'static str, String)> {
        let model = self.display.map(|panel| panel.model);
        let here =
            self.display.map_or("without a `display`".to_owned(), |panel| format!("on {panel}"));
        let mut idle =
            Vec::from_iter(self.keys_of_other_panels().into_iter().map(|key| (key, here.clone())));
        let mut add = |is_idle: bool, keys: &[&'static str], when: &str| {
            idle.extend(keys.iter().filter(|_| is_idle).map(|&key| (key, when.to_owned())));
        };
        // The ready firmware dims mono panels too.
        let is_driven = is_wall && model.is_some_and(drives);
        let has_shades = model.is_some_and(|model| !model.is_mono());
        let has_cap = model
            .is_some_and(|model| model.has_color_leds() || (is_driven && model == Model::Max7219));
        add(!has_shades && !is_driven, &["brightness"], "without a colour --display");
        add(!has_cap, &["milliamps"], "on a panel with no LEDs");
        add(!model.is_some_and(drives), &["pins", "button", "sensor"], &here);
        add(model.is_some_and(Model::is_mono), &["spectrum", "ages", "inherit"], ON_MONO);
        let has_one_row = match model {
            Some(Model::Max7219) => self.display.is_some_and(|panel| panel.size.height <= 8),
            _ => self.tiles.is_none_or(|tiles| tiles.height() == 1),
        };
        add(has_one_row, &["serpentine-tiles"], "with one row of tiles");
        idle
    }

    fn idle_with_acts(&self) -> Vec<(&'static str, String)> {
        let acts = self.written_acts();
        let all = |test: &dyn Fn(&ActConfig) -> bool| acts.iter().all(test);
        let has_colours = |act: &ActConfig| act.theme.is_some() || act.spectrum.is_some();
        let has_rule = |act: &ActConfig| {
            let is_built_in = act.pattern.as_deref().and_then(crate::read::builtin::find).is_some();
            act.rule.is_some() || is_built_in || act.programme == Some(Programme::Gallery)
        };
        let has_own = "when every act has its own";
        let reasons = [
            ("memory", true, "on a bounded board"),
            ("density", all(&|act| !act.is_plain_soup()), "with this --programme, or these acts"),
            ("rule", all(&has_rule), has_own),
            ("edges", all(&|act| act.edges.is_some()), has_own),
            ("theme", all(&|act| act.theme.is_some()), has_own),
            ("spectrum", all(&has_colours), has_own),
            ("inherit", self.spectrum.is_some(), "beside `spectrum`"),
        ];
        let idle = reasons.into_iter().filter(|(_, is_idle, _)| *is_idle);
        idle.map(|(key, _, when)| (key, when.to_owned())).collect()
    }

    /// Why its panel can never show anything, if that is so.
    pub fn darkness(&self) -> Option<String> {
        let look = self.look();
        let panel = self.display.filter(|panel| !panel.is_mono());
        if panel.is_some() && self.brightness == Some(0) {
            return Some("the panel stays dark, since `brightness` is 0".to_owned());
        }
        if let Some(shortfall) = self.shortfall() {
            return Some(format!("the panel may stay dark, since {shortfall}"));
        }
        let is_blank = |act: &ActConfig| {
            let is_empty = match (&act.text, act.soup.or(self.density)) {
                (Some(text), _) => text.trim().is_empty(),
                (None, Some(density)) => {
                    act.pattern.is_none() && act.programme.is_none() && density.probability() == 0.0
                }
                (None, None) => false,
            };
            is_empty && !act.rule.or(self.rule).is_some_and(|rule| rule.has_b0())
        };
        let is_all_blank = !self.test_picture && self.written_acts().iter().all(is_blank);
        let ground = if look.theme().dead == Rgb888::WHITE { "blank" } else { "dark" };
        is_all_blank
            .then(|| format!("the panel stays {ground}, since no act starts with a live cell"))
    }

    /// Says so if the supply cannot feed even the faintest picture.
    pub fn shortfall(&self) -> Option<String> {
        let panel = self.display?;
        let supply = self.look().light.supply_milliamps(panel.model, panel.size)?;
        let least = panel.model.least_milliamps(panel.size).filter(|&least| supply < least)?;
        Some(format!(
            "`milliamps` is {supply}, and {panel} needs at least {least} for its board, its dark LEDs and the faintest light"
        ))
    }
}

const ON_MONO: &str = "on a panel of two colours";

impl ActConfig {
    /// Whether it is a soup that takes the config's density.
    fn is_plain_soup(&self) -> bool {
        self.soup.is_none()
            && self.pattern.is_none()
            && self.text.is_none()
            && self.programme.is_none()
    }
}
