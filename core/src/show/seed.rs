//! The first board of a game.

use super::act::{Start, Symmetry};
use crate::board::{Board, Seal, Storage, clear_spare_bits};
use crate::dyn_grid::DynGrid;

/// The cells of any board, as one type.
pub(super) type Canvas<'a> = DynGrid<&'a mut [u32]>;
pub(super) type Random<'a> = &'a mut dyn FnMut() -> u32;

pub(super) fn soup(start: &Start, board: &mut Canvas<'_>, random: Random<'_>) {
    if let Start::Soup(density, _) = *start {
        board.words_mut(Seal).fill_with(|| density.sample(&mut *random));
        clear_spare_bits(board);
    }
}

pub(super) fn symmetric_soup(start: &Start, board: &mut Canvas<'_>, random: Random<'_>) {
    soup(start, board, random);
    let Start::Soup(_, Some(symmetry)) = *start else {
        return;
    };
    for y in 0..board.height() {
        for x in 0..board.width() {
            let (far_x, far_y) = (board.width() - 1 - x, board.height() - 1 - y);
            // Cells that must be alike all copy the first of them.
            let (from_x, from_y) = match symmetry {
                Symmetry::Mirror => (x.min(far_x), y),
                Symmetry::Kaleidoscope => (x.min(far_x), y.min(far_y)),
                Symmetry::HalfTurn => (x, y).min((far_x, far_y)),
                Symmetry::QuarterTurn => (x, y).min((far_y, x)).min((far_x, far_y)).min((y, far_x)),
            };
            board.set(x, y, board.get(from_x, from_y));
        }
    }
}

pub(super) fn centred(start: &Start, board: &mut Canvas<'_>, _: Random<'_>) {
    board.clear();
    if let Start::Pattern(pattern) = start {
        let x = board.width().saturating_sub(pattern.width()) / 2;
        let y = board.height().saturating_sub(pattern.height()) / 2;
        let placed = pattern.place(board, x, y);
        debug_assert!(placed.is_ok(), "an act that does not fit is skipped");
    }
}
