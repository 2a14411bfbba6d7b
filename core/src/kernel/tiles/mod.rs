//! Many generations, on a copy of the board that is laid out for speed.
//!
//! The board is cut into as many tiles as a vector has bits: 32 across, and one down for each
//! lane. Vector (x, y) holds cell (x, y) of every tile. A cell's neighbours are then simply the
//! same bit of the neighbouring vectors, and stepping needs no shifts at all.

mod halo;
mod layout;
mod pack;
pub(crate) mod states;

use super::circuit::{Circuit, Sum, Walk};
use super::lanes::{Job, Lanes, MAX_LANES};
use crate::kernel::shape::Shape;
use crate::kernel::threads::Threads;
use crate::rule::Edges;
use halo::Halo;
use layout::Layout;

/// Words to a cache line. Starting on one also aligns every vector.
const LINE_WORDS: usize = 16;

/// The scratch space that any back end needs, or `None` if the board is too small for tiles.
pub(crate) const fn scratch_words(shape: Shape, slabs: usize) -> Option<usize> {
    match Layout::new(shape, MAX_LANES, slabs) {
        Some(layout) => Some(layout.len() * MAX_LANES + LINE_WORDS),
        None => None,
    }
}

/// The most slabs that are worth a thread each.
pub(crate) const fn useful_slabs(shape: Shape) -> usize {
    Layout::useful_slabs(shape)
}

/// A long run. The board must be large enough for [`scratch_words`] to have an answer.
pub(crate) struct LongRun<'a> {
    pub shape: Shape,
    pub cells: &'a mut [u32],
    pub scratch: &'a mut [u32],
    pub edges: Edges,
    pub slabs: usize,
    pub threads: &'a dyn Threads,
    /// Says how many more generations to run, until it says zero.
    pub next_batch: &'a mut dyn FnMut() -> u64,
}

impl<C: Circuit> Job for (LongRun<'_>, C) {
    fn run<V: Lanes>(self) {
        let (LongRun { shape, cells, scratch, edges, slabs, threads, next_batch }, circuit) = self;
        let layout = Layout::new(shape, V::COUNT, slabs).expect("the board is large enough");
        let words = &mut aligned(scratch)[..layout.len() * V::COUNT];

        pack::pack(&layout, shape, cells, words);
        let stepper = Stepper { layout, halo: Halo::<V>::new(&layout, edges), circuit, threads };
        let tiles = V::cast(words);
        for column in tiles.chunks_exact_mut(layout.column_len()) {
            stepper.halo.fill_ends(column);
        }
        while let generations @ 1.. = next_batch() {
            V::enable(
                #[inline(always)]
                || stepper.simulate(tiles, generations),
            );
        }
        pack::unpack(&layout, shape, words, cells);
    }
}

/// `scratch`, from the start of a cache line.
fn aligned(scratch: &mut [u32]) -> &mut [u32] {
    let misalignment = scratch.as_ptr().addr() / size_of::<u32>() % LINE_WORDS;
    &mut scratch[LINE_WORDS - misalignment..]
}

struct Stepper<'a, V, C> {
    layout: Layout,
    halo: Halo<V>,
    circuit: C,
    threads: &'a dyn Threads,
}

impl<V: Lanes, C: Circuit> Stepper<'_, V, C> {
    #[inline(always)]
    fn simulate(&self, tiles: &mut [V], generations: u64) {
        for _ in 0..generations {
            self.halo.fill_sides(tiles);
            if tiles.len() <= self.layout.slab_len() {
                self.step_slab(tiles);
            } else {
                self.step_in_parallel(tiles);
            }
        }
    }

    fn step_in_parallel(&self, slabs: &mut [V]) {
        let slab_len = self.layout.slab_len();
        match slabs.len().div_ceil(slab_len) {
            1 => V::enable(
                #[inline(always)]
                || self.step_slab(slabs),
            ),
            count => {
                let (left, right) = slabs.split_at_mut(count / 2 * slab_len);
                self.threads.join(&mut || self.step_in_parallel(left), &mut || {
                    self.step_in_parallel(right)
                });
            }
        }
    }

    /// Steps a slab in place from left to right, two columns at a time so that they share gates.
    #[inline(always)]
    fn step_slab(&self, slab: &mut [V]) {
        let len = self.layout.column_len();
        let (left, mut rest) = slab.split_at_mut(len);
        while rest.len() >= 3 * len {
            let (pair, right) = rest.split_at_mut(2 * len);
            let (a, b) = pair.split_at_mut(len);
            step_pair(self.circuit, left, a, b, right);
            self.halo.fill_ends(a);
            self.halo.fill_ends(b);
            rest = right;
        }
    }
}

/// Steps columns `a` and `b`, and leaves the old `b` in `left`, where the next pair needs it.
#[inline(always)]
fn step_pair<V: Lanes>(
    circuit: impl Circuit,
    left: &mut [V],
    a: &mut [V],
    b: &mut [V],
    right: &[V],
) {
    let len = left.len();
    let a = &mut a[..len];
    let b = &mut b[..len];
    let right = &right[..len];

    let mut walk_a = Walk::start(Sum::of(a[0], b[0], left[0]), Sum::of(a[1], b[1], left[1]));
    let mut walk_b = Walk::start(Sum::of(a[0], b[0], right[0]), Sum::of(a[1], b[1], right[1]));
    left[0] = b[0];
    left[1] = b[1];
    for below in 2..len {
        let block_a = walk_a.advance(Sum::of(a[below], b[below], left[below]));
        let block_b = walk_b.advance(Sum::of(a[below], b[below], right[below]));
        left[below] = b[below];
        a[below - 1] = circuit.next(a[below - 1], block_a);
        b[below - 1] = circuit.next(b[below - 1], block_b);
    }
}
