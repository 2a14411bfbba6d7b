//! One generation of a [`TableRule`], in place, on a board's own rows.

use super::lanes::{Job, Lanes};
use super::shape::Shape;
use super::table::{self, Line, TableCircuit, TableJob};
use crate::rule::{Edges, TableRule};

pub(super) struct Step<'a> {
    pub shape: Shape,
    pub cells: &'a mut [u32],
    /// At least three rows.
    pub scratch: &'a mut [u32],
    pub rule: &'a TableRule,
    pub edges: Edges,
}

impl Job for Step<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        if V::COUNT > 1 && self.shape.row_words() < V::COUNT {
            return table::run::<u32>(self.rule, self);
        }
        V::enable(
            #[inline(always)]
            || table::run::<V>(self.rule, self),
        );
    }
}

impl<V: Lanes> TableJob<V> for Step<'_> {
    #[inline(always)]
    fn run_with(self, circuit: &impl TableCircuit<V>) {
        let Self { shape, cells, scratch, edges, .. } = self;
        let len = shape.row_words();
        let wrap_mask = if edges == Edges::Wrap { u32::MAX } else { 0 };
        // Rows are overwritten as it goes, so the old ones that are still needed are copied.
        let (mut above, scratch) = scratch.split_at_mut(len);
        let (mut here, scratch) = scratch.split_at_mut(len);
        let under_last = &mut scratch[..len];
        for i in 0..len {
            above[i] = cells[shape.words() - len + i] & wrap_mask;
            under_last[i] = cells[i] & wrap_mask;
        }

        let mut rest = &mut cells[..shape.words()];
        while let Some(row) = rest.split_off_mut(..len) {
            here.copy_from_slice(row);
            let below = rest.get(..len).unwrap_or(under_last);
            let rows = [&above[..len], &here[..len], &below[..len]];
            let place = |first| Place { first, shape, wrap_mask };
            // The two ends are apart from the loop, which then need not look for the border.
            let last = len - V::COUNT;
            place(0).step(circuit, rows, row);
            let mut first = V::COUNT;
            while first < last {
                place(first).step(circuit, rows, row);
                first += V::COUNT;
            }
            // This may overlap the one before, and do some words again.
            if last > 0 {
                place(last).step(circuit, rows, row);
            }
            row[len - 1] &= shape.last_word_mask();
            core::mem::swap(&mut above, &mut here);
        }
    }
}

/// Where a vector lies in its row.
struct Place {
    first: usize,
    shape: Shape,
    /// All ones if cells see across the border, else zero.
    wrap_mask: u32,
}

impl Place {
    #[inline(always)]
    fn step<V: Lanes>(
        &self,
        circuit: &impl TableCircuit<V>,
        [above, here, below]: [&[u32]; 3],
        row: &mut [u32],
    ) {
        circuit
            .next_in_row(&self.line(above), &self.line(here), &self.line(below))
            .store(&mut row[self.first..]);
    }

    #[inline(always)]
    fn line<V: Lanes, L: Line<V>>(&self, row: &[u32]) -> L {
        let Self { first, shape, wrap_mask } = *self;
        let row = &row[..shape.row_words()];
        let cells = V::load(&row[first..]);
        let from_left = if first > 0 {
            V::load(&row[first - 1..]).shift_right::<31>()
        } else {
            let across = (row[row.len() - 1] & wrap_mask) >> shape.last_bit();
            cells.rotate_lanes_up().shift_right::<31>().with_lane(0, across)
        };
        let from_right = if first + V::COUNT < row.len() {
            V::load(&row[first + 1..]).shift_left::<31>()
        } else {
            let across = (row[0] & wrap_mask & 1) << shape.last_bit();
            cells.rotate_lanes_down().shift_left::<31>().with_lane(V::COUNT - 1, across)
        };
        L::of(cells.shift_left::<1>() | from_left, cells, cells.shift_right::<1>() | from_right)
    }
}
