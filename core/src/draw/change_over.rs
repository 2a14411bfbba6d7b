//! Which cells move when, as one game gives way to the next.
//!
//! Every cell has one of 16 turns, scattered over the board. When its turn comes, a cell fades in
//! or out. The show decides when each turn comes, and says how far each has got in a
//! [`ChangeOver`].

use super::palette::Shade;

pub(crate) const TURNS: u8 = 16;
/// The level at which a cell has its full colour. At 0 it has none.
pub(crate) const FULL: u8 = 8;

/// The level of the cells of each turn, in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChangeOver {
    pub levels: [u8; TURNS as usize],
    pub is_leaving: bool,
}

impl ChangeOver {
    /// The shade of the cell at (`x`, `y`), which would otherwise be `at_rest`.
    pub(super) fn shade(&self, at_rest: Shade, x: usize, y: usize) -> Shade {
        match self.levels[usize::from(turn_of(x, y)) % self.levels.len()] {
            // Trails left by a game that died out go on fading by themselves.
            _ if !at_rest.is_alive() && !self.is_leaving => at_rest,
            0 => Shade::DEAD,
            level @ ..FULL if at_rest.is_alive() => Shade::changing_over(level),
            _ => at_rest,
        }
    }
}

/// Every turn once, in no pattern that the eye could follow.
const SHUFFLED: [u8; TURNS as usize] = [7, 12, 1, 10, 4, 15, 8, 2, 13, 6, 0, 11, 14, 3, 9, 5];

/// Where each turn stands in `SHUFFLED`.
const INDICES: [u8; TURNS as usize] = {
    let mut indices = [0; TURNS as usize];
    let mut index = 0;
    while index < TURNS {
        indices[SHUFFLED[index as usize] as usize] = index;
        index += 1;
    }
    indices
};

/// Two numbers below 16 that vary the shuffle for each 16 cells of each row.
#[inline]
fn variation(x: usize, y: usize) -> (u8, u8) {
    let position = (y as u32).wrapping_mul(0x9e37_79b1) ^ (x as u32 >> 4);
    let [_, _, second, first] = position.wrapping_mul(0x85eb_ca77).to_le_bytes();
    (first >> 4, second >> 4)
}

/// A cell's turn. Each 16 cells of a row have every turn once, so the same share of any board
/// moves each time.
#[inline]
fn turn_of(x: usize, y: usize) -> u8 {
    let (of_position, of_turn) = variation(x, y);
    SHUFFLED[(x ^ usize::from(of_position)) % SHUFFLED.len()] ^ of_turn
}

/// The two cells that have this turn, in the word of row `y` that starts at column `left`.
pub(crate) fn cells_with_turn(turn: u8, left: usize, y: usize) -> u32 {
    let mut cells = 0;
    for half in [0, 16] {
        let (of_position, of_turn) = variation(left + half, y);
        let index = INDICES[usize::from(turn ^ of_turn) % INDICES.len()] ^ of_position;
        cells |= 1 << (half + usize::from(index));
    }
    cells
}
