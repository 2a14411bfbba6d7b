//! The little that the kernel asks of an instruction set.
//!
//! The kernel is written once, against [`Lanes`]. A plain `u32` is one lane, and a SIMD vector is
//! four or eight. A [`Job`] is a piece of work that waits to be told which kind to use.

use core::ops::{BitAnd, BitOr, BitXor};

/// The most lanes that a back end has.
pub(super) const MAX_LANES: usize = 8;

/// One or more 32-bit words, worked on side by side.
pub(super) trait Lanes:
    Copy + Send + Sync + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// How many words there are.
    const COUNT: usize;
    /// Whether it has an instruction for [`push_bits`](Self::push_bits) to look up many bytes with.
    const HAS_SHUFFLE: bool = false;

    /// Runs `work` with this instruction set enabled. Whatever `work` calls must be
    /// `#[inline(always)]`, or it is compiled without the instruction set and runs slowly.
    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Views suitably aligned words as vectors.
    fn cast(words: &mut [u32]) -> &mut [Self];
    fn splat(word: u32) -> Self;
    fn load(words: &[u32]) -> Self;
    fn store(self, words: &mut [u32]);

    /// `self & !other`
    fn and_not(self, other: Self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;

    /// Moves each word to the next lane, and the last to the first.
    fn rotate_lanes_up(self) -> Self;
    /// Moves each word to the previous lane, and the first to the last.
    fn rotate_lanes_down(self) -> Self;

    /// A bit for each lane whose word is not zero.
    fn busy_lanes(self) -> u32;

    /// Halves each of its bytes, which must be even, and sets its top bit to `table[byte] >> bit & 1`.
    /// The `byte`s must be below 64, and the `bit`s below 8.
    #[inline(always)]
    fn push_bits(self, _table: &[u8; 64], _byte: Self, _bit: Self) -> Self {
        unreachable!("only lanes that have a shuffle are asked")
    }

    /// The word in one lane.
    #[inline(always)]
    fn lane(self, lane: usize) -> u32 {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words[lane]
    }

    /// Replaces the word in one lane.
    #[inline(always)]
    fn with_lane(self, lane: usize, word: u32) -> Self {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words[lane] = word;
        Self::load(&words)
    }
}

/// The portable back end.
impl Lanes for u32 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn cast(words: &mut [u32]) -> &mut [Self] {
        words
    }
    #[inline(always)]
    fn splat(word: u32) -> Self {
        word
    }
    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn store(self, words: &mut [u32]) {
        words[0] = self;
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }
    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        self << BITS
    }
    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        self >> BITS
    }
    #[inline(always)]
    fn rotate_lanes_up(self) -> Self {
        self
    }
    #[inline(always)]
    fn rotate_lanes_down(self) -> Self {
        self
    }
    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        (self != 0).into()
    }
}

/// Work that can be done with any back end.
pub(super) trait Job {
    fn run<V: Lanes>(self);
}
