//! The 3x3 block around a cell, as a number of nine bits.

/// A cell and its eight neighbours. In reading order they are bits 8 down to 0, as in a MAP rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub(crate) u16);

impl Block {
    pub(crate) const COUNT: u16 = 512;
    pub(crate) const CENTRE: u16 = 0b000_010_000;
    pub(crate) const NEIGHBOURS: u16 = 0b111_101_111;

    /// Asks `is_alive` about each cell, by its offset (right, down) from the middle.
    pub fn from_fn(mut is_alive: impl FnMut(i8, i8) -> bool) -> Self {
        let mut bits = 0;
        for down in -1..=1 {
            for right in -1..=1 {
                bits = bits << 1 | u16::from(is_alive(right, down));
            }
        }
        Self(bits)
    }

    /// Whether the cell at this offset is set. One that is further than 1 away is not.
    pub const fn has(self, right: i8, down: i8) -> bool {
        matches!((right, down), (-1..=1, -1..=1)) && self.0 >> (4 - 3 * down - right) & 1 == 1
    }

    /// Alan Hensel's letter for how the live neighbours lie. None or all eight have no letter.
    pub const fn letter(self) -> Option<char> {
        match super::hensel::letter_of(self) {
            Some(letter) => Some(letter as char),
            None => None,
        }
    }

    pub(crate) const fn is_alive(self) -> bool {
        self.0 & Self::CENTRE != 0
    }

    /// How many of the cells in `mask` are alive.
    pub(crate) const fn count(self, mask: u16) -> u8 {
        (self.0 & mask).count_ones() as u8
    }
}

/// What a table with a bit for each block has for this one.
pub(super) const fn entry(table: &[u32; 16], block: Block) -> bool {
    table[block.0 as usize / 32] >> (block.0 % 32) & 1 == 1
}
