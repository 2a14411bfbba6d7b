//! What the SIMD back ends have in common.

/// Gives a wrapper around a vector the operators of its intrinsics.
macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl core::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the processor has the intrinsic, as the back end's module explains.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}

/// The methods of [`Lanes`](super::lanes::Lanes) that move between words and vectors.
macro_rules! memory_methods {
    () => {
        #[inline(always)]
        fn cast(words: &mut [u32]) -> &mut [Self] {
            // SAFETY: any bits are valid both as words and as a vector.
            let (unaligned, vectors, _) = unsafe { words.align_to_mut() };
            assert!(unaligned.is_empty());
            vectors
        }
        #[inline(always)]
        fn load(words: &[u32]) -> Self {
            let words = words.first_chunk().expect("a whole vector is there");
            // SAFETY: any bits are valid both as words and as a vector.
            unsafe { core::mem::transmute::<[u32; Self::COUNT], Self>(*words) }
        }
        #[inline(always)]
        fn store(self, words: &mut [u32]) {
            let words = words.first_chunk_mut().expect("a whole vector is there");
            // SAFETY: any bits are valid both as words and as a vector.
            *words = unsafe { core::mem::transmute::<Self, [u32; Self::COUNT]>(self) };
        }
    };
}

pub(super) use {memory_methods, operators};
