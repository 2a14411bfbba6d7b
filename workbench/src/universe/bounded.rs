//! A bounded board, and the fastest way to run it.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use embedded_life::{Board, Edges, Rule, Runner, Threads};
use embedded_life_plane::{Area, Census, Plane};

use super::{Progress, centred, filled_plane, margin};
use crate::settings::size::{BoardSize, Cells};

/// A smaller board is run whole as fast as a few cells on it could be.
const MIN_SPARSE_CELLS: usize = 1 << 18;
/// A board is sparse while it has at most one live cell in this many.
const SPARSENESS: usize = 512;
/// A sparse run is looked at again within this many generations, and needs room for the fewest.
const SPARSE_BATCH: std::ops::RangeInclusive<u64> = 32..=512;
/// Shorter runs stay on the board's own rows, where they need no scratch space.
pub const MIN_LONG_RUN: u64 = 32;

struct Rayon;

impl Threads for Rayon {
    fn count(&self) -> usize {
        rayon::current_num_threads()
    }

    fn join(&self, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
        rayon::join(a, b);
    }
}

#[derive(Clone)]
pub struct Bounded {
    pub cells: Cells,
    pub rule: Rule,
    pub edges: Edges,
    pub generation: u64,
}

impl Bounded {
    pub fn area(&self) -> Area {
        centred(BoardSize::of(&self.cells))
    }

    pub fn live_area(&self) -> Option<Area> {
        let (board, (xs, ys)) = (self.area(), self.cells.live_box()?);
        let (x, y) = (board.x + xs.start as i64, board.y + ys.start as i64);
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

    pub fn copy_to(&self, cells: &mut Cells, x: i64, y: i64) {
        let mut wanted = Area { x, y, width: cells.width() as u64, height: cells.height() as u64 };
        if self.edges != Edges::Wrap {
            cells.clear();
            wanted = wanted.intersection(self.area());
        }
        if let Some((left, top)) = self.locate(wanted.x, wanted.y) {
            let (columns, rows) =
                (left..left + wanted.width as usize, top..top + wanted.height as usize);
            cells.copy_region(
                &self.cells,
                columns,
                rows,
                (wanted.x - x) as usize,
                (wanted.y - y) as usize,
            );
        }
    }

    /// Its cells in their places on a plane that has `rule`.
    pub fn on_plane(&self, rule: Rule, memory_limit: usize) -> Result<Plane> {
        let Area { x, y, .. } = self.area();
        filled_plane(rule, self.generation, memory_limit, |plane| {
            plane.add_board(&self.cells, x, y)
        })
    }

    pub fn advance(
        &mut self,
        generations: u64,
        threads: usize,
        progress: Progress<'_>,
    ) -> Result<()> {
        if generations < MIN_LONG_RUN {
            for _ in (0..generations).take_while(|&done| progress(done).is_continue()) {
                self.cells.step_with(self.rule, self.edges);
                self.generation += 1;
            }
            return Ok(());
        }
        let done = self.advance_sparse(generations, progress);
        self.generation += done;
        if done < generations && progress(done).is_continue() {
            let progress = |more| progress(done + more);
            self.generation += self.advance_whole(generations - done, threads, progress)?;
        }
        Ok(())
    }

    fn advance_whole(
        &mut self,
        generations: u64,
        threads: usize,
        progress: impl FnMut(u64) -> ControlFlow<()> + Send,
    ) -> Result<u64> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = match Runner::useful_threads(&self.cells) {
            1 => 1,
            useful => useful.min(if threads == 0 { cores() } else { threads }),
        };
        let runner = Runner::new(self.rule, self.edges);
        let run = |runner: Runner<'_>| {
            let mut scratch = vec![0; runner.scratch_words(&self.cells)];
            runner.run_with_progress(&mut self.cells, &mut scratch, generations, progress)
        };
        if threads == 1 {
            return Ok(run(runner)?);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        // From inside the pool, handing a job over takes no system call.
        Ok(pool.context("cannot start threads")?.install(|| run(runner.with_threads(&Rayon)))?)
    }

    /// A few cells that are far from the border behave as on the plane, where time follows
    /// activity. Runs them there while that lasts, and returns for how many generations.
    fn advance_sparse(&mut self, generations: u64, progress: Progress<'_>) -> u64 {
        let (board, cells) = (self.area(), self.cells.width() * self.cells.height());
        let room_around = |live: Area| match self.edges {
            // On a torus the cells may drift anywhere, so long as they cannot meet themselves.
            Edges::Wrap => (board.width.saturating_sub(live.width) / 2)
                .min(board.height.saturating_sub(live.height) / 2),
            _ => margin(board, live),
        };
        let batch_for = |Census { population, area }| {
            let room = area.map_or(u64::MAX, |live| room_around(live).min(*SPARSE_BATCH.end()));
            (population <= (cells / SPARSENESS) as u128 && room >= *SPARSE_BATCH.start())
                .then_some(room)
        };
        let has_room = || self.live_area().is_none_or(|live| room_around(live) > 0);
        let is_sparse =
            cells >= MIN_SPARSE_CELLS && has_room() && batch_for(self.census()).is_some();
        let Some(mut plane) = is_sparse.then(|| Plane::new(self.rule).ok()).flatten() else {
            return 0;
        };
        plane.set_memory_limit((cells / 8).max(8 << 20));
        if plane.add_board(&self.cells, board.x, board.y).is_err() {
            return 0;
        }
        while let Some(room) = batch_for(plane.census()) {
            let (done, batch) = (plane.generation(), room.min(generations - plane.generation()));
            if batch == 0
                || plane.advance_with_progress(batch, |more| progress(done + more)) != Ok(batch)
            {
                break;
            }
        }
        self.cells.clear();
        let Ok(()) = plane.try_for_each_cell::<std::convert::Infallible>(|x, y| {
            let (x, y) = self.locate(x, y).expect("the cells kept clear of a dead border");
            self.cells.set(x, y, true);
            Ok(())
        });
        plane.generation()
    }
}
