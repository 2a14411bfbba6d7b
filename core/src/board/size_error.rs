//! The error for a board, or its memory, of a size that cannot work.

use core::fmt;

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
}

impl SizeError {
    pub(crate) fn check_words(needed: usize, given: usize) -> Result<(), Self> {
        if given < needed { Err(Self::TooFewWords { needed, given }) } else { Ok(()) }
    }
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a board must be at least 1x1"),
            Self::TooManyCells => write!(f, "a board can have at most {} cells", usize::MAX),
            Self::TooFewWords { needed, given } | Self::TooManyWords { needed, given } => {
                write!(f, "{needed} words are needed, but {given} were given")
            }
        }
    }
}

impl core::error::Error for SizeError {}
