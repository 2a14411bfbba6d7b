//! The SSE2 and AVX2 back ends.
//!
//! Every intrinsic here is sound to call once the processor is known to have it. SSE2 is part of
//! the target. `Avx2` is private, and only [`with_avx2`] hands it out, after asking the processor.
#![allow(unsafe_code)]

use core::arch::x86_64::*;

use super::lanes::{Job, Lanes};
use super::vector::{memory_methods, operators};

cpufeatures::new!(avx2_support, "avx2");

/// Runs `job` with AVX2, or gives it back if the processor has none.
#[inline(always)]
pub(super) fn with_avx2<J: Job>(job: J) -> Result<(), J> {
    if !avx2_support::get() {
        return Err(job);
    }
    job.run::<Avx2>();
    Ok(())
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Sse2(__m128i);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2(__m256i);

operators!(Sse2: BitAnd bitand _mm_and_si128, BitOr bitor _mm_or_si128, BitXor bitxor _mm_xor_si128);
operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

/// The methods of [`Lanes`] that differ only in the name of an intrinsic.
macro_rules! common_methods {
    ($splat:ident, $and_not:ident, $shift_left:ident, $shift_right:ident) => {
        memory_methods!();

        #[inline(always)]
        fn splat(word: u32) -> Self {
            // SAFETY: the processor has these instructions, as the top of this file explains.
            Self(unsafe { $splat(word as i32) })
        }
        #[inline(always)]
        fn and_not(self, other: Self) -> Self {
            // SAFETY: the processor has these instructions, as the top of this file explains.
            Self(unsafe { $and_not(other.0, self.0) })
        }
        #[inline(always)]
        fn shift_left<const BITS: i32>(self) -> Self {
            // SAFETY: the processor has these instructions, as the top of this file explains.
            Self(unsafe { $shift_left::<BITS>(self.0) })
        }
        #[inline(always)]
        fn shift_right<const BITS: i32>(self) -> Self {
            // SAFETY: the processor has these instructions, as the top of this file explains.
            Self(unsafe { $shift_right::<BITS>(self.0) })
        }
    };
}

impl Lanes for Sse2 {
    const COUNT: usize = 4;

    common_methods!(_mm_set1_epi32, _mm_andnot_si128, _mm_slli_epi32, _mm_srli_epi32);

    #[inline(always)]
    fn rotate_lanes_up(self) -> Self {
        // SAFETY: the processor has these instructions, as the top of this file explains.
        Self(unsafe { _mm_shuffle_epi32::<0b10_01_00_11>(self.0) })
    }
    #[inline(always)]
    fn rotate_lanes_down(self) -> Self {
        // SAFETY: the processor has these instructions, as the top of this file explains.
        Self(unsafe { _mm_shuffle_epi32::<0b00_11_10_01>(self.0) })
    }
    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        // SAFETY: the processor has these instructions, as the top of this file explains.
        let empty = unsafe {
            _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(self.0, _mm_setzero_si128())))
        };
        empty as u32 ^ 0xf
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    const HAS_SHUFFLE: bool = true;

    common_methods!(_mm256_set1_epi32, _mm256_andnot_si256, _mm256_slli_epi32, _mm256_srli_epi32);

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has these instructions, as the top of this file explains.
        unsafe { enabled(work) }
    }
    #[inline(always)]
    fn rotate_lanes_up(self) -> Self {
        // SAFETY: the processor has these instructions, as the top of this file explains.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
        })
    }
    #[inline(always)]
    fn rotate_lanes_down(self) -> Self {
        // SAFETY: the processor has these instructions, as the top of this file explains.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
        })
    }
    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        // SAFETY: the processor has these instructions, as the top of this file explains.
        let empty = unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
                self.0,
                _mm256_setzero_si256(),
            )))
        };
        empty as u32 ^ 0xff
    }
    #[inline(always)]
    fn push_bits(self, table: &[u8; 64], byte: Self, bit: Self) -> Self {
        // SAFETY: the processor has these instructions, and each load is of 16 bytes of the table.
        unsafe {
            // A shuffle reads 16 bytes, and gives zero for a negative index. So each quarter of the
            // table adds its difference from the last, for the indices that reach it.
            let mut found = _mm256_setzero_si256();
            let mut last = found;
            for (start, quarter) in (0..).step_by(16).zip(table.as_chunks::<16>().0) {
                let quarter = _mm256_broadcastsi128_si256(_mm_loadu_si128(quarter.as_ptr().cast()));
                let index = _mm256_sub_epi8(byte.0, _mm256_set1_epi8(start));
                found = _mm256_xor_si256(
                    found,
                    _mm256_shuffle_epi8(_mm256_xor_si256(quarter, last), index),
                );
                last = quarter;
            }
            let mask =
                _mm256_shuffle_epi8(_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64), bit.0);
            // The average with 255 is rounded up, and so adds 128.
            Self(_mm256_avg_epu8(self.0, _mm256_cmpeq_epi8(_mm256_and_si256(found, mask), mask)))
        }
    }
}
