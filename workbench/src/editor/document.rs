//! The universe in play. Every change to it goes through here, and can be taken back.

use std::collections::VecDeque;

use anyhow::Result;
use embedded_life::show::Event;
use embedded_life_plane::Census;

use super::{history::History, judge::Judge};
use crate::preview::show::DesktopShow;
use crate::settings::start::{Border, StartOptions};
use crate::universe::{Progress, Universe, start::soup};

const GRAPH_POINTS: usize = 400;

pub struct Game {
    universe: Universe,
    pub history: History,
    /// While there is one, the universe is a copy of its board.
    pub show: Option<DesktopShow>,
    pub start: StartOptions,
    pub reseeds: bool,
    pub next_seed: u64,
    /// Cells were changed by hand since the last save.
    pub is_unsaved: bool,
    /// Counts the times that the universe was swapped for another.
    pub swaps: u64,
    /// The latest generations shown, with their populations.
    pub graph: VecDeque<(u64, u128)>,
    pub census: Census,
    judge: Option<Judge>,
    has_leapt: bool,
    /// The show's last word on a game.
    news: Option<String>,
}

impl Game {
    pub fn new(universe: Universe, start: StartOptions, reseeds: bool, next_seed: u64) -> Self {
        let mut game = Self {
            universe,
            history: History::default(),
            show: None,
            start,
            reseeds,
            next_seed,
            is_unsaved: false,
            swaps: 0,
            graph: VecDeque::new(),
            census: Census::default(),
            judge: None,
            has_leapt: false,
            news: None,
        };
        game.take_census();
        game
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub fn is_plane(&self) -> bool {
        self.universe.board().is_none()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.universe.take_warnings()
    }

    pub fn verdict(&self) -> Option<String> {
        if self.show.is_some() { self.news.clone() } else { self.judge.as_ref()?.verdict() }
    }

    /// Brings the census and the graph up to date. Call it after some steps.
    pub fn take_census(&mut self) {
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
                self.news = Some(format!(
                    "the last game lasted {length} generations; the record is {record}"
                ));
            }
            self.universe = show.universe(&self.universe)?;
            return Ok(false);
        }
        if self.reseeds && self.verdict().is_some() {
            return self.randomize().map(|()| true);
        }
        self.history.before_steps(&self.universe);
        let judge = self.judge.get_or_insert_with(|| Judge::new(&self.universe, self.has_leapt));
        self.universe.step()?;
        judge.observe(&self.universe);
        Ok(false)
    }

    /// Many generations at the highest speed, unwatched. Returns how many were run.
    pub fn leap(&mut self, generations: u64, progress: Progress<'_>) -> Result<u64> {
        self.history.before_steps(&self.universe);
        let before = self.universe.generation();
        (self.judge, self.has_leapt) = (None, true);
        self.universe.advance(generations.min(u64::MAX - before).max(1), progress)?;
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

    pub fn start_show(&mut self, show: DesktopShow) -> Result<()> {
        self.replace(show.universe(&self.universe)?);
        (self.show, self.news) = (Some(show), None);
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
        (self.judge, self.has_leapt, self.show) = (None, false, None);
        self.take_census();
        Ok(())
    }

    /// Moves through the history. Returns whether there was anywhere to go.
    pub fn travel(&mut self, way: fn(&mut History, &Universe) -> Option<Universe>) -> bool {
        let Some(universe) = way(&mut self.history, &self.universe) else {
            return false;
        };
        self.universe = universe;
        self.after_swap();
        self.has_leapt = self.history.run_start().is_some();
        true
    }

    fn after_swap(&mut self) {
        (self.judge, self.has_leapt, self.show) = (None, false, None);
        self.swaps += 1;
        self.take_census();
    }
}
