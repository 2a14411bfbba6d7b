//! A config as text, so that it can hold whatever was typed.

use std::collections::BTreeMap;

use embedded_life_wall::{ActConfig, Config, Options, Setting, value::Value};

/// The most that a config's file may have.
pub const MAX_CONFIG_BYTES: u64 = 1 << 20;

/// The table of a wall's options.
pub const WALL: &[Setting] = Config::SETTINGS;
/// The table of an act's.
pub const ACT: &[Setting] = ActConfig::SETTINGS;

/// A key may have `_` for `-`.
pub fn setting(table: &'static [Setting], key: &str) -> Option<&'static Setting> {
    table.iter().find(|setting| setting.key == key.replace('_', "-"))
}

/// The text of each option that has been given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed(BTreeMap<&'static str, String>);

impl Typed {
    pub fn of(pairs: &[(&'static str, &str)]) -> Self {
        Self(pairs.iter().map(|&(key, text)| (key, text.to_owned())).collect())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// `None` leaves it out.
    pub fn set(&mut self, key: &'static str, text: Option<impl ToString>) {
        match text {
            Some(text) => self.0.insert(key, text.to_string()),
            None => self.0.remove(key),
        };
    }

    pub fn remove(&mut self, key: &str) -> Option<String> {
        self.0.remove(key)
    }

    /// A switch is kept as `1`, or left out.
    pub fn put(&mut self, setting: &Setting, text: &str) {
        match bool::parse(text).filter(|_| setting.is_switch()) {
            Some(is_on) => self.set(setting.key, is_on.then_some(1)),
            None => self.set(setting.key, Some(text)),
        }
    }

    /// In the order of their table.
    pub fn listed(
        &self,
        table: &'static [Setting],
    ) -> impl Iterator<Item = (&'static Setting, &str)> {
        table.iter().filter_map(|setting| Some((setting, self.get(setting.key)?)))
    }
}

/// Whatever is left out has its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub options: Typed,
    pub acts: Vec<Typed>,
}

impl Written {
    /// Takes every option that `flags` has. A programme among them replaces the acts.
    pub fn overlay(&mut self, flags: &Typed) {
        self.options.0.extend(flags.0.clone());
        if flags.has("programme") {
            self.acts.clear();
        }
    }

    /// Those of one act, or else the wall's own.
    pub fn options_of(&mut self, act: Option<usize>) -> Option<&mut Typed> {
        act.map_or(Some(&mut self.options), |index| self.acts.get_mut(index))
    }

    /// The same, but for these options.
    pub fn without(&self, keys: &[&str]) -> Self {
        let mut rest = self.clone();
        rest.options.0.retain(|key, _| !keys.contains(key));
        rest
    }

    /// Adds an act at the end. A programme that was chosen goes on playing, as the act before it.
    pub fn add_act(&mut self, act: Typed) {
        let programme = self.options.remove("programme");
        self.acts.extend(programme.map(|name| Typed::of(&[("programme", &name)])));
        self.acts.push(act);
    }
}
