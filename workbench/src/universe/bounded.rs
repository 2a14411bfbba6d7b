//! A bounded board, and the fastest way to run it.
//!
//! There are three ways. A short run steps the board's own rows. A long one is repacked for speed,
//! and under a Life-like rule a large board is shared between threads. A few cells on a large board
//! run on the plane instead, for as long as they keep clear of the border.

use std::ops::ControlFlow;

use anyhow::Result;
use embedded_life::board::Runner;
use embedded_life::draw::hues;
use embedded_life::rule::{AnyRule, Family};
use embedded_life::{Board, Edges};
use embedded_life_plane::{Area, Census, Plane};

use super::border::margin;
use super::threads::ThreadPool;
use super::{Progress, filled_plane};
use crate::settings::size::{BoardSize, Cells, States};

/// A smaller board is run whole as fast as a few cells on it could be.
const MIN_SPARSE_CELLS: usize = 1 << 18;
/// A board is sparse while it has at most one live cell in this many.
const SPARSENESS: usize = 512;
/// A sparse run is looked at again within this many generations, and needs room for the fewest.
const SPARSE_BATCH: std::ops::RangeInclusive<u64> = 32..=512;
/// Shorter runs stay on the board's own rows, where they need no scratch space.
pub const MIN_LONG_RUN: u64 = 32;

#[derive(Clone)]
pub struct Bounded {
    pub cells: States,
    /// The binary digits of each cell's inherited hue, or none.
    pub hues: Vec<Cells>,
    pub rule: AnyRule,
    pub edges: Edges,
    pub generation: u64,
}

impl Bounded {
    pub fn new(cells: States, rule: AnyRule, edges: Edges) -> Self {
        Self { cells, hues: Vec::new(), rule, edges, generation: 0 }
    }

    pub fn size(&self) -> BoardSize {
        BoardSize::of(self.cells.live())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.cells.live().words()) * (1 + self.cells.planes().len() + self.hues.len())
    }

    pub fn set_inheriting(&mut self, inherits: bool) {
        if !inherits {
            self.hues.clear();
        } else if self.hues.is_empty() {
            self.hues = vec![self.size().empty_board(); hues::MAX_BITS];
            hues::scatter(&mut self.hues, self.cells.live().words()[0], false);
        }
    }

    /// Cells in states that the new rule does not have become dead.
    pub fn set_rule(&mut self, rule: AnyRule) {
        self.cells.keep_states_below(rule.states());
        let mut planes = self.cells.planes().to_vec();
        planes.resize(rule.state_bits(), self.size().empty_board());
        self.cells = States::new(self.cells.live().clone(), planes);
        self.rule = rule;
    }

    pub fn area(&self) -> Area {
        self.size().centred()
    }

    pub fn live_area(&self) -> Option<Area> {
        let board = self.area();
        let (xs, ys) = self.cells.live_box()?;
        let x = board.x + xs.start as i64;
        let y = board.y + ys.start as i64;
        Some(Area { x, y, width: xs.len() as u64, height: ys.len() as u64 })
    }

    pub fn census(&self) -> Census {
        Census { population: self.cells.population() as u128, area: self.live_area() }
    }

    /// The column and row of a cell, if it is on the board or wraps onto it.
    pub fn locate(&self, x: i64, y: i64) -> Option<(usize, usize)> {
        let area = self.area();
        let wrapped = |at: i64, start: i64, len: u64| (at - start).rem_euclid(len as i64) as usize;
        let is_there = self.edges == Edges::Wrap || area.covers(Area { x, y, width: 1, height: 1 });
        is_there.then(|| (wrapped(x, area.x, area.width), wrapped(y, area.y, area.height)))
    }

    /// Fills `cells` from this board's cells or a plane of its hues, from (`x`, `y`) on.
    pub fn copy_plane(&self, plane: &impl Board, cells: &mut impl Board, x: i64, y: i64) {
        let mut wanted = Area { x, y, width: cells.width() as u64, height: cells.height() as u64 };
        if self.edges != Edges::Wrap {
            cells.clear();
            wanted = wanted.intersection(self.area());
        }
        if let Some((left, top)) = self.locate(wanted.x, wanted.y) {
            let columns = left..left + wanted.width as usize;
            let rows = top..top + wanted.height as usize;
            cells.copy_region(
                plane,
                columns,
                rows,
                (wanted.x - x) as usize,
                (wanted.y - y) as usize,
            );
        }
    }

    /// Its cells in their places on a plane that has `rule`.
    pub fn on_plane(&self, rule: AnyRule, memory_limit: usize) -> Result<Plane> {
        let Area { x, y, .. } = self.area();
        filled_plane(rule, self.generation, memory_limit, |plane| {
            plane.add_board(&self.cells, x, y)
        })
    }

    pub fn advance(
        &mut self,
        generations: u64,
        pool: &dyn ThreadPool,
        progress: Progress<'_>,
    ) -> Result<()> {
        // Hues must see every generation on the board itself.
        let is_long = generations >= MIN_LONG_RUN && self.hues.is_empty();
        if !is_long {
            let steps = (0..generations).take_while(|&done| progress(done).is_continue());
            steps.for_each(|_| self.step());
            return Ok(());
        }
        let done = self.advance_sparse(generations, progress);
        self.generation += done;
        if done < generations && progress(done).is_continue() {
            let progress = |more| progress(done + more);
            self.generation += self.advance_whole(generations - done, pool, progress)?;
        }
        Ok(())
    }

    fn step(&mut self) {
        if !self.hues.is_empty() {
            hues::pass_on(self.cells.live(), &mut self.hues, self.edges, self.generation);
        }
        self.cells.step(&self.rule, self.edges);
        self.generation += 1;
    }

    /// Returns how many generations it ran.
    fn advance_whole(
        &mut self,
        generations: u64,
        pool: &dyn ThreadPool,
        mut progress: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<u64> {
        let alone = Runner::new(self.rule, self.edges);
        let mut done = Ok(0);
        pool.lend(alone.useful_threads(&self.cells), &mut |threads| {
            let runner = threads.map_or(alone, |threads| alone.with_threads(threads));
            let mut scratch = vec![0; runner.scratch_words(&self.cells)];
            done =
                runner.run_with_progress(&mut self.cells, &mut scratch, generations, &mut progress);
        })?;
        Ok(done?)
    }

    fn area_in_cells(&self) -> usize {
        self.size().width() * self.size().height()
    }

    /// For how many generations the cells in `live` behave as they would on the plane.
    fn room_around(&self, live: Area) -> u64 {
        let board = self.area();
        if self.edges != Edges::Wrap {
            return margin(board, live);
        }
        // On a torus the cells may drift anywhere, so long as they cannot meet themselves.
        let across = board.width.saturating_sub(live.width);
        let down = board.height.saturating_sub(live.height);
        across.min(down) / 2
    }

    /// How many generations such cells can run on the plane. `None` if that is not worth while.
    fn sparse_batch(&self, census: Census) -> Option<u64> {
        let room =
            census.area.map_or(u64::MAX, |live| self.room_around(live).min(*SPARSE_BATCH.end()));
        let is_sparse = census.population <= (self.area_in_cells() / SPARSENESS) as u128;
        (is_sparse && room >= *SPARSE_BATCH.start()).then_some(room)
    }

    /// The cells on a plane, if they would run faster there.
    fn as_sparse_plane(&self) -> Option<Plane> {
        if self.area_in_cells() < MIN_SPARSE_CELLS {
            return None;
        }
        // A soup touches the border, and that is quicker to see than its population.
        if self.live_area().is_some_and(|live| self.room_around(live) == 0) {
            return None;
        }
        self.sparse_batch(self.census())?;
        let mut plane = self.on_plane(self.rule, (self.area_in_cells() / 8).max(8 << 20)).ok()?;
        plane.set_generation(0);
        Some(plane)
    }

    /// A few cells that are far from the border behave as on the plane, where time follows
    /// activity. Runs them there while that lasts, and returns for how many generations.
    fn advance_sparse(&mut self, generations: u64, progress: Progress<'_>) -> u64 {
        let Some(mut plane) = self.as_sparse_plane() else {
            return 0;
        };
        while let Some(room) = self.sparse_batch(plane.census()) {
            let done = plane.generation();
            let batch = room.min(generations - done);
            if batch == 0 {
                break;
            }
            let outcome = plane.advance_with_progress(batch, |more| progress(done + more));
            if outcome != Ok(batch) {
                break;
            }
        }
        self.cells.clear();
        for (x, y, state) in plane.cells() {
            let (x, y) = self.locate(x, y).expect("the cells kept clear of a dead border");
            self.cells.set_state(x, y, state);
        }
        plane.generation()
    }
}
