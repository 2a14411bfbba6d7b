//! A board with a style: the colour of each pixel.
//!
//! A [`Picture`] stores no pixels. It works each out when asked, by finding the cell under it,
//! reading that cell's shade, and looking the shade up in the palette.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::palette::Shade;
use super::shading::{BoardPair, ShadeRun, Shading};
use super::style::Style;
use super::view::{CellsAt, View};
use crate::board::{Board, shape_of};

/// A board in a [`Style`], ready to draw. Whatever lies off the display is left out.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
/// use embedded_life::{Grid, Style, draw::Picture};
///
/// let grid = Grid::<3, 1>::from([[1, 0, 1]]);
/// let style = Style::new(BinaryColor::On, BinaryColor::Off).with_cell_size(2);
/// let mut display = MockDisplay::new();
/// Picture::new(&grid, &style).draw(&mut display).unwrap();
/// display.assert_pattern(&[
///     "##..##",
///     "##..##",
/// ]);
/// ```
#[derive(Debug)]
pub struct Picture<'a, B, C> {
    pub(super) board: &'a B,
    pub(super) style: &'a Style<C>,
    /// The board that a cross-fade starts from.
    pub(super) before: &'a B,
    /// `None` if cells are only alive or dead.
    pub(super) shading: Option<&'a Shading<'a, B, C>>,
}

impl<'a, B: Board, C: PixelColor> Picture<'a, B, C> {
    /// Pairs a board with a style.
    pub const fn new(board: &'a B, style: &'a Style<C>) -> Self {
        Self { board, style, before: board, shading: None }
    }

    /// The colour at a point of the display, or `None` if the picture does not reach it.
    pub fn color_at(&self, point: Point) -> Option<C> {
        View::new(self.board, self.style, Rectangle::new(point, Size::new(1, 1)))?;
        Some(self.color_within(point))
    }

    /// The colour at a point that the picture reaches.
    pub(super) fn color_within(&self, point: Point) -> C {
        if self.style.pitch() == 1 {
            let cell = self.offset_of(point);
            return self.color(Some(cell.width as usize), Some(cell.height as usize));
        }
        let (mut columns, mut rows) = self.cells_in(Rectangle::new(point, Size::new(1, 1)));
        if self.style.is_round() && self.is_corner(&columns, self.inset_of(&rows)) {
            return self.background();
        }
        self.color(columns.next().flatten(), rows.next().flatten())
    }

    /// The inset of round cells in the next of these rows. It is 0 for square ones, and in a gap.
    #[inline(always)]
    pub(super) fn inset_of(&self, rows: &CellsAt) -> u32 {
        let is_in_disc = self.style.is_round() && rows.phase() < self.style.cell_size.into();
        if is_in_disc { self.style.inset(rows.phase()) } else { 0 }
    }

    /// Whether the next pixel is in a round cell's square but outside its disc, in a row with this `inset`.
    #[inline]
    pub(super) fn is_corner(&self, columns: &CellsAt, inset: u32) -> bool {
        let size = u32::from(self.style.cell_size);
        columns.phase() < inset || (size - inset..size).contains(&columns.phase())
    }

    /// The colour of a dead cell that has settled.
    #[inline]
    pub(super) fn background(&self) -> C {
        self.color_of(ShadeRun::of_one(Shade::DEAD))
    }

    /// The colour of a cell, or of a gap if either coordinate is `None`.
    #[inline]
    pub(super) fn color(&self, x: Option<usize>, y: Option<usize>) -> C {
        match (x, y) {
            (Some(x), Some(y)) => self.color_of(self.run_at(x, y)),
            _ => self.color_of(ShadeRun::GAP),
        }
    }

    #[inline(always)]
    pub(super) fn color_of(&self, run: ShadeRun) -> C {
        let shade = run.shade();
        match self.shading() {
            Some(shading) => shading.palettes[run.hue()][shade],
            None if shade == Shade::GAP => self.style.gap_color,
            None => self.style.color(shade == Shade::ALIVE),
        }
    }

    #[inline(always)]
    fn run_at(&self, x: usize, y: usize) -> ShadeRun {
        match self.shading() {
            Some(shading) => {
                shading.run_at(BoardPair { now: self.board, before: self.before }, x, y)
            }
            None => ShadeRun::of_one(if self.board.get(x, y) { Shade::ALIVE } else { Shade::DEAD }),
        }
    }

    /// The next pixels along row `y` that have one shade, and how many they are.
    #[inline]
    pub(super) fn next_run(
        &self,
        columns: &mut CellsAt,
        y: Option<usize>,
    ) -> Option<(ShadeRun, u32)> {
        let run = match (columns.peek()?, y) {
            (Some(x), Some(y)) => self.run_at(x, y),
            _ => ShadeRun::GAP,
        };
        Some((run, columns.pass(run.len)))
    }

    /// Walks along the columns, and down the rows, of an area within the picture.
    #[inline]
    pub(super) fn cells_in(&self, area: Rectangle) -> (CellsAt, CellsAt) {
        let offset = self.offset_of(area.top_left);
        let columns = CellsAt::new(self.style, offset.width, area.size.width);
        let rows = CellsAt::new(self.style, offset.height, area.size.height);
        (columns, rows)
    }

    /// Whether there are only two colours, and no gaps.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.shading().is_none() && self.style.gap == 0 && !self.style.is_round()
    }

    /// The columns of one word in which any of `rows` looks other than it did for `shown`.
    #[inline]
    pub(super) fn changes(&self, shown: &B, rows: Range<usize>, word: usize) -> u32 {
        let row_words = shape_of(self.board).row_words();
        if rows.is_empty() {
            return 0;
        }
        let column = rows.start * row_words + word..(rows.end - 1) * row_words + word + 1;
        let cells = &self.board.words()[column.clone()];
        let shown = &shown.words()[column.clone()];
        let mut changed = 0;
        let mut i = 0;
        while i < cells.len() {
            changed |= cells[i] ^ shown[i];
            i += row_words;
        }
        if let Some(shading) = self.shading() {
            changed |= shading.changing(self.board, rows, word);
        }
        changed
    }

    /// A pixel of one bit has no shades, and saying so here lets the compiler drop their code.
    #[inline(always)]
    pub(super) fn shading(&self) -> Option<&'a Shading<'a, B, C>> {
        if C::Raw::BITS_PER_PIXEL == 1 { None } else { self.shading }
    }

    /// How far a point of the picture lies from its corner.
    #[inline]
    pub(super) fn offset_of(&self, point: Point) -> Size {
        let corner = self.style.position;
        Size::new(point.x.wrapping_sub(corner.x) as u32, point.y.wrapping_sub(corner.y) as u32)
    }

    /// Where these offsets lie on the display.
    #[inline]
    pub(super) fn rectangle(&self, xs: &Range<u32>, ys: &Range<u32>) -> Rectangle {
        let Point { x, y } = self.style.position;
        Rectangle::new(
            Point::new(x.wrapping_add_unsigned(xs.start), y.wrapping_add_unsigned(ys.start)),
            Size::new(xs.end - xs.start, ys.end - ys.start),
        )
    }
}

impl<B, C> Clone for Picture<'_, B, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B, C> Copy for Picture<'_, B, C> {}

impl<B: Hash, C: Hash> Hash for Picture<'_, B, C> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.board, self.style).hash(state);
    }
}

impl<B: Board, C: PixelColor> Dimensions for Picture<'_, B, C> {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(self.style.position, self.style.size_of(self.board))
    }
}
