//! Copying a rectangle from one bit plane to another, up to a word at a time.

use core::ops::Range;

use crate::kernel::shape::{Shape, WORD_BITS};

/// These columns and rows of a plane shaped as `from` go to (`x`, `y`) of one shaped as `to`.
pub(super) struct Region {
    pub from: Shape,
    pub to: Shape,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub x: usize,
    pub y: usize,
}

impl Region {
    /// With no `source`, the region is cleared.
    pub fn copy(&self, source: Option<&[u32]>, target: &mut [u32]) {
        let Self { from, to, .. } = *self;
        // What is larger than the target would only wrap round and cover its own start.
        for (down, from_y) in self.rows.clone().take(to.height).enumerate() {
            let source = source.map(|words| &words[from.locate(0, from_y).0..]);
            let target = &mut target[to.locate(0, self.y % to.height + down).0..];
            let mut to_x = self.x % to.width;
            let mut from_x = self.columns.start % from.width;
            let mut left = self.columns.len().min(to.width);
            while left > 0 {
                // As many cells as lie in one word of each plane.
                let room = |x: usize, width: usize| (WORD_BITS - x % WORD_BITS).min(width - x);
                let len = left.min(room(to_x, to.width)).min(room(from_x, from.width));
                let mask = u32::MAX >> (WORD_BITS - len) << (to_x % WORD_BITS);
                let cells = source.map_or(0, |row| row[from_x / WORD_BITS]) >> (from_x % WORD_BITS);
                let word = &mut target[to_x / WORD_BITS];
                *word = (*word & !mask) | (cells << (to_x % WORD_BITS) & mask);
                to_x = (to_x + len) % to.width;
                from_x = (from_x + len) % from.width;
                left -= len;
            }
        }
    }
}
