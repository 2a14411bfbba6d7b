//! The circuit for a [`TableRule`](crate::rule::TableRule), and one generation of it on a board.
//!
//! Such a rule needs all nine cells of a block, and not only their count. The circuit walks the
//! rule's decision diagram, and makes each choice for whole words of cells. Looking up a node costs
//! about as much as running it, so each node is run on a batch of several vectors.

use super::lanes::{Job, Lanes, MAX_LANES};
use super::shape::Shape;
use crate::rule::Edges;
use crate::rule::diagram::{CELL_ORDER, CONSTANTS, Diagram, MAX_NODES};

/// Vectors in a batch. A small chip has fewer, to spare its stack.
pub(super) const BATCH: usize = 4;
const SMALL_BATCH: usize = 2;

pub(super) struct TableCircuit<'a, V, const N: usize> {
    diagram: &'a Diagram,
    /// The two constants, and then what each node gave.
    values: [[V; N]; CONSTANTS + MAX_NODES],
}

impl<'a, V: Lanes, const N: usize> TableCircuit<'a, V, N> {
    #[inline(always)]
    pub fn new(diagram: &'a Diagram) -> Self {
        let mut values = [[V::splat(0); N]; CONSTANTS + MAX_NODES];
        values[1] = [V::splat(u32::MAX); N];
        Self { diagram, values }
    }

    /// `block` has the nine cells in reading order.
    #[inline(always)]
    pub fn next(&mut self, block: &[[V; N]; 9]) -> [V; N] {
        let mut start = 0;
        for (cell, end) in CELL_ORDER.into_iter().zip(self.diagram.level_ends) {
            let chooser = block[cell];
            let end = usize::from(end);
            for node in start..end {
                let [if_dead, if_alive] = self.diagram.nodes[node];
                let mut chosen = self.values[usize::from(if_dead)];
                let if_alive = &self.values[usize::from(if_alive)];
                for i in 0..N {
                    chosen[i] = chosen[i] ^ ((chosen[i] ^ if_alive[i]) & chooser[i]);
                }
                self.values[CONSTANTS + node] = chosen;
            }
            start = end;
        }
        self.values[usize::from(self.diagram.answer)]
    }
}

pub(super) struct Step<'a> {
    pub shape: Shape,
    pub cells: &'a mut [u32],
    /// At least three rows.
    pub scratch: &'a mut [u32],
    pub diagram: &'a Diagram,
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
        let Self { shape, cells, scratch, diagram, edges } = self;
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

        let mut circuit = TableCircuit::<V, N>::new(diagram);
        let mut block = [[V::splat(0); N]; 9];
        let mut words = [0; PADDED];
        let mut rest = &mut cells[..shape.words()];
        while let Some(row) = rest.split_off_mut(..len) {
            here.copy_from_slice(row);
            let below = rest.get(..len).unwrap_or(under_last);
            for (batch, new) in row.chunks_mut(N * V::COUNT).enumerate() {
                for (line, old) in [&*above, &*here, below].into_iter().enumerate() {
                    pad(&mut words, old, batch * N * V::COUNT, new.len(), shape, edges);
                    for i in 0..N {
                        let before = V::load(&words[i * V::COUNT..]);
                        let middle = V::load(&words[i * V::COUNT + 1..]);
                        let after = V::load(&words[i * V::COUNT + 2..]);
                        block[3 * line][i] = middle.shift_left::<1>() | before.shift_right::<31>();
                        block[3 * line + 1][i] = middle;
                        block[3 * line + 2][i] =
                            middle.shift_right::<1>() | after.shift_left::<31>();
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
    words[0] = match first {
        0 => (row[row.len() - 1] >> shape.last_bit() & wraps) << 31,
        _ => row[first - 1],
    };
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
