//! As [`quad`](super::quad), for a rule that needs its table or has dying states.
//!
//! These cost more than Life, so rows are skipped where they can be. Generations take turns in two
//! squares. If a row and its neighbours are as they were two generations ago, its next state is
//! in the other square already. That covers empty space, still lifes and blinkers.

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
    const EMPTY: Self = Self { even: Rows::EMPTY, odd: Rows::EMPTY };

    /// The even and the odd columns of a vector of rows.
    #[inline(always)]
    fn rows<V: Lanes>(&self, y: usize) -> [V; 2] {
        [V::load(&self.even.0[y..]), V::load(&self.odd.0[y..])]
    }

    /// The same for the rows above, those rows, and the rows below.
    #[inline(always)]
    fn around<V: Lanes>(&self, y: usize) -> [[V; 3]; 2] {
        let ([a, b], [c, d], [e, f]) = (self.rows(y - 1), self.rows(y), self.rows(y + 1));
        [[a, c, e], [b, d, f]]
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
                        |[even, odd]| quad::next(circuit, even, odd),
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
            |[even, odd]| next_by_table(circuit, even, odd),
        );
    }
}

impl StateQuad<'_, '_> {
    /// `next` does what [`quad::next`] does.
    #[inline(always)]
    fn simulate<V: Lanes>(self, next: impl Fn([[V; 3]; 2]) -> [V; 2]) {
        let (mut now, mut other) = (&mut { Square::EMPTY }, &mut { Square::EMPTY });
        load::<V>(self.planes[0], &mut now.even, &mut now.odd);
        let mut planes = heapless::Vec::<Square, MAX_PLANES>::new();
        for (digit, &quarters) in self.planes.iter().enumerate().filter(|_| self.states > 2) {
            let mut plane = Square::EMPTY;
            load::<V>(quarters, &mut plane.even, &mut plane.odd);
            // A cell is alive if its state has the lowest digit and no other.
            if digit > 0 {
                for y in 0..2 * SIDE {
                    now.even.0[y] &= !plane.even.0[y];
                    now.odd.0[y] &= !plane.odd.0[y];
                }
            }
            let _ = planes.push(plane);
        }

        let has_b0 = match self.rule {
            LiveRule::Counted(rule) => rule.next_state(false, 0),
            LiveRule::Table(rule) => rule.lives(Block(0)),
        };
        // A bit for each row.
        let mut occupied = if has_b0 { u64::MAX } else { 0 };
        for y in (0..2 * SIDE / V::COUNT).map(|vector| vector * V::COUNT) {
            let [even, odd] = now.rows::<V>(y);
            occupied |= u64::from((even | odd).busy_lanes()) << y;
        }
        let mut changed = occupied;
        for done in 1..=self.generations {
            // Only so much can still reach the middle.
            let margin = REACH - (self.generations - done);
            let wanted = u64::MAX << margin & u64::MAX >> margin;
            let columns = V::splat(u32::MAX << (margin / 2) & u32::MAX >> (margin / 2));
            let mut left = wanted & (changed << 1 | changed | changed >> 1);
            // The first generation is not the next of an empty square, so it must be overwritten.
            changed = if done == 1 || has_b0 { occupied } else { 0 };
            while left != 0 {
                let y = left.trailing_zeros() as usize;
                let [even, odd] = next(now.around(y));
                let [old_even, old_odd] = other.rows::<V>(y);
                even.store(&mut other.even.0[y..]);
                odd.store(&mut other.odd.0[y..]);
                // Dying cells can change the outcome, so with those only empty rows are skipped.
                let news = match self.states {
                    2 => (even ^ old_even) | (odd ^ old_odd),
                    _ => even | old_even | odd | old_odd,
                };
                changed |= u64::from((news & columns).busy_lanes()) << y;
                left &= !(((1 << V::COUNT) - 1) << y);
            }
            core::mem::swap(&mut now, &mut other);
            if self.states > 2 {
                let rows = margin..margin + (2 * (SIDE - margin)).next_multiple_of(V::COUNT);
                let evens = planes.iter_mut().map(|plane| &mut plane.even.0[rows.clone()]);
                dying::between_steps::<V>(&mut now.even.0[rows.clone()], evens, self.states);
                let odds = planes.iter_mut().map(|plane| &mut plane.odd.0[rows.clone()]);
                dying::between_steps::<V>(&mut now.odd.0[rows.clone()], odds, self.states);
            }
        }
        if self.states == 2 {
            return store_middle::<V>(&now.even, &now.odd, REACH, self.middles[0]);
        }
        for (plane, middle) in planes.iter().zip(self.middles) {
            store_middle::<V>(&plane.even, &plane.odd, REACH, middle);
        }
    }
}

/// As [`quad::next`].
#[inline(always)]
fn next_by_table<V: Lanes, C: TableCircuit<V>>(
    circuit: &C,
    [a, b, c]: [V; 3],
    [d, e, f]: [V; 3],
) -> [V; 2] {
    let (evens, odds) = (C::Line::of(a, b, c), C::Line::of(d, e, f));
    circuit.next_two([&odds.shifted_up(), &evens, &odds, &evens.shifted_down()])
}
