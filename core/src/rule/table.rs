//! Any two-state rule on the 3x3 block, as a table with an entry for each of the 512 blocks.

use super::block::{Block, entry};
use super::{Rule, hensel};

/// Which of the eight cells around it a cell takes notice of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    /// All eight.
    Moore,
    /// All but the north-east and south-west, which makes the square grid a slanted hexagonal one.
    Hexagonal,
    /// The four that share a side with it.
    VonNeumann,
}

impl Neighbourhood {
    /// The neighbours that count.
    pub const fn cells(self) -> u16 {
        match self {
            Self::Moore => Block::NEIGHBOURS,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    pub const fn len(self) -> u32 {
        match self {
            Self::Moore => 8,
            Self::Hexagonal => 6,
            Self::VonNeumann => 4,
        }
    }
}

/// What a rule goes by, and so how it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Spelling {
    /// Counts of neighbours, as in `B2/S34H`.
    Counts,
    /// Counts with Hensel's letters, as in `B2-a/S12`.
    Letters,
    /// The whole table, as in `MAPARYX...`.
    Map,
    /// One of Stephen Wolfram's, as in `W22`: each row grows from the one above, and nothing dies.
    Wolfram,
}

/// A two-state rule that may depend on where the neighbours are: an isotropic non-totalistic,
/// hexagonal, von Neumann or MAP rule.
///
/// It takes about 330 bytes, and steps several times more slowly than a [`Rule`].
///
/// ```
/// use embedded_life::rule::TableRule;
///
/// const JUST_FRIENDS: TableRule = TableRule::from_notation("B2ceikn/S12");
/// assert_eq!(JUST_FRIENDS.to_string(), "B2-a/S12");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableRule {
    /// Bit `n` is the next state of the middle of block `n`.
    pub(crate) table: [u32; 16],
    pub(crate) neighbourhood: Neighbourhood,
    pub(super) spelling: Spelling,
    /// What it does with each count of its neighbours, if that is all that it goes by.
    pub(crate) counts: Option<Rule>,
    /// For each setting of the eight neighbours, a dead cell's next state in bit 0 and a live
    /// one's in bit 1. A small chip reads this faster than it does `table`.
    pub(crate) answers: [u8; 256],
}

impl TableRule {
    /// The table of a Life-like rule.
    pub const fn from_rule(rule: Rule) -> Self {
        let mut table = [0; 16];
        let mut block = Block(0);
        while block.0 < Block::COUNT {
            set_entry(
                &mut table,
                block,
                rule.next_state(block.is_alive(), block.count(Block::NEIGHBOURS)),
            );
            block.0 += 1;
        }
        Self::new(table, Neighbourhood::Moore, Spelling::Counts)
    }

    pub(super) const fn new(
        table: [u32; 16],
        neighbourhood: Neighbourhood,
        spelling: Spelling,
    ) -> Self {
        let mut answers = [0; 256];
        // The counts at which some cell lives, and those at which some cell does not.
        let mut lives = [0u16; 2];
        let mut dies = [0u16; 2];
        let mut block = Block(0);
        while block.0 < Block::COUNT {
            let cell = block.is_alive() as usize;
            let next = entry(&table, block);
            answers[block.neighbours() as usize] |= (next as u8) << cell;
            let counts = if next { &mut lives } else { &mut dies };
            counts[cell] |= 1 << block.count(neighbourhood.cells());
            block.0 += 1;
        }
        let only_counts = lives[0] & dies[0] == 0 && lives[1] & dies[1] == 0;
        let counts =
            if only_counts { Some(Rule { birth: lives[0], survival: lives[1] }) } else { None };
        Self { table, neighbourhood, spelling, counts, answers }
    }

    /// The rule for a board whose rows and columns have changed places.
    pub(crate) fn transposed(&self) -> Self {
        let mut table = [0; 16];
        for block in (0..Block::COUNT).map(Block) {
            set_entry(&mut table, block.transposed(), self.lives(block));
        }
        Self::new(table, self.neighbourhood, self.spelling)
    }

    /// Whether the middle of three rows of three cells is alive in the next generation.
    pub fn next_state(&self, rows: [[bool; 3]; 3]) -> bool {
        self.lives(Block::from_rows(rows))
    }

    pub(crate) const fn lives(&self, block: Block) -> bool {
        entry(&self.table, block)
    }

    /// Which of the cells around it a cell takes notice of.
    pub fn neighbours(&self) -> [[bool; 3]; 3] {
        [6, 3, 0].map(|row| [2, 1, 0].map(|bit| self.neighbourhood.cells() >> (row + bit) & 1 == 1))
    }

    /// Alan Hensel's letter for how the live neighbours lie, if the rule is written with letters.
    pub fn letter(&self, rows: [[bool; 3]; 3]) -> Option<char> {
        let letter = hensel::letter_of(Block::from_rows(rows))?;
        (self.spelling == Spelling::Letters).then_some(letter.into())
    }

    /// Whether it is written in a way that makes a turned or mirrored pattern behave the same.
    pub fn is_isotropic(&self) -> bool {
        self.neighbourhood != Neighbourhood::Hexagonal
            && matches!(self.spelling, Spelling::Counts | Spelling::Letters)
    }

    /// The next state of a cell with this many live neighbours. `None` if that depends on where
    /// they lie, or for more neighbours than it has.
    pub fn next_by_count(&self, is_alive: bool, count: u8) -> Option<bool> {
        let neighbours = self.neighbourhood.cells();
        let mut outcomes = (0..Block::COUNT)
            .map(Block)
            .filter(|block| block.is_alive() == is_alive && block.count(neighbours) == count)
            .map(|block| self.lives(block));
        let first = outcomes.next()?;
        outcomes.all(|outcome| outcome == first).then_some(first)
    }

    /// The same rule as a [`Rule`], if it only counts all eight neighbours.
    pub(super) const fn life_like(&self) -> Option<Rule> {
        match (self.spelling, self.neighbourhood) {
            (Spelling::Counts, Neighbourhood::Moore) => self.counts,
            _ => None,
        }
    }
}

pub(super) const fn set_entry(table: &mut [u32; 16], block: Block, is_alive: bool) {
    table[block.0 as usize / 32] |= (is_alive as u32) << (block.0 % 32);
}
