//! The config that the settings add up to, and the show that plays it.

use std::io::Read;
use std::time::Duration;

use anyhow::Result;
use embedded_life::rule::AnyRule;
use embedded_life_wall::Cap;

use super::Workbench;
use crate::config::{Config, ReadPattern};
use crate::panels::show::PreviewShow;
use crate::settings::{DEFAULT_DELAY_MS, look::Look, start::Border};

impl Workbench {
    /// Every setting, as a wall would have it. Nothing of the act on stage is in it.
    pub fn config(&self) -> Config {
        let look = self.look();
        let (rule, border) = self.document.own_rule_and_border();
        let mut config = Config {
            display: look.panel,
            size: None,
            edges: Some(border).filter(|&border| border != Border::Wrap),
            rule: Some(rule).filter(|&rule| rule != AnyRule::LIFE),
            density: self.document.start.density,
            memory: None,
            scale: None,
            theme: look.chosen_theme,
            ages: look.ages,
            inherit: self.document.inherits_colour(),
            brightness: look.light.brightness,
            milliamps: Some(look.light.cap).filter(|&cap| cap != Cap::Safe),
            delay: Some(self.speed.delay_ms()).filter(|&delay| delay != DEFAULT_DELAY_MS),
            ..self.wall.clone()
        };
        config.size = Some(self.universe().home_size()).filter(|&size| size != config.board());
        config
    }

    /// The same, with the seed of the show that is playing.
    pub fn playing_config(&self) -> Config {
        let seed = self.document.show.as_ref().and_then(|show| show.config.seed);
        Config { seed: seed.or(self.wall.seed), ..self.config() }
    }

    /// Takes all but the panel and the board from `config`. If it cannot be played, nothing changes.
    pub fn set_config(&mut self, config: Config) -> Result<()> {
        let before = self.config();
        config.check()?;
        if self.plays_show() || config.acts != before.acts {
            Config { edges: None, ..config.clone() }.wall()?;
        }
        let look = config.look();
        let own = &mut self.view.look;
        (own.chosen_theme, own.ages, own.light) = (look.chosen_theme, look.ages, look.light);
        if config.delay != before.delay {
            self.speed.set_delay(Duration::from_millis(config.delay_ms().into()));
        }
        // Light and colour change in the picture as it is. Anything else starts the show again.
        let Config { theme, ages, brightness, milliamps, .. } = config;
        let restarts = config != Config { theme, ages, brightness, milliamps, ..before };
        self.wall = config;
        if restarts {
            self.restart_show();
        }
        Ok(())
    }

    /// Plays a config from a file. What was on the board is one undo away.
    pub fn open_config(&mut self, file: impl Read, read_pattern: ReadPattern<'_>) -> Result<()> {
        let config = Config::read(file, &Config::default(), read_pattern)?;
        let seed = config.seed.unwrap_or_else(|| self.document.take_seed());
        let show = PreviewShow::new(Config { seed: Some(seed), ..config.clone() })?;
        self.finish_editing();
        self.pause();
        self.view.look = Look { prefers_dark: self.look().prefers_dark, ..config.look() };
        self.document.start.density = config.density;
        self.document.set_inheriting(config.inherit);
        self.document.start_show(show)?;
        self.speed.set_delay(Duration::from_millis(config.delay_ms().into()));
        self.speed.resume((self.clock)());
        self.view.go_home(&self.document);
        let idle = config.idle_keys(true).into_iter().map(|idle| idle.to_string());
        let warnings = Vec::from_iter(config.darkness().into_iter().chain(idle));
        if !warnings.is_empty() {
            self.warn(warnings.join("; "));
        }
        self.wall = config;
        Ok(())
    }

    /// Whether it is the cap, and not the brightness, that limits the show's light just now.
    pub fn is_capped(&self) -> bool {
        self.document.show.as_ref().is_some_and(PreviewShow::is_capped)
    }

    /// Counts the changes to the cells that the user can be looking at: those made while paused.
    pub fn still_changes(&self) -> Option<u64> {
        (!self.is_running() && !self.plays_show()).then_some(self.document.changes)
    }

    pub(super) fn start_show(&mut self, seed: u64) -> Result<()> {
        let config = Config { seed: self.wall.seed.or(Some(seed)), ..self.config() };
        self.document.start_show(PreviewShow::new(config)?)
    }

    pub(super) fn restart_show(&mut self) {
        if self.document.show.is_some() {
            let seed = self.document.take_seed();
            let started = self.start_show(seed);
            self.report(started);
        }
    }

    /// Notes how bright the picture is that has just been drawn.
    pub(super) fn watch_for_flashes(&mut self) {
        if self.is_running() && !self.wall.allow_flashes {
            let now = (self.clock)().as_millis() as u64;
            let until = self.flash_guard.show(self.image.level(), now);
            self.hold_until = Duration::from_millis(until);
        }
    }
}
