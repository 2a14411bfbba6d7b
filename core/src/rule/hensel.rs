//! Alan Hensel's letters, which name the ways that live neighbours can lie around a cell.
//!
//! Two arrangements have the same letter if a turn or a mirror makes one into the other. Those of
//! five to seven neighbours take the letter of their dead cells.

use super::block::Block;

/// One arrangement for each letter, by its count of neighbours and then in alphabetical order.
#[rustfmt::skip]
const EXAMPLES: [&[(u8, u16)]; 5] = [
    &[],
    &[
        (b'c', 0b100_000_000),
        (b'e', 0b010_000_000),
    ],
    &[
        (b'a', 0b110_000_000),
        (b'c', 0b101_000_000),
        (b'e', 0b010_100_000),
        (b'i', 0b000_101_000),
        (b'k', 0b100_001_000),
        (b'n', 0b001_000_100),
    ],
    &[
        (b'a', 0b110_100_000),
        (b'c', 0b101_000_100),
        (b'e', 0b010_101_000),
        (b'i', 0b111_000_000),
        (b'j', 0b011_100_000),
        (b'k', 0b010_001_100),
        (b'n', 0b101_100_000),
        (b'q', 0b011_000_100),
        (b'r', 0b100_101_000),
        (b'y', 0b100_001_100),
    ],
    &[
        (b'a', 0b111_100_000),
        (b'c', 0b101_000_101),
        (b'e', 0b010_101_010),
        (b'i', 0b101_101_000),
        (b'j', 0b010_101_100),
        (b'k', 0b110_001_100),
        (b'n', 0b111_000_100),
        (b'q', 0b011_001_100),
        (b'r', 0b110_101_000),
        (b't', 0b100_101_100),
        (b'w', 0b011_100_100),
        (b'y', 0b101_001_100),
        (b'z', 0b001_101_100),
    ],
];

/// The letters that can follow a count, in alphabetical order, each with an arrangement.
pub(super) const fn letters(count: u8) -> &'static [(u8, u16)] {
    EXAMPLES[if count <= 4 { count } else { 8 - count } as usize]
}

/// The live neighbours of the example at `index` among those of `count`.
pub(super) const fn example(count: u8, index: usize) -> u16 {
    let (_, cells) = letters(count)[index];
    if count <= 4 { cells } else { cells ^ Block::NEIGHBOURS }
}

/// The index of a block's letter among those of its count. It is 0 where a count has none.
pub(super) const fn index_of(block: Block) -> usize {
    let count = block.count(Block::NEIGHBOURS);
    let mut cells = block.0 & Block::NEIGHBOURS;
    // Mirroring in two axes by turns passes through all eight orientations.
    let mut orientation = 0;
    while orientation < 8 {
        let mut index = 0;
        while index < letters(count).len() {
            if example(count, index) == cells {
                return index;
            }
            index += 1;
        }
        cells = if orientation % 2 == 0 { upside_down(cells) } else { transposed(cells) };
        orientation += 1;
    }
    0
}

pub(super) const fn letter_of(block: Block) -> Option<u8> {
    match letters(block.count(Block::NEIGHBOURS)) {
        [] => None,
        letters => Some(letters[index_of(block)].0),
    }
}

const fn upside_down(cells: u16) -> u16 {
    (cells & 0b000_000_111) << 6 | (cells & 0b000_111_000) | cells >> 6
}

const fn transposed(cells: u16) -> u16 {
    let diagonal = cells & 0b100_010_001;
    let beside_it = (cells & 0b010_001_000) >> 2 | (cells & 0b000_100_010) << 2;
    let corners = (cells & 0b001_000_000) >> 4 | (cells & 0b000_000_100) << 4;
    diagonal | beside_it | corners
}
