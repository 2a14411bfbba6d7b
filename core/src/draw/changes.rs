//! Drawing only what has changed.

use core::{convert::Infallible, ops::Range};

use embedded_graphics::prelude::{DrawTarget, Drawable, PixelColor};

use super::view::View;
use super::{Picture, ages};
use crate::board::{Board, shape_of};
use crate::shape::WORD_BITS;

/// Cells of one row that go to the display as one rectangle.
struct Span {
    cells: Range<usize>,
    /// The state of the cells, if they share one.
    all_alive: Option<bool>,
}

impl<B: Board, C: PixelColor> Picture<'_, B, C> {
    /// Brings up to date a display that holds the picture of `shown` in the same style.
    ///
    /// Only the changed cells are sent, merged as [`Style::with_window_cost`] describes. If that
    /// would cost more than the whole picture, or the boards differ in size, it draws the whole.
    ///
    /// [`Style::with_window_cost`]: crate::Style::with_window_cost
    ///
    /// # Errors
    ///
    /// The display's own. Part of the picture may have been sent, so draw the next one whole.
    pub fn draw_changes<D: DrawTarget<Color = C>>(
        &self,
        shown: &B,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let Some(view) = View::new(self.board, self.style, target.bounding_box()) else {
            return Ok(());
        };
        if shape_of(shown) != shape_of(self.board) || self.whole_is_cheaper(shown, &view) {
            return self.draw(target);
        }
        self.for_each_span(shown, &view, |span, ys| {
            let is_one_piece = self.style.gap == 0 || span.cells.len() == 1;
            let xs = view.x.offsets_of(span.cells);
            match span.all_alive {
                Some(alive) if is_one_piece && self.ages.is_empty() => {
                    target.fill_solid(&view.rectangle(&xs, &ys), self.style.color(alive))
                }
                _ => self.fill(&view, xs, ys, target),
            }
        })
    }

    fn whole_is_cheaper(&self, shown: &B, view: &View) -> bool {
        if self.style.window_cost == 0 {
            return false;
        }
        let cost = |xs: Range<u32>, ys: Range<u32>| {
            u64::from(self.style.window_cost) + xs.len() as u64 * ys.len() as u64
        };
        let mut changes = 0;
        let Ok(()) = self.for_each_span::<Infallible>(shown, view, |span, ys| {
            changes += cost(view.x.offsets_of(span.cells), ys);
            Ok(())
        });
        changes > cost(view.x.offsets.clone(), view.y.offsets.clone())
    }

    /// Visits the visible spans that need drawing, each with its row's pixel offsets.
    #[inline]
    fn for_each_span<E>(
        &self,
        shown: &B,
        view: &View,
        mut visit: impl FnMut(Span, Range<u32>) -> Result<(), E>,
    ) -> Result<(), E> {
        let columns = &view.x.cells;
        for y in view.y.cells.clone() {
            let ys = view.y.offsets_of(y..y + 1);
            let row_start = y * shape_of(self.board).row_words();
            let mut open: Option<Span> = None;
            for word in columns.start / WORD_BITS..columns.end.div_ceil(WORD_BITS) {
                let i = row_start + word;
                let cells = self.board.words()[i];
                let mut changed = (cells ^ shown.words()[i]) | ages::warm(self.ages, i);
                while changed != 0 {
                    let bit = changed.trailing_zeros() as usize;
                    changed &= changed - 1;
                    let (x, alive) = (word * WORD_BITS + bit, cells >> bit & 1 == 1);
                    if !columns.contains(&x) {
                        continue;
                    }
                    match &mut open {
                        Some(span) if self.should_extend(span, x, alive, ys.len()) => {
                            let is_uniform = span.cells.end == x && span.all_alive == Some(alive);
                            *span = Span {
                                cells: span.cells.start..x + 1,
                                all_alive: is_uniform.then_some(alive),
                            };
                        }
                        _ => {
                            let next = Span { cells: x..x + 1, all_alive: Some(alive) };
                            if let Some(done) = open.replace(next) {
                                visit(done, ys.clone())?;
                            }
                        }
                    }
                }
            }
            if let Some(last) = open {
                visit(last, ys)?;
            }
        }
        Ok(())
    }

    /// Whether reaching the changed cell `x` from `span` beats starting a new rectangle.
    #[inline]
    fn should_extend(&self, span: &Span, x: usize, alive: bool, height: usize) -> bool {
        let between =
            (x - span.cells.end) * self.style.pitch() as usize + usize::from(self.style.gap);
        match usize::from(self.style.window_cost) {
            0 => between == 0 && span.all_alive == Some(alive),
            // The first test keeps the product from overflowing.
            cost => between < cost && between * height < cost,
        }
    }
}
