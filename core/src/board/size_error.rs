//! The error for a board, its memory or a pattern, of a size that cannot work.

use core::fmt;

use super::Board;

/// A size that cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SizeError {
    /// The width or the height is zero.
    Empty,
    /// The caller supplied too few words.
    TooFewWords {
        /// How many it takes.
        needed: usize,
        /// How many there were.
        given: usize,
    },
    /// The caller supplied too many words.
    TooManyWords {
        /// How many it takes.
        needed: usize,
        /// How many there were.
        given: usize,
    },
    /// The board has more cells than a `usize` can count.
    TooManyCells,
    /// A pattern is wider or taller than the board.
    PatternTooLarge {
        /// The pattern's width and height.
        pattern: (usize, usize),
        /// The board's.
        board: (usize, usize),
    },
    /// The position in a pattern's file puts cells outside the file's own board.
    PatternOffBoard,
    /// The board has too few bit planes.
    TooManyStates {
        /// The states of the rule or the pattern.
        needed: u16,
        /// The most that the board can hold.
        room: u16,
    },
}

impl SizeError {
    pub(crate) fn check_states(needed: u16, board: &impl Board) -> Result<(), Self> {
        let room = board.max_states();
        if needed > room { Err(Self::TooManyStates { needed, room }) } else { Ok(()) }
    }

    pub(crate) fn check_words(needed: usize, given: usize) -> Result<(), Self> {
        if given < needed { Err(Self::TooFewWords { needed, given }) } else { Ok(()) }
    }
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a board must be at least 1x1"),
            Self::TooManyCells => write!(f, "a board can have at most {} cells", usize::MAX),
            Self::PatternTooLarge { pattern: (width, height), board: (columns, rows) } => {
                write!(f, "the {width}x{height} pattern does not fit the {columns}x{rows} board")
            }
            Self::PatternOffBoard => {
                f.write_str("the pattern does not fit its board at the position given")
            }
            Self::TooManyStates { needed, room } => {
                write!(f, "{needed} states are needed, but the board has the bit planes for {room}")
            }
            Self::TooFewWords { needed, given } | Self::TooManyWords { needed, given } => {
                write!(f, "{needed} words are needed, but {given} were given")
            }
        }
    }
}

impl core::error::Error for SizeError {}
