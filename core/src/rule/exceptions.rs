//! A table as a Life-like rule with a few exceptions.
//!
//! Most isotropic rules that people use differ from a Life-like one in a letter or two. Counting,
//! and then looking for those few blocks, takes far fewer gates than a decision diagram.

use super::Rule;
use super::block::{Block, entry};

/// With more than this, the diagram is quicker.
const MOST: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Exceptions {
    /// What most blocks with each count do.
    pub base: Rule,
    blocks: [u16; MOST],
    len: u8,
}

impl Exceptions {
    /// `None` if there are too many.
    pub const fn of(table: &[u32; 16]) -> Option<Self> {
        // By the middle cell and the count: the blocks that give life, less those that do not.
        let mut votes = [[0i8; 9]; 2];
        let mut block = Block(0);
        while block.0 < Block::COUNT {
            votes[block.is_alive() as usize][block.count(Block::NEIGHBOURS) as usize] +=
                if entry(table, block) { 1 } else { -1 };
            block.0 += 1;
        }

        let mut found = Self { base: Rule { birth: 0, survival: 0 }, blocks: [0; MOST], len: 0 };
        let mut block = Block(0);
        while block.0 < Block::COUNT {
            let count = block.count(Block::NEIGHBOURS);
            let most_live = votes[block.is_alive() as usize][count as usize] > 0;
            let counts =
                if block.is_alive() { &mut found.base.survival } else { &mut found.base.birth };
            *counts |= (most_live as u16) << count;
            if entry(table, block) != most_live {
                if found.len as usize == MOST {
                    return None;
                }
                found.blocks[found.len as usize] = block.0;
                found.len += 1;
            }
            block.0 += 1;
        }
        Some(found)
    }

    /// The blocks for which the base rule is wrong.
    #[inline(always)]
    pub fn blocks(&self) -> &[u16] {
        &self.blocks[..self.len.into()]
    }
}
