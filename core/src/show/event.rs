//! What a show reports.

use crate::watch::Verdict;

/// Something that happened in a show. A frame has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A game has started to come in.
    #[non_exhaustive]
    Began {
        /// Its index in the programme. `None` if no act fits the board, so that a soup plays.
        act: Option<usize>,
    },
    /// A glider was sent into a settled board, and the game goes on.
    GliderSent,
    /// A game is over.
    #[non_exhaustive]
    Ended {
        /// Why.
        why: Ending,
        /// For how many generations it was lively.
        length: u32,
        /// The longest game that has finished by itself, this one included.
        record: u32,
    },
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Ending {
    /// Nothing new was happening any more.
    Finished(Verdict),
    /// It reached the time limit, or a pattern's time on stage was up.
    TimeUp,
    /// [`Show::next_game`](super::Show::next_game) was called.
    Dismissed,
    /// Less was moving than its act [asks for](super::Act::with_least_movement), or a
    /// famous pattern has outgrown the board.
    Quiet,
}

/// Where a show is in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Stage {
    /// There has been no frame yet.
    Waiting,
    /// The first picture is coming in.
    Entering,
    /// One generation a frame.
    Playing,
    /// The last picture is held.
    Holding,
    /// The last picture is going out.
    Leaving,
    /// The first picture is held, or its text scrolls, before it comes alive.
    Opening,
}

impl Stage {
    /// In the order of their numbers in a snapshot.
    pub(super) const ALL: [Self; 5] =
        [Self::Waiting, Self::Entering, Self::Playing, Self::Holding, Self::Leaving];
}
