//! Noticing that a board has finished.

use core::fmt;

use heapless::HistoryBuf;

use crate::Board;

/// Periods up to this are seen the moment that they first repeat.
const SHORT_PERIODS: usize = 6;

/// The common oscillators and ships all have periods that divide this.
const COMMON_PERIOD: usize = 60;

/// What has become of a board.
///
/// `since` counts the generations that the [`Watch`] has observed, from 0. For periods up to 6 it
/// is the first generation of the cycle. For longer ones the cycle may have begun earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Verdict {
    /// Every cell is dead, and stays dead.
    Extinct {
        /// The first empty generation.
        since: u64,
    },
    /// Nothing changes any more.
    Still {
        /// The first generation of the final picture.
        since: u64,
    },
    /// The whole board repeats.
    Cycle {
        /// The shortest time in which it repeats.
        period: u64,
        /// A generation from which it does.
        since: u64,
    },
    /// Only oscillators and travelling ships seem to be left. Unlike the other verdicts this is
    /// a forecast: a ship may yet hit something, and then the watch takes it back.
    Settled {
        /// A generation from which the population has repeated.
        since: u64,
    },
}

impl Verdict {
    /// The same verdict for a watch that began at generation `start`.
    pub(crate) fn counted_from(mut self, start: u64) -> Self {
        let (Self::Extinct { since }
        | Self::Still { since }
        | Self::Cycle { since, .. }
        | Self::Settled { since }) = &mut self;
        *since = since.saturating_add(start);
        self
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Extinct { since } => write!(f, "extinct since generation {since}"),
            Self::Still { since } => write!(f, "still since generation {since}"),
            Self::Cycle { period, since } => write!(f, "period {period} since generation {since}"),
            Self::Settled { since } => {
                write!(f, "only oscillators and ships since generation {since}")
            }
        }
    }
}

/// Notices that a board has finished, in at most 256 bytes whatever its size.
///
/// Show it every generation in turn, and start a new one when the board is edited.
///
/// ```
/// use embedded_life::{Grid, Verdict, Watch, patterns};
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
    hashes: HistoryBuf<u64, SHORT_PERIODS>,
    /// Renewed every `COMMON_PERIOD` generations, so it finds middling periods soon.
    recent_hash: u64,
    recent_age: u8,
    /// Renewed at each power of two, so it finds any period in the end (Brent's method).
    distant_hash: u64,
    /// The low 16 bits of each population.
    populations: HistoryBuf<u16, COMMON_PERIOD>,
    /// How many populations in a row have equalled the one `COMMON_PERIOD` before.
    streak: u8,
    verdict: Option<Verdict>,
}

const _: () = assert!(size_of::<Watch>() <= 256);

impl Watch {
    /// A watch that has seen nothing yet.
    pub const fn new() -> Self {
        Self {
            generation: 0,
            hashes: HistoryBuf::new(),
            recent_hash: 0,
            recent_age: 0,
            distant_hash: 0,
            populations: HistoryBuf::new(),
            streak: 0,
            verdict: None,
        }
    }

    /// Takes in the next generation, and returns the verdict so far. Reads the board twice.
    ///
    /// An empty board is called extinct only when it is seen twice, since a B0 rule revives it.
    pub fn observe(&mut self, board: &impl Board) -> Option<Verdict> {
        if matches!(self.verdict, None | Some(Verdict::Settled { .. })) {
            let population = board.population();
            self.verdict = match self.find_repeat(hash(board.words())) {
                Some(since) => Some(match self.generation - since {
                    1 if population == 0 => Verdict::Extinct { since },
                    1 => Verdict::Still { since },
                    period => Verdict::Cycle { period, since },
                }),
                None => self.follow_population(population as u16),
            };
            self.generation = self.generation.saturating_add(1);
        }
        self.verdict
    }

    /// The verdict on the last generation observed.
    pub const fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The earlier generation with this hash. Each candidate has been compared with every
    /// generation since it, so the first match gives the shortest period.
    fn find_repeat(&mut self, hash: u64) -> Option<u64> {
        let now = self.generation;
        if now == 0 {
            (self.recent_hash, self.distant_hash) = (hash, hash);
        } else if let Some(age) = self.hashes.oldest_ordered().rev().position(|&old| old == hash) {
            return Some(now - 1 - age as u64);
        } else if hash == self.recent_hash {
            return Some(now - u64::from(self.recent_age));
        } else if hash == self.distant_hash {
            return Some(1 << (now - 1).ilog2());
        }
        self.hashes.write(hash);
        if usize::from(self.recent_age) == COMMON_PERIOD {
            (self.recent_hash, self.recent_age) = (hash, 0);
        }
        self.recent_age += 1;
        if now.is_power_of_two() {
            self.distant_hash = hash;
        }
        None
    }

    /// A ship moves, so the board takes a whole lap to repeat. Its population repeats at once.
    fn follow_population(&mut self, population: u16) -> Option<Verdict> {
        let repeats = self.populations.is_full() && self.populations.oldest() == Some(&population);
        self.populations.write(population);
        self.streak = if repeats { self.streak.saturating_add(1) } else { 0 };
        if usize::from(self.streak) < COMMON_PERIOD {
            return None;
        }
        let since = self.generation.saturating_sub(2 * COMMON_PERIOD as u64 - 1);
        self.verdict.or(Some(Verdict::Settled { since }))
    }
}

impl Default for Watch {
    fn default() -> Self {
        Self::new()
    }
}

/// 64 bits, because a board that runs for a year would meet chance matches in 32. It is made of
/// two halves because a Cortex-M0 multiplies only 32 bits.
fn hash(words: &[u32]) -> u64 {
    let (mut low, mut high) = (1u32, 0u32);
    for word in words {
        low = (low ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15);
        high = high.wrapping_add(low).wrapping_mul(0x85eb_ca77).rotate_left(13);
    }
    u64::from(high) << 32 | u64::from(low)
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
