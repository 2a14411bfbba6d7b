//! The span finder: which columns of some rows need drawing.

use core::ops::Range;

use embedded_graphics::prelude::PixelColor;

use super::picture::Picture;
use crate::board::Board;
use crate::shape::WORD_BITS;

/// A walk from left to right along some rows, taken together.
#[derive(Clone, Default)]
pub(super) struct Spans {
    rows: Range<usize>,
    columns: Range<usize>,
    /// Changes with at most this many cells between them make one span.
    bridge: usize,
    /// The words of a row that are still to be read.
    words: Range<usize>,
    /// The changed columns of the last word read, less those already passed.
    changed: u32,
    /// The span that is growing. Empty before the first change.
    open: Range<usize>,
}

impl Spans {
    pub fn new(rows: Range<usize>, columns: Range<usize>, bridge: usize) -> Self {
        let words = columns.start / WORD_BITS..columns.end.div_ceil(WORD_BITS);
        Self { rows, columns, bridge, words, changed: 0, open: 0..0 }
    }

    /// The next columns in which `picture` differs from that of `shown`.
    pub fn next<B: Board, C: PixelColor>(
        &mut self,
        picture: &Picture<'_, B, C>,
        shown: &B,
    ) -> Option<Range<usize>> {
        loop {
            while self.changed != 0 {
                let run = self.take_run();
                if self.open.is_empty() {
                    self.open = run;
                } else if run.start - self.open.end <= self.bridge {
                    self.open.end = run.end;
                } else {
                    return Some(core::mem::replace(&mut self.open, run));
                }
            }
            let Some(word) = self.words.next() else {
                return Some(core::mem::take(&mut self.open)).filter(|last| !last.is_empty());
            };
            self.changed = picture.changes(shown, self.rows.clone(), word) & self.visible(word);
        }
    }

    /// Removes the lowest run of ones from `changed`.
    #[inline]
    fn take_run(&mut self) -> Range<usize> {
        let lowest = self.changed & self.changed.wrapping_neg();
        // The carry ripples through the run, and stops just past its end.
        let carried = self.changed.wrapping_add(lowest);
        self.changed &= carried;
        let left = (self.words.start - 1) * WORD_BITS;
        left + lowest.trailing_zeros() as usize..left + carried.trailing_zeros() as usize
    }

    /// The bits of `word` that lie within `columns`.
    #[inline]
    fn visible(&self, word: usize) -> u32 {
        let left = word * WORD_BITS;
        let hidden_on_left = self.columns.start.saturating_sub(left);
        let hidden_on_right = WORD_BITS.saturating_sub(self.columns.end - left);
        (u32::MAX << hidden_on_left) & (u32::MAX >> hidden_on_right)
    }
}
