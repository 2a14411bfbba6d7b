//! Putting a pattern on a board.

use core::ops::Range;

use super::runs::Run;
use super::{Orientation, Pattern};
use crate::board::{Board, SizeError};
use crate::rule::Family;

impl<A: Family> Pattern<'_, A> {
    /// Adds the cells to `board`, with the top-left corner of their box at (`x`, `y`).
    /// Cells past the edge wrap round, and the board's other cells stay as they are.
    ///
    /// # Errors
    ///
    /// If the pattern is larger than the board or has more states. The board is then unchanged.
    pub fn place(&self, board: &mut impl Board, x: usize, y: usize) -> Result<(), SizeError> {
        self.check_fits(board)?;
        let left = x % board.width();
        let top = y % board.height();
        self.for_each_run(|columns, y, state| {
            columns.for_each(|x| board.set_state(left + x, top + y, state));
        });
        Ok(())
    }

    /// Clears `board` and puts the pattern where Golly would: at the position in the text if
    /// `board` has the size of the pattern's own [`bounds`](Self::bounds), else in the middle.
    ///
    /// # Errors
    ///
    /// If a cell would lie off the board, or has no bit planes there. The board is then unchanged.
    pub fn load(&self, board: &mut impl Board) -> Result<(), SizeError> {
        self.check_fits(board)?;
        let (x, y) = self.corner_on(board.width(), board.height())?;
        board.clear();
        self.place(board, x, y)
    }

    /// Calls `visit` with the columns, the row and the state of each run of cells that are not
    /// dead, from the top-left corner of their box.
    pub fn for_each_run(&self, mut visit: impl FnMut(Range<usize>, usize, u8)) {
        let Orientation { swap_axes, mirror_x, mirror_y } = self.orientation;
        let (width, height) = (self.width(), self.height());
        let mut runs = self.cells;
        while let Ok(Some(Run { columns, y, state })) = runs.next() {
            let columns = columns.start - self.live.left..columns.end - self.live.left;
            let rows = y - self.live.top..y - self.live.top + 1;
            let (xs, ys) = if swap_axes { (rows, columns) } else { (columns, rows) };
            let xs = if mirror_x { width - xs.end..width - xs.start } else { xs };
            ys.for_each(|y| visit(xs.clone(), if mirror_y { height - 1 - y } else { y }, state));
        }
    }

    pub(crate) fn check_fits(&self, board: &impl Board) -> Result<(), SizeError> {
        if self.width() > board.width() || self.height() > board.height() {
            let pattern = (self.width(), self.height());
            return Err(SizeError::PatternTooLarge {
                pattern,
                board: (board.width(), board.height()),
            });
        }
        SizeError::check_states(u16::from(self.live.highest_state) + 1, board)
    }

    /// Where the corner of the cells' box goes, on a board that is large enough for it.
    fn corner_on(&self, width: usize, height: usize) -> Result<(usize, usize), SizeError> {
        let centred = (width / 2 - self.width() / 2, height / 2 - self.height() / 2);
        if self.orientation != Orientation::AS_WRITTEN || self.width() == 0 {
            return Ok(centred);
        }
        // Golly's (0, 0) is the middle of the board.
        let starting_at = |x: isize, y: isize| {
            let left = (width / 2 + self.live.left).checked_add_signed(x)?;
            let top = (height / 2 + self.live.top).checked_add_signed(y)?;
            (left <= width - self.width() && top <= height - self.height()).then_some((left, top))
        };
        let is_own_board =
            self.bounds().is_some_and(|own| (own.width, own.height) == (width, height));
        let (columns, rows) = match (self.header.position, self.header.size) {
            (Some((x, y)), _) if is_own_board => {
                return starting_at(x, y).ok_or(SizeError::PatternOffBoard);
            }
            (_, (columns @ 1.., rows @ 1..)) if columns <= width && rows <= height => {
                (columns, rows)
            }
            // Golly starts in the corner when a header gives no usable size.
            _ if is_own_board => (width, height),
            _ => return Ok(centred),
        };
        Ok(starting_at(-((columns / 2) as isize), -((rows / 2) as isize)).unwrap_or(centred))
    }
}
