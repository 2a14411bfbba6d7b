//! A board zoomed out beyond one pixel a cell, where a pixel shows how full its square is.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_life::{Board, Theme};

use crate::size::Cells;

/// Draws `area` of the window. `shrink`, a power of two, is the cells to a pixel each way.
pub fn draw<D: DrawTarget<Color = Rgb888>>(
    board: &Cells,
    theme: Theme,
    corner: Point,
    shrink: usize,
    area: Rectangle,
    target: &mut D,
) -> Result<(), D::Error> {
    if area.is_zero_sized() {
        return Ok(());
    }
    let shades: Vec<Rgb888> = (0..=255u8).map(|level| shade(theme, level)).collect();
    let (first_x, mask) =
        ((area.top_left.x - corner.x) as usize * shrink, u32::MAX >> (32 - shrink.min(32)));
    let mut counts = vec![0; area.size.width as usize];
    for window_y in area.rows() {
        let top = (window_y - corner.y) as usize * shrink;
        counts.fill(0);
        for y in top..board.height().min(top + shrink) {
            let row = board.row(y);
            for (i, count) in counts.iter_mut().enumerate() {
                let x = first_x + i * shrink;
                let words = &row[x / 32..row.len().min((x + shrink).div_ceil(32))];
                *count += words
                    .iter()
                    .map(|word| (word >> (x % 32) & mask).count_ones() as usize)
                    .sum::<usize>();
            }
        }
        let line =
            Rectangle::new(Point::new(area.top_left.x, window_y), Size::new(area.size.width, 1));
        target.fill_contiguous(
            &line,
            counts.iter().map(|count| shades[(count * 255).div_ceil(shrink * shrink)]),
        )?;
    }
    Ok(())
}

/// Most of a grown board is nearly empty, so a single live cell already shows clearly.
fn shade(theme: Theme, level: u8) -> Rgb888 {
    let weight = if level == 0 { 0.0 } else { 0.25 + 0.75 * (f32::from(level) / 255.0).sqrt() };
    let mix = |dead: u8, alive: u8| {
        (f32::from(dead) + weight * (f32::from(alive) - f32::from(dead))) as u8
    };
    let Theme { alive, dead, .. } = theme;
    Rgb888::new(mix(dead.r(), alive.r()), mix(dead.g(), alive.g()), mix(dead.b(), alive.b()))
}
