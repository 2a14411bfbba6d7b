//! A board whose cells can be dying, as under a Generations rule.
//!
//! The live cells stay in a board of their own, so everything that steps or draws two states still
//! works on them. Beside it are a few more boards, the bit planes, which spell each dying cell's
//! state in binary.

use core::ops::ControlFlow;

use super::grid::Grid;
use super::row::Row;
use super::runner::{MIN_TILED_GENERATIONS, batches};
use super::sealed::Seal;
use super::size_error::SizeError;
use super::{Board, shape_of, step_live};
use crate::kernel::threads::OneThread;
use crate::kernel::tiles::{self, states::StateRun};
use crate::kernel::{self, dying};
use crate::rule::{Edges, Family};

/// Live cells, and the bit planes `P` of dying ones: an array of boards, or a `Vec`.
///
/// A rule needs [`Family::state_bits`] planes: 2 for up to 4 states, and 8 for 256.
///
/// ```
/// use embedded_life::board::StateGrid;
/// use embedded_life::{Edges, Grid, rule::Generations};
///
/// let mut board = StateGrid::<Grid<8, 8>, [_; 2]>::EMPTY;
/// board.set_state(3, 3, 1);
/// board.step(&Generations::STAR_WARS, Edges::Wrap);
/// assert_eq!((board.state(3, 3), board.population()), (2, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateGrid<B, P> {
    live: B,
    /// A live cell's bits here mean nothing, so that it can be drawn over a dying one.
    planes: P,
}

impl<const W: usize, const H: usize, R: Row, const N: usize>
    StateGrid<Grid<W, H, R>, [Grid<W, H, R>; N]>
{
    /// Every cell dead.
    pub const EMPTY: Self = Self { live: Grid::new(), planes: [const { Grid::new() }; N] };
}

impl<B, P> StateGrid<B, P> {
    /// The cells in state 1.
    pub const fn live(&self) -> &B {
        &self.live
    }

    /// The same, to edit; keep their size. A cell that is made alive is no longer dying.
    pub const fn live_mut(&mut self) -> &mut B {
        &mut self.live
    }

    /// Gives the boards back.
    pub fn into_parts(self) -> (B, P) {
        (self.live, self.planes)
    }
}

impl<B: Board, P: AsRef<[B]> + AsMut<[B]>> StateGrid<B, P> {
    /// The live cells of `live`, and the dying cells of `planes`.
    ///
    /// # Panics
    ///
    /// If the boards differ in size, or there are more than 8 planes.
    pub fn new(live: B, planes: P) -> Self {
        assert!(planes.as_ref().len() <= dying::MAX_PLANES, "256 states need only 8 planes");
        for plane in planes.as_ref() {
            assert!(shape_of(plane) == shape_of(&live), "the boards differ in size");
        }
        Self { live, planes }
    }

    /// The binary digits of the dying cells' states, the lowest first.
    pub fn planes(&self) -> &[B] {
        self.planes.as_ref()
    }

    /// The same, to edit; keep their size, and give each cell 0 or one of the rule's dying states.
    pub fn planes_mut(&mut self) -> &mut [B] {
        self.planes.as_mut()
    }

    /// 0 for a dead cell, 1 for a live one, and from 2 up for a dying one.
    pub fn state(&self, x: usize, y: usize) -> u8 {
        if self.live.get(x, y) {
            return 1;
        }
        self.planes().iter().rev().fold(0, |state, plane| state << 1 | u8::from(plane.get(x, y)))
    }

    /// Gives a cell a state.
    ///
    /// # Panics
    ///
    /// If there are too few planes for it.
    pub fn set_state(&mut self, x: usize, y: usize, state: u8) {
        let dying = if state == 1 { 0 } else { u16::from(state) };
        assert!(dying >> self.planes().len() == 0, "the state needs more bit planes");
        self.live.set(x, y, state == 1);
        for (digit, plane) in self.planes_mut().iter_mut().enumerate() {
            plane.set(x, y, dying >> digit & 1 == 1);
        }
    }

    /// The cells in any state but 0, laid out as [`Board::words`] are.
    pub fn occupied_words(&self) -> impl Iterator<Item = u32> {
        let with_dying = |(i, &live): (usize, &u32)| {
            self.planes().iter().fold(live, |any, plane| any | plane.words()[i])
        };
        self.live.words().iter().enumerate().map(with_dying)
    }

    /// The number of cells in any state but 0, as Golly counts them.
    pub fn population(&self) -> usize {
        if self.planes().is_empty() {
            return self.live.population();
        }
        self.occupied_words().map(|word| word.count_ones() as usize).sum()
    }

    /// Makes every cell dead.
    pub fn clear(&mut self) {
        self.live.clear();
        self.clear_dying();
    }

    /// Makes the dying cells dead.
    pub fn clear_dying(&mut self) {
        self.planes_mut().iter_mut().for_each(B::clear);
    }

    /// Makes dead the cells in states that a rule of `states` does not have.
    pub fn keep_states_below(&mut self, states: u16) {
        let planes = self.planes.as_mut();
        if planes.is_empty() || states >> planes.len() != 0 {
            return;
        }
        for (i, live) in self.live.words().iter().enumerate() {
            // Compare from the lowest digit up, so that the highest that differs decides.
            let mut is_below = 0;
            for (digit, plane) in planes.iter().enumerate() {
                let zeros = !plane.words()[i];
                is_below =
                    if states >> digit & 1 == 1 { is_below | zeros } else { is_below & zeros };
            }
            for plane in &mut *planes {
                plane.words_mut(Seal)[i] &= is_below & !live;
            }
        }
    }

    /// Runs one generation of a rule of any family, in place.
    ///
    /// # Panics
    ///
    /// If the rule needs more planes than there are.
    #[inline(always)]
    pub fn step(&mut self, rule: &impl Family, edges: Edges) {
        let bits = rule.state_bits();
        assert!(bits <= self.planes().len(), "the rule needs more bit planes");
        if bits == 0 {
            return step_live(&mut self.live, rule.live_rule(), edges);
        }
        let planes = self.planes.as_mut()[..bits].iter_mut().map(|plane| plane.words_mut(Seal));
        let mut planes: heapless::Vec<_, { dying::MAX_PLANES }> = planes.collect();
        dying::before_step(self.live.words(), &mut planes);
        step_live(&mut self.live, rule.live_rule(), edges);
        kernel::age_dying(self.live.words_mut(Seal), &mut planes, rule.states());
    }

    /// How many words of scratch space a long run needs: a little more than its boards take.
    pub fn scratch_words(&self) -> usize {
        tiles::scratch_words(shape_of(&self.live), 1).unwrap_or(0) * (1 + self.planes().len())
    }

    /// Runs many generations at the highest speed, as a [`Runner`](super::Runner) does for a
    /// Life-like rule. Every so often it tells `progress` how many are done, and stops early if
    /// that breaks. Returns the number of generations run.
    ///
    /// # Errors
    ///
    /// If `scratch` is shorter than [`scratch_words`](Self::scratch_words).
    ///
    /// # Panics
    ///
    /// If the rule needs more planes than there are.
    pub fn run_with_progress(
        &mut self,
        rule: &impl Family,
        edges: Edges,
        scratch: &mut [u32],
        generations: u64,
        progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, SizeError> {
        assert!(rule.state_bits() <= self.planes().len(), "the rule needs more bit planes");
        SizeError::check_words(self.scratch_words(), scratch.len())?;
        let shape = shape_of(&self.live);
        let mut done = 0;
        let mut next_batch = batches(shape, generations, &mut done, progress);
        if self.scratch_words() > 0 && generations >= MIN_TILED_GENERATIONS {
            let planes = self.planes.as_mut()[..rule.state_bits()].iter_mut();
            let mut planes: heapless::Vec<_, { dying::MAX_PLANES }> =
                planes.map(|plane| plane.words_mut(Seal)).collect();
            let live = tiles::Run {
                shape,
                cells: self.live.words_mut(Seal),
                scratch,
                edges,
                slabs: 1,
                threads: &OneThread,
                next_batch: &mut next_batch,
            };
            let planes = &mut planes;
            kernel::run_tiled_states(StateRun {
                live,
                planes,
                rule: rule.live_rule(),
                states: rule.states(),
            });
        } else {
            while let next @ 1.. = next_batch() {
                (0..next).for_each(|_| self.step(rule, edges));
            }
        }
        drop(next_batch);
        Ok(done)
    }
}
