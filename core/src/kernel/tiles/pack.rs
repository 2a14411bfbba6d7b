//! Moving cells between a board's rows and its tiles.
//!
//! A word of a row holds 32 cells of one tile, and a word of the tiles holds one cell from each
//! of 32 tiles. So 32 words of either kind, transposed, are 32 words of the other.

use super::layout::Layout;
use crate::kernel::shape::{Shape, WORD_BITS};

type Square = [u32; WORD_BITS];

pub(super) fn pack(layout: &Layout, shape: Shape, cells: &[u32], tiles: &mut [u32]) {
    for_each_square(layout, |y, first_x, slots, offset| {
        let row = &cells[y * shape.row_words()..][..shape.row_words()];
        let mut square: Square =
            core::array::from_fn(|tile| read_bits(row, layout.across.start(tile) + first_x));
        transpose(&mut square);
        for (slot, word) in slots.iter().zip(square) {
            tiles[slot + offset] = word;
        }
    });
}

pub(super) fn unpack(layout: &Layout, shape: Shape, tiles: &[u32], cells: &mut [u32]) {
    cells.fill(0);
    for_each_square(layout, |y, first_x, slots, offset| {
        let mut square = Square::default();
        for (slot, word) in slots.iter().zip(&mut square) {
            *word = tiles[slot + offset];
        }
        transpose(&mut square);
        let row = &mut cells[y * shape.row_words()..][..shape.row_words()];
        for (tile, word) in square.into_iter().enumerate() {
            merge_bits(row, layout.across.start(tile) + first_x, word);
        }
    });
}

/// Visits up to 32 columns of the tiles at a time, in each row. `visit` gets the board's row, the
/// first of the columns, the word at which each column starts, and the row's offset from there.
fn for_each_square(layout: &Layout, mut visit: impl FnMut(usize, usize, &[usize], usize)) {
    for first_x in (0..layout.across.tile_len).step_by(WORD_BITS) {
        let slots: [usize; WORD_BITS] =
            core::array::from_fn(|x| layout.column_start(first_x + x) * layout.lanes);
        let slots = &slots[..WORD_BITS.min(layout.across.tile_len - first_x)];
        for y in 0..layout.down.tile_len {
            for lane in 0..layout.lanes {
                visit(layout.down.start(lane) + y, first_x, slots, (y + 1) * layout.lanes + lane);
            }
        }
    }
}

/// The 32 cells from `x` on.
fn read_bits(row: &[u32], x: usize) -> u32 {
    let high = row.get(x / WORD_BITS + 1).copied().unwrap_or(0);
    let both = u64::from(high) << WORD_BITS | u64::from(row[x / WORD_BITS]);
    (both >> (x % WORD_BITS)) as u32
}

/// Adds live cells from `x` on.
fn merge_bits(row: &mut [u32], x: usize, cells: u32) {
    let both = u64::from(cells) << (x % WORD_BITS);
    row[x / WORD_BITS] |= both as u32;
    if let Some(high) = row.get_mut(x / WORD_BITS + 1) {
        *high |= (both >> WORD_BITS) as u32;
    }
}

/// Swaps the square's two off-diagonal quarters, then those of each quarter, down to single bits.
fn transpose(square: &mut Square) {
    swap_quarters::<16>(square, 0x0000_ffff);
    swap_quarters::<8>(square, 0x00ff_00ff);
    swap_quarters::<4>(square, 0x0f0f_0f0f);
    swap_quarters::<2>(square, 0x3333_3333);
    swap_quarters::<1>(square, 0x5555_5555);
}

fn swap_quarters<const SIDE: usize>(square: &mut Square, low_bits: u32) {
    for rows in square.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = rows.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let difference = (*upper >> SIDE ^ *lower) & low_bits;
            *upper ^= difference << SIDE;
            *lower ^= difference;
        }
    }
}
