//! How full a random board is.
//!
//! A density is a binary fraction, so that 32 cells can be drawn at once from a few random words,
//! with no floating point.

/// The chance that a cell of a random board is alive, in steps of 1/65,536.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Density(u32);

impl Density {
    const BITS: u32 = 16;
    const FULL: u32 = 1 << Self::BITS;

    /// An even chance, as [`Grid::random`](crate::Grid::random) uses.
    pub const HALF: Self = Self(Self::FULL / 2);

    /// The density nearest to `probability`, or `None` if that is not from 0 to 1.
    ///
    /// In a `const`, this links no floating-point code.
    pub const fn new(probability: f32) -> Option<Self> {
        if probability >= 0.0 && probability <= 1.0 {
            Some(Self((probability * Self::FULL as f32 + 0.5) as u32))
        } else {
            None
        }
    }

    /// The chance, from 0 to 1, which [`new`](Self::new) turns back into this density.
    pub const fn probability(self) -> f32 {
        self.0 as f32 / Self::FULL as f32
    }

    /// The density as a snapshot holds it.
    pub(crate) const fn to_bits(self) -> u32 {
        self.0
    }

    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits.min(Self::FULL))
    }

    /// 32 random cells. Saved seeds depend on the exact draws made here.
    pub(crate) fn sample(self, mut random: impl FnMut() -> u32) -> u32 {
        if self.0 == Self::FULL {
            return u32::MAX;
        }
        // OR with a fair coin turns a chance p into (1 + p) / 2, and AND turns it into p / 2.
        // So each draw puts one more binary digit in front of p.
        let mut cells = 0;
        for digit in self.0.trailing_zeros()..Self::BITS {
            let coins = random();
            cells = if self.0 >> digit & 1 == 1 { cells | coins } else { cells & coins };
        }
        cells
    }
}

impl Default for Density {
    fn default() -> Self {
        Self::HALF
    }
}
