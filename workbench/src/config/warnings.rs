//! What a config says that will not do what its owner hopes.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::rule::AnyRule;
use embedded_life_wall::{ActConfig, Key, Panel, ProgrammeName};

use super::checked::Checked;
use super::written::{ACT, Typed, WALL};
use crate::read::builtin;

/// An option that has no effect.
pub struct Idle {
    pub key: Key,
    /// When it has none, as in "on ssd1306".
    pub when: String,
}

impl std::fmt::Display for Idle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} has no effect {}", self.key, self.when)
    }
}

impl Checked {
    /// `is_wall` says that its acts are played, and that it may become firmware.
    pub fn idle_keys(&self, is_wall: bool) -> Vec<Idle> {
        let written = self.written();
        let keys_of = |table, act, options: &Typed| {
            Vec::from_iter(options.listed(table).map(|(setting, _)| Key { name: setting.key, act }))
        };
        let of_acts =
            written.acts.iter().enumerate().flat_map(|(index, act)| keys_of(ACT, Some(index), act));
        keys_of(WALL, None, &written.options)
            .into_iter()
            .chain(of_acts)
            .filter_map(|key| self.idle_key(key, is_wall))
            .collect()
    }

    /// `None` unless this option has been given, and has no effect.
    pub fn idle_key(&self, key: Key, is_wall: bool) -> Option<Idle> {
        let (table, typed) = key
            .act
            .map_or((WALL, &self.written().options), |index| (ACT, &self.written().acts[index]));
        let setting =
            table.iter().find(|setting| setting.key == key.name && typed.has(key.name))?;
        let when = match self.config().display {
            panel if setting.applies_to(panel) => {
                self.overruled(key.name, is_wall).filter(|_| key.act.is_none())?.to_owned()
            }
            Some(panel) => format!("on {panel}"),
            None => "without a `display`".to_owned(),
        };
        Some(Idle { key, when })
    }

    /// When an option that suits the panel has no effect all the same.
    fn overruled(&self, key: &str, is_wall: bool) -> Option<&'static str> {
        const HAS_OWN: &str = "when every act has its own";
        let config = self.config();
        let all = |test: fn(ActConfig<'_>) -> bool| is_wall && config.written_acts().all(test);
        let acts = &self.written().acts;
        let all_have_rules = config.written_acts().enumerate().all(|(index, act)| {
            let typed = |key| acts.get(index).and_then(|act| act.get(key));
            typed("rule").is_some()
                || typed("pattern").and_then(builtin::find).is_some()
                || matches!(act.programme, Some(ProgrammeName::Gallery | ProgrammeName::Classics))
        });
        let (is_idle, when) = match key {
            // The ready firmware dims mono panels too.
            "brightness" | "milliamps" => (
                !is_wall && config.display.is_some_and(Panel::is_mono),
                "on a panel of two colours, but in firmware",
            ),
            "serpentine-tiles" => {
                let is_one_line = |tiles: Size| {
                    (if config.tiles_by_columns { tiles.width } else { tiles.height }) == 1
                };
                (config.chain().is_some_and(is_one_line), "with one row of tiles")
            }
            "memory" => (is_wall, "on a bounded board"),
            "density" => (all(|act| !act.is_plain_soup()), "with this --programme, or these acts"),
            "rule" => (is_wall && all_have_rules, HAS_OWN),
            "edges" => (all(|act| act.edges.is_some()), HAS_OWN),
            "theme" => (all(|act| act.theme.is_some()), HAS_OWN),
            "spectrum" => (all(|act| act.theme.is_some() || act.spectrum.is_some()), HAS_OWN),
            "hold" => (all(|act| act.hold.is_some()), HAS_OWN),
            "change-over" => (all(|act| act.change_over.is_some()), HAS_OWN),
            "inherit" => (is_wall && config.spectrum.is_some(), "beside `spectrum`"),
            _ => return None,
        };
        is_idle.then_some(when)
    }

    /// Why its panel can never show anything, if that is so.
    pub fn darkness(&self) -> Option<String> {
        let config = self.config();
        if config.display.is_some_and(|panel| !panel.is_mono()) && config.brightness == Some(0) {
            return Some("the panel stays dark, since `brightness` is 0".to_owned());
        }
        if let Some(panel) = self.look().panel
            && let Some((supply, least)) = config.light().shortfall(panel)
        {
            return Some(format!(
                "the panel may stay dark, since `milliamps` is {supply}, and {panel} needs at least {least} for its board, its dark LEDs and the faintest light"
            ));
        }
        let is_blank = |act: ActConfig<'_>| {
            let is_soup = act.pattern.is_none() && act.picture.is_none() && act.programme.is_none();
            let is_empty =
                act.text.map_or(is_soup && act.soup.or(config.density) == Some(0.0), |text| {
                    text.trim().is_empty()
                });
            let rule = act.rule.or(config.rule).and_then(|rule| rule.parse::<AnyRule>().ok());
            is_empty && !rule.is_some_and(|rule| rule.has_b0())
        };
        let is_all_blank = !config.test_picture && config.written_acts().all(is_blank);
        let ground = if self.look().theme().dead == Rgb888::WHITE { "blank" } else { "dark" };
        is_all_blank
            .then(|| format!("the panel stays {ground}, since no act starts with a live cell"))
    }
}
