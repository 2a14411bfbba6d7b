//! The circuit for a [`TableRule`](crate::rule::TableRule), and one generation of it on a board.
//!
//! Such a rule needs all nine cells of a block, and not only their count. The circuit walks the
//! rule's decision diagram, and makes each choice for whole words of cells. Looking up a node costs
//! about as much as running it, so each node is run on a batch of several vectors. A rule that is
//! nearly Life-like is counted instead, and then corrected.

use super::circuit::{Circuit, Polynomial, Sum, Walk};
use super::lanes::{Job, Lanes, MAX_LANES};
use super::shape::Shape;
use crate::rule::diagram::{CELL_ORDER, CONSTANTS, Diagram, MAX_NODES};
use crate::rule::{Edges, Rule};
use crate::rule::{exceptions::Exceptions, table::Plan};

/// Vectors in a batch. A small chip has fewer, to spare its stack.
pub(super) const BATCH: usize = 4;
const SMALL_BATCH: usize = 2;

pub(super) struct TableCircuit<'a, V, const N: usize> {
    plan: &'a Plan,
    /// For a plan of exceptions.
    base: Polynomial,
    /// A diagram's two constants, and then what each node gave. Exceptions use it as scratch space.
    values: [[V; N]; CONSTANTS + MAX_NODES],
}

impl<'a, V: Lanes, const N: usize> TableCircuit<'a, V, N> {
    #[inline(always)]
    pub fn new(plan: &'a Plan) -> Self {
        let mut values = [[V::splat(0); N]; CONSTANTS + MAX_NODES];
        values[1] = [V::splat(u32::MAX); N];
        let base = match plan {
            Plan::Exceptions(exceptions) => exceptions.base,
            Plan::Diagram(_) => Rule::LIFE,
        };
        Self { plan, base: Polynomial::new(base), values }
    }

    /// `block` has the nine cells in reading order.
    #[inline(always)]
    pub fn next(&mut self, block: &[[V; N]; 9]) -> [V; N] {
        match self.plan {
            Plan::Exceptions(exceptions) => self.count_and_correct(exceptions, block),
            Plan::Diagram(diagram) => self.walk(diagram, block),
        }
    }

    #[inline(always)]
    fn count_and_correct(&mut self, exceptions: &Exceptions, block: &[[V; N]; 9]) -> [V; N] {
        // For each of the three rows, and each of its eight settings: where it has that setting.
        let settings = &mut self.values[..3 * 8];
        let mut next = [V::splat(0); N];
        for i in 0..N {
            let mut sums = [Sum { ones: next[i], twos: next[i] }; 3];
            for (row, sum) in sums.iter_mut().enumerate() {
                let (left, middle, right) =
                    (block[3 * row][i], block[3 * row + 1][i], block[3 * row + 2][i]);
                *sum = Sum::of(left, middle, right);
                let pairs = [
                    V::splat(u32::MAX).and_not(left | middle),
                    middle.and_not(left),
                    left.and_not(middle),
                    left & middle,
                ];
                for (setting, pair) in pairs.into_iter().enumerate() {
                    settings[8 * row + 2 * setting][i] = pair.and_not(right);
                    settings[8 * row + 2 * setting + 1][i] = pair & right;
                }
            }
            next[i] = self.base.next(block[4][i], Walk::start(sums[0], sums[1]).advance(sums[2]));
        }
        for &exception in exceptions.blocks() {
            let setting =
                |row: usize| &settings[8 * row + usize::from(exception >> (6 - 3 * row)) % 8];
            let (top, middle, bottom) = (setting(0), setting(1), setting(2));
            for i in 0..N {
                next[i] = next[i] ^ (top[i] & middle[i] & bottom[i]);
            }
        }
        next
    }

    #[inline(always)]
    fn walk(&mut self, diagram: &Diagram, block: &[[V; N]; 9]) -> [V; N] {
        let mut start = 0;
        for (cell, end) in CELL_ORDER.into_iter().zip(diagram.level_ends) {
            let chooser = block[cell];
            let end = usize::from(end);
            for node in start..end {
                let [if_dead, if_alive] = diagram.nodes[node];
                let mut chosen = self.values[usize::from(if_dead)];
                let if_alive = &self.values[usize::from(if_alive)];
                for i in 0..N {
                    chosen[i] = chosen[i] ^ ((chosen[i] ^ if_alive[i]) & chooser[i]);
                }
                self.values[CONSTANTS + node] = chosen;
            }
            start = end;
        }
        self.values[usize::from(diagram.answer)]
    }
}

pub(super) struct Step<'a> {
    pub shape: Shape,
    pub cells: &'a mut [u32],
    /// At least three rows.
    pub scratch: &'a mut [u32],
    pub plan: &'a Plan,
    pub edges: Edges,
}

impl Job for Step<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        if V::COUNT == 1 || self.shape.row_words() <= SMALL_BATCH {
            return self.step::<u32, SMALL_BATCH, { SMALL_BATCH + 2 }>();
        }
        V::enable(
            #[inline(always)]
            || self.step::<V, BATCH, { BATCH * MAX_LANES + 2 }>(),
        );
    }
}

impl Step<'_> {
    /// `PADDED` is room for the words of a batch, and one more on each side.
    #[inline(always)]
    fn step<V: Lanes, const N: usize, const PADDED: usize>(self) {
        let Self { shape, cells, scratch, plan, edges } = self;
        let len = shape.row_words();
        // Rows are overwritten as it goes, so the old ones that are still needed are copied.
        let (mut above, scratch) = scratch.split_at_mut(len);
        let (mut here, scratch) = scratch.split_at_mut(len);
        let under_last = &mut scratch[..len];
        if edges == Edges::Wrap {
            above.copy_from_slice(&cells[shape.words() - len..][..len]);
            under_last.copy_from_slice(&cells[..len]);
        } else {
            above.fill(0);
            under_last.fill(0);
        }

        let mut circuit = TableCircuit::<V, N>::new(plan);
        let mut block = [[V::splat(0); N]; 9];
        let mut words = [0; PADDED];
        let mut rest = &mut cells[..shape.words()];
        while let Some(row) = rest.split_off_mut(..len) {
            here.copy_from_slice(row);
            let below = rest.get(..len).unwrap_or(under_last);
            for (batch, new) in row.chunks_mut(N * V::COUNT).enumerate() {
                for (line, old) in [&*above, &*here, below].into_iter().enumerate() {
                    let first = batch * N * V::COUNT;
                    let has_spare_bits = first + new.len() == len && shape.last_bit() < 31;
                    let is_whole = V::COUNT > 1 && new.len() == N * V::COUNT && !has_spare_bits;
                    let [before, middle, after] = if is_whole {
                        around_in_row::<V, N>(old, first, shape, edges)
                    } else {
                        pad(&mut words, old, first, new.len(), shape, edges);
                        around_in_padded::<V, N>(&words)
                    };
                    for i in 0..N {
                        block[3 * line][i] =
                            middle[i].shift_left::<1>() | before[i].shift_right::<31>();
                        block[3 * line + 1][i] = middle[i];
                        block[3 * line + 2][i] =
                            middle[i].shift_right::<1>() | after[i].shift_left::<31>();
                    }
                }
                for (i, next) in circuit.next(&block).into_iter().enumerate() {
                    next.store(&mut words[i * V::COUNT..]);
                }
                new.copy_from_slice(&words[..new.len()]);
            }
            row[len - 1] &= shape.last_word_mask();
            core::mem::swap(&mut above, &mut here);
        }
    }
}

/// A batch of words between the batches that lie one word before it and one word after it.
type Around<V, const N: usize> = [[V; N]; 3];

#[inline(always)]
fn around_in_padded<V: Lanes, const N: usize>(words: &[u32]) -> Around<V, N> {
    let mut around = [[V::splat(0); N]; 3];
    for i in 0..N {
        around[0][i] = V::load(&words[i * V::COUNT..]);
        around[1][i] = V::load(&words[i * V::COUNT + 1..]);
        around[2][i] = V::load(&words[i * V::COUNT + 2..]);
    }
    around
}

/// The same straight from a row, since loading across words that were just stored is slow.
#[inline(always)]
fn around_in_row<V: Lanes, const N: usize>(
    row: &[u32],
    first: usize,
    shape: Shape,
    edges: Edges,
) -> Around<V, N> {
    let wraps = u32::from(edges == Edges::Wrap);
    let words = &row[first..][..N * V::COUNT];
    let word_before = word_before(row, first, shape, wraps);
    let word_after = row.get(first + words.len()).copied().unwrap_or(row[0] & wraps);
    let first_lane = V::splat(0).with_lane(0, u32::MAX);
    let last_lane = first_lane.rotate_lanes_down();
    let mut around = [[V::splat(0); N]; 3];
    for i in 0..N {
        let middle = V::load(&words[i * V::COUNT..]);
        let before = if i > 0 { words[i * V::COUNT - 1] } else { word_before };
        let after = words.get((i + 1) * V::COUNT).copied().unwrap_or(word_after);
        around[0][i] =
            middle.rotate_lanes_up().and_not(first_lane) | (V::splat(before) & first_lane);
        around[1][i] = middle;
        around[2][i] =
            middle.rotate_lanes_down().and_not(last_lane) | (V::splat(after) & last_lane);
    }
    around
}

/// A word whose top bit is the cell to the left of word `first`. `wraps` is 1 on a torus, or 0.
#[inline(always)]
fn word_before(row: &[u32], first: usize, shape: Shape, wraps: u32) -> u32 {
    match first {
        0 => (row[row.len() - 1] >> shape.last_bit() & wraps) << 31,
        _ => row[first - 1],
    }
}

/// Copies `count` words of `row` from `first` on, with the cells that lie on either side of them.
#[inline(always)]
pub(crate) fn pad(
    words: &mut [u32],
    row: &[u32],
    first: usize,
    count: usize,
    shape: Shape,
    edges: Edges,
) {
    let wraps = u32::from(edges == Edges::Wrap);
    words[0] = word_before(row, first, shape, wraps);
    words[1..=count].copy_from_slice(&row[first..][..count]);
    if let Some(&next) = row.get(first + count) {
        words[count + 1] = next;
    } else if shape.last_bit() == 31 {
        words[count + 1] = row[0] & wraps;
    } else {
        // The cell across the border goes in the first spare bit.
        words[count] |= (row[0] & wraps) << (shape.last_bit() + 1);
    }
}
