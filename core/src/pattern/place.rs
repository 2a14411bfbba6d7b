//! Putting a pattern on a board.

use core::ops::Range;

use super::read::Run;
use super::{Extent, FitError, Orientation, Pattern};
use crate::board::sealed::Seal;
use crate::board::{Board, shape_of};
use crate::kernel::shape::WORD_BITS;

impl Pattern<'_> {
    /// Adds the live cells to `board`, with the top-left corner of their box at (`x`, `y`).
    /// Cells past the edge wrap round, and the board's other cells stay as they are.
    ///
    /// # Errors
    ///
    /// If the pattern is larger than the board, which is then unchanged.
    pub fn place(&self, board: &mut impl Board, x: usize, y: usize) -> Result<(), FitError> {
        self.check_size(board)?;
        let width = board.width();
        let left = x % board.width();
        let top = y % board.height();
        self.for_each_row_run(&mut |xs, y, _| {
            let start = left + xs.start;
            let end = left + xs.end;
            fill(board, start..end.min(width), top + y);
            fill(board, start.saturating_sub(width)..end.saturating_sub(width), top + y);
        });
        Ok(())
    }

    /// Clears `board` and puts the pattern where Golly would: at the position in the text if
    /// `board` has the size of the pattern's own [`bounds`](Self::bounds), else in the middle.
    ///
    /// # Errors
    ///
    /// If a live cell would lie off the board, which is then unchanged.
    pub fn load(&self, board: &mut impl Board) -> Result<(), FitError> {
        let (x, y) = self.corner_on(Extent::of(board))?;
        board.clear();
        self.place(board, x, y)
    }

    /// Calls `visit` with the (x, y) of each live cell, from the top-left corner of their box.
    pub fn for_each_cell(&self, mut visit: impl FnMut(usize, usize)) {
        self.for_each_row_run(&mut |xs, y, _| xs.for_each(|x| visit(x, y)));
    }

    /// Like [`for_each_cell`](Self::for_each_cell), with the columns and row of each run of them.
    pub fn for_each_run(&self, mut visit: impl FnMut(Range<usize>, usize)) {
        self.for_each_row_run(&mut |xs, y, _| visit(xs, y));
    }

    /// Where the top-left corner of the live cells' box lies on the unbounded plane, if the text
    /// says.
    pub fn position(&self) -> Option<(i64, i64)> {
        self.about.position.map(|(x, y)| (x + self.live.left, y + self.live.top))
    }

    fn size(&self) -> Extent {
        Extent { width: self.width(), height: self.height() }
    }

    pub(crate) fn check_size(&self, board: &impl Board) -> Result<(), FitError> {
        let pattern = self.size();
        let board = Extent::of(board);
        if board.holds(pattern) { Ok(()) } else { Err(FitError::TooLarge { pattern, board }) }
    }

    /// Where [`load`](Self::load) puts the corner of the live cells' box, on a board of this size.
    ///
    /// # Errors
    ///
    /// If a live cell would lie off the board.
    pub fn corner_on(&self, board: Extent) -> Result<(usize, usize), FitError> {
        let pattern = self.size();
        let frame = self.frame;
        if !board.holds(pattern) {
            return Err(FitError::TooLarge { pattern, board });
        }
        let centred = (board.width / 2 - pattern.width / 2, board.height / 2 - pattern.height / 2);
        if self.orientation != Orientation::AS_WRITTEN || pattern.width == 0 {
            return Ok(centred);
        }
        // Golly's (0, 0) is the middle of the board.
        let with_origin_at = |(x, y): (i64, i64)| {
            let left = usize::try_from((board.width / 2) as i64 + x + self.live.left).ok()?;
            let top = usize::try_from((board.height / 2) as i64 + y + self.live.top).ok()?;
            let fits = left <= board.width - pattern.width && top <= board.height - pattern.height;
            fits.then_some((left, top))
        };
        let corner_of = |size: Extent| (-(size.width as i64 / 2), -(size.height as i64 / 2));
        let is_own_board = (self.about.bounds)
            .is_some_and(|own| own.width == board.width && own.height == board.height);
        let origin = match self.about.position {
            Some(position) if is_own_board => {
                return with_origin_at(position).ok_or(FitError::OffBoard { pattern, board });
            }
            _ if frame.width > 0 && frame.height > 0 && board.holds(frame) => {
                Some(corner_of(frame))
            }
            // Golly starts in the corner when a header gives no usable size.
            _ => is_own_board.then(|| corner_of(board)),
        };
        Ok(origin.and_then(with_origin_at).unwrap_or(centred))
    }

    /// Visits the cells as (columns, row, state), turned and measured from the corner of their box.
    pub(super) fn for_each_row_run(&self, visit: &mut dyn FnMut(Range<usize>, usize, u8)) {
        let Orientation { swap_axes, mirror_x, mirror_y } = self.orientation;
        let (width, height) = (self.width(), self.height());
        let mut visit_mirrored = |xs: Range<usize>, y: usize, state| {
            let xs = if mirror_x { width - xs.end..width - xs.start } else { xs };
            visit(xs, if mirror_y { height - 1 - y } else { y }, state);
        };
        let decoded = (self.decode)(self.body, &mut |Run { x, y, len, state }| {
            let x = (x - self.live.left) as usize;
            let y = (y - self.live.top) as usize;
            let xs = x..x + len as usize;
            if swap_axes {
                xs.for_each(|x| visit_mirrored(y..y + 1, x, state));
            } else {
                visit_mirrored(xs, y, state);
            }
        });
        debug_assert!(decoded.is_ok(), "the same text was decoded once before");
    }
}

/// Brings a run of cells to life, a word at a time.
pub(super) fn fill(board: &mut impl Board, mut xs: Range<usize>, y: usize) {
    let shape = shape_of(board);
    while !xs.is_empty() {
        let bit = xs.start % WORD_BITS;
        let len = xs.len().min(WORD_BITS - bit);
        board.words_mut(Seal)[shape.locate(xs.start, y).0] |= u32::MAX >> (WORD_BITS - len) << bit;
        xs.start += len;
    }
}
