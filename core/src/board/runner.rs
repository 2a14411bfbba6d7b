//! Long runs at full speed.
//!
//! The kernel is fastest on a board that has been cut into tiles. Repacking takes time and memory,
//! so a [`Runner`] does it only for runs that are long enough to repay it.

use core::{fmt, ops::ControlFlow};

use crate::board::size_error::SizeError;
use crate::board::{self, Board, shape_of};
use crate::kernel::threads::{OneThread, Threads};
use crate::kernel::{self, tiles, tiles::states::StateRun};
use crate::rule::family::sealed::LiveRule;
use crate::rule::{Edges, Family, Rule};

/// Repacking a board and unpacking it costs about as much as tiles save in this many generations.
const MIN_TILED_GENERATIONS: u64 = 32;

/// Cell updates between two reports of progress.
const BATCH_CELLS: u64 = 1 << 26;

/// Runs many generations at the highest speed, in scratch space that the caller supplies.
///
/// It repacks the board into a layout that suits SIMD, steps that, and unpacks it at the end.
/// The result is always that of single steps. It takes a rule of any [`Family`].
///
/// ```
/// use embedded_life::{Edges, Grid, Rule, board::Runner, patterns};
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
pub struct Runner<'a, A = Rule> {
    rule: A,
    edges: Edges,
    threads: &'a dyn Threads,
}

impl<'a, A: Family> Runner<'a, A> {
    /// A runner that uses one thread.
    pub const fn new(rule: A, edges: Edges) -> Self {
        Self { rule, edges, threads: &OneThread }
    }

    /// Shares the work between `threads`, under a Life-like rule and on boards large enough to
    /// gain from it.
    #[must_use]
    pub const fn with_threads(self, threads: &'a dyn Threads) -> Self {
        Self { threads, ..self }
    }

    /// How many words of scratch space `board` needs: a little more than its own cells take.
    pub fn scratch_words(&self, board: &impl Board) -> usize {
        self.words_for(board, self.slabs(board))
    }

    /// Runs exactly `generations` generations. What `scratch` holds beforehand does not matter.
    ///
    /// # Errors
    ///
    /// If `scratch` is shorter than [`scratch_words`](Self::scratch_words), or the board has too
    /// few bit planes for the rule.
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
    /// If `scratch` is shorter than [`scratch_words`](Self::scratch_words), or the board has too
    /// few bit planes for the rule.
    pub fn run_with_progress(
        &self,
        board: &mut impl Board,
        scratch: &mut [u32],
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, SizeError> {
        // The count of threads may change, so it is asked for once.
        let shape = shape_of(board);
        let slabs = self.slabs(board);
        let needed = self.words_for(board, slabs);
        SizeError::check_words(needed, scratch.len())?;
        SizeError::check_states(self.rule.states(), board)?;

        let batch = BATCH_CELLS.div_ceil(shape.words() as u64 * u64::from(u32::BITS));
        let mut done = 0;
        let mut next_batch = || {
            let next = if progress(done).is_break() { 0 } else { batch.min(generations - done) };
            done += next;
            next
        };
        if needed == 0 || generations < MIN_TILED_GENERATIONS {
            while let next @ 1.. = next_batch() {
                (0..next).for_each(|_| board::step(board, &self.rule, self.edges));
            }
            return Ok(done);
        }
        let (cells, mut planes) = board::planes_in_use(board, self.rule.state_bits());
        let Self { edges, threads, .. } = *self;
        let next_batch = &mut next_batch;
        let live = tiles::LongRun { shape, slabs, cells, scratch, edges, threads, next_batch };
        match (self.rule.live_rule(), self.rule.states()) {
            (LiveRule::Counted(rule), 2) => kernel::run_tiled(live, rule),
            (rule, states) => {
                kernel::run_tiled_states(StateRun { live, planes: &mut planes, rule, states });
            }
        }
        Ok(done)
    }

    /// The most threads that `board` has work for, so that a caller need start no more.
    pub fn useful_threads(&self, board: &impl Board) -> usize {
        match (self.rule.live_rule(), self.rule.states()) {
            (LiveRule::Counted(_), 2) => tiles::useful_slabs(shape_of(board)),
            _ => 1,
        }
    }

    fn slabs(&self, board: &impl Board) -> usize {
        self.useful_threads(board).min(self.threads.count()).max(1)
    }

    fn words_for(&self, board: &impl Board, slabs: usize) -> usize {
        tiles::scratch_words(shape_of(board), slabs).unwrap_or(0) * (1 + self.rule.state_bits())
    }
}

impl<A: fmt::Debug> fmt::Debug for Runner<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner")
            .field("rule", &self.rule)
            .field("edges", &self.edges)
            .field("threads", &self.threads.count())
            .finish()
    }
}
