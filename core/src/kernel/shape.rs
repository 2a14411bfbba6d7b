//! How cells are packed: row after row, with cell `x` in bit `x % 32` of word `x / 32`.
//! The spare bits in the last word of a row are always zero.

/// Cells in a word.
pub(crate) const WORD_BITS: usize = u32::BITS as usize;

/// The size of a board, at least 1x1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    #[inline(always)]
    pub const fn row_words(self) -> usize {
        self.width.div_ceil(WORD_BITS)
    }

    #[inline(always)]
    pub const fn words(self) -> usize {
        self.row_words() * self.height
    }

    /// Whether a `usize` can count every cell. With 16 bits it cannot count those of 256x256.
    pub const fn is_countable(self) -> bool {
        self.width.checked_mul(self.height).is_some()
    }

    /// The bit that holds the last cell of a row.
    #[inline(always)]
    pub const fn last_bit(self) -> usize {
        (self.width - 1) % WORD_BITS
    }

    /// The bits that hold cells in the last word of a row.
    #[inline(always)]
    pub const fn last_word_mask(self) -> u32 {
        u32::MAX >> (WORD_BITS - 1 - self.last_bit())
    }

    /// The word and the bit mask of a cell. Coordinates past the edge wrap.
    #[inline]
    pub const fn locate(self, x: usize, y: usize) -> (usize, u32) {
        // Small chips divide slowly, so only coordinates that need it pay.
        let x = if x < self.width { x } else { x % self.width };
        let y = if y < self.height { y } else { y % self.height };
        (y * self.row_words() + x / WORD_BITS, 1 << (x % WORD_BITS))
    }
}

/// The first set bit in `from..end` of the row whose words `word_at` supplies, or else `end`.
#[inline]
pub(crate) fn next_set_bit(from: usize, end: usize, word_at: impl Fn(usize) -> u32) -> usize {
    let mut x = from;
    while x < end {
        let ahead = word_at(x / WORD_BITS) >> (x % WORD_BITS);
        if ahead != 0 {
            return end.min(x + ahead.trailing_zeros() as usize);
        }
        x += WORD_BITS - x % WORD_BITS;
    }
    end
}

/// The position of each set bit in a row.
pub(crate) fn set_bits(row: &[u32]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(i, &(mut word))| {
        core::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word ^= 1 << bit;
            Some(i * WORD_BITS + bit)
        })
    })
}
