//! Noticing that a board has finished.
//!
//! There is no room to keep old boards, so a [`Watch`] keeps their hashes: the last six, and two
//! older ones that are renewed now and then. A hash that comes again means a cycle. A ship takes a
//! whole lap of a torus to repeat, so the watch also notices when only the population does.

mod digest;
mod verdict;

use crate::board::Board;
use crate::slot::Slot;
use crate::snapshot::{Reader, Writer};

use digest::Digest;
use verdict::SHORT_PERIODS;

pub use verdict::Verdict;

/// The common oscillators and ships all have periods that divide this.
const COMMON_PERIOD: usize = 60;

/// Notices that a board has finished, in at most 256 bytes whatever its size.
///
/// Show it every generation in turn, and start a new one when the board is edited.
///
/// ```
/// use embedded_life::{Grid, patterns};
/// use embedded_life::watch::{Verdict, Watch};
///
/// let mut grid = Grid::<20, 20>::new();
/// patterns::PULSAR.load(&mut grid).unwrap();
/// let mut watch = Watch::new();
/// while watch.observe(&grid).is_none() {
///     grid.step();
/// }
/// assert_eq!(watch.verdict(), Some(Verdict::Cycle { period: 3, since: 0 }));
/// ```
#[derive(Clone, Debug)]
pub struct Watch {
    /// The generation that will be observed next.
    generation: u64,
    /// That generation, modulo `COMMON_PERIOD`.
    phase: u8,
    /// Newest first.
    hashes: [u64; SHORT_PERIODS],
    /// Renewed every `COMMON_PERIOD` generations, so it finds middling periods soon.
    recent_hash: u64,
    /// Renewed at each power of two, so it finds any period in the end (Brent's method).
    distant_hash: u64,
    /// The low 16 bits of the last population in each phase.
    populations: [u16; COMMON_PERIOD],
    /// How many populations in a row have equalled the one `COMMON_PERIOD` before.
    streak: u8,
    verdict: Slot<Verdict>,
}

const _: () = assert!(size_of::<Watch>() <= 256);

impl Watch {
    pub(crate) const SNAPSHOT_LEN: usize = 43 + 8 * SHORT_PERIODS + 2 * COMMON_PERIOD;

    /// A watch that has seen nothing yet.
    pub const fn new() -> Self {
        Self {
            generation: 0,
            phase: 0,
            hashes: [0; SHORT_PERIODS],
            recent_hash: 0,
            distant_hash: 0,
            populations: [0; COMMON_PERIOD],
            streak: 0,
            verdict: Slot::Empty,
        }
    }

    /// Takes in the next generation, and returns the verdict so far. Reads the board twice.
    ///
    /// An empty board is called extinct only when it is seen twice, since a B0 rule revives it.
    pub fn observe(&mut self, board: &impl Board) -> Option<Verdict> {
        if self.may_change() {
            self.take_in(Digest::of_board(board));
        }
        self.verdict()
    }

    /// Every verdict but a forecast is final.
    fn may_change(&self) -> bool {
        matches!(self.verdict, Slot::Empty | Slot::Full(Verdict::Settled { .. }))
    }

    /// The verdict on the last generation observed.
    pub const fn verdict(&self) -> Option<Verdict> {
        self.verdict.get()
    }

    fn take_in(&mut self, Digest { hash, population }: Digest) {
        match self.find_period(hash) {
            Some(period) => {
                let since = self.generation.saturating_sub(period);
                self.verdict = Slot::Full(match period {
                    1 if population == 0 => Verdict::Extinct { since },
                    1 => Verdict::Still { since },
                    _ => Verdict::Cycle { period, since },
                });
            }
            None => self.follow_population(population as u16),
        }
        self.generation = self.generation.saturating_add(1);
        self.phase = if usize::from(self.phase) + 1 < COMMON_PERIOD { self.phase + 1 } else { 0 };
    }

    /// How long ago a generation had this hash. Each candidate has been compared with every
    /// generation since it, so the first match gives the shortest period.
    fn find_period(&mut self, hash: u64) -> Option<u64> {
        let now = self.generation;
        if now == 0 {
            self.hashes = [hash; SHORT_PERIODS];
            self.recent_hash = hash;
            self.distant_hash = hash;
            return None;
        }
        let mut newer = hash;
        for (period, old) in (1u8..).zip(&mut self.hashes) {
            if *old == hash {
                return Some(period.into());
            }
            core::mem::swap(old, &mut newer);
        }
        if hash == self.recent_hash {
            return Some(if self.phase == 0 { COMMON_PERIOD as u64 } else { self.phase.into() });
        }
        if hash == self.distant_hash {
            // The last power of two. On a small chip, this loop takes less flash than `ilog2`.
            let mut then = (now - 1).max(1);
            while !then.is_power_of_two() {
                then &= then - 1;
            }
            return Some(now - then);
        }
        if self.phase == 0 {
            self.recent_hash = hash;
        }
        if now.is_power_of_two() {
            self.distant_hash = hash;
        }
        None
    }

    /// A ship moves, so the board takes a whole lap to repeat. Its population repeats at once.
    fn follow_population(&mut self, population: u16) {
        let before = core::mem::replace(&mut self.populations[usize::from(self.phase)], population);
        let repeats = before == population && self.generation >= COMMON_PERIOD as u64;
        self.streak = if repeats { self.streak.saturating_add(1) } else { 0 };
        if usize::from(self.streak) < COMMON_PERIOD {
            self.verdict = Slot::Empty;
        } else if usize::from(self.streak) == COMMON_PERIOD {
            let since = self.generation.saturating_sub(2 * COMMON_PERIOD as u64 - 1);
            self.verdict = Slot::Full(Verdict::Settled { since });
        }
    }

    pub(crate) fn save(&self, out: &mut Writer<'_>) {
        out.u64(self.generation);
        out.u8(self.phase);
        self.hashes.iter().for_each(|&hash| out.u64(hash));
        out.u64(self.recent_hash);
        out.u64(self.distant_hash);
        self.populations.iter().for_each(|&population| out.u16(population));
        out.u8(self.streak);
        let (kind, period) = match self.verdict() {
            None => (0, 0),
            Some(Verdict::Extinct { .. }) => (1, 0),
            Some(Verdict::Still { .. }) => (2, 0),
            Some(Verdict::Cycle { period, .. }) => (3, period),
            Some(Verdict::Settled { .. }) => (4, 0),
        };
        out.u8(kind);
        out.u64(period);
        out.u64(self.verdict().map_or(0, Verdict::since));
    }

    pub(crate) fn restore(&mut self, saved: &mut Reader<'_>) {
        self.generation = saved.u64();
        self.phase = saved.u8().min(COMMON_PERIOD as u8 - 1);
        self.hashes.fill_with(|| saved.u64());
        self.recent_hash = saved.u64();
        self.distant_hash = saved.u64();
        self.populations.fill_with(|| saved.u16());
        self.streak = saved.u8();
        let kind = saved.u8();
        let period = saved.u64();
        let since = saved.u64();
        self.verdict = match kind {
            1 => Slot::Full(Verdict::Extinct { since }),
            2 => Slot::Full(Verdict::Still { since }),
            3 => Slot::Full(Verdict::Cycle { period, since }),
            4 => Slot::Full(Verdict::Settled { since }),
            _ => Slot::Empty,
        };
    }
}

impl Default for Watch {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, patterns};

    #[test]
    fn the_counter_stops_at_its_end() {
        let mut grid = Grid::<40, 40>::new();
        patterns::R_PENTOMINO.load(&mut grid).unwrap();
        let mut watch = Watch { generation: u64::MAX - 2, ..Watch::new() };
        for _ in 0..100 {
            assert_eq!(watch.observe(&grid), None);
            grid.step();
        }
        assert_eq!(watch.generation, u64::MAX);
    }
}
