//! Squares with their sizes and places.
//!
//! The store knows only what a square holds. Its size and its place follow from the path to it from
//! the [`Root`], and a [`Square`] carries them along that path.

use crate::area::Area;
use crate::error::Error;
use crate::id::Id;
use crate::store::Store;

/// A square of level `n` is 2^`n` cells a side.
pub(crate) const TILE_LEVEL: u32 = 5;
/// The smallest root, whose quarters' quarters are tiles.
pub(crate) const MIN_ROOT_LEVEL: u32 = TILE_LEVEL + 2;
/// The largest whose coordinates fit an `i64`.
pub(crate) const MAX_LEVEL: u32 = 63;
/// The cell at the top left of a root's south-east quarter. It is the one that Macrocell files use.
pub(crate) const CENTRE: (i64, i64) = (0, 1);

/// A square that is centred on [`CENTRE`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Root {
    pub id: Id,
    pub level: u32,
}

impl Root {
    pub const EMPTY: Self = Self { id: Id::EMPTY, level: MIN_ROOT_LEVEL };

    /// The same cells in a square of twice the side.
    pub fn padded(self, store: &mut Store) -> Result<Self, Error> {
        let mut quarters = store.quarters(self.id);
        for (corner, quarter) in quarters.iter_mut().enumerate() {
            let mut parts = [Id::EMPTY; 4];
            parts[3 - corner] = *quarter;
            *quarter = store.join(parts)?;
        }
        Ok(Self { id: store.join(quarters)?, level: self.level + 1 })
    }

    /// The same cells in the smallest root that holds them.
    pub fn trimmed(mut self, store: &mut Store) -> Result<Self, Error> {
        while self.level < MIN_ROOT_LEVEL {
            self = self.padded(store)?;
        }
        while self.level > MIN_ROOT_LEVEL {
            let mut parts = store.quarters(self.id).map(|quarter| store.quarters(quarter));
            // Take out the four parts that touch the centre. The rest must be empty.
            let mut middle = [Id::EMPTY; 4];
            for corner in 0..4 {
                core::mem::swap(&mut middle[corner], &mut parts[corner][3 - corner]);
            }
            if parts != [[Id::EMPTY; 4]; 4] {
                break;
            }
            self = Self { id: store.join(middle)?, level: self.level - 1 };
        }
        if self.level > MAX_LEVEL { Err(Error::OutOfRange) } else { Ok(self) }
    }

    pub fn square(self) -> Square {
        let half = 1 << (self.level - 1);
        Square { id: self.id, level: self.level, x: CENTRE.0 - half, y: CENTRE.1 - half }
    }
}

/// A square whose top-left cell is (`x`, `y`).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Square {
    pub id: Id,
    pub level: u32,
    pub x: i64,
    pub y: i64,
}

impl Square {
    pub fn area(self) -> Area {
        Area { x: self.x, y: self.y, width: 1 << self.level, height: 1 << self.level }
    }

    pub fn quarters(self, store: &Store) -> [Self; 4] {
        let ids = store.quarters(self.id);
        let level = self.level - 1;
        [(0, 0, 0), (1, 1, 0), (2, 0, 1), (3, 1, 1)].map(|(corner, right, down)| Self {
            id: ids[corner],
            level,
            x: self.x + (right << level),
            y: self.y + (down << level),
        })
    }
}
