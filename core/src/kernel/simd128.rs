//! The back end for WebAssembly's 128-bit vectors.
//!
//! This module is compiled only where `simd128` is part of the target, so every intrinsic is there.
// The shared macros wrap each intrinsic in `unsafe`, which WebAssembly's do not need.
#![allow(unsafe_code, unused_unsafe)]

use core::arch::wasm32::*;

use super::lanes::Lanes;
use super::vector::{memory_methods, operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Simd128(v128);

operators!(Simd128: BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

impl Lanes for Simd128 {
    const COUNT: usize = 4;
    const HAS_SHUFFLE: bool = true;

    memory_methods!();

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self(u32x4_splat(word))
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }
    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(u32x4_shl(self.0, BITS as u32))
    }
    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Self(u32x4_shr(self.0, BITS as u32))
    }
    #[inline(always)]
    fn rotate_lanes_up(self) -> Self {
        Self(u32x4_shuffle::<3, 0, 1, 2>(self.0, self.0))
    }
    #[inline(always)]
    fn rotate_lanes_down(self) -> Self {
        Self(u32x4_shuffle::<1, 2, 3, 0>(self.0, self.0))
    }
    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        u32x4_bitmask(u32x4_ne(self.0, u32x4_splat(0))).into()
    }
    #[inline(always)]
    fn push_bits(self, table: &[u8; 64], byte: Self, bit: Self) -> Self {
        // A swizzle reads 16 bytes, and gives zero for any other index.
        let mut found = u8x16_splat(0);
        for (start, quarter) in (0..).step_by(16).zip(table.as_chunks::<16>().0) {
            // SAFETY: the load is of 16 bytes of the table, and needs no alignment.
            let quarter = unsafe { v128_load(quarter.as_ptr().cast()) };
            found = v128_or(found, u8x16_swizzle(quarter, u8x16_sub(byte.0, u8x16_splat(start))));
        }
        let mask = u8x16_swizzle(u64x2_splat(0x8040_2010_0804_0201), bit.0);
        // The average with 255 is rounded up, and so adds 128.
        Self(u8x16_avgr(self.0, u8x16_eq(v128_and(found, mask), mask)))
    }
}
