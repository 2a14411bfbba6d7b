//! Rectangles in the plane's coordinates. Their far sides saturate, so none can overflow.

/// A rectangle of cells. `y` grows downwards, as in Golly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Area {
    /// The column just past its right side.
    pub const fn right(self) -> i64 {
        self.x.saturating_add_unsigned(self.width)
    }

    /// The row just past its bottom.
    pub const fn bottom(self) -> i64 {
        self.y.saturating_add_unsigned(self.height)
    }

    /// Whether all of `other` lies within it.
    pub const fn covers(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// Whether they share a cell.
    pub fn overlaps(self, other: Self) -> bool {
        self.x.max(other.x) < self.right().min(other.right())
            && self.y.max(other.y) < self.bottom().min(other.bottom())
    }

    /// The cells that they share, which may be none.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()).max(x).abs_diff(x);
        let height = self.bottom().min(other.bottom()).max(y).abs_diff(y);
        Self { x, y, width, height }
    }

    /// The smallest area that covers both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let width = self.right().max(other.right()).abs_diff(x);
        let height = self.bottom().max(other.bottom()).abs_diff(y);
        Self { x, y, width, height }
    }
}
