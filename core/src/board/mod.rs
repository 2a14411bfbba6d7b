//! Boards: rectangles of cells, packed at one bit a cell.
//!
//! A [`Grid`] has its size in its type, and a [`DynGrid`] gets its size at run time. They differ
//! only in who owns the words. Every algorithm is written once, against the [`Board`] trait, and
//! stepping is handed to the kernel. A [`Runner`] steps either kind faster over a long run.

pub(crate) mod density;
mod draw_target;
pub(crate) mod dyn_grid;
pub(crate) mod grid;
pub(crate) mod row;
mod runner;
pub(crate) mod sealed;
pub(crate) mod size_error;
mod state_grid;

use core::fmt::{self, Write};
use core::ops::Range;

use rand_core::Rng;

use crate::kernel::shape::{Shape, WORD_BITS, set_bits};
use crate::rule::family::sealed::{LiveRule, TwoState};
use crate::rule::{Edges, Rule};
use sealed::{Seal, Storage, TableStep};

pub use crate::kernel::threads::Threads;
pub use density::Density;
pub use dyn_grid::{DynGrid, words_needed};
pub use grid::Grid;
pub use runner::Runner;
pub use size_error::SizeError;
pub use state_grid::StateGrid;

/// A rectangle of cells: a [`Grid`] or a [`DynGrid`].
///
/// `x` is the column and `y` the row, from the top left. Coordinates past the edge wrap.
/// Take an `impl Board` to write code for boards of any size. The trait is sealed.
///
/// ```
/// use embedded_life::{Board, Edges, Grid, Rule};
///
/// fn dies_within(board: &mut impl Board, generations: u64) -> bool {
///     board.simulate_with(generations, Rule::LIFE, Edges::Dead);
///     board.population() == 0
/// }
///
/// assert!(dies_within(&mut Grid::<3, 1>::from([[1, 1, 1]]), 2));
/// ```
pub trait Board: Storage + TableStep {
    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// The packed cells, row after row. Each row starts a new word, its cell `x` is bit `x % 32`
    /// of word `x / 32`, and its spare bits are zero.
    fn words(&self) -> &[u32];

    /// Runs one generation of any Life-like rule with either kind of edge, in place.
    fn step_with(&mut self, rule: Rule, edges: Edges);

    /// Runs one generation of a [`Rule`] or a [`TableRule`](crate::rule::TableRule). For dying
    /// states, see [`StateGrid`].
    fn step_under(&mut self, rule: &impl TwoState, edges: Edges) {
        step_live(self, rule.live_rule(), edges);
    }

    /// Runs exactly `generations` generations. For long runs, [`Runner`] is faster.
    fn simulate_with(&mut self, generations: u64, rule: Rule, edges: Edges) {
        for _ in 0..generations {
            self.step_with(rule, edges);
        }
    }

    /// The words of row `y`.
    fn row(&self, y: usize) -> &[u32] {
        let shape = shape_of(self);
        let (first_word, _) = shape.locate(0, y);
        &self.words()[first_word..][..shape.row_words()]
    }

    /// Whether a cell is alive now.
    fn get(&self, x: usize, y: usize) -> bool {
        let (word, bit) = shape_of(self).locate(x, y);
        self.words()[word] & bit != 0
    }

    /// Makes a cell alive or dead.
    fn set(&mut self, x: usize, y: usize, alive: bool) {
        let (word, bit) = shape_of(self).locate(x, y);
        let word = &mut self.words_mut(Seal)[word];
        *word = if alive { *word | bit } else { *word & !bit };
    }

    /// The number of live cells.
    fn population(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The (x, y) of each live cell, row by row.
    fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height()).flat_map(move |y| set_bits(self.row(y)).map(move |x| (x, y)))
    }

    /// The columns and rows of the box around the live cells, if there are any.
    fn live_box(&self) -> Option<(Range<usize>, Range<usize>)> {
        let mut live: Option<(Range<usize>, Range<usize>)> = None;
        for y in 0..self.height() {
            let Some(columns) = live_columns(self.row(y)) else { continue };
            live = Some(match live {
                None => (columns, y..y + 1),
                Some((xs, ys)) => {
                    (xs.start.min(columns.start)..xs.end.max(columns.end), ys.start..y + 1)
                }
            });
        }
        live
    }

    /// Kills every cell.
    fn clear(&mut self) {
        self.words_mut(Seal).fill(0);
    }

    /// Takes the cells of another board.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    fn copy_from(&mut self, other: &impl Board) {
        assert!(shape_of(self) == shape_of(other), "the boards differ in size");
        self.words_mut(Seal).copy_from_slice(other.words());
    }

    /// Takes the cells of `other` in these columns and rows, dead ones too, and puts the first of
    /// them at (`x`, `y`). The boards may differ in size, and both wrap.
    ///
    /// ```
    /// use embedded_life::{Board, Grid};
    ///
    /// let mut wide = Grid::<4, 1>::from([[1, 1, 1, 1]]);
    /// wide.copy_region(&Grid::<3, 1>::from([[1, 0, 0]]), 1..3, 0..1, 3, 0);
    /// assert_eq!(wide.to_string(), ".OO.\n");
    /// ```
    fn copy_region(
        &mut self,
        other: &impl Board,
        columns: Range<usize>,
        rows: Range<usize>,
        x: usize,
        y: usize,
    ) {
        let to = shape_of(self);
        let from = shape_of(other);
        // What is larger than this board would only wrap round and cover its own start.
        for (down, from_y) in rows.take(to.height).enumerate() {
            let source = other.row(from_y);
            let start = to.locate(0, y % to.height + down).0;
            let target = &mut self.words_mut(Seal)[start..];
            let mut to_x = x % to.width;
            let mut from_x = columns.start % from.width;
            let mut left = columns.len().min(to.width);
            while left > 0 {
                // As many cells as lie in one word of each board.
                let room = |x: usize, width: usize| (WORD_BITS - x % WORD_BITS).min(width - x);
                let len = left.min(room(to_x, to.width)).min(room(from_x, from.width));
                let mask = u32::MAX >> (WORD_BITS - len) << (to_x % WORD_BITS);
                let from_lowest_bit = source[from_x / WORD_BITS] >> (from_x % WORD_BITS);
                let cells = from_lowest_bit << (to_x % WORD_BITS);
                let word = &mut target[to_x / WORD_BITS];
                *word = (*word & !mask) | (cells & mask);
                to_x = (to_x + len) % to.width;
                from_x = (from_x + len) % from.width;
                left -= len;
            }
        }
    }

    /// Takes the cells that [`words`](Self::words) gave for a board of this size.
    /// Spare bits are ignored.
    ///
    /// # Errors
    ///
    /// If there are more or fewer words than the board has. It is then unchanged.
    fn load_words(&mut self, words: &[u32]) -> Result<(), SizeError> {
        let needed = self.words().len();
        let given = words.len();
        SizeError::check_words(needed, given)?;
        if given > needed {
            return Err(SizeError::TooManyWords { needed, given });
        }
        self.words_mut(Seal).copy_from_slice(words);
        clear_spare_bits(self);
        Ok(())
    }

    /// Fills the board at random. A seed gives the same board on every target and in every
    /// release, if the generator is one that promises as much.
    fn randomize_with<R: Rng + ?Sized>(&mut self, rng: &mut R, density: Density) {
        self.words_mut(Seal).fill_with(|| density.sample(|| rng.next_u32()));
        clear_spare_bits(self);
    }
}

#[inline(always)]
fn step_live(board: &mut (impl Board + ?Sized), rule: LiveRule<'_>, edges: Edges) {
    match rule {
        LiveRule::Counted(rule) => board.step_with(rule, edges),
        LiveRule::Table(rule) => board.step_table(rule, edges, Seal),
    }
}

/// From the first live cell of a row to its last.
fn live_columns(row: &[u32]) -> Option<Range<usize>> {
    let first = set_bits(row).next()?;
    let last_word = row.iter().rposition(|&word| word != 0)?;
    let last = last_word * WORD_BITS + row[last_word].ilog2() as usize;
    Some(first..last + 1)
}

/// Zeroes the bits past the end of each row, after whole words have been written.
pub(crate) fn clear_spare_bits(board: &mut (impl Board + ?Sized)) {
    let shape = shape_of(board);
    for row in board.words_mut(Seal).chunks_exact_mut(shape.row_words()) {
        row[shape.row_words() - 1] &= shape.last_word_mask();
    }
}

#[inline(always)]
pub(crate) fn shape_of(board: &(impl Board + ?Sized)) -> Shape {
    Shape { width: board.width(), height: board.height() }
}

/// Writes each row as a line of `.` and `O`.
pub(crate) fn write_rows(board: &impl Board, out: &mut impl Write) -> fmt::Result {
    for y in 0..board.height() {
        for (word, x) in board.row(y).iter().zip((0..).step_by(WORD_BITS)) {
            let symbols: [u8; WORD_BITS] =
                core::array::from_fn(|bit| if word >> bit & 1 == 1 { b'O' } else { b'.' });
            let symbols = &symbols[..WORD_BITS.min(board.width() - x)];
            out.write_str(str::from_utf8(symbols).map_err(|_| fmt::Error)?)?;
        }
        out.write_char('\n')?;
    }
    Ok(())
}

/// Makes a failed `assert_eq!` show a picture.
pub(crate) fn write_debug(
    name: &str,
    board: &impl Board,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    writeln!(f, "{name} {}x{}", board.width(), board.height())?;
    write_rows(board, f)
}

#[cfg(feature = "defmt")]
pub(crate) fn write_defmt(board: &impl Board, f: defmt::Formatter<'_>) {
    defmt::write!(f, "{}x{} board, {} alive", board.width(), board.height(), board.population());
}
