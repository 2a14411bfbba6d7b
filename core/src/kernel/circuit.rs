//! Life as logic gates. Each bit of a value belongs to a different cell, so one pass through the
//! gates steps 32 cells in a word, or 256 in an AVX2 vector.
//!
//! The gates count the 3x3 block around a cell, the cell itself included. First each row of three
//! becomes a two-bit [`Sum`]. Then the ones of the three rows are tallied, and so are their twos.
//! The block holds `ones + 2 * twos` live cells.

use super::lanes::Lanes;
use crate::rule::Rule;

/// How many of three cells in a row are alive, in binary.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Lanes> Sum<V> {
    /// Two sums with the same `a` and `b` share two of their five gates.
    #[inline(always)]
    pub fn of(a: V, b: V, c: V) -> Self {
        Self { ones: (a ^ b) ^ c, twos: (a & b) | ((a ^ b) & c) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self { ones: self.ones ^ other.ones, twos: self.twos ^ other.twos }
    }
}

/// How many of three bits are set, in a code that takes fewer gates than binary.
///
/// | count   | 0 | 1 | 2 | 3 |
/// |---------|---|---|---|---|
/// | `odd`   | 0 | 1 | 0 | 1 |
/// | `mixed` | 0 | 1 | 1 | 0 |
#[derive(Clone, Copy)]
pub(super) struct Tally<V> {
    odd: V,
    mixed: V,
}

/// The live cells of a 3x3 block: `ones + 2 * twos`.
#[derive(Clone, Copy)]
pub(super) struct Block<V> {
    ones: Tally<V>,
    twos: Tally<V>,
}

/// What a walk down the board remembers of the last two rows.
#[derive(Clone, Copy)]
pub(super) struct Walk<V> {
    pub here: Sum<V>,
    pub above_xor_here: Sum<V>,
}

impl<V: Lanes> Walk<V> {
    #[inline(always)]
    pub fn start(above: Sum<V>, here: Sum<V>) -> Self {
        Self { here, above_xor_here: above.xor(here) }
    }

    /// Counts the block around the current row, then moves down a row.
    #[inline(always)]
    pub fn advance(&mut self, below: Sum<V>) -> Block<V> {
        let upper = self.above_xor_here;
        *self = Self::start(self.here, below);
        let lower = self.above_xor_here;
        Block {
            ones: Tally { odd: upper.ones ^ below.ones, mixed: upper.ones | lower.ones },
            twos: Tally { odd: upper.twos ^ below.twos, mixed: upper.twos | lower.twos },
        }
    }
}

/// The last gates, which turn a cell and its block into the cell's next state.
pub(super) trait Circuit: Copy + Sync {
    fn next<V: Lanes>(&self, cell: V, block: Block<V>) -> V;
}

/// B3/S23 in six gates. The tally code builds on an adder described by Tony Finch.
///
/// A cell lives if its block holds 3, or holds 4 and the cell is alive. As (ones, twos), 3 is
/// (3, 0) or (1, 1), and 4 is (2, 1) or (0, 2). So each count of ones allows exactly one count of
/// twos: that count is odd when the ones are mixed, and it is mixed unless there are three ones.
/// Of the two totals, 3 is the one with odd ones.
#[derive(Clone, Copy)]
pub(super) struct Conway;

impl Circuit for Conway {
    #[inline(always)]
    fn next<V: Lanes>(&self, cell: V, Block { ones, twos }: Block<V>) -> V {
        let three_ones = ones.odd.and_not(ones.mixed);
        let three_or_four = (twos.mixed ^ three_ones).and_not(twos.odd ^ ones.mixed);
        three_or_four & (ones.odd | cell)
    }
}

/// Any Life-like rule, as a polynomial in which AND multiplies and XOR adds.
///
/// Every function of some bits is such a polynomial. Here the bits are the cell and the binary
/// digits of its block's count. Grouped by the count's upper digits, it is
/// `a + b * two + c * four + d * two * four + e * eight`, where each of the five factors depends
/// only on the cell and the count's lowest digit. Few such functions exist, so the circuit works
/// out all of them and the rule says which to take.
#[derive(Clone, Copy)]
pub(crate) struct Polynomial {
    factors: [Factor; 5],
}

/// `constant + k0 * cell + k1 * odd + k2 * cell * odd`
#[derive(Clone, Copy)]
struct Factor {
    /// All ones or all zeros.
    constant: u32,
    /// Bit `i` is `ki`.
    terms: usize,
}

impl Polynomial {
    pub fn new(rule: Rule) -> Self {
        // Bit `count << 1 | cell` starts as the cell's next state.
        let mut bits: u32 = (0..20).fold(0, |table, i: u8| {
            let count = i >> 1;
            let cell = i & 1;
            table | u32::from(rule.next_state(cell == 1, count.wrapping_sub(cell))) << i
        });
        // The Möbius transform turns that truth table into the polynomial's coefficients.
        for (i, lower_halves) in
            [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0xffff].into_iter().enumerate()
        {
            bits ^= (bits & lower_halves) << (1 << i);
        }
        let factor = |i: usize| {
            let coefficients = bits >> (4 * i) & 0xf;
            Factor {
                constant: (coefficients & 1).wrapping_neg(),
                terms: coefficients as usize >> 1,
            }
        };
        Self { factors: core::array::from_fn(factor) }
    }
}

impl Factor {
    #[inline(always)]
    fn pick<V: Lanes>(self, functions: &[V; 8]) -> V {
        functions[self.terms % 8] ^ V::splat(self.constant)
    }
}

impl Circuit for Polynomial {
    #[inline(always)]
    fn next<V: Lanes>(&self, cell: V, Block { ones, twos }: Block<V>) -> V {
        // `odd ^ mixed` is a tally's high binary digit.
        let carry_from_ones = ones.odd ^ ones.mixed;
        let carry_from_twos = twos.odd ^ twos.mixed;
        let two = carry_from_ones ^ twos.odd;
        let carry = carry_from_ones & twos.odd;
        let four = carry ^ carry_from_twos;
        let eight = carry & carry_from_twos;

        let odd = ones.odd;
        let both = cell & ones.odd;
        let functions =
            &[V::splat(0), cell, odd, cell ^ odd, both, both ^ cell, both ^ odd, cell | odd];
        let [a, b, c, d, e] = self.factors;
        let below_four = a.pick(functions) ^ (two & b.pick(functions));
        let four_adds = c.pick(functions) ^ (two & d.pick(functions));
        below_four ^ (four & four_adds) ^ (eight & e.pick(functions))
    }
}
