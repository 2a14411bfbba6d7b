//! The universe in play. Every change to it goes through here, and can be taken back.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use embedded_life::show::Event;
use embedded_life_plane::Census;

use super::{Options, history::History, observer::Observer};
use crate::panels::show::PreviewShow;
use crate::settings::start::{Border, StartOptions};
use crate::universe::threads::ThreadPool;
use crate::universe::{Progress, Universe, soup};

const GRAPH_POINTS: usize = 400;

/// A way through the history.
#[derive(Clone, Copy)]
pub enum Direction {
    Undo,
    Redo,
    StepBack,
}

pub struct Document {
    universe: Universe,
    pub history: History,
    /// While there is one, the universe is a copy of its board.
    pub show: Option<PreviewShow>,
    pub start: StartOptions,
    pub reseeds: bool,
    /// A way of looking, which outlasts any one universe.
    inherits_colour: bool,
    pub next_seed: u64,
    /// Cells were changed by hand since the last save.
    pub is_unsaved: bool,
    /// Counts the times that the universe was swapped for another.
    pub swaps: u64,
    /// The latest generations shown, with their populations.
    pub graph: VecDeque<(u64, u128)>,
    pub census: Census,
    observer: Option<Observer>,
    /// Generations have gone by that the observer did not see.
    has_leapt: bool,
    pool: Arc<dyn ThreadPool>,
    /// The length of the show's last game, and the record.
    last_game: Option<(u32, u32)>,
}

impl Document {
    pub fn new(universe: Universe, options: &Options) -> Self {
        let mut document = Self {
            inherits_colour: universe.inherits_colour(),
            universe,
            history: History::default(),
            show: None,
            start: options.start.clone(),
            reseeds: options.reseeds,
            next_seed: options.next_seed,
            pool: options.pool.clone(),
            is_unsaved: false,
            swaps: 0,
            graph: VecDeque::new(),
            census: Census::default(),
            observer: None,
            has_leapt: false,
            last_game: None,
        };
        document.take_census();
        document
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn inherits_colour(&self) -> bool {
        self.inherits_colour
    }

    pub fn set_inheriting(&mut self, inherits: bool) {
        self.inherits_colour = inherits;
        self.universe.set_inheriting(inherits);
    }

    pub fn is_plane(&self) -> bool {
        self.universe.board().is_none()
    }

    pub fn verdict(&self) -> Option<String> {
        if self.show.is_some() {
            let (length, record) = self.last_game?;
            return Some(format!(
                "the last game lasted {length} generations; the record is {record}"
            ));
        }
        Some(self.observer.as_ref()?.finding()?.to_string())
    }

    /// Brings the census and the graph up to date. Call it after some steps.
    pub fn take_census(&mut self) {
        self.universe.set_inheriting(self.inherits_colour);
        self.census = self.universe.census();
        let now = self.universe.generation();
        self.graph.retain(|&(generation, _)| generation < now);
        self.graph.drain(..self.graph.len().saturating_sub(GRAPH_POINTS));
        self.graph.push_back((now, self.census.population));
    }

    /// One generation, or one frame of the show. Returns whether a new random board came instead.
    pub fn step(&mut self) -> Result<bool> {
        if let Some(show) = &mut self.show {
            if let Some(Event::Ended { length, record, .. }) = show.advance() {
                self.last_game = Some((length, record));
            }
            self.universe = show.universe(&self.universe)?;
            return Ok(false);
        }
        let has_finished =
            self.observer.as_ref().is_some_and(|observer| observer.finding().is_some());
        if self.reseeds && has_finished {
            self.randomize()?;
            return Ok(true);
        }
        self.history.before_steps(&self.universe);
        let observer =
            self.observer.get_or_insert_with(|| Observer::new(&self.universe, self.has_leapt));
        self.universe.step()?;
        observer.observe(&self.universe);
        Ok(false)
    }

    /// Many generations at the highest speed, unwatched. Returns how many were run.
    pub fn leap(&mut self, generations: u64, progress: Progress<'_>) -> Result<u64> {
        self.history.before_steps(&self.universe);
        let before = self.universe.generation();
        self.observer = None;
        self.has_leapt = true;
        self.universe.advance(generations.min(u64::MAX - before).max(1), &*self.pool, progress)?;
        Ok(self.universe.generation() - before)
    }

    pub fn randomize(&mut self) -> Result<()> {
        let cells = soup(self.universe.home_size(), self.start.density, self.next_seed);
        // A random board is bounded, unless the plane was asked for by name.
        let border = match self.universe.border() {
            Border::Open if self.start.edges != Some(Border::Open) => Border::Wrap,
            border => border,
        };
        let mut fresh = self.universe.with_cells(cells, border)?;
        fresh.seed = Some(self.take_seed());
        self.replace(fresh);
        Ok(())
    }

    pub fn take_seed(&mut self) -> u64 {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        seed
    }

    pub fn start_show(&mut self, show: PreviewShow) -> Result<()> {
        self.replace(show.universe(&self.universe)?);
        self.show = Some(show);
        self.last_game = None;
        Ok(())
    }

    /// Starts afresh. What was there is one undo away.
    pub fn replace(&mut self, universe: Universe) {
        let before = std::mem::replace(&mut self.universe, universe);
        self.history.before_edit(before);
        self.graph.clear();
        self.after_swap();
    }

    /// Makes one edit. If it fails, nothing has changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> Result<()> {
        let before = self.universe.clone();
        match self.amend(change) {
            Ok(()) => self.history.before_edit(before),
            Err(error) => {
                self.universe = before;
                self.take_census();
                return Err(error);
            }
        }
        Ok(())
    }

    /// Adds to the last edit, as a stroke does while it lasts.
    pub fn amend(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> Result<()> {
        change(&mut self.universe)?;
        self.forget_the_run();
        self.take_census();
        Ok(())
    }

    /// Moves through the history. Returns whether there was anywhere to go.
    pub fn travel(&mut self, direction: Direction) -> bool {
        let found = match direction {
            Direction::Undo => self.history.undo(&self.universe),
            Direction::Redo => self.history.redo(&self.universe),
            Direction::StepBack => self.history.step_back(&self.universe, &*self.pool),
        };
        let Some(universe) = found else {
            return false;
        };
        self.universe = universe;
        self.after_swap();
        self.has_leapt = self.history.run_start().is_some();
        true
    }

    /// The cells no longer follow from those that were observed, or that the show was playing.
    fn forget_the_run(&mut self) {
        self.observer = None;
        self.has_leapt = false;
        self.show = None;
    }

    fn after_swap(&mut self) {
        self.forget_the_run();
        self.swaps += 1;
        self.take_census();
    }
}
