//! The 3x3 block around a cell, as a number of nine bits.

/// A cell and its eight neighbours. In reading order they are bits 8 down to 0, as in a MAP rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Block(pub u16);

impl Block {
    pub const COUNT: u16 = 512;
    pub const CENTRE: u16 = 0b000_010_000;
    pub const NEIGHBOURS: u16 = 0b111_101_111;

    pub fn from_rows(rows: [[bool; 3]; 3]) -> Self {
        Self(rows.as_flattened().iter().fold(0, |bits, &cell| bits << 1 | u16::from(cell)))
    }

    pub const fn is_alive(self) -> bool {
        self.0 & Self::CENTRE != 0
    }

    /// From bit 0 up: the bottom row, the cell on the right, the top row and the cell on the left.
    pub const fn neighbours(self) -> u8 {
        let reversed = self.0.reverse_bits() >> 7;
        let (top, left, right, bottom) =
            (reversed & 7, reversed >> 3 & 1, reversed >> 5 & 1, reversed >> 6);
        (bottom | right << 3 | top << 4 | left << 7) as u8
    }

    pub fn transposed(self) -> Self {
        Self((0..9).map(|bit| (self.0 >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum())
    }

    /// How many of the cells in `mask` are alive.
    pub const fn count(self, mask: u16) -> u8 {
        (self.0 & mask).count_ones() as u8
    }
}

/// What a table with a bit for each block has for this one.
pub(super) const fn entry(table: &[u32; 16], block: Block) -> bool {
    table[block.0 as usize / 32] >> (block.0 % 32) & 1 == 1
}
