//! How many of a frame's pixels have each shade. With the palette, that gives all of its light.

use embedded_graphics::prelude::PixelColor;
use embedded_graphics::primitives::Rectangle;

use super::palette::{Counts, Shade};
use super::picture::Picture;
use super::view::View;
use super::word_shading::WordShading;
use crate::board::Board;

/// A frame's pixels, counted.
#[derive(Clone, Copy)]
pub(super) struct Tally<'a> {
    /// For each hue.
    pub counts: &'a [Counts],
    pub pixels: u32,
    /// All of the picture was counted, so a shade with no pixels needs no colour.
    pub is_whole: bool,
}

/// Adds up how many of the pixels on `display` have each shade. Returns how many there are in
/// all, and whether they are the whole picture.
pub(super) fn count_shades<B: Board, C: PixelColor>(
    picture: Picture<'_, B, C>,
    display: Rectangle,
    counts: &mut [Counts],
) -> (u32, bool) {
    let Some(view) = View::new(picture.board, picture.style, display) else {
        return (0, false);
    };
    let area = picture.rectangle(&view.x.offsets, &view.y.offsets);
    let pixels = area.size.width.saturating_mul(area.size.height);
    let is_whole = area.size == picture.style.size_of(picture.board) && pixels < u32::MAX;
    match WordShading::new(picture).filter(|_| is_whole) {
        Some(words) => {
            let cell_pixels = u32::from(picture.style.cell_size).pow(2);
            words.count(cell_pixels, counts);
            let cells = picture.board.width() as u32 * picture.board.height() as u32;
            counts[0][Shade::GAP] = pixels - cells * cell_pixels;
        }
        None => count_runs(picture, area, counts),
    }
    (pixels, is_whole)
}

/// The slow way, which also serves cells that are partly off the display.
fn count_runs<B: Board, C: PixelColor>(
    picture: Picture<'_, B, C>,
    area: Rectangle,
    counts: &mut [Counts],
) {
    let (columns, mut rows) = picture.cells_in(area);
    while let Some((y, height)) = rows.next_cell() {
        let mut row = columns.clone();
        while let Some((run, width)) = picture.next_run(&mut row, y) {
            let count = &mut counts[run.hue()][run.shade()];
            // A run is no taller than a cell, so this product overflows on no real display.
            *count = count.saturating_add(width.wrapping_mul(height));
        }
    }
}
