//! E-paper, where a partial refresh is quick but leaves a ghost, and a full one flashes.

use core::ops::Range;

use embedded_graphics::prelude::{PixelColor, Point};
use embedded_graphics::primitives::Rectangle;

use super::frame::Frame;
use super::spans::Spans;
use super::view::View;
use crate::board::Board;

/// How an e-paper panel should take a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refresh {
    /// Nothing has changed, so the panel can stay asleep.
    Skip,
    /// Only this box has changed. Its sides lie on multiples of 8 columns, because these panels
    /// are addressed in bytes.
    Partial(Rectangle),
    /// Clear the ghosts with a full refresh.
    Full,
}

impl<B: Board, C: PixelColor> Frame<'_, B, C> {
    /// The smallest rectangle around all that has changed, or `None` if nothing has.
    pub fn dirty_box(&self) -> Option<Rectangle> {
        self.dirty_box_in(self.area())
    }

    /// The same for one part of the picture.
    pub(super) fn dirty_box_in(&self, part: Rectangle) -> Option<Rectangle> {
        let view = View::new(self.board, self.picture().style, part)?;
        let Some(shown) = self.shown() else {
            return Some(part);
        };
        let span_of = |rows: Range<usize>| {
            let changes_in = |word| self.picture().changes(shown, rows.clone(), word);
            Spans::new(view.x.cells.clone(), usize::MAX).next(changes_in)
        };
        let columns = span_of(view.y.cells.clone())?;
        let mut rows = view.y.cells.clone().filter(|&y| span_of(y..y + 1).is_some());
        let top = rows.next()?;
        let rows = top..rows.next_back().unwrap_or(top) + 1;
        Some(self.picture().rectangle(&view.x.offsets_of(columns), &view.y.offsets_of(rows)))
    }

    /// Advises a refresh, and counts it as done. Call it once for a frame.
    ///
    /// The advice is a full one if the display's picture is unknown, after `max_partials` partial
    /// ones, and when more than two cells in five change, as they do for a new soup. Panel makers
    /// suggest from 5 to 10 partial refreshes between full ones.
    pub fn refresh(&mut self, max_partials: u16) -> Refresh {
        let Some(dirty) = self.dirty_box() else {
            return Refresh::Skip;
        };
        if self.memory.partial_refreshes >= max_partials || self.changes_much() {
            self.memory.partial_refreshes = 0;
            return Refresh::Full;
        }
        self.memory.partial_refreshes += 1;
        let last = dirty.bottom_right().unwrap_or(dirty.top_left);
        let first = Point::new(dirty.top_left.x & !7, dirty.top_left.y);
        Refresh::Partial(Rectangle::with_corners(first, Point::new(last.x | 7, last.y)))
    }

    fn changes_much(&self) -> bool {
        let board = self.board;
        self.shown().is_none_or(|shown| {
            let pairs = board.words().iter().zip(shown.words());
            let changed: u64 = pairs.map(|(now, then)| u64::from((now ^ then).count_ones())).sum();
            5 * changed > 2 * board.width() as u64 * board.height() as u64
        })
    }
}
