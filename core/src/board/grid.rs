//! A board whose size is part of its type.
//!
//! A `Grid` is nothing but its rows of words, so it can live in a `static` or on the stack. Because
//! the size is a constant, the compiler makes a kernel for exactly that size.

use core::fmt;

use rand_core::Rng;

use crate::board::density::Density;
use crate::board::row::{HasRow, Row, Width};
use crate::board::sealed::{Seal, Storage};
use crate::board::{self, Board};
use crate::kernel;
use crate::kernel::shape::Shape;
use crate::rule::{Edges, Rule, TableRule};

/// A torus of `W` by `H` cells, at one bit a cell.
///
/// `x` is the column and `y` the row, from the top left. Coordinates past the edge wrap.
/// The methods here run Conway's rule on the torus; [`Board`] adds other rules and dead edges.
///
/// ```
/// use embedded_life::Grid;
///
/// let mut blinker = Grid::<5, 5>::new();
/// for x in 1..4 {
///     blinker.set(x, 2, true);
/// }
/// blinker.step();
/// assert!(blinker.get(2, 1) && blinker.get(2, 2) && blinker.get(2, 3));
/// assert_eq!(size_of::<Grid<128, 64>>(), 1024);
/// ```
///
/// # Wider than 1,024
///
/// Stable Rust cannot size an array from `W`, so the row type comes from a table of widths. Past
/// the end of the table, name it yourself, as an array of `W.div_ceil(32)` words:
///
/// ```
/// let wide = embedded_life::Grid::<2000, 8, [u32; 63]>::new();
/// assert_eq!(wide.population(), 0);
/// ```
///
/// Leaving it out, or getting it wrong, does not compile:
///
/// ```compile_fail,E0277
/// let wide = embedded_life::Grid::<2000, 8>::new();
/// ```
///
/// ```compile_fail,E0080
/// let wide = embedded_life::Grid::<2000, 8, [u32; 62]>::new();
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<const W: usize, const H: usize, R = <Width<W> as HasRow>::Row> {
    rows: [R; H],
}

impl<const W: usize, const H: usize, R: Row> Grid<W, H, R> {
    const SHAPE: Shape = Shape { width: W, height: H };

    /// A grid with every cell dead.
    pub const fn new() -> Self {
        const {
            assert!(W > 0 && H > 0, "a grid must be at least 1x1");
            assert!(Self::SHAPE.is_countable(), "a usize must be able to count the cells");
            assert!(
                R::WORDS == Self::SHAPE.row_words(),
                "the row type must be [u32; W.div_ceil(32)]"
            );
        }
        Self { rows: [R::DEAD; H] }
    }

    /// A grid in which each cell has an even chance of being alive.
    pub fn random<G: Rng + ?Sized>(rng: &mut G) -> Self {
        let mut grid = Self::new();
        grid.randomize(rng);
        grid
    }

    /// The same fill as [`random`](Self::random), in place.
    pub fn randomize<G: Rng + ?Sized>(&mut self, rng: &mut G) {
        self.randomize_with(rng, Density::HALF);
    }

    /// Whether a cell is alive **now**. For its future, see [`is_alive`](Self::is_alive).
    pub fn get(&self, x: usize, y: usize) -> bool {
        Board::get(self, x, y)
    }

    /// Makes a cell alive or dead.
    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        Board::set(self, x, y, alive);
    }

    /// The number of live cells.
    pub fn population(&self) -> usize {
        Board::population(self)
    }

    /// Kills every cell. Without this, `clear` could mean either [`Board`]'s or `DrawTarget`'s.
    pub fn clear(&mut self) {
        Board::clear(self);
    }

    /// Whether a cell will be alive in the **next** generation. To read the cell as it is now,
    /// use [`get`](Self::get).
    ///
    /// This is Conway's four rules, one cell at a time. [`step`](Self::step) gives the same answers
    /// for the whole grid, far faster.
    ///
    /// ```
    /// use embedded_life::Grid;
    ///
    /// let mut grid = Grid::<5, 5>::new();
    /// grid.set(2, 2, true);
    /// assert!(grid.get(2, 2)); // alive now
    /// assert!(!grid.is_alive(2, 2)); // but alone, so about to die
    /// ```
    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        match (self.get(x, y), self.live_neighbours(x, y)) {
            (true, 0 | 1) => false, // underpopulation
            (true, 2 | 3) => true,  // survival
            (true, _) => false,     // overpopulation
            (false, 3) => true,     // reproduction
            (false, _) => false,
        }
    }

    fn live_neighbours(&self, x: usize, y: usize) -> u8 {
        let (x, y) = (x % W, y % H);
        let left = (x + W - 1) % W;
        let right = (x + 1) % W;
        let up = (y + H - 1) % H;
        let down = (y + 1) % H;
        #[rustfmt::skip]
        let neighbours = [
            (left, up),   (x, up),   (right, up),
            (left, y),               (right, y),
            (left, down), (x, down), (right, down),
        ];
        neighbours.iter().map(|&(x, y)| u8::from(self.get(x, y))).sum()
    }

    /// Runs one generation, in place. It needs five rows of stack, whatever the height.
    // Inlined into a caller's loop, the kernel would have fewer registers to itself.
    #[inline(never)]
    pub fn step(&mut self) {
        self.step_inlined(Rule::LIFE, Edges::Wrap);
    }

    /// Runs exactly `generations` generations, so `simulate(0)` changes nothing.
    ///
    /// The classroom exercise that this name comes from loops once more than it is asked to: its
    /// `simulate(9)` is `simulate(10)` here.
    pub fn simulate(&mut self, generations: usize) {
        for _ in 0..generations {
            self.step();
        }
    }

    /// Puts the next generation in `next`, and leaves this grid as it is.
    pub fn step_into(&self, next: &mut Self) {
        next.copy_from(self);
        next.step();
    }

    /// Copies this grid to `destination`, then kills every cell of this one.
    pub fn copy_and_zero_out(&mut self, destination: &mut Self) {
        destination.copy_from(self);
        self.clear();
    }

    #[inline(always)]
    fn step_inlined(&mut self, rule: Rule, edges: Edges) {
        let mut scratch = [R::DEAD; kernel::SCRATCH_ROWS];
        kernel::step(Self::SHAPE, self.words_mut(Seal), R::words_mut(&mut scratch), rule, edges);
    }
}

impl<const W: usize, const H: usize, R: Row> Storage for Grid<W, H, R> {
    #[inline(always)]
    fn word(&self, i: usize, _: Seal) -> u32 {
        self.words()[i]
    }

    #[inline(always)]
    fn words_mut(&mut self, _: Seal) -> &mut [u32] {
        R::words_mut(&mut self.rows)
    }

    fn step_counted(&mut self, rule: Rule, edges: Edges, _: Seal) {
        self.step_inlined(rule, edges);
    }

    fn step_table(&mut self, rule: &TableRule, edges: Edges, _: Seal) {
        let mut scratch = [R::DEAD; kernel::SCRATCH_ROWS];
        kernel::step_table(
            Self::SHAPE,
            self.words_mut(Seal),
            R::words_mut(&mut scratch),
            rule,
            edges,
        );
    }
}

impl<const W: usize, const H: usize, R: Row> Board for Grid<W, H, R> {
    fn width(&self) -> usize {
        W
    }

    fn height(&self) -> usize {
        H
    }

    fn words(&self) -> &[u32] {
        R::words(&self.rows)
    }
}

impl<const W: usize, const H: usize, R: Row> Default for Grid<W, H, R> {
    fn default() -> Self {
        Self::new()
    }
}

/// Rows of numbers, in which anything but zero is alive.
impl<const W: usize, const H: usize, R: Row> From<[[u8; W]; H]> for Grid<W, H, R> {
    fn from(rows: [[u8; W]; H]) -> Self {
        let mut grid = Self::new();
        for (y, row) in rows.iter().enumerate() {
            for (x, &cell) in row.iter().enumerate() {
                grid.set(x, y, cell != 0);
            }
        }
        grid
    }
}

impl<const W: usize, const H: usize, R: Row> fmt::Debug for Grid<W, H, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        board::write_debug("Grid", self, f)
    }
}

/// Each row as a line of `.` and `O`.
impl<const W: usize, const H: usize, R: Row> fmt::Display for Grid<W, H, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        board::write_rows(self, f)
    }
}

#[cfg(feature = "defmt")]
impl<const W: usize, const H: usize, R: Row> defmt::Format for Grid<W, H, R> {
    fn format(&self, f: defmt::Formatter<'_>) {
        board::write_defmt(self, f);
    }
}

/// Dead grids, for a `const fn` that does not know how many it needs.
pub trait Blank {
    const BLANK: Self;
}

impl<const W: usize, const H: usize, R: Row> Blank for Grid<W, H, R> {
    const BLANK: Self = Self::new();
}

impl<T> Blank for crate::slot::Slot<T> {
    const BLANK: Self = Self::Empty;
}

impl Blank for u32 {
    const BLANK: Self = 0;
}

impl<B: Blank, const N: usize> Blank for [B; N] {
    const BLANK: Self = [const { B::BLANK }; N];
}
