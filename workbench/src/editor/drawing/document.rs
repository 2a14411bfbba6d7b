//! The universe in play. Every change to it goes through here, and can be taken back.

use std::sync::Arc;

use anyhow::Result;
use embedded_life_plane::Census;

use super::observer::{MAX_WATCHED_POPULATION, Observer};
use crate::editor::Options;
use crate::editor::history::{Drawing, Graph, History, Version, add_to_graph};
use crate::editor::view::Shown;
use crate::settings::start::StartOptions;
use crate::universe::threads::ThreadPool;
use crate::universe::{Progress, Universe};

/// Up to this size, looking at every generation of a board costs little.
const MAX_WATCHED_CELLS: u64 = 1 << 15;

pub struct Document {
    pub version: Version,
    pub history: History,
    pub start: StartOptions,
    pub reseeds: bool,
    /// A way of looking, which outlasts any one universe.
    inherits_colour: bool,
    pub next_seed: u64,
    /// Counts the times that the universe was swapped for another.
    pub swaps: u64,
    /// Counts every change to it.
    pub changes: u64,
    pub census: Census,
    observer: Option<Observer>,
    /// Generations have gone by that the observer did not see.
    pub has_leapt: bool,
    pool: Arc<dyn ThreadPool>,
}

impl Document {
    pub fn new(universe: Universe, start: StartOptions, options: &Options) -> Self {
        let mut document = Self {
            inherits_colour: universe.inherits_colour(),
            version: fresh_version(universe, 0),
            history: History::default(),
            start,
            reseeds: options.reseeds,
            next_seed: options.next_seed,
            pool: options.pool.clone(),
            swaps: 0,
            changes: 0,
            census: Census::default(),
            observer: None,
            has_leapt: false,
        };
        document.take_census();
        document
    }

    pub fn universe(&self) -> &Universe {
        &self.version.universe
    }

    pub fn shown(&self) -> Shown<'_> {
        Shown { universe: self.universe(), census: self.census }
    }

    pub fn inherits_colour(&self) -> bool {
        self.inherits_colour
    }

    pub fn set_inheriting(&mut self, inherits: bool) {
        self.inherits_colour = inherits;
        self.version.universe.set_inheriting(inherits);
    }

    pub fn is_plane(&self) -> bool {
        self.universe().board().is_none()
    }

    pub fn is_cheap_to_watch(&self) -> bool {
        match self.universe().bounds() {
            Some(board) => board.width * board.height <= MAX_WATCHED_CELLS,
            None => self.census.population <= MAX_WATCHED_POPULATION,
        }
    }

    /// A drawing is never replaced unasked.
    pub fn will_reseed(&self) -> bool {
        self.reseeds && self.version.drawing.is_none()
    }

    pub fn verdict(&self) -> Option<String> {
        Some(self.observer.as_ref()?.finding()?.to_string())
    }

    /// Whether a finding could still come from every generation having been seen.
    pub fn is_watching(&self) -> bool {
        !self.has_leapt && self.observer.as_ref().is_none_or(Observer::is_looking)
    }

    /// Brings the census up to date, and makes this generation the graph's last.
    pub fn take_census(&mut self) {
        self.version.universe.set_inheriting(self.inherits_colour);
        self.census = self.universe().census();
        self.changes += 1;
        let now = self.universe().generation();
        add_to_graph(&mut self.version.graph, now, self.census.population);
    }

    /// A new random board if one is due, or else one generation. Returns whether it was a new board.
    pub fn play(&mut self, progress: Progress<'_>) -> Result<bool> {
        let has_finished =
            self.observer.as_ref().is_some_and(|observer| observer.finding().is_some());
        if self.will_reseed() && has_finished {
            self.randomize()?;
            return Ok(true);
        }
        self.step(progress).map(|()| false)
    }

    /// One generation, which the observer sees. If `progress` breaks, there may be none.
    pub fn step(&mut self, progress: Progress<'_>) -> Result<()> {
        let mut observer =
            self.observer.take().unwrap_or_else(|| Observer::new(self.universe(), self.has_leapt));
        if self.run(1, progress)? == 1 {
            observer.observe(self.universe(), self.census);
        }
        self.observer = Some(observer);
        Ok(())
    }

    /// Many generations at the highest speed, unwatched. Returns how many were run.
    pub fn leap(&mut self, generations: u64, progress: Progress<'_>) -> Result<u64> {
        // What has been found stays true.
        self.observer.take_if(|observer| observer.finding().is_none());
        self.has_leapt = true;
        self.run(generations.min(u64::MAX - self.universe().generation()).max(1), progress)
    }

    fn run(&mut self, generations: u64, progress: Progress<'_>) -> Result<u64> {
        let before = self.universe().generation();
        let is_new_run = self.history.run_start().is_none();
        self.history.before_running(&self.version);
        let outcome = self.version.universe.advance(generations, &*self.pool, progress);
        let done = self.universe().generation() - before;
        if done == 0 && is_new_run && outcome.is_err() {
            self.history.withdraw(&mut self.version);
        }
        self.take_census();
        outcome.map(|()| done)
    }

    /// Moves to a checkpoint of the present run, from which [`replay`](Self::replay) can reach
    /// `generation`.
    pub fn go_back(&mut self, generation: u64) {
        self.history.go_back(&mut self.version, generation);
        self.forget_the_run();
        self.has_leapt = true;
        self.swaps += 1;
    }

    /// Runs generations that have been run before, so the history and the graph stay as they are.
    pub fn replay(&mut self, generations: u64, progress: Progress<'_>) -> Result<()> {
        self.history.consider_checkpoint(&self.version.universe);
        self.version.universe.advance(generations, &*self.pool, progress)
    }

    pub fn randomize(&mut self) -> Result<()> {
        let seed = self.take_seed();
        let now = self.universe();
        self.replace(now.with_soup(now.home_size(), now.border(), seed, self.start.density)?);
        Ok(())
    }

    pub fn take_seed(&mut self) -> u64 {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        seed
    }

    /// Starts afresh. What was there is one undo away.
    pub fn replace(&mut self, universe: Universe) {
        let before = std::mem::replace(&mut self.version, fresh_version(universe, self.changes));
        self.history.before_edit(before);
        self.after_swap();
    }

    /// Makes one edit. If it fails, nothing has changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> Result<()> {
        let before = self.version.clone();
        if let Err(error) = change(&mut self.version.universe) {
            self.version = before;
            return Err(error);
        }
        self.history.before_edit(before);
        self.forget_the_run();
        self.take_census();
        Ok(())
    }

    /// Makes the last edit part of a drawing. Cells that have all been erased are none.
    pub fn mark_as_drawn(&mut self, is_passing: bool) {
        let edit = self.changes;
        let generation = self.universe().generation();
        let first = Drawing { number: edit, edit, generation, is_passing };
        let drawing = match self.version.drawing {
            Some(old) if old.is_passing => Drawing { number: old.number, ..first },
            Some(old) if old.generation == generation => Drawing { edit, ..old },
            _ => first,
        };
        self.version.drawing = (self.census.population > 0).then_some(drawing);
    }

    /// Moves through the history. Returns whether there was anywhere to go.
    pub fn travel(&mut self, way: fn(&mut History, &mut Version) -> bool) -> bool {
        let selection = self.version.selection;
        if !way(&mut self.history, &mut self.version) {
            return false;
        }
        let board = self.universe().bounds();
        self.version.selection = self
            .version
            .selection
            .or(selection.filter(|&area| board.is_none_or(|board| board.covers(area))));
        self.after_swap();
        self.has_leapt = self.history.run_start().is_some();
        true
    }

    /// The cells no longer follow from those that were observed.
    fn forget_the_run(&mut self) {
        self.observer = None;
        self.has_leapt = false;
    }

    fn after_swap(&mut self) {
        self.forget_the_run();
        self.swaps += 1;
        self.take_census();
    }
}

fn fresh_version(universe: Universe, lineage: u64) -> Version {
    Version { universe, selection: None, graph: Graph::new(), lineage, drawing: None }
}
