//! A long run in tiles, under a rule that needs its table or has dying states.
//!
//! Each bit plane is packed into tiles of its own. A dying cell takes no notice of its neighbours,
//! so its planes need no halo, and are moved on while the live cells' column is still in the cache.

use super::halo::Halo;
use super::layout::Layout;
use super::{LongRun, aligned, pack, step_pair};
use crate::kernel::circuit::Polynomial;
use crate::kernel::dying::{self, MAX_PLANES, Planes};
use crate::kernel::lanes::{Job, Lanes};
use crate::kernel::table::{BATCH, TableCircuit};
use crate::rule::family::sealed::LiveRule;

/// It runs on one thread, and needs scratch space for the live cells and for each plane.
pub(crate) struct StateRun<'a, 'b, 'c> {
    pub live: LongRun<'a>,
    pub planes: Planes<'b, 'c>,
    pub rule: LiveRule<'a>,
    pub states: u16,
}

impl Job for StateRun<'_, '_, '_> {
    fn run<V: Lanes>(self) {
        let Self { live: LongRun { shape, cells, scratch, edges, next_batch, .. }, planes, .. } =
            self;
        let layout = Layout::new(shape, V::COUNT, 1).expect("the board is large enough");
        let mut copies = aligned(scratch).chunks_exact_mut(layout.len() * V::COUNT);
        let live = copies.next().expect("there is room for each plane");
        let mut dying: heapless::Vec<_, MAX_PLANES> = copies.take(planes.len()).collect();

        dying::before_step(cells, planes);
        pack::pack(&layout, shape, cells, live);
        for (plane, copy) in planes.iter().zip(&mut dying) {
            pack::pack(&layout, shape, plane, copy);
        }
        let halo = Halo::<V>::new(&layout, edges);
        let mut tiles = Tiles { layout, halo, live, dying: &mut dying, states: self.states };
        for column in V::cast(tiles.live).chunks_exact_mut(layout.column_len()) {
            tiles.halo.fill_ends(column);
        }
        while let generations @ 1.. = next_batch() {
            V::enable(
                #[inline(always)]
                || tiles.simulate(self.rule, generations),
            );
        }
        pack::unpack(&layout, shape, live, cells);
        for (plane, copy) in planes.iter_mut().zip(&dying) {
            pack::unpack(&layout, shape, copy, plane);
            // Take away the marks of the live cells.
            for (word, live) in plane.iter_mut().zip(&*cells) {
                *word &= !live;
            }
        }
    }
}

struct Tiles<'a, 'b, V> {
    layout: Layout,
    halo: Halo<V>,
    live: &'a mut [u32],
    /// The live cells are marked in these with state 1.
    dying: Planes<'a, 'b>,
    states: u16,
}

impl<V: Lanes> Tiles<'_, '_, V> {
    #[inline(always)]
    fn simulate(&mut self, rule: LiveRule<'_>, generations: u64) {
        match rule {
            LiveRule::Counted(rule) => {
                let circuit = Polynomial::new(rule);
                self.simulate_with(
                    generations,
                    #[inline(always)]
                    |left, a, b, right| step_pair(circuit, left, a, b, right),
                );
            }
            LiveRule::Table(rule) => {
                let mut circuit = TableCircuit::new(&rule.plan);
                self.simulate_with(
                    generations,
                    #[inline(always)]
                    |left, a, b, right| step_pair_by_table(&mut circuit, left, a, b, right),
                );
            }
        }
    }

    /// `step` does what [`step_pair`] does.
    #[inline(always)]
    fn simulate_with(
        &mut self,
        generations: u64,
        mut step: impl FnMut(&mut [V], &mut [V], &mut [V], &[V]),
    ) {
        let len = self.layout.column_len();
        let column_words = len * V::COUNT;
        for _ in 0..generations {
            self.halo.fill_sides(V::cast(self.live));
            for column in (1..=self.layout.slab_columns).step_by(2) {
                let (left, rest) = self.live.split_at_mut(column_words);
                let (pair, right) =
                    rest[(column - 1) * column_words..].split_at_mut(2 * column_words);
                let (a, b) = V::cast(pair).split_at_mut(len);
                step(V::cast(left), a, b, V::cast(right));
                if self.states > 2 {
                    let words = column * column_words..(column + 2) * column_words;
                    let planes = self.dying.iter_mut().map(|plane| &mut plane[words.clone()]);
                    dying::between_steps::<V>(pair, planes, self.states);
                }
                for column in V::cast(pair).chunks_exact_mut(len) {
                    self.halo.fill_ends(column);
                }
            }
        }
    }
}

/// As [`step_pair`]. A batch is two rows of both columns.
#[inline(always)]
fn step_pair_by_table<V: Lanes>(
    circuit: &mut TableCircuit<'_, V, BATCH>,
    left: &mut [V],
    a: &mut [V],
    b: &mut [V],
    right: &[V],
) {
    let last = left.len() - 1;
    let mut above = [left[0], a[0], b[0], right[0]];
    left[0] = b[0];
    for y in (1..last).step_by(2) {
        // With an odd number of rows, the last batch steps the halo too, which does no harm.
        let rows = [y, y + 1, (y + 2).min(last)].map(
            #[inline(always)]
            |y| [left[y], a[y], b[y], right[y]],
        );
        let square = [above, rows[0], rows[1], rows[2]];
        let mut block = [[V::splat(0); BATCH]; 9];
        for (cell, batch) in block.iter_mut().enumerate() {
            for (i, vector) in batch.iter_mut().enumerate() {
                *vector = square[i / 2 + cell / 3][i % 2 + cell % 3];
            }
        }
        let next = circuit.next(&block);
        for down in 0..2 {
            left[y + down] = b[y + down];
            a[y + down] = next[2 * down];
            b[y + down] = next[2 * down + 1];
        }
        above = rows[1];
    }
    if last % 2 == 1 {
        left[last] = b[last];
    }
}
