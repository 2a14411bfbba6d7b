//! What the cells at the border of a board have for neighbours.

/// What lies beyond the border of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Edges {
    /// The opposite side, which makes the board a torus. Golly writes this `:T`.
    #[default]
    Wrap,
    /// Cells that are always dead. Golly writes this `:P`.
    Dead,
}
