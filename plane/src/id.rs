//! The names of squares.

/// Names a square. Two squares of one size are equal exactly if their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub u32);

impl Id {
    /// The empty square of any size.
    pub const EMPTY: Self = Self(0);
    /// In place of a future that has not been worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// In place of one that is being worked out.
    pub const PENDING: Self = Self(u32::MAX - 1);
    /// Set in a tile's id, so that no node of tiles looks like a node of nodes.
    const TILE: u32 = 1 << 31;

    /// Set in the id of a [leaf](crate::leaf) with dying cells, for the same reason.
    const STACK: u32 = 1 << 30;

    pub fn of_tile(index: u32) -> Self {
        Self(if index == 0 { 0 } else { index | Self::TILE })
    }

    /// Its index among the tiles, or among the nodes.
    pub fn index(self) -> usize {
        (self.0 & !(Self::TILE | Self::STACK)) as usize
    }

    pub fn is_known(self) -> bool {
        self < Self::PENDING
    }

    pub fn is_tile(self) -> bool {
        self.0 & Self::TILE != 0
    }

    pub fn is_stack(self) -> bool {
        self.0 & Self::STACK != 0
    }

    /// This node, taken as a stack of tiles.
    pub fn as_stack(self) -> Self {
        Self(self.0 | Self::STACK)
    }

    /// An id of the same kind at another index.
    pub fn moved_to(self, index: u32) -> Self {
        Self(self.0 & (Self::TILE | Self::STACK) | index)
    }
}

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];
