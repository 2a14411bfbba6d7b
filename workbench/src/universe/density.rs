//! A universe zoomed out beyond one pixel a cell, where a pixel shows how full its square is.

use embedded_graphics::prelude::Size;
use embedded_life::Board;
use embedded_life_plane::Area;

use super::{Space, Universe};
use crate::settings::size::{BoardSize, Cells, occupied};

/// The plane is sampled this many times finer each way, as a power of two.
const SAMPLING: u32 = 1;

impl Universe {
    /// The corner of the square that a cell lies in, as [`densities`](Self::densities) divides
    /// them.
    pub fn square_at(&self, x: i64, y: i64, shrink: u32) -> (i64, i64) {
        let (left, top) = self.bounds().map_or((0, 1), |board| (board.x, board.y));
        (left + ((x - left) >> shrink << shrink), top + ((y - top) >> shrink << shrink))
    }

    /// About how many cells lie in `area`. On a board, which is never far off, that is all of them.
    pub fn population_near(&self, area: Area) -> u128 {
        match &self.space {
            Space::Bounded(_) => self.population(),
            Space::Open(plane) => plane.population_near(area),
        }
    }

    /// For each square of 2^`shrink` cells a side from (`x`, `y`) on: 0 if it is empty, and up to
    /// 255 if it is full. On a board, (`x`, `y`) must lie a whole number of squares from its
    /// corner.
    pub fn densities(&self, x: i64, y: i64, size: Size, shrink: u32) -> Vec<u8> {
        match &self.space {
            Space::Bounded(board) => {
                let area = board.area();
                count(
                    &occupied(&board.cells),
                    (x - area.x) as usize,
                    (y - area.y) as usize,
                    size,
                    shrink,
                )
            }
            Space::Open(plane) => {
                let finer = shrink.min(SAMPLING);
                let side = |pixels: u32| (pixels as usize) << finer;
                let Ok(samples) = BoardSize::new(side(size.width), side(size.height)) else {
                    return vec![0; size.width as usize * size.height as usize];
                };
                let mut samples = samples.empty_board();
                plane.copy_to(&mut samples, x, y, shrink - finer);
                count(&samples, 0, 0, size, finer)
            }
        }
    }
}

/// Counts the live cells of each square, a word of a row at a time, and scales the counts to 255.
fn count(cells: &Cells, left: usize, top: usize, size: Size, shrink: u32) -> Vec<u8> {
    let width = size.width as usize;
    let side = 1usize << shrink;
    // A word holds this many cells of one square.
    let field = side.min(32);
    let mask = u32::MAX >> (32 - field);
    let first_word = left / 32;
    let ones: [u8; 256] = std::array::from_fn(|byte| byte.count_ones() as u8);
    let mut densities = Vec::with_capacity(width * size.height as usize);
    // It starts at a whole word, so the first few counts may be of squares out of view.
    let skipped = (left % 32) >> shrink;
    let mut counts = vec![0u32; skipped + width + 32];
    for top in (top..).step_by(side).take(size.height as usize) {
        counts.fill(0);
        for y in top..cells.height().min(top + side) {
            let words =
                cells.row(y).iter().skip(first_word).take(((skipped + width) * side).div_ceil(32));
            for (i, &word) in words.enumerate().filter(|(_, word)| **word != 0) {
                let counts = &mut counts[(i * 32) >> shrink..][..32 / field];
                for (k, count) in counts.iter_mut().enumerate() {
                    let bits = word >> (k * field) & mask;
                    *count += if field <= 8 {
                        ones[bits as usize & 0xff].into()
                    } else {
                        bits.count_ones()
                    };
                }
            }
        }
        let full = 1u64 << (2 * shrink);
        let level = |&count: &u32| ((u64::from(count) * 255 + full - 1) >> (2 * shrink)) as u8;
        densities.extend(counts[skipped..][..width].iter().map(level));
    }
    densities
}
