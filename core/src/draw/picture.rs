//! A board with a style, and drawing all of it.

use core::ops::Range;

use embedded_graphics::prelude::{DrawTarget, Drawable, PixelColor};

use super::view::View;
use super::{Style, ages};
use crate::Board;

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
}

impl<'a, B: Board, C: PixelColor> Picture<'a, B, C> {
    /// Pairs a board with a style.
    pub const fn new(board: &'a B, style: &'a Style<C>) -> Self {
        Self { board, style, ages: &[] }
    }

    pub(crate) fn with_ages(self, ages: &'a [B]) -> Self {
        Self { ages, ..self }
    }

    #[inline]
    fn color_at(&self, x: usize, y: usize) -> C {
        let alive = self.board.get(x, y);
        match (ages::fade_step(self.ages, x, y), &self.style.fades) {
            (Some(step), Some(fades)) => fades[usize::from(alive)][step],
            _ => self.style.color(alive),
        }
    }

    /// Sends a rectangle of the picture, pixel by pixel.
    pub(super) fn fill<D>(
        &self,
        view: &View,
        xs: Range<u32>,
        ys: Range<u32>,
        target: &mut D,
    ) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = C>,
    {
        let area = view.rectangle(&xs, &ys);
        let columns = view.x.cells_at(xs);
        let colors = view.y.cells_at(ys).flat_map(|y| {
            columns.clone().map(move |x| match (x, y) {
                (Some(x), Some(y)) => self.color_at(x, y),
                _ => self.style.gap_color,
            })
        });
        target.fill_contiguous(&area, colors)
    }
}

impl<B: Board, C: PixelColor> Drawable for Picture<'_, B, C> {
    type Color = C;
    type Output = ();

    /// Draws the whole picture as one rectangle.
    fn draw<D: DrawTarget<Color = C>>(&self, target: &mut D) -> Result<(), D::Error> {
        match View::new(self.board, self.style, target.bounding_box()) {
            Some(view) => self.fill(&view, view.x.offsets.clone(), view.y.offsets.clone(), target),
            None => Ok(()),
        }
    }
}
