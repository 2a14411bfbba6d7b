//! A board whose size is chosen at run time.
//!
//! The core cannot allocate, so the caller supplies the words. The cells come first in them, and
//! the kernel's scratch rows after.

use core::fmt;

use crate::board::grid::Blank;
use crate::board::sealed::{Seal, Storage};
use crate::board::size_error::SizeError;
use crate::board::{self, Board};
use crate::kernel;
use crate::kernel::shape::Shape;
use crate::rule::{Edges, Rule, TableRule};

/// A board whose size is chosen at run time, kept in words that the caller supplies: an array,
/// a `&mut [u32]` or a `Vec<u32>`. Its methods are those of [`Board`].
///
/// ```
/// use embedded_life::board::{DynGrid, words_needed};
/// use embedded_life::{Board, Edges, Rule};
///
/// let mut words = [0; words_needed(40, 30)];
/// let mut board = DynGrid::new(40, 30, &mut words[..]).unwrap();
/// for x in 4..7 {
///     board.set(x, 5, true);
/// }
/// board.step_with(Rule::LIFE, Edges::Dead);
/// assert!(board.get(5, 4) && !board.get(4, 5));
/// ```
#[derive(Clone)]
pub struct DynGrid<S> {
    shape: Shape,
    /// The words that the cells take.
    len: usize,
    /// The cells, then the kernel's scratch rows.
    words: S,
}

/// How many words a [`DynGrid`] needs: its packed cells, and five more rows to step in.
///
/// Gives `usize::MAX` for a size that no memory could hold.
pub const fn words_needed(width: usize, height: usize) -> usize {
    let row_words = Shape { width, height }.row_words();
    row_words.saturating_mul(height.saturating_add(kernel::SCRATCH_ROWS))
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> DynGrid<S> {
    /// Makes a board with every cell dead.
    ///
    /// # Errors
    ///
    /// If a side is zero, `words` is shorter than [`words_needed`], or a `usize` cannot count
    /// the cells.
    pub fn new(width: usize, height: usize, words: S) -> Result<Self, SizeError> {
        if width == 0 || height == 0 {
            return Err(SizeError::Empty);
        }
        SizeError::check_words(words_needed(width, height), words.as_ref().len())?;
        let shape = Shape { width, height };
        if !shape.is_countable() {
            return Err(SizeError::TooManyCells);
        }
        let mut board = Self { shape, len: shape.words(), words };
        board.clear();
        Ok(board)
    }

    /// Kills every cell. Without this, `clear` could mean either [`Board`]'s or `DrawTarget`'s.
    pub fn clear(&mut self) {
        Board::clear(self);
    }

    /// Gives the words back.
    pub fn into_words(self) -> S {
        self.words
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Storage for DynGrid<S> {
    #[inline(always)]
    fn word(&self, i: usize, _: Seal) -> u32 {
        debug_assert!(i < self.len);
        self.words.as_ref()[i]
    }

    #[inline(always)]
    fn words_mut(&mut self, _: Seal) -> &mut [u32] {
        &mut self.words.as_mut()[..self.len]
    }

    fn step_counted(&mut self, rule: Rule, edges: Edges, _: Seal) {
        let (cells, scratch) = self.words.as_mut().split_at_mut(self.len);
        kernel::step(self.shape, cells, scratch, rule, edges);
    }

    fn step_table(&mut self, rule: &TableRule, edges: Edges, _: Seal) {
        let (cells, scratch) = self.words.as_mut().split_at_mut(self.len);
        step_table(self.shape, cells, scratch, rule, edges);
    }
}

/// Not generic, so that the kernel is compiled once for every kind of storage.
fn step_table(
    shape: Shape,
    cells: &mut [u32],
    scratch: &mut [u32],
    rule: &TableRule,
    edges: Edges,
) {
    kernel::step_table(shape, cells, scratch, rule, edges);
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Board for DynGrid<S> {
    fn width(&self) -> usize {
        self.shape.width
    }

    fn height(&self) -> usize {
        self.shape.height
    }

    #[inline(always)]
    fn words(&self) -> &[u32] {
        &self.words.as_ref()[..self.len]
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> PartialEq for DynGrid<S> {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.words() == other.words()
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Eq for DynGrid<S> {}

impl<S: AsRef<[u32]> + AsMut<[u32]>> fmt::Debug for DynGrid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        board::write_debug("DynGrid", self, f)
    }
}

/// Each row as a line of `.` and `O`.
impl<S: AsRef<[u32]> + AsMut<[u32]>> fmt::Display for DynGrid<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        board::write_rows(self, f)
    }
}

#[cfg(feature = "defmt")]
impl<S: AsRef<[u32]> + AsMut<[u32]>> defmt::Format for DynGrid<S> {
    fn format(&self, f: defmt::Formatter<'_>) {
        board::write_defmt(self, f);
    }
}

impl<'a> DynGrid<&'a mut [u32]> {
    /// The cells of any board, to edit. It has no scratch rows, so it must not be stepped.
    pub(crate) fn borrowing(board: &'a mut impl Board) -> Self {
        Self {
            shape: board::shape_of(board),
            len: board.words().len(),
            words: board.words_mut(Seal),
        }
    }
}

const fn no_words<'a>() -> &'a mut [u32] {
    &mut []
}

/// It has no cells, and only stands in for a board that is to come.
impl Blank for DynGrid<&mut [u32]> {
    const BLANK: Self = Self { shape: Shape { width: 0, height: 0 }, len: 0, words: no_words() };
}

/// Cuts `count` boards from the start of `arena`, one for each call of what it returns.
pub(crate) fn boards_in<'a>(
    mut arena: &'a mut [u32],
    width: usize,
    height: usize,
    count: usize,
) -> Result<impl FnMut() -> DynGrid<&'a mut [u32]>, SizeError> {
    let words = words_needed(width, height);
    SizeError::check_words(words.saturating_mul(count), arena.len())?;
    let shape = DynGrid::new(width, height, &mut *arena)?.shape;
    Ok(move || DynGrid {
        shape,
        len: shape.words(),
        words: arena.split_off_mut(..words).expect("the length was checked"),
    })
}
