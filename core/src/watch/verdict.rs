//! What a watch reports.

use core::fmt;

/// Periods up to this are seen the moment that they first repeat.
pub(super) const SHORT_PERIODS: usize = 6;

/// What has become of a board.
///
/// `since` counts the generations that the [`Watch`](super::Watch) has observed, from 0. For
/// periods up to 6 it is the first generation of the cycle. For longer ones the cycle may have
/// begun earlier.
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
    #[must_use]
    pub fn counted_from(mut self, start: u64) -> Self {
        let (Self::Extinct { since }
        | Self::Still { since }
        | Self::Cycle { since, .. }
        | Self::Settled { since }) = &mut self;
        *since = since.saturating_add(start);
        self
    }

    /// A generation from which the verdict holds.
    pub const fn since(self) -> u64 {
        let (Self::Extinct { since }
        | Self::Still { since }
        | Self::Cycle { since, .. }
        | Self::Settled { since }) = self;
        since
    }

    /// Whether [`since`](Self::since) is the first such generation, and not only a bound.
    pub const fn is_exact(self) -> bool {
        match self {
            Self::Extinct { .. } | Self::Still { .. } => true,
            Self::Cycle { period, since } => period <= SHORT_PERIODS as u64 || since == 0,
            Self::Settled { .. } => false,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Extinct { since } => write!(f, "extinct since generation {since}"),
            Self::Still { since } => write!(f, "still since generation {since}"),
            Self::Cycle { period, since } => {
                let bound = if self.is_exact() { "" } else { " or earlier" };
                write!(f, "period {period} since generation {since}{bound}")
            }
            Self::Settled { since } => {
                write!(f, "only oscillators and ships since generation {since}")
            }
        }
    }
}
