//! Looking cells up in a rule's table, many at a time.
//!
//! This takes fewer instructions than the rule's gates would, and the same number whatever the rule.
//! A word has a bit for each cell and a look-up needs a byte, so most of the work is turning bits round.

use core::hint::black_box;

use super::lanes::Lanes;
use super::table::{Line, TableCircuit};
use crate::rule::TableRule;

/// In blocks of `BITS` bits, swaps the odd blocks of `a` with the even ones of `b`. A few rounds of
/// this turn words that have a bit for each cell into words that have a byte for each.
#[inline(always)]
fn exchange<V: Lanes, const BITS: i32>(a: V, b: V) -> (V, V) {
    let even_blocks = V::splat(u32::MAX / ((1 << BITS) + 1));
    let differing = (a.shift_right::<BITS>() ^ b) & even_blocks;
    (a ^ differing.shift_left::<BITS>(), b ^ differing)
}

/// Gathers each cell's eight neighbours into a byte, and looks that up.
pub(super) struct ByBytes<'a>(pub &'a [u8; 256]);

#[repr(align(4))]
struct Aligned([[u8; 4]; 8]);

impl<V: Lanes> TableCircuit<V> for ByBytes<'_> {
    type Line = [V; 3];

    #[inline(always)]
    fn next(&self, above: &[V; 3], here: &[V; 3], below: &[V; 3]) -> V {
        let paired = |&[left, middle, right]: &[V; 3]| {
            let (even, odd) = exchange::<V, 1>(left, middle);
            [even, odd, right]
        };
        self.next_in_row(&paired(above), here, &paired(below))
    }

    /// In a row, each cell is beside its left neighbour already, which spares two exchanges.
    #[inline(always)]
    fn next_in_row(&self, above: &[V; 3], here: &[V; 3], below: &[V; 3]) -> V {
        let mut next = here[1];
        for lane in 0..V::COUNT {
            let words = |&[a, b, c]: &[V; 3]| [a.lane(lane), b.lane(lane), c.lane(lane)];
            next = next.with_lane(lane, self.next_word([words(above), words(here), words(below)]));
        }
        next
    }
}

impl ByBytes<'_> {
    #[inline(always)]
    fn next_word(&self, [[nw, n, ne], [w, cell, e], [sw, s, se]]: [[u32; 3]; 3]) -> u32 {
        let low = nibbles((sw, s), exchange::<u32, 1>(se, e));
        let high = nibbles((nw, n), exchange::<u32, 1>(ne, w));
        // Word `i` has a byte for bit `i` of each byte.
        let mut bytes = Aligned([[0; 4]; 8]);
        for bit in 0..4 {
            let (first, fifth) = exchange::<u32, 4>(low[bit], high[bit]);
            bytes.0[bit] = first.to_le_bytes();
            bytes.0[bit + 4] = fifth.to_le_bytes();
        }
        // Through memory, a byte takes a Cortex-M0 fewer instructions than it does in a register.
        for byte in black_box(&mut bytes).0.as_flattened_mut() {
            *byte = self.0[usize::from(*byte)];
        }
        // Two answers for each cell: those of the even cells in one word, and of the odd in another.
        let mut answers = [0; 2];
        for (bit, &found) in black_box(&bytes).0.iter().enumerate().rev() {
            answers[bit % 2] = answers[bit % 2] << 2 | u32::from_le_bytes(found);
        }
        let (if_dead, if_alive) = exchange::<u32, 1>(answers[0], answers[1]);
        if_dead ^ ((if_dead ^ if_alive) & cell)
    }
}

/// From two exchanges of single bits. Each nibble of word `i` of the answer has bit `i` of that nibble
/// in the four words that went into them.
#[inline(always)]
fn nibbles<V: Lanes>((a, b): (V, V), (c, d): (V, V)) -> [V; 4] {
    let ((a, c), (b, d)) = (exchange::<V, 2>(a, c), exchange::<V, 2>(b, d));
    [a, b, c, d]
}

/// Two lines choose a byte of the table, and the third a bit of it, for a whole vector at once.
pub(super) struct ByShuffles {
    /// The upper two lines choose the byte.
    downwards: [u8; 64],
    /// The lower two do. Two rows of cells can then share the choice.
    upwards: [u8; 64],
}

impl ByShuffles {
    #[inline(always)]
    pub fn new(rule: &TableRule) -> Self {
        let mut downwards = [0; 64];
        for (bytes, word) in downwards.as_chunks_mut().0.iter_mut().zip(rule.table) {
            *bytes = word.to_le_bytes();
        }
        let mut upwards = [0; 64];
        for (here, bytes) in upwards.as_chunks_mut().0.iter_mut().enumerate() {
            // This turns a square of 8x8 bits over.
            let mut bits =
                u64::from_le_bytes(core::array::from_fn(|above| downwards[8 * above + here]));
            for (mask, distance) in
                [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0xf0f0_f0f0, 28)]
            {
                let differing = (bits ^ bits >> distance) & mask;
                bits ^= differing ^ differing << distance;
            }
            *bytes = bits.to_le_bytes();
        }
        Self { downwards, upwards }
    }
}

/// A byte for each line, from 0 to 7. Vector `i` has the lines of bit `i` of each byte.
#[derive(Clone, Copy)]
pub(super) struct Triples<V>([V; 8]);

impl<V: Lanes> Line<V> for Triples<V> {
    #[inline(always)]
    fn of(left: V, middle: V, right: V) -> Self {
        let low_nibbles = V::splat(0x0f0f_0f0f);
        let pairs = nibbles(exchange::<V, 1>(right, middle), exchange::<V, 1>(left, V::splat(0)));
        let mut triples = [V::splat(0); 8];
        for bit in 0..4 {
            triples[bit] = pairs[bit] & low_nibbles;
            triples[bit + 4] = pairs[bit].shift_right::<4>() & low_nibbles;
        }
        Self(triples)
    }

    #[inline(always)]
    fn shifted_up(&self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([h.shift_left::<8>(), a, b, c, d, e, f, g])
    }

    #[inline(always)]
    fn shifted_down(&self) -> Self {
        let [a, b, c, d, e, f, g, h] = self.0;
        Self([b, c, d, e, f, g, h, a.shift_right::<8>()])
    }
}

impl<V: Lanes> TableCircuit<V> for ByShuffles {
    type Line = Triples<V>;

    #[inline(always)]
    fn next(&self, above: &Triples<V>, here: &Triples<V>, below: &Triples<V>) -> V {
        let mut next = V::splat(0);
        for bit in 0..8 {
            let byte = above.0[bit].shift_left::<3>() | here.0[bit];
            next = next.push_bits(&self.downwards, byte, below.0[bit]);
        }
        next
    }

    #[inline(always)]
    fn next_two(&self, [a, b, c, d]: [&Triples<V>; 4]) -> [V; 2] {
        let [mut upper, mut lower] = [V::splat(0); 2];
        for bit in 0..8 {
            let byte = b.0[bit].shift_left::<3>() | c.0[bit];
            upper = upper.push_bits(&self.upwards, byte, a.0[bit]);
            lower = lower.push_bits(&self.downwards, byte, d.0[bit]);
        }
        [upper, lower]
    }
}
