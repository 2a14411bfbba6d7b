//! Boards: rectangles of cells, packed at one bit a cell.
//!
//! A [`Grid`] has its size in its type, and a [`DynGrid`] gets its size at run time. They differ
//! only in who owns the words. Every algorithm is written once, against the [`Board`] trait, and
//! stepping is handed to the kernel. A [`StateGrid`] adds bit planes for dying cells, and is a
//! board too. A [`Runner`] steps any of them faster over a long run.

pub(crate) mod density;
mod draw_target;
pub(crate) mod dyn_grid;
pub(crate) mod grid;
pub(crate) mod kind;
mod region;
pub(crate) mod row;
mod runner;
pub(crate) mod sealed;
pub(crate) mod size_error;
pub(crate) mod state_grid;

use core::fmt::{self, Write};
use core::ops::Range;

use rand_core::Rng;

use crate::kernel::shape::{Shape, WORD_BITS, set_bits};
use crate::kernel::{self, dying};
use crate::rule::family::sealed::{LiveRule, TwoState};
use crate::rule::{Edges, Family};
use region::Region;
use sealed::{Seal, Storage};

pub use crate::kernel::threads::Threads;
pub use density::Density;
pub use dyn_grid::{DynGrid, words_needed};
pub use grid::Grid;
pub use kind::{CellKind, Kind};
pub use runner::Runner;
pub use size_error::SizeError;
pub use state_grid::StateGrid;

/// A rectangle of cells: a [`Grid`], a [`DynGrid`] or a [`StateGrid`].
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
pub trait Board: Storage {
    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// The live cells, packed row after row. Each row starts a new word, its cell `x` is bit `x % 32`
    /// of word `x / 32`, and its spare bits are zero.
    fn words(&self) -> &[u32];

    /// The binary digits of the dying cells' states, the lowest first, each laid out as
    /// [`words`](Self::words) are. Only a [`StateGrid`] has any.
    fn dying_planes(&self) -> impl Iterator<Item = &[u32]> {
        core::iter::empty()
    }

    /// Runs one generation of a [`Rule`](crate::Rule) or a [`TableRule`](crate::rule::TableRule),
    /// in place. For dying states, see [`StateGrid::step`].
    #[inline(always)]
    fn step_with(&mut self, rule: impl TwoState, edges: Edges) {
        clear_dying(self);
        step(self, &rule, edges);
    }

    /// Runs exactly `generations` generations. For long runs, [`Runner`] is faster.
    fn simulate_with(&mut self, generations: u64, rule: impl TwoState, edges: Edges) {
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
        self.set_state(x, y, alive.into());
    }

    /// 0 for a dead cell, 1 for a live one, and from 2 up for a dying one.
    fn state(&self, x: usize, y: usize) -> u8 {
        let (word, bit) = shape_of(self).locate(x, y);
        let digits = self.dying_planes().map(|plane| u8::from(plane[word] & bit != 0));
        digits
            .enumerate()
            .fold(self.get(x, y).into(), |state, (place, digit)| state | digit << place)
    }

    /// Gives a cell a state.
    ///
    /// # Panics
    ///
    /// If the state is not below [`max_states`](Self::max_states).
    #[inline(always)]
    fn set_state(&mut self, x: usize, y: usize, state: u8) {
        assert!(u16::from(state) < self.max_states(), "the state needs more bit planes");
        let (word, bit) = shape_of(self).locate(x, y);
        let put = |word: &mut u32, is_set| *word = if is_set { *word | bit } else { *word & !bit };
        let (live, dying) = self.planes_mut(Seal);
        put(&mut live[word], state == 1);
        for (digit, plane) in dying.enumerate() {
            put(&mut plane[word], state != 1 && state >> digit & 1 == 1);
        }
    }

    /// How many states it has the bit planes for.
    #[inline(always)]
    fn max_states(&self) -> u16 {
        (1 << self.dying_planes().count()).max(2)
    }

    /// The number of live cells. Dying ones count too, as in Golly.
    fn population(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The (x, y) of each live cell, row by row.
    fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.height()).flat_map(move |y| set_bits(self.row(y)).map(move |x| (x, y)))
    }

    /// The columns and rows of the box around the cells that are not dead, if there are any.
    fn live_box(&self) -> Option<(Range<usize>, Range<usize>)> {
        let (mut left, mut top) = (usize::MAX, usize::MAX);
        let (mut right, mut bottom) = (0, 0);
        for plane in self.dying_planes().chain([self.words()]) {
            for (y, row) in plane.chunks(shape_of(self).row_words()).enumerate() {
                if let Some(columns) = live_columns(row) {
                    left = left.min(columns.start);
                    right = right.max(columns.end);
                    top = top.min(y);
                    bottom = bottom.max(y + 1);
                }
            }
        }
        (left < right).then_some((left..right, top..bottom))
    }

    /// Kills every cell.
    fn clear(&mut self) {
        self.words_mut(Seal).fill(0);
        clear_dying(self);
    }

    /// Takes the cells of another board. If that has more bit planes, its dying cells are left out.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    fn copy_from(&mut self, other: &impl Board) {
        assert!(shape_of(self) == shape_of(other), "the boards differ in size");
        self.words_mut(Seal).copy_from_slice(other.words());
        clear_dying(self);
        if other.max_states() <= self.max_states() {
            for (plane, source) in self.planes_mut(Seal).1.zip(other.dying_planes()) {
                plane.copy_from_slice(source);
            }
        }
    }

    /// Takes the cells of `other` in these columns and rows, dead ones too, and puts the first of
    /// them at (`x`, `y`). The boards may differ in size, and both wrap. Dying cells go as
    /// in [`copy_from`](Self::copy_from).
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
        let region = Region { from: shape_of(other), to: shape_of(self), columns, rows, x, y };
        let holds_dying = other.max_states() <= self.max_states();
        let mut sources = other.dying_planes().filter(|_| holds_dying);
        let (live, dying) = self.planes_mut(Seal);
        region.copy(Some(other.words()), live);
        dying.for_each(|plane| region.copy(sources.next(), plane));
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
        clear_dying(self);
        Ok(())
    }

    /// Fills the board at random. A seed gives the same board on every target and in every
    /// release, if the generator is one that promises as much.
    fn randomize_with<R: Rng + ?Sized>(&mut self, rng: &mut R, density: Density) {
        self.words_mut(Seal).fill_with(|| density.sample(|| rng.next_u32()));
        clear_spare_bits(self);
        clear_dying(self);
    }
}

/// Runs one generation of a rule of any family. The board must have the planes for its states.
#[inline(always)]
pub(crate) fn step(board: &mut (impl Board + ?Sized), rule: &impl Family, edges: Edges) {
    let bits = rule.state_bits();
    if bits > 0 {
        let (live, mut planes) = planes_in_use(board, bits);
        dying::before_step(live, &mut planes);
    }
    match rule.live_rule() {
        LiveRule::Counted(rule) => board.step_counted(rule, edges, Seal),
        LiveRule::Table(rule) => board.step_table(rule, edges, Seal),
    }
    if bits > 0 {
        let (live, mut planes) = planes_in_use(board, bits);
        kernel::age_dying(live, &mut planes, rule.states());
    }
}

/// The live cells, and the first `bits` planes of dying ones.
fn planes_in_use(
    board: &mut (impl Board + ?Sized),
    bits: usize,
) -> (&mut [u32], heapless::Vec<&mut [u32], { dying::MAX_PLANES }>) {
    let (live, planes) = board.planes_mut(Seal);
    (live, planes.take(bits).collect())
}

#[inline(always)]
pub(crate) fn clear_dying(board: &mut (impl Board + ?Sized)) {
    board.planes_mut(Seal).1.for_each(|plane| plane.fill(0));
}

/// The cells of word `i` that are in any state but 0.
#[inline(always)]
pub(crate) fn occupied_word(board: &impl Board, i: usize) -> u32 {
    board.dying_planes().fold(board.words()[i], |any, plane| any | plane[i])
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
    let clear = |plane: &mut [u32]| {
        for row in plane.chunks_exact_mut(shape.row_words()) {
            row[shape.row_words() - 1] &= shape.last_word_mask();
        }
    };
    let (live, dying) = board.planes_mut(Seal);
    clear(live);
    dying.for_each(clear);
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
