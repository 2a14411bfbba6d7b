//! Up to 16 generations of a 64x64 square, of which only the middle 32x32 is wanted.
//!
//! A row is two words: one for its even columns and one for its odd. A cell's neighbours are then
//! the same bit of the other word and one bit beside it, so little has to be shifted.

use core::ops::Range;

use super::circuit::{Circuit, Polynomial, Sum, Walk};
use super::dying::{self, MAX_PLANES};
use super::lanes::{Job, Lanes};
use super::table::{BATCH, TableCircuit};
use crate::rule::block::Block;
use crate::rule::family::sealed::LiveRule;

pub(crate) const SIDE: usize = 32;
/// News from outside the square takes this long to reach its middle.
pub(crate) const REACH: usize = SIDE / 2;

/// Each word is a row of 32 cells: the even columns in its low half, and the odd in its high.
pub(crate) type Quarter = [u32; SIDE];

pub(crate) struct Quad<'a> {
    /// North-west, north-east, south-west, south-east.
    pub quarters: [&'a Quarter; 4],
    pub generations: usize,
    pub middle: &'a mut Quarter,
}

/// The square's rows, and spare ones for a vector that overhangs the last.
const ROWS: usize = 2 * SIDE + 16;

#[repr(align(64))]
struct Rows([u32; ROWS]);

impl Rows {
    const EMPTY: Self = Self([0; ROWS]);
}

impl<C: Circuit> Job for (Quad<'_>, C) {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        V::enable(
            #[inline(always)]
            || run::<V>(self.0, self.1),
        );
    }
}

#[inline(always)]
fn run<V: Lanes>(Quad { quarters, generations, middle }: Quad<'_>, circuit: impl Circuit) {
    // As two variables, they are cleared in line and not by a call.
    let mut even = Rows::EMPTY;
    let mut odd = Rows::EMPTY;
    load::<V>(quarters, &mut even, &mut odd);

    // Each generation loses a row at the top and the bottom, and is stored one row higher.
    let generations = generations.min(REACH);
    let top = REACH - generations;
    for left in (0..generations).rev() {
        let mut y = top;
        while y < top + SIDE + 2 * left {
            step::<V>(circuit, &mut even.0[y..], &mut odd.0[y..]);
            y += V::COUNT;
        }
    }
    store_middle::<V>(&even, &odd, top, middle);
}

#[inline(always)]
fn load<V: Lanes>(quarters: [&Quarter; 4], even: &mut Rows, odd: &mut Rows) {
    let low_half = V::splat(0xffff);
    for (half, top) in [(0, 0), (2, SIDE)] {
        for y in (0..SIDE).step_by(V::COUNT) {
            let west = V::load(&quarters[half][y..]);
            let east = V::load(&quarters[half + 1][y..]);
            ((west & low_half) | east.shift_left::<16>()).store(&mut even.0[top + y..]);
            (west.shift_right::<16>() | east.and_not(low_half)).store(&mut odd.0[top + y..]);
        }
    }
}

#[inline(always)]
fn store_middle<V: Lanes>(even: &Rows, odd: &Rows, top: usize, middle: &mut Quarter) {
    let low_half = V::splat(0xffff);
    for y in (0..SIDE).step_by(V::COUNT) {
        let even = V::load(&even.0[top + y..]).shift_right::<8>() & low_half;
        let odd = V::load(&odd.0[top + y..]).shift_left::<8>().and_not(low_half);
        (even | odd).store(&mut middle[y..]);
    }
}

/// One bit plane of the 64x64 square.
struct Square {
    even: Rows,
    odd: Rows,
}

impl Square {
    /// Those of the `wanted` rows that may have cells after a step, if only `busy` ones do now.
    #[inline(always)]
    fn rows_to_step(&self, busy: Range<usize>, wanted: &Range<usize>) -> Range<usize> {
        let has_cells = |&y: &usize| self.even.0[y] | self.odd.0[y] != 0;
        let (Some(first), Some(last)) =
            (busy.clone().find(has_cells), busy.clone().rfind(has_cells))
        else {
            return 0..0;
        };
        // Cells spread a row each way, and then everything is stored a row higher.
        first.saturating_sub(2).max(wanted.start)..(last + 1).min(wanted.end)
    }
}

/// As a [`Quad`], for a rule of any family. Each cell's state is spread over planes, in binary.
pub(crate) struct StateQuad<'a> {
    pub planes: &'a [[&'a Quarter; 4]],
    pub generations: usize,
    pub middles: &'a mut [Quarter],
    pub rule: LiveRule<'a>,
    pub states: u16,
}

impl Job for StateQuad<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        V::enable(
            #[inline(always)]
            || match self.rule {
                LiveRule::Counted(rule) => {
                    let circuit = Polynomial::new(rule);
                    self.run_with::<V>(
                        V::COUNT,
                        #[inline(always)]
                        |even, odd| step::<V>(circuit, even, odd),
                    );
                }
                LiveRule::Table(rule) => {
                    let mut circuit = TableCircuit::new(&rule.plan);
                    self.run_with::<V>(
                        BATCH / 2 * V::COUNT,
                        #[inline(always)]
                        |even, odd| step_by_table::<V>(&mut circuit, even, odd),
                    );
                }
            },
        );
    }
}

impl StateQuad<'_> {
    /// `step` steps `rows_at_once` rows of the live cells, and stores them one row higher.
    #[inline(always)]
    fn run_with<V: Lanes>(self, rows_at_once: usize, mut step: impl FnMut(&mut [u32], &mut [u32])) {
        let mut planes = heapless::Vec::<Square, MAX_PLANES>::new();
        for &quarters in self.planes {
            let mut square = Square { even: Rows::EMPTY, odd: Rows::EMPTY };
            load::<V>(quarters, &mut square.even, &mut square.odd);
            let _ = planes.push(square);
        }
        // A cell is alive if its state has the lowest digit and no other.
        let mut live = Square { even: Rows(planes[0].even.0), odd: Rows(planes[0].odd.0) };
        for plane in &planes[1..] {
            for y in 0..2 * SIDE {
                live.even.0[y] &= !plane.even.0[y];
                live.odd.0[y] &= !plane.odd.0[y];
            }
        }

        let has_b0 = match self.rule {
            LiveRule::Counted(rule) => rule.next_state(false, 0),
            LiveRule::Table(rule) => rule.lives(Block(0)),
        };
        let top = REACH - self.generations;
        let mut busy = 0..2 * SIDE;
        for done in 1..=self.generations {
            let wanted = top..top + SIDE + 2 * (self.generations - done);
            // Most squares are nearly empty, and an empty row is not worth this circuit.
            busy = if has_b0 { wanted.clone() } else { live.rows_to_step(busy, &wanted) };
            for y in busy.clone().step_by(rows_at_once) {
                step(&mut live.even.0[y..], &mut live.odd.0[y..]);
            }
            if self.states > 2 {
                let rows = wanted.len().next_multiple_of(V::COUNT);
                // The live cells move up a row in each generation, and the planes stay.
                let range = top + done..top + done + rows;
                let evens = planes.iter_mut().map(|plane| &mut plane.even.0[range.clone()]);
                dying::between_steps::<V>(&mut live.even.0[top..top + rows], evens, self.states);
                let odds = planes.iter_mut().map(|plane| &mut plane.odd.0[range.clone()]);
                dying::between_steps::<V>(&mut live.odd.0[top..top + rows], odds, self.states);
            }
        }
        if self.states == 2 {
            return store_middle::<V>(&live.even, &live.odd, top, &mut self.middles[0]);
        }
        for (plane, middle) in planes.iter().zip(self.middles) {
            store_middle::<V>(&plane.even, &plane.odd, REACH, middle);
        }
    }
}

/// Steps half a batch of vectors of rows, in both their even and their odd columns.
#[inline(always)]
fn step_by_table<V: Lanes>(
    circuit: &mut TableCircuit<'_, V, BATCH>,
    even: &mut [u32],
    odd: &mut [u32],
) {
    let mut block = [[V::splat(0); BATCH]; 9];
    for pair in 0..BATCH / 2 {
        for line in 0..3 {
            let evens = V::load(&even[pair * V::COUNT + line..]);
            let odds = V::load(&odd[pair * V::COUNT + line..]);
            let across = [odds.shift_left::<1>(), evens, odds, evens.shift_right::<1>()];
            for column in 0..3 {
                block[3 * line + column][2 * pair] = across[column];
                block[3 * line + column][2 * pair + 1] = across[column + 1];
            }
        }
    }
    let next = circuit.next(&block);
    for pair in 0..BATCH / 2 {
        next[2 * pair].store(&mut even[pair * V::COUNT..]);
        next[2 * pair + 1].store(&mut odd[pair * V::COUNT..]);
    }
}

/// Steps one vector of rows. The walk goes across and not down, over sums of three rows.
#[inline(always)]
fn step<V: Lanes>(circuit: impl Circuit, even: &mut [u32], odd: &mut [u32]) {
    let even = &mut even[..V::COUNT + 2];
    let odd = &mut odd[..V::COUNT + 2];
    let even_cells = V::load(&even[1..]);
    let odd_cells = V::load(&odd[1..]);
    let evens = Sum::of(V::load(even), even_cells, V::load(&even[2..]));
    let odds = Sum::of(V::load(odd), odd_cells, V::load(&odd[2..]));
    let before = Sum { ones: odds.ones.shift_left::<1>(), twos: odds.twos.shift_left::<1>() };
    let after = Sum { ones: evens.ones.shift_right::<1>(), twos: evens.twos.shift_right::<1>() };
    let mut walk = Walk::start(before, evens);
    circuit.next(even_cells, walk.advance(odds)).store(even);
    circuit.next(odd_cells, walk.advance(after)).store(odd);
}
