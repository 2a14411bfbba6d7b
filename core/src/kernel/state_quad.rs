//! As [`quad`](super::quad), for a rule that needs its table or has dying states.
//!
//! These cost more than Life, so the rows that are empty, as most are, are not stepped.

use super::circuit::Polynomial;
use super::dying::{self, MAX_PLANES};
use super::lanes::{Job, Lanes};
use super::quad::{self, Quarter, REACH, Rows, SIDE, load, store_middle};
use super::table::{self, Line, TableCircuit, TableJob};
use crate::rule::block::Block;
use crate::rule::family::sealed::LiveRule;

/// Each cell's state is spread over planes, in binary.
pub(crate) struct StateQuad<'a, 'b> {
    pub planes: &'a [[&'a Quarter; 4]],
    pub generations: usize,
    pub middles: &'a mut [&'b mut Quarter],
    /// A table must be transposed, because the lines here are columns.
    pub rule: LiveRule<'a>,
    pub states: u16,
}

/// One bit plane of the 64x64 square.
struct Square {
    even: Rows,
    odd: Rows,
}

impl Square {
    /// A bit for each of a vector of rows that has cells, in its place.
    #[inline(always)]
    fn busy_rows<V: Lanes>(&self, y: usize) -> u64 {
        u64::from((V::load(&self.even.0[y..]) | V::load(&self.odd.0[y..])).busy_lanes()) << y
    }
}

impl Job for StateQuad<'_, '_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        V::enable(
            #[inline(always)]
            || match self.rule {
                LiveRule::Counted(rule) => {
                    let circuit = Polynomial::new(rule);
                    self.simulate::<V>(
                        #[inline(always)]
                        |even, odd| quad::step::<V>(circuit, even, odd),
                    );
                }
                LiveRule::Table(rule) => table::run::<V>(rule, self),
            },
        );
    }
}

impl<V: Lanes> TableJob<V> for StateQuad<'_, '_> {
    #[inline(always)]
    fn run_with(self, circuit: &impl TableCircuit<V>) {
        self.simulate::<V>(
            #[inline(always)]
            |even, odd| step_by_table(circuit, even, odd),
        );
    }
}

impl StateQuad<'_, '_> {
    /// `step` steps a vector of rows of the live cells, and stores them one row higher.
    #[inline(always)]
    fn simulate<V: Lanes>(self, step: impl Fn(&mut [u32], &mut [u32])) {
        let mut live = Square { even: Rows::EMPTY, odd: Rows::EMPTY };
        load::<V>(self.planes[0], &mut live.even, &mut live.odd);
        let mut planes = heapless::Vec::<Square, MAX_PLANES>::new();
        for (digit, &quarters) in self.planes.iter().enumerate().filter(|_| self.states > 2) {
            let mut plane = Square { even: Rows::EMPTY, odd: Rows::EMPTY };
            load::<V>(quarters, &mut plane.even, &mut plane.odd);
            // A cell is alive if its state has the lowest digit and no other.
            if digit > 0 {
                for y in 0..2 * SIDE {
                    live.even.0[y] &= !plane.even.0[y];
                    live.odd.0[y] &= !plane.odd.0[y];
                }
            }
            let _ = planes.push(plane);
        }

        let has_b0 = match self.rule {
            LiveRule::Counted(rule) => rule.next_state(false, 0),
            LiveRule::Table(rule) => rule.lives(Block(0)),
        };
        let mut busy = 0;
        for vector in 0..2 * SIDE / V::COUNT {
            busy |= live.busy_rows::<V>(vector * V::COUNT);
        }
        let top = REACH - self.generations;
        for done in 1..=self.generations {
            let rows = SIDE + 2 * (self.generations - done);
            let wanted = ((1u64 << rows) - 1) << top;
            // Cells spread a row each way, and then everything is stored a row higher.
            let mut left = wanted & if has_b0 { u64::MAX } else { busy | busy >> 1 | busy >> 2 };
            busy = 0;
            while left != 0 {
                let y = left.trailing_zeros() as usize;
                step(&mut live.even.0[y..], &mut live.odd.0[y..]);
                busy |= live.busy_rows::<V>(y);
                left &= !(((1 << V::COUNT) - 1) << y);
            }
            if self.states > 2 {
                let rows = rows.next_multiple_of(V::COUNT);
                // The live cells move up a row in each generation, and the planes stay.
                let range = top + done..top + done + rows;
                let evens = planes.iter_mut().map(|plane| &mut plane.even.0[range.clone()]);
                dying::between_steps::<V>(&mut live.even.0[top..top + rows], evens, self.states);
                let odds = planes.iter_mut().map(|plane| &mut plane.odd.0[range.clone()]);
                dying::between_steps::<V>(&mut live.odd.0[top..top + rows], odds, self.states);
            }
        }
        if self.states == 2 {
            return store_middle::<V>(&live.even, &live.odd, top, self.middles[0]);
        }
        for (plane, middle) in planes.iter().zip(self.middles) {
            store_middle::<V>(&plane.even, &plane.odd, REACH, middle);
        }
    }
}

/// As [`quad::step`].
#[inline(always)]
fn step_by_table<V: Lanes, C: TableCircuit<V>>(circuit: &C, even: &mut [u32], odd: &mut [u32]) {
    let even = &mut even[..V::COUNT + 2];
    let odd = &mut odd[..V::COUNT + 2];
    let evens = C::Line::of(V::load(even), V::load(&even[1..]), V::load(&even[2..]));
    let odds = C::Line::of(V::load(odd), V::load(&odd[1..]), V::load(&odd[2..]));
    circuit.next(&odds.shifted_up(), &evens, &odds).store(even);
    circuit.next(&evens, &odds, &evens.shifted_down()).store(odd);
}
