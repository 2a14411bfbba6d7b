//! Long runs at full speed.
//!
//! The kernel is fastest on a board that has been cut into tiles. Repacking takes time and memory,
//! so a [`Runner`] does it only for runs that are long enough to repay it.

use core::{fmt, ops::ControlFlow};

use crate::board::sealed::Seal;
use crate::board::size_error::SizeError;
use crate::board::{Board, shape_of};
use crate::kernel::shape::Shape;
use crate::kernel::threads::{OneThread, Threads};
use crate::kernel::{self, tiles};
use crate::rule::{Edges, Rule};

/// Repacking a board and unpacking it costs about as much as tiles save in this many generations.
pub(super) const MIN_TILED_GENERATIONS: u64 = 32;

/// Cell updates between two reports of progress.
const BATCH_CELLS: u64 = 1 << 26;

/// Runs many generations at the highest speed, in scratch space that the caller supplies.
///
/// It repacks the board into a layout that suits SIMD, steps that, and unpacks it at the end.
/// The result is always that of [`Board::simulate_with`].
///
/// ```
/// use embedded_life::{Edges, Grid, Rule, Runner, patterns};
///
/// let mut grid = Grid::<640, 640>::new();
/// patterns::R_PENTOMINO.load(&mut grid).unwrap();
///
/// let runner = Runner::new(Rule::LIFE, Edges::Wrap);
/// let mut scratch = vec![0; runner.scratch_words(&grid)];
/// runner.run(&mut grid, &mut scratch, 1103).unwrap();
/// assert_eq!(grid.population(), 116);
/// ```
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    rule: Rule,
    edges: Edges,
    threads: &'a dyn Threads,
}

impl<'a> Runner<'a> {
    /// A runner that uses one thread.
    pub const fn new(rule: Rule, edges: Edges) -> Self {
        Self { rule, edges, threads: &OneThread }
    }

    /// Shares the work between `threads`, on boards large enough to gain from it.
    #[must_use]
    pub const fn with_threads(self, threads: &'a dyn Threads) -> Self {
        Self { threads, ..self }
    }

    /// How many words of scratch space `board` needs: a little more than its own cells take.
    pub fn scratch_words(&self, board: &impl Board) -> usize {
        tiles::scratch_words(shape_of(board), self.slabs(board)).unwrap_or(0)
    }

    /// Runs exactly `generations` generations. What `scratch` holds beforehand does not matter.
    ///
    /// # Errors
    ///
    /// If `scratch` is shorter than [`scratch_words`](Self::scratch_words).
    pub fn run(
        &self,
        board: &mut impl Board,
        scratch: &mut [u32],
        generations: u64,
    ) -> Result<(), SizeError> {
        self.run_with_progress(board, scratch, generations, |_| ControlFlow::Continue(())).map(drop)
    }

    /// Like [`run`](Self::run), but every so often tells `progress` how many generations are
    /// done, and stops early if it breaks. Returns the number of generations run.
    ///
    /// # Errors
    ///
    /// If `scratch` is shorter than [`scratch_words`](Self::scratch_words).
    pub fn run_with_progress(
        &self,
        board: &mut impl Board,
        scratch: &mut [u32],
        generations: u64,
        progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, SizeError> {
        // The count of threads may change, so it is asked for once.
        let shape = shape_of(board);
        let slabs = self.slabs(board);
        let needed = tiles::scratch_words(shape, slabs).unwrap_or(0);
        SizeError::check_words(needed, scratch.len())?;

        let mut done = 0;
        let mut next_batch = batches(shape, generations, &mut done, progress);
        if needed > 0 && generations >= MIN_TILED_GENERATIONS {
            let run = tiles::Run {
                shape,
                slabs,
                cells: board.words_mut(Seal),
                scratch,
                edges: self.edges,
                threads: self.threads,
                next_batch: &mut next_batch,
            };
            kernel::run_tiled(run, self.rule);
        } else {
            while let next @ 1.. = next_batch() {
                board.simulate_with(next, self.rule, self.edges);
            }
        }
        drop(next_batch);
        Ok(done)
    }

    /// The most threads that `board` has work for, so that a caller need start no more.
    pub fn useful_threads(board: &impl Board) -> usize {
        tiles::slab_count(shape_of(board), usize::MAX)
    }

    fn slabs(&self, board: &impl Board) -> usize {
        tiles::slab_count(shape_of(board), self.threads.count())
    }
}

/// Gives the length of one batch after another, and adds it to `done`. Zero means the end.
pub(super) fn batches(
    shape: Shape,
    generations: u64,
    done: &mut u64,
    mut progress: impl FnMut(u64) -> ControlFlow<()>,
) -> impl FnMut() -> u64 {
    let batch = BATCH_CELLS.div_ceil(shape.words() as u64 * u64::from(u32::BITS));
    move || {
        if progress(*done).is_break() {
            return 0;
        }
        let next = batch.min(generations - *done);
        *done += next;
        next
    }
}

impl fmt::Debug for Runner<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("rule", &self.rule)
            .field("edges", &self.edges)
            .field("threads", &self.threads.count())
            .finish()
    }
}
