//! Sharing out a block of memory, where there is no allocator.
#![allow(unsafe_code, reason = "bytes become values of other types")]

use core::mem::MaybeUninit;

/// What is left of a block of memory. Nothing that is put in it is ever dropped.
#[derive(Debug)]
pub struct Memory<'a>(pub &'a mut [MaybeUninit<u8>]);

impl<'a> Memory<'a> {
    /// Takes this many words, all zero. `None` if there is no room.
    pub fn words(&mut self, count: usize) -> Option<&'a mut [u32]> {
        self.filled(count, 0)
    }

    /// The same for copies of any value.
    pub(crate) fn filled<T: Copy>(&mut self, count: usize, value: T) -> Option<&'a mut [T]> {
        let slots = self.take(count)?;
        slots.fill(MaybeUninit::new(value));
        // SAFETY: each has just been written.
        Some(unsafe { slots.assume_init_mut() })
    }

    /// Takes room for `count` values, at the first address that suits their type.
    pub fn take<T>(&mut self, count: usize) -> Option<&'a mut [MaybeUninit<T>]> {
        self.0.split_off_mut(..self.0.as_ptr().align_offset(align_of::<T>()))?;
        let bytes = self.0.split_off_mut(..size_of::<T>().checked_mul(count)?)?;
        // SAFETY: the bytes are aligned and long enough for `count` values, they are borrowed by
        // nothing else for `'a`, and any bytes are a valid `MaybeUninit`.
        Some(unsafe { core::slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), count) })
    }
}
