//! A board whose cells can be dying, as under a Generations rule.
//!
//! The live cells stay in a board of their own, so everything that steps or draws two states still
//! works on them. Beside it are a few more boards, the bit planes, which spell each dying cell's
//! state in binary.

use super::grid::Grid;
use super::row::Row;
use super::sealed::{Seal, Storage};
use super::{Board, shape_of};
use crate::kernel::dying;
use crate::rule::{Edges, Family, Rule, TableRule};

/// Live cells, and the bit planes `P` of dying ones: an array of boards, or a `Vec`.
///
/// A rule needs [`Family::state_bits`] planes: 2 for up to 4 states, and 8 for 256. It is read
/// and edited as any [`Board`] is.
///
/// ```
/// use embedded_life::board::StateGrid;
/// use embedded_life::{Board, Edges, Grid, rule::Generations};
///
/// let mut board = StateGrid::<Grid<8, 8>, [_; 2]>::EMPTY;
/// board.set_state(3, 3, 1);
/// board.step(&Generations::STAR_WARS, Edges::Wrap);
/// assert_eq!((board.state(3, 3), board.population()), (2, 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateGrid<B, P> {
    live: B,
    /// A live or dead cell has zeros here.
    planes: P,
}

impl<const W: usize, const H: usize, R: Row, const N: usize>
    StateGrid<Grid<W, H, R>, [Grid<W, H, R>; N]>
{
    /// Every cell dead.
    pub const EMPTY: Self = Self { live: Grid::new(), planes: [const { Grid::new() }; N] };
}

impl<B, P> StateGrid<B, P> {
    /// The boards must be of one size, and no cell both alive and dying.
    pub(crate) const fn from_parts(live: B, planes: P) -> Self {
        Self { live, planes }
    }

    pub(crate) const fn parts_mut(&mut self) -> (&mut B, &mut P) {
        (&mut self.live, &mut self.planes)
    }

    pub(crate) const fn parts(&self) -> (&B, &P) {
        (&self.live, &self.planes)
    }

    /// The cells in state 1.
    pub const fn live(&self) -> &B {
        &self.live
    }

    /// Whoever makes a cell alive here must see that it is not dying.
    pub(crate) const fn live_mut(&mut self) -> &mut B {
        &mut self.live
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
        let mut board = Self { live, planes };
        board.keep_states_below(256);
        board
    }

    /// The binary digits of the dying cells' states, the lowest first.
    pub fn planes(&self) -> &[B] {
        self.planes.as_ref()
    }

    /// The cells in any state but 0, laid out as [`Board::words`] are.
    pub fn occupied_words(&self) -> impl Iterator<Item = u32> {
        (0..self.live.words().len()).map(|i| super::occupied_word(self, i))
    }

    /// Kills every cell. Without this, `clear` could mean either [`Board`]'s or `DrawTarget`'s.
    pub fn clear(&mut self) {
        Board::clear(self);
    }

    /// Makes dead the cells in states that a rule of `states` does not have.
    pub fn keep_states_below(&mut self, states: u16) {
        let planes = self.planes.as_mut();
        let all_are_below = u32::from(states >> planes.len() != 0).wrapping_neg();
        for (i, live) in self.live.words().iter().enumerate() {
            // Compare from the lowest digit up, so that the highest that differs decides.
            let mut is_below = 0;
            for (digit, plane) in planes.iter().enumerate() {
                let zeros = !plane.words()[i];
                is_below =
                    if states >> digit & 1 == 1 { is_below | zeros } else { is_below & zeros };
            }
            for plane in &mut *planes {
                plane.words_mut(Seal)[i] &= (is_below | all_are_below) & !live;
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
        assert!(rule.states() <= self.max_states(), "the rule needs more bit planes");
        super::step(self, rule, edges);
    }
}

impl<B: Board, P: AsRef<[B]> + AsMut<[B]>> Storage for StateGrid<B, P> {
    #[inline(always)]
    fn word(&self, i: usize, _: Seal) -> u32 {
        self.live.word(i, Seal)
    }

    #[inline(always)]
    fn words_mut(&mut self, _: Seal) -> &mut [u32] {
        self.live.words_mut(Seal)
    }

    #[inline(always)]
    fn planes_mut(&mut self, _: Seal) -> (&mut [u32], impl Iterator<Item = &mut [u32]>) {
        let dying = self.planes.as_mut().iter_mut().map(|plane| plane.words_mut(Seal));
        (self.live.words_mut(Seal), dying)
    }

    #[inline(always)]
    fn step_counted(&mut self, rule: Rule, edges: Edges, _: Seal) {
        self.live.step_counted(rule, edges, Seal);
    }

    fn step_table(&mut self, rule: &TableRule, edges: Edges, _: Seal) {
        self.live.step_table(rule, edges, Seal);
    }
}

impl<B: Board, P: AsRef<[B]> + AsMut<[B]>> Board for StateGrid<B, P> {
    fn width(&self) -> usize {
        self.live.width()
    }

    fn height(&self) -> usize {
        self.live.height()
    }

    fn words(&self) -> &[u32] {
        self.live.words()
    }

    fn dying_planes(&self) -> impl Iterator<Item = &[u32]> {
        self.planes().iter().map(B::words)
    }

    fn population(&self) -> usize {
        if self.planes().is_empty() {
            return self.live.population();
        }
        // A few words at a time, so that each plane is walked and not indexed.
        const BATCH: usize = 16;
        let mut population = 0;
        for (batch, live) in self.live.words().chunks(BATCH).enumerate() {
            let occupied = &mut [0; BATCH][..live.len()];
            occupied.copy_from_slice(live);
            for plane in self.planes() {
                for (any, digits) in occupied.iter_mut().zip(&plane.words()[batch * BATCH..]) {
                    *any |= digits;
                }
            }
            population += occupied.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        }
        population
    }
}
