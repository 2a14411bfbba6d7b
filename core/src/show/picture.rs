//! A picture as a game's first board. It is RLE in which a cell's state, less 1, is its hue.

use super::seed::{BorrowedGrid, Opening, Random, Start};
use super::transition::move_turn;
use crate::board::Board;
use crate::draw::hues;
use crate::pattern::Pattern;

/// A board that is fuller than this would die of overcrowding at once.
const MAX_PERCENT: u64 = 60;
/// So it first loses this many of its 16 scattered turns of cells.
const TURNS_LOST: u32 = 10;

pub(super) const fn read(text: &str) -> Option<Pattern<'_>> {
    Pattern::read_rle_of(1 + (1 << hues::MAX_BITS), text)
}

/// Draws its cells in the middle of the board, or one binary digit of their hues.
pub(super) fn draw(start: &Start<'_>, board: &mut BorrowedGrid<'_>, _: Random<'_>) {
    board.clear();
    let Start::Picture(text, digit) = *start else { return };
    let Some(picture) = read(text) else { return };
    let left = board.width().saturating_sub(picture.width()) / 2;
    let top = board.height().saturating_sub(picture.height()) / 2;
    picture.for_each_run(|columns, y, state| {
        if digit.is_none_or(|digit| (state - 1) >> digit & 1 == 1) {
            columns.for_each(|x| board.set(left + x, top + y, true));
        }
    });
}

/// Holds the picture. A photograph then crumbles, until it is thin enough to live.
pub(super) fn open(_: &Start<'_>, board: &mut BorrowedGrid<'_>, opening: &Opening) -> bool {
    let hold = opening.tempo.frames_to_be_seen(&opening.own_time).max(1);
    let Some(turn) = opening.elapsed.checked_sub(hold) else { return true };
    let is_crowded = 100 * board.population() as u64
        > MAX_PERCENT * board.width() as u64 * board.height() as u64;
    let crumbles = if turn == 0 { is_crowded } else { turn < TURNS_LOST };
    if crumbles {
        move_turn(board, None, turn as u8);
    }
    crumbles
}
