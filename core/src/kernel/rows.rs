//! One generation, in place, on a board's own rows.
//!
//! Every column of words has a [`Walk`] that remembers the sums of the last two rows. A row can
//! therefore be overwritten as soon as the row below it has been read.

use core::hint::black_box;
use core::sync::atomic::{Ordering, compiler_fence};

use super::circuit::{Block, Circuit, Sum, Walk};
use super::lanes::{Job, Lanes};
use crate::kernel::shape::Shape;
use crate::rule::Edges;

/// Words in a stored [`Walk`].
const WALK_WORDS: usize = 4;

/// Rows that a walk in plain words goes down before it is put back in memory.
const BAND_ROWS: usize = 8;

/// An 8-bit chip has no registers to keep a walk in, so bands would only cost it flash.
const HAS_WIDE_REGISTERS: bool = usize::BITS >= 32;

/// Rows of scratch space that a step needs: the walks, and the row that lies below the last.
pub(crate) const SCRATCH_ROWS: usize = WALK_WORDS + 1;

pub(super) struct Step<'a, C> {
    pub shape: Shape,
    pub cells: &'a mut [u32],
    pub scratch: &'a mut [u32],
    pub circuit: C,
    pub edges: Edges,
}

impl<C: Circuit> Job for Step<'_, C> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        if V::COUNT > 1 && self.shape.row_words() <= V::COUNT {
            return self.step::<u32>();
        }
        V::enable(
            #[inline(always)]
            || self.step::<V>(),
        );
    }
}

impl<C: Circuit> Step<'_, C> {
    #[inline(always)]
    fn step<V: Lanes>(self) {
        let Self { shape, cells, scratch, circuit, edges } = self;
        let len = shape.row_words();
        let (beyond, walks) = scratch[..SCRATCH_ROWS * len].split_at_mut(len);
        let cells = &mut cells[..shape.words()];
        let wrap_mask = match edges {
            Edges::Wrap => u32::MAX,
            Edges::Dead => 0,
        };
        let mut sweep = Sweep { shape, walks, circuit, wrap_mask };

        for (saved, first) in beyond.iter_mut().zip(&*cells) {
            *saved = first & wrap_mask;
        }

        // Two rows start the walks. Then come the rows that will not fill a band, or all of them
        // if there are vectors. Sharing one loop keeps a second copy of `row` out of flash.
        let has_bands = V::COUNT == 1 && HAS_WIDE_REGISTERS;
        let single_rows = if has_bands { shape.height % BAND_ROWS } else { shape.height };
        let mut rest = cells;
        for turn in 0..2 + single_rows {
            let row = if turn >= 2 { rest.split_off_mut(..len) } else { None };
            let below = match (turn, edges) {
                (0, Edges::Wrap) => rest.rchunks_exact(len).next(),
                (0, Edges::Dead) => None,
                _ => rest.get(..len),
            };
            sweep.row::<V>(row, below.unwrap_or(beyond));
        }
        // For the row below each: the old word to the left, and the word across the right border.
        let mut sides = [[0; 2]; BAND_ROWS];
        black_box(&mut sides);
        while has_bands && rest.len() >= BAND_ROWS * len {
            let (band, lower_rows) = rest.split_at_mut(BAND_ROWS * len);
            sweep.band(band, lower_rows.get(..len).unwrap_or(beyond), &mut sides);
            rest = lower_rows;
        }
    }
}

struct Sweep<'a, C> {
    shape: Shape,
    walks: &'a mut [u32],
    circuit: C,
    /// All ones if cells see across the border, else zero.
    wrap_mask: u32,
}

impl<C: Circuit> Sweep<'_, C> {
    /// Does what [`row`](Self::row) does for several rows, but a column at a time, so that each
    /// walk stays in registers. `under` is the row after the band.
    ///
    /// Neither `black_box` nor the fence affects the result. They stop the compiler from loading
    /// values early, only to run out of a Cortex-M's registers. The instruction count is sensitive
    /// to the form of these loops, so run the `firmware` benchmark after changing them.
    #[inline(always)]
    fn band(&mut self, band: &mut [u32], under: &[u32], sides: &mut [[u32; 2]; BAND_ROWS]) {
        let len = self.shape.row_words();
        let last_bit = self.shape.last_bit();
        for (y, sides) in sides.iter_mut().enumerate() {
            let below = if y + 1 < BAND_ROWS { &band[(y + 1) * len..] } else { under };
            *sides =
                [(below[len - 1] & self.wrap_mask) << (31 - last_bit), below[0] & self.wrap_mask];
        }
        let band = &mut band[..BAND_ROWS * len];
        let under = &under[..len];

        for i in 0..len {
            let stored = &mut self.walks[WALK_WORDS * i..][..WALK_WORDS];
            let mut column = Column { walk: load_walk(stored), cells: band[i], i, len, last_bit };
            let mask = if i == len - 1 { self.shape.last_word_mask() } else { u32::MAX };
            for y in 0..BAND_ROWS {
                let below = if y + 1 < BAND_ROWS { &band[(y + 1) * len..][..len] } else { under };
                band[y * len + i] = column.step(below, &mut sides[y], &self.circuit) & mask;
            }
            store_walk(column.walk, stored);
        }
    }

    /// Moves every walk down to `below`, and steps `row` if there is one yet.
    #[inline(always)]
    fn row<V: Lanes>(&mut self, mut row: Option<&mut [u32]>, below: &[u32]) {
        let len = self.shape.row_words();
        let below = &below[..len];
        let mut i = 0;
        if V::COUNT > 1 {
            self.advance(0, &mut row, self.first_sum::<V>(below));
            i = (len - 1) / V::COUNT * V::COUNT;
            self.inner_vectors::<V>(row.as_mut().map(|row| &mut row[V::COUNT..i]), below);
            if i + V::COUNT == len {
                self.advance(i, &mut row, self.last_sum::<V>(below));
                i = len;
            }
        }
        while i < len {
            self.advance(i, &mut row, self.word_sum(below, i));
            i += 1;
        }
        if let Some(row) = row {
            row[len - 1] &= self.shape.last_word_mask();
        }
    }

    /// Advances the vectors that have a word on each side. Iterators spare the bounds checks.
    #[inline(always)]
    fn inner_vectors<V: Lanes>(&mut self, cells: Option<&mut [u32]>, below: &[u32]) {
        let walks = self.walks.chunks_exact_mut(WALK_WORDS * V::COUNT).skip(1);
        let lefts = below[V::COUNT - 1..].chunks_exact(V::COUNT);
        let middles = below[V::COUNT..].chunks_exact(V::COUNT);
        let rights = below[V::COUNT + 1..].chunks_exact(V::COUNT);
        let vectors = walks.zip(lefts).zip(middles).zip(rights);
        let Some(cells) = cells else {
            for (((stored, left), middle), right) in vectors {
                advance_stored(stored, inner_sum::<V>(left, middle, right));
            }
            return;
        };
        for ((((stored, left), middle), right), cells) in
            vectors.zip(cells.chunks_exact_mut(V::COUNT))
        {
            let block = advance_stored(stored, inner_sum::<V>(left, middle, right));
            self.circuit.next(V::load(cells), block).store(cells);
        }
    }

    #[inline(always)]
    fn advance<V: Lanes>(&mut self, i: usize, row: &mut Option<&mut [u32]>, below: Sum<V>) {
        let stored = &mut self.walks[WALK_WORDS * i..][..WALK_WORDS * V::COUNT];
        let block = advance_stored(stored, below);
        if let Some(row) = row {
            let cells = &mut row[i..];
            self.circuit.next(V::load(cells), block).store(cells);
        }
    }

    /// The [`row_sum`] of word `i`, minding the border.
    #[inline(always)]
    fn word_sum(&self, row: &[u32], i: usize) -> Sum<u32> {
        let last = self.shape.row_words() - 1;
        let from_left = if i == 0 { self.across_left(row) } else { row[i - 1] >> 31 };
        let from_right = if i == last { self.across_right(row) } else { row[i + 1] << 31 };
        row_sum(from_left, row[i], from_right)
    }

    /// The [`row_sum`] of a row's first vector, which has the border on its left.
    #[inline(always)]
    fn first_sum<V: Lanes>(&self, row: &[u32]) -> Sum<V> {
        let cells = V::load(row);
        let from_left = cells.rotate_lanes_up().shift_right::<31>();
        let from_right = V::load(&row[1..]).shift_left::<31>();
        row_sum(from_left.with_lane(0, self.across_left(row)), cells, from_right)
    }

    /// The [`row_sum`] of a row's last vector, which has the border on its right.
    #[inline(always)]
    fn last_sum<V: Lanes>(&self, row: &[u32]) -> Sum<V> {
        let i = self.shape.row_words() - V::COUNT;
        let cells = V::load(&row[i..]);
        let from_left = V::load(&row[i - 1..]).shift_right::<31>();
        let from_right = cells.rotate_lanes_down().shift_left::<31>();
        row_sum(from_left, cells, from_right.with_lane(V::COUNT - 1, self.across_right(row)))
    }

    /// The cell across the left border, at the bit of the row's first cell.
    #[inline(always)]
    fn across_left(&self, row: &[u32]) -> u32 {
        (row[self.shape.row_words() - 1] & self.wrap_mask) >> self.shape.last_bit()
    }

    /// The cell across the right border, at the bit of the row's last cell.
    #[inline(always)]
    fn across_right(&self, row: &[u32]) -> u32 {
        (row[0] & self.wrap_mask & 1) << self.shape.last_bit()
    }
}

/// Word `i` of rows of `len` words, on its way down a band.
struct Column {
    walk: Walk<u32>,
    cells: u32,
    i: usize,
    len: usize,
    last_bit: usize,
}

impl Column {
    /// Returns the next state of `cells`, and moves down to the row `below`.
    #[inline(always)]
    fn step(&mut self, below: &[u32], sides: &mut [u32; 2], circuit: &impl Circuit) -> u32 {
        let [left, across] = sides;
        let i = self.i;
        let word = below[i];
        let is_last = i == self.len - 1;
        let from_right = if is_last { (*across & 1) << self.last_bit } else { below[i + 1] << 31 };
        let word_on_left = if is_last { *left } else { core::mem::replace(left, word) };
        let from_left = word_on_left >> 31;
        compiler_fence(Ordering::SeqCst);
        let block = self.walk.advance(row_sum(from_left, word, from_right));
        circuit.next(core::mem::replace(&mut self.cells, word), block)
    }
}

/// The [`row_sum`] of a vector, given the same words from one to the left and one to the right.
#[inline(always)]
fn inner_sum<V: Lanes>(left: &[u32], middle: &[u32], right: &[u32]) -> Sum<V> {
    row_sum(V::load(left).shift_right::<31>(), V::load(middle), V::load(right).shift_left::<31>())
}

#[inline(always)]
fn advance_stored<V: Lanes>(stored: &mut [u32], below: Sum<V>) -> Block<V> {
    let mut walk = load_walk(stored);
    let block = walk.advance(below);
    store_walk(walk, stored);
    block
}

/// Sums each cell with its left and right neighbours. Those of the end cells come from the words
/// on either side, already shifted into place.
#[inline(always)]
fn row_sum<V: Lanes>(from_left: V, cells: V, from_right: V) -> Sum<V> {
    Sum::of(cells, cells.shift_right::<1>() | from_right, cells.shift_left::<1>() | from_left)
}

#[inline(always)]
fn load_walk<V: Lanes>(words: &[u32]) -> Walk<V> {
    Walk {
        here: Sum { ones: V::load(words), twos: V::load(&words[V::COUNT..]) },
        above_xor_here: Sum {
            ones: V::load(&words[2 * V::COUNT..]),
            twos: V::load(&words[3 * V::COUNT..]),
        },
    }
}

#[inline(always)]
fn store_walk<V: Lanes>(walk: Walk<V>, words: &mut [u32]) {
    walk.here.ones.store(words);
    walk.here.twos.store(&mut words[V::COUNT..]);
    walk.above_xor_here.ones.store(&mut words[2 * V::COUNT..]);
    walk.above_xor_here.twos.store(&mut words[3 * V::COUNT..]);
}
