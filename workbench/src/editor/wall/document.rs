//! The wall: its config as it was typed, with a history and versions of its own.

use std::io::Read;

use anyhow::{Context, Result};
use embedded_life_wall::Key;

use super::player::ShowPlayer;
use crate::config::file::ReadPattern;
use crate::config::link::{Field, Link, field};
use crate::config::{Checked, Written};
use crate::config::{starters::first_wall, written::Typed};
use crate::editor::Options;
use crate::editor::messages::Messages;
use crate::storage::{Edit, Entry, Versions};

/// The most steps that Undo goes back.
const MAX_STEPS: usize = 200;

pub struct Wall {
    config: Checked,
    past: Vec<Written>,
    undone: Vec<Written>,
    /// More typing in this option is part of the same step.
    typed_in: Option<Key>,
    /// As it is in a file, or as the program started.
    pub(crate) saved: Written,
    /// Only a page has any.
    pub(crate) versions: Option<Versions>,
    /// The storage could not take the present version.
    is_unkept: bool,
    pub(crate) player: ShowPlayer,
    messages: Messages,
}

impl Wall {
    pub(crate) fn new(options: &Options, seed: u64, messages: Messages) -> Self {
        let mut written = options.config.written().clone();
        if !options.has_fixed_seed {
            written = written.without(&["seed", "memory", "scale"]);
        }
        // With no show, these say what the drawing is.
        if !options.plays_show {
            written = written.without(&["size", "edges", "rule", "density"]);
        }
        if written == Written::default() && !options.plays_show {
            written = first_wall();
        }
        Self {
            config: Checked::new(written.clone()),
            past: Vec::new(),
            undone: Vec::new(),
            typed_in: None,
            saved: written,
            versions: None,
            is_unkept: false,
            player: ShowPlayer::new(options, seed, messages.clone()),
            messages,
        }
    }

    pub fn config(&self) -> &Checked {
        &self.config
    }

    /// That of the show which is playing.
    pub fn seed(&self) -> u64 {
        self.config.config().seed.unwrap_or(self.player.seed)
    }

    pub(crate) fn start_playing(&mut self) {
        self.player.follow(&self.config);
    }

    /// Changes one option. `None` leaves it out.
    pub fn set(&mut self, key: Key, text: Option<&str>) {
        let mut written = self.config.written().clone();
        written.options_of(key.act).into_iter().for_each(|options| options.set(key.name, text));
        if self.typed_in == Some(key) {
            self.take(written, Edit::Stroke);
        } else {
            self.step_to(written, Edit::Stroke);
        }
        self.typed_in = Some(key);
    }

    /// Makes the next change a step of its own.
    pub fn end_step(&mut self) {
        self.typed_in = None;
    }

    pub fn add_act(&mut self, act: Typed) {
        self.adjust(|written| written.add_act(act));
        self.choose_act(self.config.written().acts.len() - 1);
    }

    /// Plays the show from this act on, now and after each edit.
    pub fn choose_act(&mut self, index: usize) {
        self.player.start_from(Some(index));
        self.player.resume();
    }

    /// The act that was chosen, until the show is started from its beginning.
    pub fn chosen_act(&self) -> Option<usize> {
        self.player.first_act.filter(|&index| index < self.config.written().acts.len())
    }

    /// The chosen act stays chosen.
    pub fn swap_acts(&mut self, a: usize, b: usize) {
        self.player.first_act = self.chosen_act().map(|chosen| {
            if chosen == a {
                b
            } else if chosen == b {
                a
            } else {
                chosen
            }
        });
        self.adjust(|written| written.acts.swap(a, b));
    }

    /// Changes some options as one step.
    pub fn adjust(&mut self, change: impl FnOnce(&mut Written)) {
        self.edit(Edit::Stroke, change);
    }

    /// The same, for a change that throws something away. A browser keeps the version before it.
    pub fn replace(&mut self, change: impl FnOnce(&mut Written)) {
        self.player.first_act = None;
        self.edit(Edit::Other, change);
    }

    pub fn remove_act(&mut self, index: usize) {
        self.replace(|written| drop(written.acts.remove(index)));
        self.messages.notify(format!("Removed act {}; Undo brings it back", index + 1));
    }

    fn edit(&mut self, edit: Edit, change: impl FnOnce(&mut Written)) {
        let mut written = self.config.written().clone();
        change(&mut written);
        self.step_to(written, edit);
    }

    fn step_to(&mut self, written: Written, edit: Edit) {
        self.past.push(self.config.written().clone());
        self.past.drain(..self.past.len().saturating_sub(MAX_STEPS));
        self.undone.clear();
        self.take(written, edit);
    }

    fn take(&mut self, written: Written, edit: Edit) {
        self.typed_in = None;
        self.config = Checked::new(written);
        self.start_playing();
        self.keep(edit);
    }

    pub(crate) fn can_travel(&self, is_undo: bool) -> bool {
        !if is_undo { &self.past } else { &self.undone }.is_empty()
    }

    pub(crate) fn travel(&mut self, is_undo: bool) {
        let (from, to) = if is_undo {
            (&mut self.past, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.past)
        };
        if let Some(written) = from.pop() {
            to.push(self.config.written().clone());
            self.take(written, Edit::UndoOrRedo);
        }
    }

    /// Opens a TOML file or a UF2. The config that was there is one undo away.
    pub(crate) fn open_file(
        &mut self,
        file: impl Read,
        read_pattern: ReadPattern<'_>,
    ) -> Result<()> {
        let (written, _) = Written::read(file, &Typed::default(), read_pattern)?;
        self.saved = written.clone();
        self.player.stop();
        self.step_to(written, Edit::Other);
        self.player.resume();
        let idle = self.config.idle_keys(true).into_iter().map(|idle| idle.to_string());
        let warnings = Vec::from_iter(self.config.darkness().into_iter().chain(idle));
        if !warnings.is_empty() {
            self.messages.warn(warnings.join("; "));
        }
        Ok(())
    }

    /// Opens a version that the browser has kept. It does not start to play.
    pub(crate) fn open_kept(&mut self, key: &str, fields: &[Field]) -> Result<()> {
        let config = Checked::new(Link::parse(fields)?.written);
        let versions = self.versions.as_mut().context("only a page keeps walls")?;
        let before = std::mem::replace(&mut self.config, config).written().clone();
        self.past.extend((before != first_wall()).then_some(before));
        (self.typed_in, self.is_unkept) = (None, false);
        self.undone.clear();
        versions.open(key);
        self.player.stop();
        Ok(())
    }

    /// Stores the config as it is now.
    pub(crate) fn keep(&mut self, edit: Edit) {
        let Some(versions) = &mut self.versions else { return };
        let entry = Entry { wall: Some(self.config.written().fields()), ..Entry::default() };
        let is_stored = versions.store(&entry, edit);
        if !std::mem::replace(&mut self.is_unkept, !is_stored) && !is_stored {
            self.messages.refuse("This browser cannot keep your wall: its storage is full or switched off. Save it as a file, or make room under File, Your drawings");
        }
    }

    pub(crate) fn is_unsaved(&self) -> bool {
        *self.config.written() != self.saved
    }

    /// Whether leaving the page would lose it.
    pub(crate) fn is_unkept(&self) -> bool {
        self.is_unkept && self.is_unsaved()
    }

    /// The fields of a link that starts this show again.
    pub fn link(&self) -> Vec<Field> {
        let written = self.config.written();
        let seed = if written.options.has("seed") {
            field("fixed-seed", 1)
        } else {
            field("seed", self.seed())
        };
        [written.fields(), vec![seed, field("show", 1)]].concat()
    }
}
