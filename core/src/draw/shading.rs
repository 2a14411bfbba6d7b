//! Reading shades from the bit planes, a run of cells at a time.
//!
//! Neighbouring cells often look alike. So one look at a word of each plane gives both the shade of
//! a cell and, from the first bit that differs in any plane, how many cells share it.

use core::ops::Range;

use super::ages::{self, Steps};
use super::change_over::ChangeOver;
use super::palette::{Palette, Ramps, SETTLED, Shade};
use super::spans::first_set_bit;
use super::word_shading::Codes;
use crate::board::kind::{HueCount, Kind, StateCount};
use crate::board::sealed::Seal;
use crate::board::{Board, shape_of};
use crate::kernel::shape::WORD_BITS;

/// What is moving in a frame, besides the game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Motion<'a> {
    None,
    /// The cells are part of the way from the board that was last shown to this one.
    CrossFade,
    ChangeOver(&'a ChangeOver),
}

/// The live cells of a frame, and those of the last one that was shown whole.
pub(super) struct BoardPair<'a, B> {
    pub now: &'a B,
    pub before: &'a B,
}

/// Cells side by side that have one shade and one hue.
#[derive(Clone, Copy)]
pub(super) struct ShadeRun {
    /// The hue above the shade. With only two fields, a run is returned in registers.
    look: u32,
    pub len: u32,
}

impl ShadeRun {
    pub const GAP: Self = Self::of_one(Shade::GAP);

    pub const fn of_one(shade: Shade) -> Self {
        Self { look: shade.index() as u32, len: 1 }
    }

    #[inline(always)]
    pub const fn shade(self) -> Shade {
        Shade::from_index(self.look as u8)
    }

    #[inline(always)]
    pub const fn hue(self) -> usize {
        (self.look >> 8) as usize
    }
}

/// What the bit planes say of one cell.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub is_alive: bool,
    /// In a cross-fade, on the board that is fading out. Otherwise the same as `is_alive`.
    pub was_alive: bool,
    /// It was not alive, and the rule has dying states, which take the place of a trail.
    pub is_dying: bool,
    /// The state of such a cell, or the countdown of any other.
    pub number: usize,
}

/// The bit planes that a frame's shades are read from, besides its live cells. Those that are not
/// in use are empty.
#[derive(Debug)]
pub(super) struct Planes<'a, B> {
    pub ages: &'a [B],
    pub age_steps: &'static Steps,
    pub dying: &'a [B],
    /// The same planes, as they were last shown whole.
    pub shown_dying: &'a mut [B],
    /// How many states the rule has.
    pub states: u16,
    /// From [`dying_pace`].
    pub dying_pace: u32,
    pub hues: &'a [B],
}

/// How far a dying cell goes along the ramp of a trail with each state, in 65,536ths of a step.
pub(super) fn dying_pace(states: u16) -> u32 {
    (u32::from(SETTLED) << 16).div_ceil(u32::from(states.max(3)) - 2)
}

impl<B> Planes<'_, B> {
    /// Spreads the dying states evenly over the ramp of a trail.
    #[inline(always)]
    fn dying_step(&self, state: usize) -> u8 {
        match state.checked_sub(2) {
            Some(dying_for) => {
                ((dying_for as u32 * self.dying_pace) >> 16).min(SETTLED.into()) as u8
            }
            None => SETTLED,
        }
    }

    /// The shade of a cell, outside a change-over.
    #[inline(always)]
    pub fn shade(&self, cell: Cell, is_cross_fading: bool) -> Shade {
        let Cell { is_alive, was_alive, is_dying, number } = cell;
        let age_step = |countdown: usize| self.age_steps[countdown % self.age_steps.len()];
        let step = if is_dying { self.dying_step(number) } else { age_step(number) };
        let at_rest = Shade::at_rest(was_alive, step);
        if !is_cross_fading {
            return at_rest;
        }
        if is_alive != was_alive {
            return at_rest.switching();
        }
        let next_step =
            if is_dying { self.dying_step(number + 1) } else { age_step(number.saturating_sub(1)) };
        if next_step == step { at_rest } else { at_rest.ageing() }
    }

    pub fn ramps(&self) -> Ramps {
        let with = |steps: u8, step: u8| steps | 1 << step;
        let alive =
            if self.ages.is_empty() { 0 } else { self.age_steps.iter().copied().fold(0, with) };
        if self.dying.is_empty() {
            return Ramps { dead: alive, alive };
        }
        let dying = (2..self.states.into()).map(|state| self.dying_step(state));
        Ramps { dead: dying.fold(0, with), alive }
    }
}

/// All that colours a frame, beyond its cells being alive or dead.
///
/// A frame reaches its code through two pointers, so that a firmware with plain cells links none.
#[derive(Debug)]
pub(super) struct Shading<'a, B, C> {
    /// One for each hue.
    pub palettes: &'a [Palette<C>],
    pub planes: Planes<'a, B>,
    pub motion: Motion<'a>,
    /// The owner has given the light a cap, or said that there is to be none.
    pub states_cap: bool,
    /// For shading 32 cells at once, if that can be done.
    pub codes: Option<Codes>,
    run_at: fn(&Shading<'_, B, C>, BoardPair<'_, B>, usize, usize) -> ShadeRun,
    changing: fn(&Shading<'_, B, C>, &B, Range<usize>, usize) -> u32,
}

impl<'a, B: Board, C> Shading<'a, B, C> {
    /// The code for planes that `K` does not have is left out.
    pub fn new<K: Kind>(
        palettes: &'a [Palette<C>],
        planes: Planes<'a, B>,
        motion: Motion<'a>,
        states_cap: bool,
    ) -> Self {
        let run_at = run_at::<B, C, K>;
        let codes = Codes::new(&planes, matches!(motion, Motion::CrossFade));
        Self { palettes, planes, motion, states_cap, codes, run_at, changing: changing::<B, C, K> }
    }

    /// Notes that the display now holds the dying cells.
    pub fn remember_dying(&mut self) {
        for (shown, now) in self.planes.shown_dying.iter_mut().zip(self.planes.dying) {
            shown.copy_from(now);
        }
    }

    /// The run that starts at a cell. It ends with the cell's word, if not before.
    #[inline(always)]
    pub fn run_at(&self, cells: BoardPair<'_, B>, x: usize, y: usize) -> ShadeRun {
        (self.run_at)(self, cells, x, y)
    }

    /// The columns of one word in which any of `rows` has a cell that is changing colour.
    #[inline(always)]
    pub fn changing(&self, board: &B, rows: Range<usize>, word: usize) -> u32 {
        (self.changing)(self, board, rows, word)
    }

    /// The planes of dying states. Until a cross-fade ends, they are those of the board before.
    #[inline(always)]
    pub fn states(&self) -> &[B] {
        if self.is_cross_fading() { self.planes.shown_dying } else { self.planes.dying }
    }

    #[inline(always)]
    pub fn is_cross_fading(&self) -> bool {
        matches!(self.motion, Motion::CrossFade)
    }
}

/// Reads one cell's bit from plane after plane, and notes where the cells after it differ.
struct Probe {
    word: usize,
    bit: usize,
    /// Bit `n` is set if the cell `n` further on differs in some plane, or is past the word's end.
    differences: u32,
}

impl Probe {
    #[inline(always)]
    fn new(board: &impl Board, x: usize, y: usize) -> Self {
        let word = y * shape_of(board).row_words() + x / WORD_BITS;
        let bit = x % WORD_BITS;
        Self { word, bit, differences: !(u32::MAX >> bit) }
    }

    #[inline(always)]
    fn read(&mut self, plane: &impl Board) -> u32 {
        let onward = plane.word(self.word, Seal) >> self.bit;
        let own = onward & 1;
        self.differences |= onward ^ own.wrapping_neg();
        own
    }

    /// A number whose binary digits are in `planes`, the lowest first.
    #[inline(always)]
    fn read_number(&mut self, planes: &[impl Board]) -> usize {
        let mut number = 0;
        for plane in planes.iter().rev() {
            number = number << 1 | self.read(plane) as usize;
        }
        number
    }

    #[inline(always)]
    fn run_of(&self, shade: Shade, hue: u8) -> ShadeRun {
        let len = if self.differences == 0 { WORD_BITS } else { first_set_bit(self.differences) };
        ShadeRun { look: u32::from(hue) << 8 | shade.index() as u32, len: len as u32 }
    }
}

fn run_at<B: Board, C, K: Kind>(
    shading: &Shading<'_, B, C>,
    cells: BoardPair<'_, B>,
    x: usize,
    y: usize,
) -> ShadeRun {
    let planes = &shading.planes;
    let has_dying = K::States::BITS > 0 && !planes.dying.is_empty();
    let mut probe = Probe::new(cells.now, x, y);
    let is_alive = probe.read(cells.now) == 1;
    let is_cross_fading = shading.is_cross_fading();
    let was_alive = if is_cross_fading { probe.read(cells.before) == 1 } else { is_alive };
    let is_dying = has_dying && !was_alive;
    let number = probe.read_number(if is_dying { shading.states() } else { planes.ages });
    let mut shade = planes.shade(Cell { is_alive, was_alive, is_dying, number }, is_cross_fading);
    if let Motion::ChangeOver(change_over) = shading.motion
        && shade != Shade::DEAD
    {
        // Each cell has a turn of its own, so the run ends with it.
        probe.differences |= 0b10;
        shade = change_over.shade(shade, x, y);
    }
    // The background has no hue, and reading one would only cut its runs short.
    let hue =
        if K::Hues::BITS > 0 && shade != Shade::DEAD { probe.read_number(planes.hues) } else { 0 };
    probe.run_of(shade, hue as u8)
}

fn changing<B: Board, C, K: Kind>(
    shading: &Shading<'_, B, C>,
    board: &B,
    rows: Range<usize>,
    word: usize,
) -> u32 {
    let planes = &shading.planes;
    let row_words = shape_of(board).row_words();
    let mut columns = 0;
    for y in rows {
        let i = y * row_words + word;
        columns |= ages::nonzero(planes.ages, i);
        if K::States::BITS > 0 {
            columns |= ages::nonzero(planes.dying, i) | ages::nonzero(planes.shown_dying, i);
        }
        if let Motion::ChangeOver(_) = shading.motion {
            columns |= board.word(i, Seal);
        }
    }
    columns
}
