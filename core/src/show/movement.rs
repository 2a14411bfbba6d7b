//! Measuring how much of a board moves, so that a game can end before it has quite finished.
//!
//! A board is stepped in place, and there is no room for a copy of it. So each generation copies a
//! window of up to 64 words, a different one each time, and counts the cells that change in it.

use super::seed::BorrowedGrid;
use crate::board::Board;
use crate::board::kind::Kind;
use crate::player::game::Game;

/// How many quiet generations in a row end a game.
pub(super) const QUIET_GENERATIONS: u8 = 16;
const WINDOW_WORDS: usize = 64;

/// A game, as much of it as a measurement needs.
pub(super) trait Steppable {
    fn words(&self) -> &[u32];
    fn step(&mut self);
    fn cells(&mut self) -> BorrowedGrid<'_>;
    fn progress(&mut self) -> Progress<'_>;
}

pub(super) struct Progress<'a> {
    cells_a_word: usize,
    generation: u64,
    pub quiet_for: &'a mut u8,
}

impl<B: Board, K: Kind> Steppable for Game<B, K> {
    fn words(&self) -> &[u32] {
        Game::cells(self).words()
    }

    fn step(&mut self) {
        Game::step(self);
    }

    fn cells(&mut self) -> BorrowedGrid<'_> {
        BorrowedGrid::borrowing(self.cells_mut())
    }

    fn progress(&mut self) -> Progress<'_> {
        let cells_a_word = Game::cells(self).width() / Game::cells(self).row(0).len();
        Progress { cells_a_word, generation: self.generation(), quiet_for: &mut self.quiet_for }
    }
}

/// Steps a game, under its act's judge if it has one.
pub(super) fn step<B: Board, K: Kind>(game: &mut Game<B, K>, judge: Option<Judge>) {
    match judge {
        Some(Judge { step, percent }) => step(game, percent),
        None => game.step(),
    }
}

/// Steps a game, and counts the generations in which it is not worth watching.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    /// The least movement that keeps a game going.
    pub percent: u8,
    /// A pointer, so that only a firmware with such an act links the code.
    pub step: fn(&mut dyn Steppable, u8),
}

/// Counts the generation if less than `percent` of the board moves in it.
pub(super) fn judge_movement(game: &mut dyn Steppable, percent: u8) {
    let Progress { cells_a_word, generation, .. } = game.progress();
    let (changed, words) = step_and_count(game, generation as usize);
    let is_quiet = 100 * changed < u32::from(percent) * (cells_a_word * words) as u32;
    let quiet_for = game.progress().quiet_for;
    *quiet_for = if is_quiet { (*quiet_for + 1).min(QUIET_GENERATIONS) } else { 0 };
}

/// The same, but asks for less at first, so that a small seed has time to grow.
pub(super) fn judge_growth(game: &mut dyn Steppable, percent: u8) {
    const GENERATIONS_A_PERCENT: u64 = 8;
    let so_far = 1 + game.progress().generation / GENERATIONS_A_PERCENT;
    judge_movement(game, so_far.min(percent.into()) as u8);
}

/// The cells that change in the window whose turn it is, and that window's words.
fn step_and_count(game: &mut dyn Steppable, turn: usize) -> (u32, usize) {
    let words = game.words().len();
    let len = words.min(WINDOW_WORDS);
    let start = (turn % words.div_ceil(len) * len).min(words - len);
    let mut before = [0; WINDOW_WORDS];
    before[..len].copy_from_slice(&game.words()[start..][..len]);
    game.step();
    let pairs = before.iter().zip(&game.words()[start..][..len]);
    (pairs.map(|(before, now)| (before ^ now).count_ones()).sum(), len)
}
