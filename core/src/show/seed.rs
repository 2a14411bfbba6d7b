//! The first board of a game: a soup, a symmetric soup or a pattern.
//!
//! Each kind has a function of its own, which an act holds a pointer to. They take the board as a
//! [`BorrowedGrid`], so that one pointer type serves boards of every size.

use super::gallery::Pool;
use super::text::Words;
use super::timing::{Span, Tempo};
use crate::board::density::Density;
use crate::board::dyn_grid::DynGrid;
use crate::board::sealed::{Seal, Storage};
use crate::board::{Board, clear_spare_bits};
use crate::kernel::shape::WORD_BITS;
use crate::pattern::Pattern;
use crate::patterns::Exhibit;
use crate::rule::Generations;

/// How a soup repeats itself. Life keeps a symmetry for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
pub(super) enum Start<'a> {
    Soup(Density, Option<Symmetry>),
    /// A game of the gallery, whose rule and colours are still to be drawn.
    Drawn(&'static Pool),
    /// The first cells of such a game, once it has this rule.
    Suiting(Generations),
    Pattern(&'a Pattern<'a>),
    /// The cells of an RLE file, which have been checked.
    Rle(&'a str),
    Exhibit(&'static Exhibit),
    Text(Words<'a>),
    /// Text with this character, for which there is no glyph.
    Unwritable(char),
    /// RLE whose states are hues. With a binary digit, only the cells whose hue has that set.
    Picture(&'a str, Option<u8>),
}

/// How many frames an opening has had, and how many it is to have.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub elapsed: u32,
    pub own_time: Option<Span>,
    pub tempo: Tempo,
    pub frames_between_generations: u8,
}

/// An opening that only shows the first picture.
pub(super) fn hold(_: &Start<'_>, _: &mut BorrowedGrid<'_>, opening: &Opening) -> bool {
    opening.elapsed < opening.tempo.frames_to_be_seen(&opening.own_time)
}

/// The cells of any board, as one type.
pub(super) type BorrowedGrid<'a> = DynGrid<&'a mut [u32]>;
pub(super) type Random<'a> = &'a mut dyn FnMut() -> u32;

pub(super) fn soup(start: &Start<'_>, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    if let Start::Soup(density, _) = *start {
        board.words_mut(Seal).fill_with(|| density.sample(&mut *random));
        clear_spare_bits(board);
    }
}

pub(super) fn symmetric_soup(start: &Start<'_>, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    soup(start, board, random);
    if let Start::Soup(_, Some(symmetry)) = *start {
        make_symmetric(board, symmetry);
    }
}

/// Copies the left half, or the top-left quarter, over the rest.
pub(super) fn make_symmetric(board: &mut BorrowedGrid<'_>, symmetry: Symmetry) {
    let (width, height, row_words) = (board.width(), board.height(), board.row(0).len());
    let words = board.words_mut(Seal);
    for y in 0..height {
        let far_y = height - 1 - y;
        if symmetry == Symmetry::Kaleidoscope && far_y < y {
            words.copy_within(far_y * row_words..(far_y + 1) * row_words, y * row_words);
            continue;
        }
        // Only a quarter turn copies cells to the left half.
        let first = if symmetry == Symmetry::QuarterTurn { 0 } else { width / 2 };
        for x in first..width {
            let far_x = width - 1 - x;
            // Cells that must be alike all copy the first of them.
            let (from_x, from_y) = match symmetry {
                Symmetry::Mirror | Symmetry::Kaleidoscope => (far_x, y),
                Symmetry::HalfTurn => (x, y).min((far_x, far_y)),
                Symmetry::QuarterTurn => (x, y).min((far_y, x)).min((far_x, far_y)).min((y, far_x)),
            };
            let cell = words[from_y * row_words + from_x / WORD_BITS] >> (from_x % WORD_BITS) & 1;
            let word = &mut words[y * row_words + x / WORD_BITS];
            *word = *word & !(1 << (x % WORD_BITS)) | cell << (x % WORD_BITS);
        }
    }
}

pub(super) fn centred(start: &Start<'_>, board: &mut BorrowedGrid<'_>, _: Random<'_>) {
    board.clear();
    if let Start::Pattern(pattern) = start {
        let x = board.width().saturating_sub(pattern.width()) / 2;
        let y = board.height().saturating_sub(pattern.height()) / 2;
        let placed = pattern.place(board, x, y);
        debug_assert!(placed.is_ok(), "an act that does not fit is skipped");
    }
}

pub(super) fn centred_rle(start: &Start<'_>, board: &mut BorrowedGrid<'_>, random: Random<'_>) {
    if let Start::Rle(text) = *start
        && let Some(pattern) = Pattern::read_rle(text)
    {
        centred(&Start::Pattern(&pattern), board, random);
    }
}
