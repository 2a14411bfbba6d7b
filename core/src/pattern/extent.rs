//! The size of a pattern or a board, as errors and headers give it.

use core::fmt;

use crate::board::Board;

/// A width and a height, in cells. It displays as `128x64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Extent {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Extent {
    pub(super) const ZERO: Self = Self { width: 0, height: 0 };

    pub(super) fn of(board: &impl Board) -> Self {
        Self { width: board.width(), height: board.height() }
    }

    pub(super) fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
