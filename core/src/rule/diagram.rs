//! A table of 512 entries as a binary decision diagram, which the kernel can run on whole words.
//!
//! Each node chooses between two earlier values, by one cell of the block. A full tree of such
//! choices would have 511 nodes. Sharing those that are alike leaves at most 141, and about 60 for
//! the rules that people use.

use super::block::{Block, entry};

/// From the top down, a diagram can have 1, 2, 4 ... 64 nodes, and then only 12 and 2 that differ.
pub(crate) const MAX_NODES: usize = 141;
/// The values 0 and 1 are "dead" and "alive". Node `n` is value `n + CONSTANTS`.
pub(crate) const CONSTANTS: usize = 2;

/// The cell that each level chooses by, as its place in reading order. Going round the ring keeps
/// neighbours together, which suits rules about shapes. The middle cell chooses last.
pub(crate) const CELL_ORDER: [usize; 9] = [0, 1, 2, 5, 8, 7, 6, 3, 4];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Diagram {
    /// The values to take where the cell is dead, and where it is alive.
    pub nodes: [[u8; 2]; MAX_NODES],
    /// Where the nodes of each level end.
    pub level_ends: [u8; 9],
    /// The value that is the answer.
    pub answer: u8,
}

impl Diagram {
    pub const fn new(table: &[u32; 16]) -> Self {
        // The value for each setting of the cells that are still to choose, in `CELL_ORDER`.
        let mut values = [0; Block::COUNT as usize];
        let mut setting = 0;
        while setting < values.len() {
            values[setting] = entry(table, block_of(setting)) as u8;
            setting += 1;
        }

        let mut diagram = Self { nodes: [[0; 2]; MAX_NODES], level_ends: [0; 9], answer: 0 };
        let mut level = 0;
        while level < CELL_ORDER.len() {
            let start = if level == 0 { 0 } else { diagram.level_ends[level - 1] };
            diagram.level_ends[level] = start;
            let mut pair = 0;
            while pair < values.len() >> (level + 1) {
                values[pair] = diagram.choice(level, start, values[2 * pair], values[2 * pair + 1]);
                pair += 1;
            }
            level += 1;
        }
        diagram.answer = values[0];
        diagram
    }

    /// The value that chooses between these two. It adds a node only if the level has none such.
    const fn choice(&mut self, level: usize, start: u8, if_dead: u8, if_alive: u8) -> u8 {
        if if_dead == if_alive {
            return if_dead;
        }
        let mut node = start;
        while node < self.level_ends[level] {
            let [dead, alive] = self.nodes[node as usize];
            if dead == if_dead && alive == if_alive {
                return node + CONSTANTS as u8;
            }
            node += 1;
        }
        self.nodes[node as usize] = [if_dead, if_alive];
        self.level_ends[level] += 1;
        node + CONSTANTS as u8
    }
}

/// The block in which bit `level` of `setting` is the cell of that level.
const fn block_of(setting: usize) -> Block {
    let mut block = 0;
    let mut level = 0;
    while level < CELL_ORDER.len() {
        block |= (setting >> level & 1) << (8 - CELL_ORDER[level]);
        level += 1;
    }
    Block(block as u16)
}
