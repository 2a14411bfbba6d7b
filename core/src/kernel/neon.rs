//! The NEON back end, for 64-bit Arm.
//!
//! This module is compiled only where NEON is part of the target, so every intrinsic is there.
#![allow(unsafe_code)]

use core::arch::aarch64::*;

use super::lanes::Lanes;
use super::vector::{memory_methods, operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Neon(uint32x4_t);

operators!(Neon: BitAnd bitand vandq_u32, BitOr bitor vorrq_u32, BitXor bitxor veorq_u32);

impl Lanes for Neon {
    const COUNT: usize = 4;
    const HAS_SHUFFLE: bool = true;

    memory_methods!();

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: NEON is part of the target.
        Self(unsafe { vdupq_n_u32(word) })
    }
    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: NEON is part of the target.
        Self(unsafe { vbicq_u32(self.0, other.0) })
    }
    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        // SAFETY: NEON is part of the target.
        Self(unsafe { vshlq_n_u32::<BITS>(self.0) })
    }
    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        // SAFETY: NEON is part of the target.
        Self(unsafe { vshrq_n_u32::<BITS>(self.0) })
    }
    #[inline(always)]
    fn rotate_lanes_up(self) -> Self {
        // SAFETY: NEON is part of the target.
        Self(unsafe { vextq_u32::<3>(self.0, self.0) })
    }
    #[inline(always)]
    fn rotate_lanes_down(self) -> Self {
        // SAFETY: NEON is part of the target.
        Self(unsafe { vextq_u32::<1>(self.0, self.0) })
    }
    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        // SAFETY: NEON is part of the target.
        unsafe { vaddvq_u32(vandq_u32(vtstq_u32(self.0, self.0), Self::load(&[1, 2, 4, 8]).0)) }
    }
    #[inline(always)]
    fn push_bits(self, table: &[u8; 64], byte: Self, bit: Self) -> Self {
        // SAFETY: NEON is part of the target, and the load is of the table's 64 bytes.
        Self(unsafe {
            let found = vqtbl4q_u8(vld1q_u8_x4(table.as_ptr()), vreinterpretq_u8_u32(byte.0));
            let is_set = vtstq_u8(found, vshlq_u8(vdupq_n_u8(1), vreinterpretq_s8_u32(bit.0)));
            vreinterpretq_u32_u8(vsriq_n_u8::<1>(is_set, vreinterpretq_u8_u32(self.0)))
        })
    }
}
