//! The change-over. Cells come and go in scattered turns, a sixteenth of them in each frame.
//! On a display with shades, each one also fades for a few frames.

use embedded_graphics::prelude::PixelColor;

use crate::board::sealed::Seal;
use crate::board::{Board, shape_of};
use crate::draw::style::has_shades;
use crate::kernel::shape::WORD_BITS;

const TURNS: u8 = 16;

/// The levels that a cell passes on its way in or out. With 1 it is simply on or off.
pub(super) const fn levels<C: PixelColor>() -> u8 {
    if has_shades::<C>() { 8 } else { 1 }
}

/// How many frames a game takes to come in, or to go out.
pub(super) const fn frames<C: PixelColor>() -> u8 {
    TURNS + levels::<C>() - 1
}

/// The frame in which a cell starts to move.
///
/// Each 16 cells of a row hold every turn once, so the same share of any board moves each time.
pub(super) fn turn(x: usize, y: usize) -> u8 {
    const SHUFFLED: [u8; TURNS as usize] = [7, 12, 1, 10, 4, 15, 8, 2, 13, 6, 0, 11, 14, 3, 9, 5];
    let place = (y as u32).wrapping_mul(0x9e37_79b1) ^ (x as u32 >> 4);
    let [_, _, second, first] = place.wrapping_mul(0x85eb_ca77).to_le_bytes();
    SHUFFLED[(x ^ usize::from(first >> 4)) % SHUFFLED.len()] ^ (second >> 4)
}

/// Of the cells whose turn it is, adds those alive in `source`. With no `source`, kills them all.
pub(super) fn take_turn<B: Board>(board: &mut B, source: Option<&B>, now: u8) {
    let row_words = shape_of(board).row_words();
    for (i, word) in board.words_mut(Seal).iter_mut().enumerate() {
        let left = i % row_words * WORD_BITS;
        let y = i / row_words;
        let is_due = |bit: &usize| turn(left + bit, y) == now;
        let due = (0..WORD_BITS).filter(is_due).fold(0, |due, bit| due | 1 << bit);
        match source {
            Some(source) => *word |= source.words()[i] & due,
            None => *word &= !due,
        }
    }
}
