//! Rectangles of a picture, for displays that take any rectangle.

use core::ops::Range;

use embedded_graphics::prelude::{Dimensions, DrawTarget, Drawable, PixelColor};
use embedded_graphics::primitives::Rectangle;

use super::changes::{Addressing, Area, Band, Changes};
use super::picture::Picture;
use super::view::{CellsAt, View};
use super::widgets::Uncovered;
use crate::board::Board;
use crate::shape::WORD_BITS;

/// A rectangle of a frame that the display needs.
#[derive(Debug)]
pub struct Patch<'a, B, C> {
    picture: Picture<'a, B, C>,
    area: Rectangle,
    /// The column and row of its first cell, if it is a span that is best drawn cell by cell.
    first_cell: Option<(usize, usize)>,
}

impl<'a, B: Board, C: PixelColor> Patch<'a, B, C> {
    /// `area` must lie within the picture.
    pub(super) fn new(picture: Picture<'a, B, C>, area: Rectangle) -> Self {
        Self { picture, area, first_cell: None }
    }

    /// Where it goes on the display. This is never empty, and never off the display.
    pub const fn area(&self) -> Rectangle {
        self.area
    }

    /// Its pixels, row by row.
    pub fn colors(&self) -> impl Iterator<Item = C> + use<'a, B, C> {
        let (picture, Rectangle { top_left, size }) = (self.picture, self.area);
        let offset = picture.offset_of(top_left);
        let columns = CellsAt::new(picture.style, offset.width, size.width);
        let rows = CellsAt::new(picture.style, offset.height, size.height);
        rows.flat_map(move |y| columns.clone().map(move |x| picture.color(x, y)))
    }

    /// The parts of it that none of `widgets` covers.
    pub fn outside<'w>(
        self,
        widgets: &'w [Rectangle],
    ) -> impl Iterator<Item = Self> + use<'a, 'w, B, C> {
        Uncovered::new(self.area, widgets, 1).map(move |area| self.part(area))
    }

    pub(super) fn part(self, area: Rectangle) -> Self {
        Self::new(self.picture, area)
    }
}

impl<B, C: Copy> Clone for Patch<'_, B, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B, C: Copy> Copy for Patch<'_, B, C> {}

impl<B, C> Dimensions for Patch<'_, B, C> {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl<B: Board, C: PixelColor> Drawable for Patch<'_, B, C> {
    type Color = C;
    type Output = ();

    #[inline]
    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        let Some((mut x, y)) = self.first_cell else {
            return target.fill_contiguous(&self.area, self.colors());
        };
        // Where a rectangle costs nothing to start, each run of one colour is quickest filled.
        let Picture { board, style, .. } = self.picture;
        let (row, mut rest) = (board.row(y), self.area);
        let is_alive = |x: usize| row[x / WORD_BITS] >> (x % WORD_BITS) & 1 == 1;
        while rest.size.width > 0 {
            let (state, mut run) = (is_alive(x), rest);
            run.size.width = 0;
            while run.size.width < rest.size.width && is_alive(x) == state {
                run.size.width = rest.size.width.min(run.size.width + style.pitch());
                x += 1;
            }
            target.fill_solid(&run, style.color(state))?;
            rest.top_left.x = rest.top_left.x.wrapping_add_unsigned(run.size.width);
            rest.size.width -= run.size.width;
        }
        Ok(())
    }
}

/// The patches that turn the picture of `shown` into `picture`. With no `shown`, the whole.
pub(super) fn patches<'a, B: Board, C: PixelColor>(
    picture: Picture<'a, B, C>,
    shown: Option<&'a B>,
    view: Option<&'a View>,
) -> impl Iterator<Item = Patch<'a, B, C>> {
    let addressing = CellRows { window_cost: picture.style.window_cost.into() };
    let changes = Changes::new(picture, shown, view, addressing);
    let is_by_cells = !changes.is_whole() && addressing.window_cost == 0 && picture.is_plain();
    changes.map(move |Area { xs, ys, cell }| {
        // The display's edge may cut the first cell short.
        let starts_with_cell = xs.start == cell.0 as u32 * picture.style.pitch();
        let first_cell = (is_by_cells && starts_with_cell).then_some(cell);
        Patch { picture, area: picture.rectangle(&xs, &ys), first_cell }
    })
}

/// A band is one row of cells, and costs are in pixels.
#[derive(Clone, Copy)]
struct CellRows {
    window_cost: u32,
}

impl Addressing for CellRows {
    fn band_after(self, view: &View, band: &Band) -> Option<Band> {
        let row = band.rows.end;
        let rows = (row < view.y.cells.end).then(|| row..row + 1)?;
        Some(Band { ys: view.y.offsets_of(rows.clone()), rows })
    }

    fn bands_in(self, view: &View, ys: &Range<u32>) -> u32 {
        view.y.cells_in(ys).len() as u32
    }

    fn window_cost(self) -> u32 {
        self.window_cost
    }

    fn data_cost(self, _: &View, width: u32, ys: &Range<u32>) -> u64 {
        u64::from(width) * u64::from(ys.end - ys.start)
    }

    fn bridge(self, band: &Band) -> u32 {
        self.window_cost.saturating_sub(1) / (band.ys.end - band.ys.start)
    }
}
