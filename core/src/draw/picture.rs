//! A board with a style: the colour of each pixel.

use core::hash::{Hash, Hasher};
use core::{fmt::Debug, ops::Range, panic::RefUnwindSafe};

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use super::ages;
use super::style::{Style, has_shades};
use super::view::{CellsAt, View};
use crate::board::{Board, shape_of};
use crate::state::slot::Slot;

/// A last change to each colour. It is a trait object, so that only a show links its code.
pub(crate) trait Tint<C>: Debug + Sync + RefUnwindSafe {
    /// `cell` is `None` in a gap.
    fn apply(&self, color: C, cell: Option<Cell>) -> C;

    /// Whether live cells change colour in this frame, even those that stay alive.
    fn is_fading(&self) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub x: usize,
    pub y: usize,
    pub is_alive: bool,
}

/// A board in a [`Style`], ready to draw. Whatever lies off the display is left out.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
/// use embedded_life::{Grid, Picture, Style};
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
    /// Empty unless the style fades.
    pub(super) ages: &'a [B],
    tint: Option<&'a dyn Tint<C>>,
}

impl<'a, B: Board, C: PixelColor> Picture<'a, B, C> {
    /// Pairs a board with a style.
    pub const fn new(board: &'a B, style: &'a Style<C>) -> Self {
        Self { board, style, ages: &[], tint: None }
    }

    pub(super) fn with_ages(board: &'a B, style: &'a Style<C>, ages: &'a [B]) -> Self {
        Self { board, style, ages: if style.shows_ages() { ages } else { &[] }, tint: None }
    }

    pub(crate) fn tinted(self, tint: Option<&'a dyn Tint<C>>) -> Self {
        Self { tint, ..self }
    }

    /// The colour at a point of the display, or `None` if the picture does not reach it.
    pub fn color_at(&self, point: Point) -> Option<C> {
        View::new(self.board, self.style, Rectangle::new(point, Size::new(1, 1)))?;
        let offset = self.offset_of(point);
        let cell_at = |offset| CellsAt::new(self.style, offset, 1).next();
        Some(self.color(cell_at(offset.width)?, cell_at(offset.height)?))
    }

    /// The colour of a cell, or of a gap if either coordinate is `None`.
    #[inline]
    pub(super) fn color(&self, x: Option<usize>, y: Option<usize>) -> C {
        let cell = x.zip(y).map(|(x, y)| Cell { x, y, is_alive: self.board.get(x, y) });
        let color = cell.map_or(self.style.gap_color, |cell| self.aged_color(cell));
        self.tint().map_or(color, |tint| tint.apply(color, cell))
    }

    #[inline]
    fn aged_color(&self, Cell { x, y, is_alive }: Cell) -> C {
        match (ages::fade_step(self.ages, x, y), &self.style.fades) {
            (Some(step), Slot::Full(fades)) => fades[usize::from(is_alive)][step],
            _ => self.style.color(is_alive),
        }
    }

    /// Whether there are only two colours, and no gaps.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.ages.is_empty() && self.tint().is_none() && self.style.gap == 0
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
        if self.tint().is_some() || !self.ages.is_empty() {
            changed |= self.fading(rows, word);
        }
        changed
    }

    /// The columns of one word in which any of `rows` has a cell that is changing colour.
    // Inlined, this would slow the search on displays that never need it.
    #[inline(never)]
    fn fading(&self, rows: Range<usize>, word: usize) -> u32 {
        let row_words = shape_of(self.board).row_words();
        let if_live = if self.tint().is_some_and(Tint::is_fading) { u32::MAX } else { 0 };
        let fading = |i: usize| ages::warm(self.ages, i) | (self.board.words()[i] & if_live);
        rows.fold(0, |columns, y| columns | fading(y * row_words + word))
    }

    #[inline]
    fn tint(&self) -> Option<&dyn Tint<C>> {
        if has_shades::<C>() { self.tint } else { None }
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
        (self.board, self.style, self.ages).hash(state);
    }
}

impl<B: Board, C: PixelColor> Dimensions for Picture<'_, B, C> {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(self.style.position, self.style.size_of(self.board))
    }
}
