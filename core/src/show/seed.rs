//! The first board of a game: a soup, a symmetric soup or a pattern.
//!
//! Each kind has a function of its own, which an act holds a pointer to. They take the board as a
//! [`BorrowedGrid`], so that one pointer type serves boards of every size.

use crate::board::density::Density;
use crate::board::dyn_grid::DynGrid;
use crate::board::sealed::{Seal, Storage};
use crate::board::{Board, clear_spare_bits};
use crate::pattern::Pattern;

/// How a soup repeats itself. Life keeps a symmetry for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The right half mirrors the left.
    Mirror,
    /// It is mirrored both from left to right and from top to bottom.
    Kaleidoscope,
    /// It looks the same upside down.
    HalfTurn,
    /// It looks the same after a quarter turn. This fits only square boards.
    QuarterTurn,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Start {
    Soup(Density, Option<Symmetry>),
    Pattern(&'static Pattern<'static>),
}

/// The cells of any board, as one type.
pub(super) type BorrowedGrid<'a> = DynGrid<&'a mut [u32]>;
pub(super) type Random<'a> = &'a mut dyn FnMut() -> u32;

pub(super) fn soup(start: &Start, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    if let Start::Soup(density, _) = *start {
        board.words_mut(Seal).fill_with(|| density.sample(&mut *random));
        clear_spare_bits(board);
    }
}

pub(super) fn symmetric_soup(start: &Start, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    soup(start, board, random);
    let Start::Soup(_, Some(symmetry)) = *start else {
        return;
    };
    for y in 0..board.height() {
        for x in 0..board.width() {
            let far_x = board.width() - 1 - x;
            let far_y = board.height() - 1 - y;
            // Cells that must be alike all copy the first of them.
            let (from_x, from_y) = match symmetry {
                Symmetry::Mirror => (x.min(far_x), y),
                Symmetry::Kaleidoscope => (x.min(far_x), y.min(far_y)),
                Symmetry::HalfTurn => (x, y).min((far_x, far_y)),
                Symmetry::QuarterTurn => (x, y).min((far_y, x)).min((far_x, far_y)).min((y, far_x)),
            };
            if (from_x, from_y) != (x, y) {
                board.set(x, y, board.get(from_x, from_y));
            }
        }
    }
}

pub(super) fn centred(start: &Start, board: &mut BorrowedGrid<'_>, _: Random<'_>) {
    board.clear();
    if let Start::Pattern(pattern) = start {
        let x = board.width().saturating_sub(pattern.width()) / 2;
        let y = board.height().saturating_sub(pattern.height()) / 2;
        let placed = pattern.place(board, x, y);
        debug_assert!(placed.is_ok(), "an act that does not fit is skipped");
    }
}
