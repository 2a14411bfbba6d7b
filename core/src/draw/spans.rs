//! The span finder: which columns of some rows need drawing.
//!
//! Its input is a row of bits, each set where a column has changed. It takes runs of ones out of
//! each word by arithmetic, so its time depends on the changes and not on the width.

use core::ops::Range;

use crate::kernel::shape::WORD_BITS;

/// A walk from left to right along a row of bits, each set where a column has changed.
#[derive(Clone, Default)]
pub(super) struct Spans {
    /// The visible bits of the next word, and of the last.
    next_mask: u32,
    last_mask: u32,
    /// Changes with at most this many cells between them make one span.
    bridge: usize,
    /// The words of a row that are still to be read.
    words: Range<usize>,
    /// The changed columns of the last word read, less those already passed.
    changed: u32,
    /// The span that is growing. It ends at 0 before the first change.
    open: Range<usize>,
}

impl Spans {
    #[inline]
    pub fn new(columns: Range<usize>, bridge: usize) -> Self {
        let words = columns.start / WORD_BITS..columns.end.div_ceil(WORD_BITS);
        let next_mask = u32::MAX << (columns.start % WORD_BITS);
        let last_mask = u32::MAX >> (columns.end.wrapping_neg() % WORD_BITS);
        Self { next_mask, last_mask, bridge, words, changed: 0, open: 0..0 }
    }

    /// The next columns to draw. `changes_in` gives each word of the row.
    #[inline(always)]
    pub fn next(&mut self, changes_in: impl Fn(usize) -> u32) -> Option<Range<usize>> {
        let mut open = self.open.clone();
        let mut changed = self.changed;
        loop {
            while changed != 0 {
                let run = take_run(&mut changed, (self.words.start - 1) * WORD_BITS);
                if open.end == 0 {
                    open.start = run.start;
                } else if run.start - open.end > self.bridge {
                    self.open = run;
                    self.changed = changed;
                    return Some(open);
                }
                open.end = run.end;
            }
            let Some(word) = self.words.next() else {
                self.open = 0..0;
                self.changed = 0;
                return (open.end > 0).then_some(open);
            };
            changed = changes_in(word);
            changed &= core::mem::replace(&mut self.next_mask, u32::MAX);
            if self.words.is_empty() {
                changed &= self.last_mask;
            }
            if self.bridge >= 7 {
                changed = with_short_gaps_filled(changed);
            }
        }
    }
}

/// Fills gaps of up to 7 bits all at once, which is quicker than stepping over each.
///
/// Every run grows by 7 bits and then shrinks by as many. Runs that met stay joined.
#[inline(always)]
fn with_short_gaps_filled(word: u32) -> u32 {
    let mut runs = word | word << 1;
    runs |= runs << 2;
    runs |= runs << 4;
    runs &= runs >> 1;
    runs &= runs >> 2;
    runs &= runs >> 4;
    // What grew off the end of the word does not come back by itself.
    word | runs
}

/// Removes the lowest run of ones from a word whose first column is `left`.
#[inline(always)]
fn take_run(word: &mut u32, left: usize) -> Range<usize> {
    let first = *word & word.wrapping_neg();
    // The carry ripples through the run and clears it.
    let run = *word & !word.wrapping_add(first);
    let last = run & !(run >> 1);
    *word ^= run;
    left + position(first)..left + position(last) + 1
}

/// The place of the lowest set bit, in a word that has one.
#[inline(always)]
pub(super) fn first_set_bit(word: u32) -> usize {
    position(word & word.wrapping_neg())
}

/// Which bit is set, in a word that has only one. A Cortex-M0 has no instruction for this.
///
/// Every five bits in a row of a de Bruijn number are different. Multiplying by the word shifts
/// the number, so its top five bits tell by how far.
#[inline(always)]
fn position(bit: u32) -> usize {
    const DE_BRUIJN: u32 = 0x077c_b531;
    const POSITIONS: [u8; WORD_BITS] = {
        let mut positions = [0; WORD_BITS];
        let mut position = 0;
        while position < 32 {
            positions[(DE_BRUIJN << position >> 27) as usize] = position;
            position += 1;
        }
        positions
    };
    POSITIONS[(DE_BRUIJN.wrapping_mul(bit) >> 27) as usize].into()
}
