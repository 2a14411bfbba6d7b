//! Reading shades from the bit planes, a run of cells at a time.
//!
//! Neighbouring cells often look alike. So one look at a word of each plane gives both the shade of
//! a cell and, from the first bit that differs in any plane, how many cells share it.

use core::ops::Range;

use super::ages::{self, Steps};
use super::change_over::{self, ChangeOver, FULL};
use super::palette::{Palette, Shade};
use super::spans::first_set_bit;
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
pub(super) struct Cells<'a, B> {
    pub now: &'a B,
    pub before: &'a B,
}

/// Cells side by side that have one shade.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub shade: Shade,
    pub len: u32,
}

/// All that colours a frame, beyond its cells being alive or dead.
///
/// A frame reaches its code through two pointers, so that a firmware with plain cells links none.
#[derive(Debug)]
pub(super) struct Shading<'a, B, C> {
    pub palette: &'a Palette<C>,
    /// Empty unless the style fades.
    ages: &'a [B],
    steps: &'static Steps,
    motion: Motion<'a>,
    run_at: fn(&Shading<'_, B, C>, Cells<'_, B>, usize, usize) -> Run,
    changing: fn(&Shading<'_, B, C>, &B, Range<usize>, usize) -> u32,
}

impl<'a, B: Board, C> Shading<'a, B, C> {
    pub fn new(
        palette: &'a Palette<C>,
        ages: &'a [B],
        steps: &'static Steps,
        motion: Motion<'a>,
    ) -> Self {
        Self { palette, ages, steps, motion, run_at, changing }
    }

    /// The run that starts at a cell. It ends with the cell's word, if not before.
    #[inline(always)]
    pub fn run_at(&self, cells: Cells<'_, B>, x: usize, y: usize) -> Run {
        (self.run_at)(self, cells, x, y)
    }

    /// The columns of one word in which any of `rows` has a cell that is changing colour.
    #[inline(always)]
    pub fn changing(&self, board: &B, rows: Range<usize>, word: usize) -> u32 {
        (self.changing)(self, board, rows, word)
    }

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
        let onward = plane.words()[self.word] >> self.bit;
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
    fn run_of(&self, shade: Shade) -> Run {
        let len = if self.differences == 0 { WORD_BITS } else { first_set_bit(self.differences) };
        Run { shade, len: len as u32 }
    }
}

fn run_at<B: Board, C>(
    shading: &Shading<'_, B, C>,
    cells: Cells<'_, B>,
    x: usize,
    y: usize,
) -> Run {
    let mut probe = Probe::new(cells.now, x, y);
    let is_alive = probe.read(cells.now) == 1;
    let heat = probe.read_number(shading.ages);
    let step_at = |heat: usize| shading.steps[heat % shading.steps.len()];
    let at_rest = Shade::at_rest(is_alive, step_at(heat));
    match shading.motion {
        Motion::None => probe.run_of(at_rest),
        Motion::CrossFade => {
            // Until the fade ends, the ages are still those of the board before.
            let was_alive = probe.read(cells.before) == 1;
            let from = Shade::at_rest(was_alive, step_at(heat));
            probe.run_of(if is_alive != was_alive {
                from.switching()
            } else if heat > 0 && step_at(heat - 1) != step_at(heat) {
                from.ageing()
            } else {
                from
            })
        }
        Motion::ChangeOver(_) if at_rest == Shade::DEAD => probe.run_of(at_rest),
        // Each cell has a turn of its own, so there are no runs.
        Motion::ChangeOver(change_over) => {
            let turn = usize::from(change_over::turn_of(x, y));
            let shade = match change_over.levels[turn % change_over.levels.len()] {
                // Trails left by a game that died out go on fading by themselves.
                _ if !is_alive && !change_over.is_leaving => at_rest,
                0 => Shade::DEAD,
                level @ ..FULL if is_alive => Shade::changing_over(level),
                _ => at_rest,
            };
            Run { shade, len: 1 }
        }
    }
}

fn changing<B: Board, C>(
    shading: &Shading<'_, B, C>,
    board: &B,
    rows: Range<usize>,
    word: usize,
) -> u32 {
    let row_words = shape_of(board).row_words();
    let mut columns = 0;
    for y in rows {
        let i = y * row_words + word;
        columns |= ages::warm(shading.ages, i);
        if let Motion::ChangeOver(_) = shading.motion {
            columns |= board.words()[i];
        }
    }
    columns
}
