//! A board as a `DrawTarget`, so that text and shapes can seed it.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Size};

use crate::board::row::Row;
use crate::board::{Board, DynGrid, Grid, StateGrid};

// Rust allows no single `impl` of another crate's trait for every `Board`.
macro_rules! draw_target {
    ($board:ty, $($generics:tt)*) => {
        impl<$($generics)*> OriginDimensions for $board {
            fn size(&self) -> Size {
                let pixels = |cells: usize| u32::try_from(cells).unwrap_or(u32::MAX);
                Size::new(pixels(self.width()), pixels(self.height()))
            }
        }

        /// `On` is alive. As on a display, what falls off the edge is left out.
        impl<$($generics)*> DrawTarget for $board {
            type Color = BinaryColor;
            type Error = Infallible;

            fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
            where
                I: IntoIterator<Item = Pixel<BinaryColor>>,
            {
                for Pixel(point, color) in pixels {
                    if let (Ok(x), Ok(y)) = (usize::try_from(point.x), usize::try_from(point.y))
                        && x < self.width()
                        && y < self.height()
                    {
                        self.set(x, y, color.is_on());
                    }
                }
                Ok(())
            }
        }
    };
}

draw_target!(Grid<W, H, R>, const W: usize, const H: usize, R: Row);
draw_target!(DynGrid<S>, S: AsRef<[u32]> + AsMut<[u32]>);
draw_target!(StateGrid<B, P>, B: Board, P: AsRef<[B]> + AsMut<[B]>);
