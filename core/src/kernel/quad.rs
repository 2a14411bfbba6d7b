//! Up to 16 generations of a 64x64 square, of which only the middle 32x32 is wanted.
//!
//! A row is two words: one for its even columns and one for its odd. A cell's neighbours are then
//! the same bit of the other word and one bit beside it, so little has to be shifted.

use super::circuit::{Circuit, Sum, Walk};
use super::lanes::{Job, Lanes};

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
pub(super) struct Rows(pub [u32; ROWS]);

impl Rows {
    pub const EMPTY: Self = Self([0; ROWS]);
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
pub(super) fn load<V: Lanes>(quarters: [&Quarter; 4], even: &mut Rows, odd: &mut Rows) {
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
pub(super) fn store_middle<V: Lanes>(even: &Rows, odd: &Rows, top: usize, middle: &mut Quarter) {
    let low_half = V::splat(0xffff);
    for y in (0..SIDE).step_by(V::COUNT) {
        let even = V::load(&even.0[top + y..]).shift_right::<8>() & low_half;
        let odd = V::load(&odd.0[top + y..]).shift_left::<8>().and_not(low_half);
        (even | odd).store(&mut middle[y..]);
    }
}

/// Steps one vector of rows, and stores them one row higher.
#[inline(always)]
fn step<V: Lanes>(circuit: impl Circuit, even: &mut [u32], odd: &mut [u32]) {
    let even = &mut even[..V::COUNT + 2];
    let odd = &mut odd[..V::COUNT + 2];
    let evens = [V::load(even), V::load(&even[1..]), V::load(&even[2..])];
    let odds = [V::load(odd), V::load(&odd[1..]), V::load(&odd[2..])];
    let [next_even, next_odd] = next(circuit, evens, odds);
    next_even.store(even);
    next_odd.store(odd);
}

/// The next even and odd columns of the middle of three rows. The walk goes across and not down.
#[inline(always)]
pub(super) fn next<V: Lanes>(circuit: impl Circuit, even: [V; 3], odd: [V; 3]) -> [V; 2] {
    let evens = Sum::of(even[0], even[1], even[2]);
    let odds = Sum::of(odd[0], odd[1], odd[2]);
    let before = Sum { ones: odds.ones.shift_left::<1>(), twos: odds.twos.shift_left::<1>() };
    let after = Sum { ones: evens.ones.shift_right::<1>(), twos: evens.twos.shift_right::<1>() };
    let mut walk = Walk::start(before, evens);
    [circuit.next(even[1], walk.advance(odds)), circuit.next(odd[1], walk.advance(after))]
}
