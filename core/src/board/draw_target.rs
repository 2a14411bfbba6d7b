//! A board as a `DrawTarget`, so that text and shapes can seed it. `On` is alive.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Size};

use crate::board::Board;
use crate::board::dyn_grid::DynGrid;
use crate::board::grid::Grid;
use crate::board::row::Row;

fn size_of(board: &impl Board) -> Size {
    let pixels = |cells: usize| u32::try_from(cells).unwrap_or(u32::MAX);
    Size::new(pixels(board.width()), pixels(board.height()))
}

fn draw(board: &mut impl Board, pixels: impl IntoIterator<Item = Pixel<BinaryColor>>) {
    for Pixel(point, color) in pixels {
        if let (Ok(x), Ok(y)) = (usize::try_from(point.x), usize::try_from(point.y))
            && x < board.width()
            && y < board.height()
        {
            board.set(x, y, color.is_on());
        }
    }
}

impl<const W: usize, const H: usize, R: Row> OriginDimensions for Grid<W, H, R> {
    fn size(&self) -> Size {
        size_of(self)
    }
}

/// `On` is alive. As on a display, what falls off the edge is left out.
impl<const W: usize, const H: usize, R: Row> DrawTarget for Grid<W, H, R> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        draw(self, pixels);
        Ok(())
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> OriginDimensions for DynGrid<S> {
    fn size(&self) -> Size {
        size_of(self)
    }
}

/// `On` is alive. As on a display, what falls off the edge is left out.
impl<S: AsRef<[u32]> + AsMut<[u32]>> DrawTarget for DynGrid<S> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        draw(self, pixels);
        Ok(())
    }
}
