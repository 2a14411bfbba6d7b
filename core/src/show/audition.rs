//! Trying soups out of sight, to find the one that stays lively longest.
//!
//! Each frame gives the audition a few generations on a spare board. When a soup finishes, its
//! length is compared with the best so far and the next seed is tried. Only the best seed is kept,
//! because a seed always gives the same soup.

use super::act::Act;
use super::movement::{self, QUIET_GENERATIONS};
use crate::board::Board;
use crate::board::kind::Kind;
use crate::player::game::{Cells, Game};
use crate::snapshot::{Reader, Writer};
use crate::watch::Verdict;

pub(super) struct Audition<B, K: Kind> {
    /// The soup on trial. While a game enters there is no audition, and this board holds the cells
    /// that are coming in: a board of their own would take a third more RAM.
    pub trial: Game<B, K>,
    is_under_way: bool,
    trial_seed: u32,
    best_seed: u32,
    best_length: u32,
}

impl<B: Clone, K: Kind> Clone for Audition<B, K> {
    fn clone(&self) -> Self {
        Self { trial: self.trial.clone(), ..*self }
    }
}

impl<B: Board, K: Kind> Audition<B, K> {
    /// The bytes of a snapshot besides the boards: the trial, a flag, two seeds and a length.
    pub const SNAPSHOT_LEN: usize =
        Game::<B, K>::SNAPSHOT_LEN + size_of::<bool>() + 3 * size_of::<u32>();

    pub const fn new(cells: Cells<B, K>) -> Self {
        let trial = Game::new(cells);
        Self { trial, is_under_way: false, trial_seed: 0, best_seed: 0, best_length: 0 }
    }

    /// Forgets every soup so far. The next ones have the seeds from `seed` upwards.
    pub const fn restart(&mut self, seed: u32) {
        self.is_under_way = false;
        self.trial_seed = seed;
        self.best_seed = seed;
        self.best_length = 0;
    }

    /// Runs at most `steps` generations, and returns how many.
    pub fn work(&mut self, act: &Act, time_limit: u32, steps: u16) -> u16 {
        for done in 0..steps {
            // No soup can beat one that lasts to the limit.
            if self.best_length >= time_limit {
                return done;
            }
            if !self.is_under_way {
                act.seed_game(&mut self.trial, self.trial_seed);
                self.trial.set_generation(0);
                self.is_under_way = true;
            }
            movement::step(&mut self.trial, act.judge);
            let verdict = self.trial.verdict();
            if self.trial.quiet_for >= QUIET_GENERATIONS {
                self.judge(self.age());
            } else if verdict.is_some() || self.age() >= time_limit {
                self.judge(verdict.map_or(time_limit, lively_length));
            }
        }
        steps
    }

    /// The seed of the best soup. The one on trial counts with what it has lasted so far.
    pub fn winner(&self) -> u32 {
        let trial_leads = self.is_under_way && self.age() > self.best_length;
        if trial_leads { self.trial_seed } else { self.best_seed }
    }

    fn age(&self) -> u32 {
        u32::try_from(self.trial.generation()).unwrap_or(u32::MAX)
    }

    fn judge(&mut self, length: u32) {
        if length > self.best_length {
            self.best_seed = self.trial_seed;
            self.best_length = length;
        }
        self.trial_seed = self.trial_seed.wrapping_add(1);
        self.is_under_way = false;
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        self.trial.save(out);
        out.flag(self.is_under_way);
        out.u32(self.trial_seed);
        out.u32(self.best_seed);
        out.u32(self.best_length);
    }

    pub fn restore(&mut self, saved: &mut Reader<'_>) {
        self.trial.restore(saved);
        self.is_under_way = saved.flag();
        self.trial_seed = saved.u32();
        self.best_seed = saved.u32();
        self.best_length = saved.u32();
    }
}

/// The watch dates a long cycle late. Uncorrected, that would favour lone gliders, and the few
/// slow oscillators of a small torus.
fn lively_length(verdict: Verdict) -> u32 {
    let since = u32::try_from(verdict.since()).unwrap_or(u32::MAX);
    match verdict {
        Verdict::Cycle { period: 7..=60, .. } => since.saturating_sub(45),
        Verdict::Cycle { period: 61.., .. } => since / 8,
        _ => since,
    }
}
