//! Running the plane's cells on a board, with a margin that they have not yet crossed.
//!
//! HashLife gains by what repeats. In chaos nothing does, and its overlapping squares step each cell
//! three times. And a single generation of a few cells is not worth a walk down the whole tree.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use embedded_life::board::{DynGrid, Runner, words_needed};
use embedded_life::rule::Family;
use embedded_life::{Board, Edges};

use crate::area::Area;
use crate::edit::{check_reach, root_of_board};
use crate::error::Error;
use crate::future::Work;
use crate::plane::Plane;

const MARGIN: u64 = 64;
/// With less room than this to the border, the cells move to a new board.
const LEAST_ROOM: u64 = 32;
/// For chaos. A larger board would keep the caller waiting between polls.
const MAX_CELLS: u64 = 1 << 26;
/// For single generations.
const MAX_SMALL_CELLS: u64 = 1 << 15;
const SMALL_MARGIN: u64 = 14;
/// The cells of a board that are stepped in the time of one generation of a leaf.
const CELLS_FOR_A_LEAF: u64 = 3000;

/// Chaos is crowded. With more cells than this for each live one, a pattern is likely to repeat.
const MAX_CELLS_FOR_EACH: u64 = 16;

struct Laid {
    cells: DynGrid<Vec<u32>>,
    area: Area,
}

impl Laid {
    /// An empty board round `live`. `None` if that is too large, or too far out.
    fn around(live: Area, margin: u64, max_cells: u64) -> Option<Self> {
        let (width, height) = (live.width + 2 * margin, live.height + 2 * margin);
        let (x, y) = (live.x.checked_sub_unsigned(margin)?, live.y.checked_sub_unsigned(margin)?);
        check_reach(x, y, width, height)
            .ok()
            .filter(|()| width.saturating_mul(height) <= max_cells)?;
        let words = alloc::vec![0; words_needed(width as usize, height as usize)];
        let cells = DynGrid::new(width as usize, height as usize, words).ok()?;
        Some(Self { cells, area: Area { x, y, width, height } })
    }

    /// The box round the cells, and the generations for which they are sure to stay inside.
    fn live_and_room(&self) -> Option<(Area, u64)> {
        let (xs, ys) = self.cells.live_box()?;
        let gaps = [xs.start, ys.start, self.cells.width() - xs.end, self.cells.height() - ys.end];
        let (x, y) = (self.area.x + xs.start as i64, self.area.y + ys.start as i64);
        let live = Area { x, y, width: xs.len() as u64, height: ys.len() as u64 };
        Some((live, gaps.into_iter().min()? as u64))
    }

    /// The same cells, with a fresh margin.
    fn moved(&self, live: Area, margin: u64, max_cells: u64) -> Option<Self> {
        let mut moved = Self::around(live, margin, max_cells)?;
        let (left, top) = ((live.x - self.area.x) as usize, (live.y - self.area.y) as usize);
        let (columns, rows) = (left..left + live.width as usize, top..top + live.height as usize);
        moved.cells.copy_region(&self.cells, columns, rows, margin as usize, margin as usize);
        Some(moved)
    }
}

impl Plane {
    /// Like [`advance`](Self::advance), but tells `each` the population of every new generation, and
    /// stops there if it breaks.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn advance_counting(
        &mut self,
        generations: u64,
        mut each: impl FnMut(u128) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        /// Generations between two looks at whether the cells have become few enough.
        const TREE_STEPS: u64 = 64;
        let goal = self.generation().checked_add(generations).ok_or(Error::TooManyGenerations)?;
        let mut flow = ControlFlow::Continue(());
        while self.generation() < goal && flow.is_continue() {
            if let Some(laid) = self.lay_out(SMALL_MARGIN, MAX_SMALL_CELLS) {
                flow = self.count_on_board(laid, goal - self.generation(), &mut each)?;
                continue;
            }
            for _ in 0..TREE_STEPS.min(goal - self.generation()) {
                self.advance(1)?;
                if each(self.population()).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Goes on for as long as the cells fit a small board.
    fn count_on_board(
        &mut self,
        mut laid: Laid,
        most: u64,
        each: &mut impl FnMut(u128) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Error> {
        let (counts, table) = (self.rule().life_like(), self.rule().table());
        let mut flow = ControlFlow::Continue(());
        let mut done = 0;
        while done < most && flow.is_continue() {
            match counts {
                Some(rule) => laid.cells.step_with(rule, Edges::Dead),
                None => laid.cells.step_with(table, Edges::Dead),
            }
            done += 1;
            flow = each(laid.cells.population() as u128);
            if done.is_multiple_of(SMALL_MARGIN)
                && let Some((live, _)) = laid.live_and_room()
            {
                let Some(moved) = laid.moved(live, SMALL_MARGIN, MAX_SMALL_CELLS) else { break };
                laid = moved;
            }
        }
        self.take_back(&laid, done).map(|()| flow)
    }

    /// Whether a board would have done the stride that took this work faster. A Life-like rule's leaves
    /// are cheap enough as it is.
    pub(crate) fn is_chaotic(&self, work: Work, generations: u64) -> bool {
        let worth = work.leaf_generations / generations * CELLS_FOR_A_LEAF;
        if self.rule().life_like().is_some() || self.rule().states() > 2 || worth < MARGIN * MARGIN
        {
            return false;
        }
        let census = self.census();
        let cells = census
            .area
            .map_or(u64::MAX, |live| (live.width + MARGIN).saturating_mul(live.height + MARGIN));
        cells < worth && u128::from(cells / MAX_CELLS_FOR_EACH) < census.population
    }

    /// Runs up to `most` generations, and says how many that was. It stops sooner if the cells thin out.
    pub(crate) fn run_chaos(&mut self, most: u64, should_stop: &mut dyn FnMut(u64) -> bool) -> u64 {
        // The old board, the new one and the runner's copy are each a bit for a cell.
        let spare_bytes = self.memory_limit().saturating_sub(self.memory_used()) as u64;
        let max_cells = MAX_CELLS.min(spare_bytes * 8 / 4);
        let Some(mut laid) = self.lay_out(MARGIN, max_cells) else { return 0 };
        let cells_for_each =
            |laid: &Laid| laid.area.width * laid.area.height / (1 + laid.cells.population() as u64);
        let runner = Runner::new(self.rule(), Edges::Dead);
        let mut scratch = Vec::new();
        let mut done = 0;
        while let Some((live, mut room)) = laid.live_and_room() {
            if room < LEAST_ROOM {
                let Some(moved) = laid.moved(live, MARGIN, max_cells) else { break };
                (laid, room) = (moved, MARGIN);
            }
            // Strides do best on round numbers of generations.
            let generations = (room.min(MARGIN) / LEAST_ROOM * LEAST_ROOM).min(most - done);
            scratch.resize(runner.scratch_words(&laid.cells), 0);
            runner
                .run(&mut laid.cells, &mut scratch, generations)
                .expect("the scratch space is as it asked");
            done += generations;
            if done == most || should_stop(done) || cells_for_each(&laid) > 2 * MAX_CELLS_FOR_EACH {
                break;
            }
        }
        drop(scratch);
        self.take_back(&laid, done).map_or(0, |()| done)
    }

    fn lay_out(&self, margin: u64, max_cells: u64) -> Option<Laid> {
        let live = self.census().area.filter(|_| self.rule().states() == 2)?;
        let mut laid = Laid::around(live, margin, max_cells)?;
        self.copy_to(&mut laid.cells, laid.area.x, laid.area.y, 0);
        Some(laid)
    }

    /// After an error, the plane is as it was.
    fn take_back(&mut self, laid: &Laid, generations: u64) -> Result<(), Error> {
        self.edit(|store, _| {
            root_of_board(store, &laid.cells, laid.area.x, laid.area.y, 2)?.trimmed(store)
        })?;
        self.set_generation(self.generation() + generations);
        Ok(())
    }
}
