//! Measuring how much of a board moves, so that a game can end before it has quite finished.
//!
//! A board is stepped in place, and there is no room for a copy of it. So each generation copies a
//! window of up to 64 words, a different one each time, and counts the cells that change in it.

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
    fn progress(&mut self) -> Progress<'_>;
}

pub(super) struct Progress<'a> {
    cells_a_word: usize,
    generation: u64,
    quiet_for: &'a mut u8,
}

impl<B: Board, K: Kind> Steppable for Game<B, K> {
    fn words(&self) -> &[u32] {
        self.cells().words()
    }

    fn step(&mut self) {
        Game::step(self);
    }

    fn progress(&mut self) -> Progress<'_> {
        let cells_a_word = self.cells().width() / self.cells().row(0).len();
        Progress { cells_a_word, generation: self.generation(), quiet_for: &mut self.quiet_for }
    }
}

/// Steps a game, and measures its movement if its act asks for some.
pub(super) fn step<B: Board, K: Kind>(game: &mut Game<B, K>, least: Option<LeastMovement>) {
    match least {
        Some(least) => least.step(game),
        None => game.step(),
    }
}

/// The least movement that keeps a game going.
#[derive(Clone, Copy)]
pub(super) struct LeastMovement {
    percent: u8,
    /// A pointer, so that only a firmware with such an act links the code.
    step: fn(&mut dyn Steppable, u8),
}

impl LeastMovement {
    pub const fn new(percent: u8) -> Self {
        Self { percent, step: step_and_judge }
    }

    /// Steps a game, and counts the generation if less moved than this asks for.
    fn step(self, game: &mut dyn Steppable) {
        (self.step)(game, self.percent);
    }
}

fn step_and_judge(game: &mut dyn Steppable, percent: u8) {
    let Progress { cells_a_word, generation, .. } = game.progress();
    let (changed, words) = step_and_count(game, generation as usize);
    let is_quiet = 100 * changed < u32::from(percent) * (cells_a_word * words) as u32;
    let quiet_for = game.progress().quiet_for;
    *quiet_for = if is_quiet { (*quiet_for + 1).min(QUIET_GENERATIONS) } else { 0 };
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
