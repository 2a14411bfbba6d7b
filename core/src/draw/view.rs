//! Which part of a board falls on the display, and which cell each pixel belongs to.

use core::ops::Range;

use embedded_graphics::prelude::PixelColor;
use embedded_graphics::primitives::Rectangle;

use super::spans::first_set_bit;
use super::style::{Style, has_shades};
use crate::board::Board;

/// The visible part of the picture, in one direction. Offsets are pixels from the board's corner.
#[derive(Debug)]
pub(super) struct Axis {
    /// Where the board's corner lies on the display.
    pub origin: i32,
    cell_size: u32,
    pitch: u32,
    /// The offsets on the display.
    pub offsets: Range<u32>,
    /// The cells with at least one pixel on the display.
    pub cells: Range<usize>,
}

impl Axis {
    fn new<C: PixelColor>(
        style: &Style<C>,
        origin: i32,
        extent: u32,
        start: i32,
        len: u32,
    ) -> Option<Self> {
        let offset = |pixel: i64| (pixel - i64::from(origin)).clamp(0, extent.into()) as u32;
        let offsets = offset(start.into())..offset(i64::from(start) + i64::from(len));
        if offsets.is_empty() || style.cell_size == 0 {
            return None;
        }
        let cell_size = style.cell_size.into();
        let pitch = style.pitch();
        let mut axis = Self { origin, cell_size, pitch, offsets, cells: 0..0 };
        axis.cells = axis.cells_in(&axis.offsets);
        Some(axis)
    }

    /// The cells with at least one pixel among some offsets.
    pub fn cells_in(&self, offsets: &Range<u32>) -> Range<usize> {
        let first = self.in_cells(offsets.start.saturating_add(self.pitch - self.cell_size));
        first..self.in_cells(offsets.end - 1) + 1
    }

    /// The most cells that can lie between two others, if those are this many pixels apart.
    #[inline]
    pub fn cells_between(&self, pixels: u32) -> usize {
        self.in_cells(pixels.saturating_sub(self.pitch - self.cell_size))
    }

    #[inline]
    fn in_cells(&self, pixels: u32) -> usize {
        // Small chips divide slowly, and their cells are often single pixels.
        let cells = if self.pitch > 1 { pixels / self.pitch } else { pixels };
        usize::try_from(cells).unwrap_or(usize::MAX)
    }

    /// The visible offsets of some visible cells, and of the gaps between them.
    #[inline]
    pub fn offsets_of(&self, cells: Range<usize>) -> Range<u32> {
        let start = cells.start as u32 * self.pitch;
        let end = ((cells.end as u32 - 1) * self.pitch).saturating_add(self.cell_size);
        start.max(self.offsets.start)..end.min(self.offsets.end)
    }
}

/// The cell at each of some offsets, or `None` in a gap.
///
/// Counts its way along, because small chips divide slowly.
#[derive(Clone)]
pub(super) struct CellsAt {
    cell: usize,
    /// How far the next offset lies past the start of `cell`.
    phase: u32,
    cell_size: u32,
    pitch: u32,
    remaining: u32,
}

impl CellsAt {
    pub fn new<C: PixelColor>(style: &Style<C>, first_offset: u32, len: u32) -> Self {
        let pitch = style.pitch().max(1);
        let cell = match pitch {
            1 => first_offset,
            _ if has_shades::<C>() && pitch & (pitch - 1) == 0 => {
                first_offset >> first_set_bit(pitch)
            }
            _ => first_offset / pitch,
        };
        let phase = first_offset - cell * pitch;
        Self {
            cell: cell as usize,
            phase,
            cell_size: style.cell_size.into(),
            pitch,
            remaining: len,
        }
    }

    /// What lies at the next offset, without moving on.
    #[inline(always)]
    pub fn peek(&self) -> Option<Option<usize>> {
        (self.remaining > 0).then_some((self.phase < self.cell_size).then_some(self.cell))
    }

    /// The cell at or before the next offset.
    pub const fn cell(&self) -> usize {
        self.cell
    }

    /// The cell after that at the last offset.
    #[inline]
    pub fn end(&self) -> usize {
        let last = self.phase + self.remaining.saturating_sub(1);
        let cells = if self.pitch.is_power_of_two() {
            last >> first_set_bit(self.pitch)
        } else {
            last / self.pitch
        };
        self.cell + cells as usize + 1
    }

    pub const fn cell_size(&self) -> u32 {
        self.cell_size
    }

    /// How far the next offset lies past the start of its cell.
    #[inline(always)]
    pub const fn phase(&self) -> u32 {
        self.phase
    }

    /// Skips what is left of this cell, or of this gap, and returns it with its pixels.
    pub fn next_cell(&mut self) -> Option<(Option<usize>, u32)> {
        Some((self.peek()?, self.pass(1)))
    }

    /// Skips as many as `cells` cells, and returns their pixels. A gap stops it, and if it
    /// starts in a gap it passes only that.
    #[inline(always)]
    pub fn pass(&mut self, cells: u32) -> u32 {
        let start = self.phase;
        let end = if self.pitch == self.cell_size {
            self.cell = self.cell.wrapping_add(cells as usize);
            self.phase = 0;
            cells * self.pitch
        } else if start < self.cell_size {
            self.phase = self.cell_size;
            self.cell_size
        } else {
            self.cell = self.cell.wrapping_add(1);
            self.phase = 0;
            self.pitch
        };
        let pixels = (end - start).min(self.remaining);
        self.remaining -= pixels;
        pixels
    }
}

impl Iterator for CellsAt {
    type Item = Option<usize>;

    #[inline]
    fn next(&mut self) -> Option<Option<usize>> {
        self.remaining = self.remaining.checked_sub(1)?;
        let cell = (self.phase < self.cell_size).then_some(self.cell);
        self.phase += 1;
        if self.phase == self.pitch {
            self.cell = self.cell.wrapping_add(1);
            self.phase = 0;
        }
        Some(cell)
    }
}

/// Drivers need not clip, so everything that is drawn goes through this.
#[derive(Debug)]
pub(super) struct View {
    pub x: Axis,
    pub y: Axis,
}

impl View {
    /// `None` if nothing is visible.
    pub fn new<C: PixelColor>(
        board: &impl Board,
        style: &Style<C>,
        display: Rectangle,
    ) -> Option<Self> {
        let origin = style.position;
        let size = style.size_of(board);
        Some(Self {
            x: Axis::new(style, origin.x, size.width, display.top_left.x, display.size.width)?,
            y: Axis::new(style, origin.y, size.height, display.top_left.y, display.size.height)?,
        })
    }
}
