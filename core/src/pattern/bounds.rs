//! The board that a file asks for.

use core::fmt;

use crate::rule::Edges;

/// The board that a file asks for, as in Golly's `B3/S23:T64,48`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Bounds {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// `:T` wraps, and `:P` has dead edges.
    pub edges: Edges,
}

impl Bounds {
    /// A board of this size, with these edges.
    pub const fn new(width: usize, height: usize, edges: Edges) -> Self {
        Self { width, height, edges }
    }
}

/// As Golly writes it after a rule and a colon: `T64,48`.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let topology = match self.edges {
            Edges::Wrap => 'T',
            Edges::Dead => 'P',
        };
        write!(f, "{topology}{},{}", self.width, self.height)
    }
}
