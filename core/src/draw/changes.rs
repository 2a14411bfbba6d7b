//! Cutting a frame into the rectangles that are cheapest to send.
//!
//! The picture is walked one [`Band`] of rows at a time, and the changed columns of each band
//! become rectangles. Starting a rectangle costs the display a few command bytes, so changes that
//! lie close together are joined. If all the rectangles would cost more than the whole picture,
//! that is sent instead. A kind of display gives its bands and costs through [`Addressing`].

use core::ops::Range;

use embedded_graphics::prelude::PixelColor;

use super::picture::Picture;
use super::spans::Spans;
use super::view::View;
use crate::board::Board;

/// Rows that a display is sent together.
#[derive(Clone)]
pub(super) struct Band {
    /// Rows of cells.
    pub rows: Range<usize>,
    /// Rows of pixels, as offsets.
    pub ys: Range<u32>,
}

/// How a kind of display is written to. Costs are in any one unit.
pub(super) trait Addressing: Copy {
    fn band_after(self, view: &View, band: &Band) -> Option<Band>;
    /// No fewer than the bands that these rows of pixels touch.
    fn bands_in(self, view: &View, ys: &Range<u32>) -> u32;
    /// What it costs to start a rectangle.
    fn window_cost(self) -> u32;
    /// What it costs to fill one.
    fn data_cost(self, view: &View, width: u32, ys: &Range<u32>) -> u64;
    /// The most unchanged pixels along a band that are cheaper to send than to skip.
    fn bridge(self, band: &Band) -> u32;
}

/// A rectangle of the picture, in offsets.
pub(super) struct Offsets {
    pub xs: Range<u32>,
    pub ys: Range<u32>,
}

/// The areas that bring a display up to date.
pub(super) struct Changes<'a, B, C, A> {
    picture: Picture<'a, B, C>,
    /// `None` if the whole picture is to be sent.
    shown: Option<&'a B>,
    /// `None` if nothing more is.
    view: Option<&'a View>,
    addressing: A,
    band: Band,
    spans: Spans,
}

impl<'a, B: Board, C: PixelColor, A: Addressing> Changes<'a, B, C, A> {
    pub fn new(
        picture: Picture<'a, B, C>,
        shown: Option<&'a B>,
        view: Option<&'a View>,
        addressing: A,
    ) -> Self {
        let (row, y) = view.map_or((0, 0), |view| (view.y.cells.start, view.y.offsets.start));
        let before_first = Band { rows: row..row, ys: y..y };
        let band = before_first.clone();
        let mut changes = Self { picture, shown, view, addressing, band, spans: Spans::default() };
        if changes.whole_is_cheaper() {
            changes.shown = None;
        }
        changes.band = before_first;
        changes.spans = Spans::default();
        changes
    }

    /// Walks only as far as it must to tell.
    fn whole_is_cheaper(&mut self) -> bool {
        let addressing = self.addressing;
        let window = u64::from(self.addressing.window_cost());
        let Some(view) = self.view else { return false };
        // Where windows are free, the changes can never cost more than the whole.
        if self.shown.is_none() || window == 0 {
            return false;
        }
        let width = view.x.offsets.end - view.x.offsets.start;
        let whole = window + addressing.data_cost(view, width, &view.y.offsets);
        let mut spent = 0;
        for Offsets { xs, ys } in self {
            // A band is split only where that saves, so at worst it goes as one full rectangle.
            let rest = ys.start..view.y.offsets.end;
            let windows = window * u64::from(addressing.bands_in(view, &rest));
            if spent + windows + addressing.data_cost(view, width, &rest) <= whole {
                return false;
            }
            spent += window + addressing.data_cost(view, xs.end - xs.start, &ys);
        }
        spent > whole
    }
}

impl<B: Board, C: PixelColor, A: Addressing> Iterator for Changes<'_, B, C, A> {
    type Item = Offsets;

    fn next(&mut self) -> Option<Offsets> {
        let view @ View { x, y } = self.view?;
        let Some(shown) = self.shown else {
            self.view = None;
            let xs = x.offsets.clone();
            let ys = y.offsets.clone();
            return Some(Offsets { xs, ys });
        };
        loop {
            let changes_in = |word| self.picture.changes(shown, self.band.rows.clone(), word);
            if let Some(columns) = self.spans.next(changes_in) {
                return Some(Offsets { xs: x.offsets_of(columns), ys: self.band.ys.clone() });
            }
            self.band = self.addressing.band_after(view, &self.band)?;
            let bridge = x.cells_between(self.addressing.bridge(&self.band));
            self.spans = Spans::new(x.cells.clone(), bridge);
        }
    }
}
