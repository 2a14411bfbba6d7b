//! Text as a game's first board. Text that cannot stand still on it scrolls through first.

mod font;
mod layout;

use super::seed::{BorrowedGrid, Opening, Random, Start};
use crate::board::Board;
pub(super) use font::least_rows;
use layout::Layout;

/// Wide text waits as long as it takes to scroll this far, so that its first letter can be read.
const LEAD_IN: u32 = 6;

/// Some text, and the glyphs that it brings for characters beyond Latin-1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Words<'a> {
    pub text: &'a str,
    pub glyphs: &'a str,
}

impl<'a> Words<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { text, glyphs: "" }
    }
}

pub(super) fn stands_still(words: Words<'_>, board: &BorrowedGrid<'_>) -> bool {
    Layout::new(words, board).stands_still()
}

/// Puts the text in the middle, or if it is too wide, its start.
pub(super) fn write(start: &Start<'_>, board: &mut BorrowedGrid<'_>, _: Random<'_>) {
    if let Start::Text(words) = *start {
        Layout::new(words, board).draw(board, 0);
    }
}

/// Says whether the opening goes on.
pub(super) fn open(start: &Start<'_>, board: &mut BorrowedGrid<'_>, opening: &Opening) -> bool {
    matches!(*start, Start::Text(words) if opening.elapsed < scroll(words, board, opening))
}

/// Moves wide text on to where it is by now. Returns the frames that the text is on for in all.
pub(super) fn scroll(words: Words<'_>, board: &mut BorrowedGrid<'_>, opening: &Opening) -> u32 {
    let Opening { elapsed, own_time, tempo, frames_between_generations } = *opening;
    let hold = tempo.frames_to_be_seen(&own_time);
    let layout = Layout::new(words, board);
    if layout.stands_still() {
        return hold;
    }
    let Ok(hidden @ 1..) = u32::try_from(layout.width_of(words.text) - board.width() as i32) else {
        return hold;
    };
    let frames_a_cell = tempo.scroll_frames(frames_between_generations);
    layout.draw(board, (elapsed / frames_a_cell).saturating_sub(LEAD_IN).min(hidden) as i32);
    (LEAD_IN + hidden) * frames_a_cell + hold
}
