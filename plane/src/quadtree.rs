//! The plane as a tree of squares, for formats that store one, such as Macrocell.
//!
//! A square of level `n` is 2^`n` cells a side. The smallest are leaves. The root is centred so
//! that the top-left cell of its south-east quarter is (0, 1), as in Golly's files.

use alloc::vec::Vec;

use embedded_life::rule::Family;
use embedded_life::tile::Tile;

use crate::error::Error;
use crate::id::Id;
use crate::leaf::{self, DIGITS, Digits, NO_ROWS};
use crate::plane::Plane;
use crate::store::Store;
use crate::tree::{Root, TILE_LEVEL};

/// The level of a leaf.
pub const LEAF_LEVEL: u32 = TILE_LEVEL;

/// Names a square of one tree. Two squares of one level are equal exactly if their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// With no padding round it, a table of millions of these is smaller.
#[repr(Rust, packed)]
pub struct SquareId(Id);

impl SquareId {
    /// The empty square of any level.
    pub const EMPTY: Self = Self(Id::EMPTY);
}

/// A number for each square of one plane, in far less memory than a hash map. All start as 0.
#[derive(Default)]
pub struct SquareNumbers([Vec<u32>; 3]);

impl SquareNumbers {
    /// The number of this square.
    #[inline]
    pub fn of(&mut self, SquareId(id): SquareId) -> &mut u32 {
        let list = &mut self.0[usize::from(id.is_tile()) + 2 * usize::from(id.is_stack())];
        if list.len() <= id.index() {
            list.resize(id.index() + 1, 0);
        }
        &mut list[id.index()]
    }
}

/// The states of 32x32 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leaf(Digits);

impl Leaf {
    /// Every cell dead.
    pub const EMPTY: Self = Self([NO_ROWS; DIGITS]);

    /// A cell's state.
    #[inline]
    pub fn state(&self, x: usize, y: usize) -> u8 {
        leaf::state_at(&self.0, x, y)
    }

    /// Row `y` under a rule of two states: cell `x` is bit `x`.
    #[inline]
    pub fn row(&self, y: usize) -> u32 {
        self.0[0][y]
    }

    /// Gives a state to the dead cells that `columns` marks in row `y`.
    #[inline]
    pub fn paint(&mut self, columns: u32, y: usize, state: u8) {
        match state {
            1 => self.0[0][y] |= columns,
            _ => leaf::paint(&mut self.0, columns, y, state),
        }
    }
}

/// Squares that are on their way to being a plane.
pub struct Builder(Store);

impl Builder {
    /// The squares may take `memory_limit` bytes. Past that, each method gives an error.
    pub fn new(memory_limit: usize) -> Self {
        Self(Store::new(memory_limit))
    }

    /// Changes that limit.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.0.limit = bytes;
    }

    /// The bytes that they take now.
    #[inline]
    pub fn memory_used(&self) -> usize {
        self.0.bytes()
    }

    /// Adds a leaf.
    pub fn leaf(&mut self, leaf: &Leaf) -> Result<SquareId, Error> {
        self.0.add_leaf(&leaf.0).map(SquareId)
    }

    /// Adds a square whose quarters, in reading order, all have one level.
    pub fn join(&mut self, quarters: [SquareId; 4]) -> Result<SquareId, Error> {
        self.0.join(quarters.map(|quarter| quarter.0)).map(SquareId)
    }

    /// The plane whose cells are those of `root`, which has this level. The rule must have their
    /// states.
    pub fn finish(
        mut self,
        SquareId(mut id): SquareId,
        mut level: u32,
        rule: impl Family,
    ) -> Result<Plane, Error> {
        if level == LEAF_LEVEL {
            id = self.with_margin(id)?;
            level += 1;
        }
        let mut plane = Plane::new(rule)?;
        plane.root = Root { id, level }.trimmed(&mut self.0)?;
        plane.store = self.0;
        Ok(plane)
    }

    /// A square of four leaves, with this leaf in its middle.
    fn with_margin(&mut self, leaf: Id) -> Result<Id, Error> {
        const HALF: usize = Tile::SIDE / 2;
        let digits = self.0.digits(leaf);
        let mut quarters = [Id::EMPTY; 4];
        for (corner, quarter) in quarters.iter_mut().enumerate() {
            let moved = |rows: leaf::Rows| {
                core::array::from_fn(|y| {
                    let from_y = (corner / 2 * Tile::SIDE + y).wrapping_sub(HALF);
                    let row = rows.get(from_y).copied().unwrap_or(0);
                    if corner % 2 == 0 { row << HALF } else { row >> HALF }
                })
            };
            *quarter = self.0.add_leaf(&digits.map(moved))?;
        }
        self.0.join(quarters)
    }
}

impl Plane {
    /// The smallest square around the centre that holds every cell, and its level.
    pub fn root(&self) -> (SquareId, u32) {
        (SquareId(self.root.id), self.root.level)
    }

    /// The quarters of one of its squares that is larger than a leaf, in reading order.
    pub fn quarters(&self, square: SquareId) -> [SquareId; 4] {
        self.store.quarters(square.0).map(SquareId)
    }

    /// The cells of one of its leaves.
    pub fn leaf(&self, leaf: SquareId) -> Leaf {
        Leaf(self.store.digits(leaf.0))
    }
}
