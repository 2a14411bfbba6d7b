//! The SSE2 and AVX2 back ends.
//!
//! Every intrinsic here is sound to call once the processor is known to have it. SSE2 is part of
//! the target. `Avx2` is private, and only [`with_avx2`] hands it out, after asking the processor.
#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{Job, Lanes};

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

macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

operators!(Sse2: BitAnd bitand _mm_and_si128, BitOr bitor _mm_or_si128, BitXor bitxor _mm_xor_si128);
operators!(Avx2: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

/// The methods of [`Lanes`] that differ only in the name of an intrinsic.
macro_rules! common_methods {
    ($splat:ident, $and_not:ident, $shift_left:ident, $shift_right:ident) => {
        #[inline(always)]
        fn cast(words: &mut [u32]) -> &mut [Self] {
            // SAFETY: any bits are valid both as words and as a vector.
            let (unaligned, vectors, _) = unsafe { words.align_to_mut() };
            assert!(unaligned.is_empty());
            vectors
        }
        #[inline(always)]
        fn load(words: &[u32]) -> Self {
            // SAFETY: the slicing checks that a whole vector is there.
            unsafe { words[..Self::COUNT].as_ptr().cast::<Self>().read_unaligned() }
        }
        #[inline(always)]
        fn store(self, words: &mut [u32]) {
            // SAFETY: as for `load`.
            unsafe { words[..Self::COUNT].as_mut_ptr().cast::<Self>().write_unaligned(self) }
        }
        #[inline(always)]
        fn splat(word: u32) -> Self {
            Self(unsafe { $splat(word as i32) })
        }
        #[inline(always)]
        fn and_not(self, other: Self) -> Self {
            Self(unsafe { $and_not(other.0, self.0) })
        }
        #[inline(always)]
        fn shift_left<const BITS: i32>(self) -> Self {
            Self(unsafe { $shift_left::<BITS>(self.0) })
        }
        #[inline(always)]
        fn shift_right<const BITS: i32>(self) -> Self {
            Self(unsafe { $shift_right::<BITS>(self.0) })
        }
    };
}

impl Lanes for Sse2 {
    const COUNT: usize = 4;

    common_methods!(_mm_set1_epi32, _mm_andnot_si128, _mm_slli_epi32, _mm_srli_epi32);

    #[inline(always)]
    fn rotate_lanes_up(self) -> Self {
        Self(unsafe { _mm_shuffle_epi32::<0b10_01_00_11>(self.0) })
    }
    #[inline(always)]
    fn rotate_lanes_down(self) -> Self {
        Self(unsafe { _mm_shuffle_epi32::<0b00_11_10_01>(self.0) })
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 8;

    common_methods!(_mm256_set1_epi32, _mm256_andnot_si256, _mm256_slli_epi32, _mm256_srli_epi32);

    #[inline(always)]
    fn enable<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        unsafe { enabled(work) }
    }
    #[inline(always)]
    fn rotate_lanes_up(self) -> Self {
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(7, 0, 1, 2, 3, 4, 5, 6))
        })
    }
    #[inline(always)]
    fn rotate_lanes_down(self) -> Self {
        Self(unsafe {
            _mm256_permutevar8x32_epi32(self.0, _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 0))
        })
    }
}
