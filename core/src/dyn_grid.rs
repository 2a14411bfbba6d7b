//! A board whose size is chosen at run time.

use core::fmt;

use crate::board::{self, Board, Seal, Storage};
use crate::{Edges, Rule, kernel, shape::Shape};

/// A board whose size is chosen at run time, kept in words that the caller supplies: an array,
/// a `&mut [u32]` or a `Vec<u32>`. Its methods are those of [`Board`].
///
/// ```
/// use embedded_life::{Board, DynGrid, Edges, Rule, words_needed};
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
    /// If a side is zero, or `words` is shorter than [`words_needed`].
    pub fn new(width: usize, height: usize, words: S) -> Result<Self, SizeError> {
        if width == 0 || height == 0 {
            return Err(SizeError::Empty);
        }
        SizeError::check_words(words_needed(width, height), words.as_ref().len())?;
        let mut board = Self { shape: Shape { width, height }, words };
        board.clear();
        Ok(board)
    }

    /// Gives the words back.
    pub fn into_words(self) -> S {
        self.words
    }
}

impl<S: AsMut<[u32]>> Storage for DynGrid<S> {
    fn words_mut(&mut self, _: Seal) -> &mut [u32] {
        &mut self.words.as_mut()[..self.shape.words()]
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Board for DynGrid<S> {
    fn width(&self) -> usize {
        self.shape.width
    }

    fn height(&self) -> usize {
        self.shape.height
    }

    fn words(&self) -> &[u32] {
        &self.words.as_ref()[..self.shape.words()]
    }

    fn step_with(&mut self, rule: Rule, edges: Edges) {
        let (cells, scratch) = self.words.as_mut().split_at_mut(self.shape.words());
        kernel::step(self.shape, cells, scratch, rule, edges);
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

/// A size that cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SizeError {
    /// The width or the height is zero.
    Empty,
    /// The caller supplied too few words.
    TooFewWords {
        /// How many it takes.
        needed: usize,
        /// How many there were.
        given: usize,
    },
}

impl SizeError {
    pub(crate) fn check_words(needed: usize, given: usize) -> Result<(), Self> {
        if given < needed { Err(Self::TooFewWords { needed, given }) } else { Ok(()) }
    }
}

impl fmt::Display for SizeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a board must be at least 1x1"),
            Self::TooFewWords { needed, given } => {
                write!(f, "{needed} words are needed, but {given} were given")
            }
        }
    }
}

impl core::error::Error for SizeError {}
