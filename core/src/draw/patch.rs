//! Rectangles of a picture, for displays that take any rectangle.

use core::ops::Range;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::changes::{Addressing, Band, Changes, Offsets};
use super::picture::Picture;
use super::spans::Spans;
use super::style::has_shades;
use super::view::{CellsAt, View};
use super::widgets::Uncovered;
use crate::board::{Board, shape_of};

/// A rectangle of a frame that the display needs.
#[derive(Debug)]
pub struct Patch<'a, B, C> {
    pub(super) picture: Picture<'a, B, C>,
    area: Rectangle,
}

impl<'a, B: Board, C: PixelColor> Patch<'a, B, C> {
    /// `area` must lie within the picture.
    pub(super) fn new(picture: Picture<'a, B, C>, area: Rectangle) -> Self {
        Self { picture, area }
    }

    /// Where it goes on the display. This is never empty, and never off the display.
    pub const fn area(&self) -> Rectangle {
        self.area
    }

    /// Its pixels, row by row.
    pub fn colors(&self) -> impl Iterator<Item = C> + use<'a, B, C> {
        let (columns, mut rows) = self.picture.cells_in(self.area);
        let inset = self.picture.inset_of(&rows);
        let y = rows.next().flatten();
        let color = self.picture.style.dead;
        Colors {
            picture: self.picture,
            row: columns.clone(),
            columns,
            y,
            inset,
            rows,
            color,
            repeats: 0,
        }
    }

    /// The parts of it that none of `widgets` covers.
    pub fn outside<'w>(
        self,
        widgets: &'w [Rectangle],
    ) -> impl Iterator<Item = Self> + use<'a, 'w, B, C> {
        Uncovered::new(self.area, widgets, 1).map(move |area| self.part(area))
    }

    fn part(self, area: Rectangle) -> Self {
        Self::new(self.picture, area)
    }
}

/// The pixels of a patch. Each run's colour is looked up once, and then repeated.
struct Colors<'a, B, C> {
    picture: Picture<'a, B, C>,
    /// All of a row, and what is left of this one.
    columns: CellsAt,
    row: CellsAt,
    /// The cells of this row, or `None` in a gap, and the rows below it.
    y: Option<usize>,
    rows: CellsAt,
    /// Of the round cells in this row.
    inset: u32,
    color: C,
    /// How many more pixels have that colour.
    repeats: u32,
}

impl<B: Board, C: PixelColor> Colors<'_, B, C> {
    #[inline(never)]
    fn start_run(&mut self) -> Option<()> {
        if self.row.peek().is_none() {
            self.inset = self.picture.inset_of(&self.rows);
            self.y = self.rows.next()?;
            self.row = self.columns.clone();
        }
        if has_shades::<C>() && self.inset > 0 {
            let is_corner = self.picture.is_corner(&self.row, self.inset);
            let x = self.row.next()?;
            self.color =
                if is_corner { self.picture.background() } else { self.picture.color(x, self.y) };
            self.repeats = 1;
            return Some(());
        }
        let (run, pixels) = self.picture.next_run(&mut self.row, self.y)?;
        self.color = self.picture.color_of(run);
        self.repeats = pixels;
        Some(())
    }
}

impl<B: Board, C: PixelColor> Iterator for Colors<'_, B, C> {
    type Item = C;

    #[inline(always)]
    fn next(&mut self) -> Option<C> {
        if self.repeats == 0 {
            self.start_run()?;
        }
        self.repeats -= 1;
        Some(self.color)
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
        target.fill_contiguous(&self.area, self.colors())
    }
}

impl<'a, B: Board, C: PixelColor> Picture<'a, B, C> {
    /// Every pixel, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = Pixel<C>> + use<'a, B, C> {
        let whole = self.within(self.bounding_box()).into_iter();
        whole
            .flat_map(|patch| patch.area().points().zip(patch.colors()).map(|(at, c)| Pixel(at, c)))
    }

    /// Brings up to date a display that holds the picture of `shown` in the same style.
    ///
    /// Only the changed cells are sent, merged as
    /// [`Style::with_window_cost`](super::Style::with_window_cost) describes. If that would cost
    /// more than the whole picture, or the boards differ in size, it draws the whole.
    ///
    /// # Errors
    ///
    /// The display's own. Part of the picture may have been sent, so draw the next one whole.
    pub fn draw_changes<D: DrawTarget<Color = C>>(
        &self,
        shown: &B,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let view = View::new(self.board, self.style, target.bounding_box());
        let shown = (shape_of(shown) == shape_of(self.board)).then_some(shown);
        draw(*self, shown, view.as_ref(), target)
    }

    /// All of the picture that falls on `display`.
    pub(crate) fn within(&self, display: Rectangle) -> Option<Patch<'a, B, C>> {
        let view = View::new(self.board, self.style, display)?;
        Some(Patch::new(*self, self.rectangle(&view.x.offsets, &view.y.offsets)))
    }
}

impl<B: Board, C: PixelColor> Drawable for Picture<'_, B, C> {
    type Color = C;
    type Output = ();

    /// Draws the whole picture as one rectangle.
    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        self.within(target.bounding_box()).map_or(Ok(()), |whole| whole.draw(target))
    }
}

/// Turns the picture of `shown` into `picture`. With no `shown`, draws the whole.
pub(super) fn draw<B: Board, C: PixelColor, D: DrawTarget<Color = C>>(
    picture: Picture<'_, B, C>,
    shown: Option<&B>,
    view: Option<&View>,
    target: &mut D,
) -> Result<(), D::Error> {
    let is_simple = picture.style.window_cost == 0 && picture.is_plain();
    let (Some(shown), Some(view), true) = (shown, view, is_simple) else {
        return patches(picture, shown, view).try_for_each(|patch| patch.draw(target));
    };
    // Where a rectangle costs nothing to start, it is quickest to fill each run of one colour.
    for y in view.y.cells.clone() {
        let now = picture.board.row(y);
        let before = shown.row(y);
        let ys = view.y.offsets_of(y..y + 1);
        for (color, lit, unlit) in
            [(picture.style.alive, now, before), (picture.style.dead, before, now)]
        {
            let mut spans = Spans::new(view.x.cells.clone(), 0);
            while let Some(columns) = spans.next(|word| lit[word] & !unlit[word]) {
                target.fill_solid(&picture.rectangle(&view.x.offsets_of(columns), &ys), color)?;
            }
        }
    }
    Ok(())
}

/// The patches that turn the picture of `shown` into `picture`. With no `shown`, the whole.
pub(super) fn patches<'a, B: Board, C: PixelColor>(
    picture: Picture<'a, B, C>,
    shown: Option<&'a B>,
    view: Option<&'a View>,
) -> impl Iterator<Item = Patch<'a, B, C>> {
    let addressing = CellRows { window_cost: picture.style.window_cost.into() };
    Changes::new(picture, shown, view, addressing)
        .map(move |Offsets { xs, ys }| Patch::new(picture, picture.rectangle(&xs, &ys)))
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
