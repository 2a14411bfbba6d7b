//! One generation, in place, on a board's own rows.
//!
//! Every column of words has a [`Walk`] that remembers the sums of the last two rows. A row can
//! therefore be overwritten as soon as the row below it has been read.

use super::circuit::{Circuit, Sum, Walk};
use super::lanes::{Job, Lanes};
use crate::{Edges, shape::Shape};

/// Words in a stored [`Walk`].
const WALK_WORDS: usize = 4;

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
        V::enable(
            #[inline(always)]
            || self.step::<V>(),
        );
    }
}

impl<C: Circuit> Step<'_, C> {
    #[inline(always)]
    fn step<V: Lanes>(self) {
        let Self {
            shape,
            cells,
            scratch,
            circuit,
            edges,
        } = self;
        let len = shape.row_words();
        let (beyond, walks) = scratch[..SCRATCH_ROWS * len].split_at_mut(len);
        let cells = &mut cells[..shape.words()];
        let wrap_mask = match edges {
            Edges::Wrap => u32::MAX,
            Edges::Dead => 0,
        };
        let mut sweep = Sweep {
            shape,
            walks,
            circuit,
            wrap_mask,
        };

        for (saved, first) in beyond.iter_mut().zip(&*cells) {
            *saved = first & wrap_mask;
        }
        let above = match edges {
            Edges::Wrap => &cells[cells.len() - len..],
            Edges::Dead => &*beyond,
        };
        for row in [above, &cells[..len]] {
            sweep.row::<V>(None, row);
        }

        let mut rest = cells;
        while let Some((row, lower_rows)) = rest.split_at_mut_checked(len) {
            sweep.row::<V>(Some(row), lower_rows.get(..len).unwrap_or(beyond));
            row[len - 1] &= shape.last_word_mask();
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
    /// Moves every walk down to `below`, and steps `row` if there is one yet.
    #[inline(always)]
    fn row<V: Lanes>(&mut self, mut row: Option<&mut [u32]>, below: &[u32]) {
        let len = self.shape.row_words();
        let mut i = 0;
        while i < len {
            // Vectors take the words that have a neighbour on both sides.
            if V::COUNT > 1 && i > 0 && i + V::COUNT < len {
                self.advance(i, &mut row, inner_sum::<V>(below, i));
                i += V::COUNT;
            } else {
                self.advance(i, &mut row, self.word_sum(below, i));
                i += 1;
            }
        }
    }

    #[inline(always)]
    fn advance<V: Lanes>(&mut self, i: usize, row: &mut Option<&mut [u32]>, below: Sum<V>) {
        let stored = &mut self.walks[WALK_WORDS * i..][..WALK_WORDS * V::COUNT];
        let mut walk = load_walk(stored);
        let block = walk.advance(below);
        store_walk(walk, stored);
        if let Some(row) = row {
            let cells = &mut row[i..];
            self.circuit.next(V::load(cells), block).store(cells);
        }
    }

    /// Sums each cell of word `i` with its left and right neighbours, minding the border.
    #[inline(always)]
    fn word_sum(&self, row: &[u32], i: usize) -> Sum<u32> {
        let (last, last_bit) = (self.shape.row_words() - 1, self.shape.last_bit());
        let from_left = if i == 0 {
            (row[last] & self.wrap_mask) >> last_bit
        } else {
            row[i - 1] >> 31
        };
        let from_right = if i == last {
            (row[0] & self.wrap_mask & 1) << last_bit
        } else {
            row[i + 1] << 31
        };
        Sum::of(row[i] << 1 | from_left, row[i] >> 1 | from_right, row[i])
    }
}

#[inline(always)]
fn inner_sum<V: Lanes>(row: &[u32], i: usize) -> Sum<V> {
    let words = &row[i - 1..][..V::COUNT + 2];
    let cells = V::load(&words[1..]);
    let left = cells.shift_left::<1>() | V::load(words).shift_right::<31>();
    let right = cells.shift_right::<1>() | V::load(&words[2..]).shift_left::<31>();
    Sum::of(left, right, cells)
}

#[inline(always)]
fn load_walk<V: Lanes>(words: &[u32]) -> Walk<V> {
    Walk {
        here: Sum {
            ones: V::load(words),
            twos: V::load(&words[V::COUNT..]),
        },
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
