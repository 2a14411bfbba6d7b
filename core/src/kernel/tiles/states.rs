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
use crate::kernel::table::{self, Line, TableCircuit, TableJob};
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
            LiveRule::Table(rule) => table::run(rule, (self, generations)),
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

impl<V: Lanes> TableJob<V> for (&mut Tiles<'_, '_, V>, u64) {
    #[inline(always)]
    fn run_with(self, circuit: &impl TableCircuit<V>) {
        let (tiles, generations) = self;
        tiles.simulate_with(
            generations,
            #[inline(always)]
            |left, a, b, right| {
                step_column(circuit, left, a, b);
                step_column(circuit, left, b, right);
            },
        );
    }
}

/// Steps `column`, and leaves its old cells in `left`, where the next column needs them.
#[inline(always)]
fn step_column<V: Lanes, C: TableCircuit<V>>(
    circuit: &C,
    left: &mut [V],
    column: &mut [V],
    right: &[V],
) {
    let len = left.len();
    let (column, right) = (&mut column[..len], &right[..len]);
    let mut above = C::Line::of(left[0], column[0], right[0]);
    let mut here = C::Line::of(left[1], column[1], right[1]);
    left[..2].copy_from_slice(&column[..2]);
    for y in (2..len - 1).step_by(2) {
        let below = C::Line::of(left[y], column[y], right[y]);
        let lowest = C::Line::of(left[y + 1], column[y + 1], right[y + 1]);
        [left[y], left[y + 1]] = [column[y], column[y + 1]];
        [column[y - 1], column[y]] = circuit.next_two([&above, &here, &below, &lowest]);
        (above, here) = (below, lowest);
    }
    if !len.is_multiple_of(2) {
        let y = len - 1;
        let below = C::Line::of(left[y], column[y], right[y]);
        left[y] = column[y];
        column[y - 1] = circuit.next(&above, &here, &below);
    }
}
