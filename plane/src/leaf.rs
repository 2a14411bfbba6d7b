//! The tree's smallest squares, whose cells may be dying.
//!
//! A leaf of only live and dead cells is one tile. Any other is a stack of tiles, one for each
//! binary digit of the states. A stack is kept in ordinary nodes, as three digits and then the
//! stack of the rest. So the store shares and collects it as it does everything else.

use embedded_life::tile::Tile;

use crate::error::Error;
use crate::id::Id;
use crate::store::Store;

/// 256 states have this many binary digits.
pub(crate) const DIGITS: usize = 8;
const DIGITS_IN_A_NODE: usize = 3;

/// Cell (x, y) is bit `x` of word `y`.
pub(crate) type Rows = [u32; Tile::SIDE];
/// A leaf, spelt out: the rows of each digit, the lowest first.
pub(crate) type Digits = [Rows; DIGITS];

pub(crate) const NO_ROWS: Rows = [0; Tile::SIDE];

impl Store {
    /// The tile of each digit.
    #[inline]
    pub fn digit_tiles(&self, mut leaf: Id) -> [Id; DIGITS] {
        let mut tiles = [Id::EMPTY; DIGITS];
        for group in tiles.chunks_mut(DIGITS_IN_A_NODE) {
            if !leaf.is_stack() {
                group[0] = leaf;
                break;
            }
            let parts = self.quarters(leaf);
            group.copy_from_slice(&parts[..group.len()]);
            leaf = parts[DIGITS_IN_A_NODE];
        }
        tiles
    }

    /// The leaf that has these tiles as its digits.
    pub fn stack(&mut self, tiles: [Id; DIGITS]) -> Result<Id, Error> {
        let mut rest = Id::EMPTY;
        for group in tiles.chunks(DIGITS_IN_A_NODE).rev() {
            let mut parts = [Id::EMPTY, Id::EMPTY, Id::EMPTY, rest];
            parts[..group.len()].copy_from_slice(group);
            let is_one_tile = parts[1..] == [Id::EMPTY; 3];
            rest = if is_one_tile { parts[0] } else { self.join(parts)?.as_stack() };
        }
        Ok(rest)
    }

    pub fn digits(&self, leaf: Id) -> Digits {
        self.digit_tiles(leaf)
            .map(|tile| if tile == Id::EMPTY { NO_ROWS } else { self.tile(tile).rows() })
    }

    pub fn add_leaf(&mut self, digits: &Digits) -> Result<Id, Error> {
        let mut tiles = [Id::EMPTY; DIGITS];
        for (tile, rows) in tiles.iter_mut().zip(digits).filter(|(_, rows)| **rows != NO_ROWS) {
            *tile = self.add_tile(Tile::from_rows(*rows))?;
        }
        self.stack(tiles)
    }

    /// The cells in any state but 0.
    pub fn occupied(&self, leaf: Id) -> Rows {
        if !leaf.is_stack() {
            return self.tile(leaf).rows();
        }
        let digits = self.digits(leaf);
        core::array::from_fn(|y| digits.iter().fold(0, |any, rows| any | rows[y]))
    }
}

/// The 32x32 cells from (`left`, `top`) in a board's words. Those off the board are dead.
pub(crate) fn cut_from(words: &[u32], row_words: usize, left: i64, top: i64) -> Rows {
    let (column, shift) = (left.div_euclid(32), left.rem_euclid(32));
    let word = |column: i64, y: i64| {
        let column = usize::try_from(column).ok().filter(|&column| column < row_words)?;
        words.get(usize::try_from(y).ok()? * row_words + column).copied()
    };
    core::array::from_fn(|y| {
        let [west, east] = [column, column + 1].map(|x| word(x, top + y as i64).unwrap_or(0));
        ((u64::from(east) << 32 | u64::from(west)) >> shift) as u32
    })
}

/// The cells of row `y` that are in `state`.
pub(crate) fn cells_in_state(digits: &[Rows], y: usize, state: u8) -> u32 {
    let agrees =
        |(digit, rows): (usize, &Rows)| if state >> digit & 1 == 1 { rows[y] } else { !rows[y] };
    digits.iter().enumerate().map(agrees).fold(u32::MAX, |all, cells| all & cells)
}

pub(crate) fn state_at(digits: &[Rows], x: usize, y: usize) -> u8 {
    digits.iter().rev().fold(0, |state, rows| state << 1 | (rows[y] >> x & 1) as u8)
}

/// Gives a state to the dead cells that `bits` marks in row `y`.
pub(crate) fn paint(digits: &mut Digits, bits: u32, y: usize, state: u8) {
    for (digit, rows) in digits.iter_mut().enumerate() {
        rows[y] |= bits * u32::from(state >> digit & 1);
    }
}

/// Makes dead all but the cells that `kept` marks.
pub(crate) fn keep(digits: &mut Digits, kept: Rows) {
    for rows in digits {
        rows.iter_mut().zip(kept).for_each(|(row, kept)| *row &= kept);
    }
}
