//! Which part of a board falls on the display, and which cell each pixel belongs to.

use core::ops::Range;

use embedded_graphics::prelude::{PixelColor, Point, Size};
use embedded_graphics::primitives::Rectangle;

use super::Style;
use crate::Board;

/// The visible part of the picture, in one direction. Offsets are pixels from the board's corner.
pub(super) struct Axis {
    origin: i32,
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
        let pitch = style.pitch();
        let first = offsets.start.saturating_add(style.gap.into()) / pitch;
        let cells = first as usize..offsets.end.div_ceil(pitch) as usize;
        Some(Self { origin, cell_size: style.cell_size.into(), pitch, offsets, cells })
    }

    /// The visible offsets of some visible cells, and of the gaps between them.
    #[inline]
    pub fn offsets_of(&self, cells: Range<usize>) -> Range<u32> {
        let start = cells.start as u32 * self.pitch;
        let end = ((cells.end as u32 - 1) * self.pitch).saturating_add(self.cell_size);
        start.max(self.offsets.start)..end.min(self.offsets.end)
    }

    /// The cell at each offset, or `None` in a gap.
    pub fn cells_at(&self, offsets: Range<u32>) -> CellsAt {
        CellsAt {
            cell: (offsets.start / self.pitch) as usize,
            phase: offsets.start % self.pitch,
            cell_size: self.cell_size,
            pitch: self.pitch,
            remaining: offsets.end - offsets.start,
        }
    }
}

/// Counts its way along, because small chips divide slowly.
#[derive(Clone)]
pub(super) struct CellsAt {
    cell: usize,
    phase: u32,
    cell_size: u32,
    pitch: u32,
    remaining: u32,
}

impl Iterator for CellsAt {
    type Item = Option<usize>;

    #[inline]
    fn next(&mut self) -> Option<Option<usize>> {
        self.remaining = self.remaining.checked_sub(1)?;
        let cell = (self.phase < self.cell_size).then_some(self.cell);
        self.phase += 1;
        if self.phase == self.pitch {
            (self.cell, self.phase) = (self.cell + 1, 0);
        }
        Some(cell)
    }
}

/// Drivers need not clip, so everything that is drawn goes through this.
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
        let (origin, size) = (style.position, style.size_of(board));
        Some(Self {
            x: Axis::new(style, origin.x, size.width, display.top_left.x, display.size.width)?,
            y: Axis::new(style, origin.y, size.height, display.top_left.y, display.size.height)?,
        })
    }

    #[inline]
    pub fn rectangle(&self, xs: &Range<u32>, ys: &Range<u32>) -> Rectangle {
        Rectangle::new(
            Point::new(
                self.x.origin.wrapping_add_unsigned(xs.start),
                self.y.origin.wrapping_add_unsigned(ys.start),
            ),
            Size::new(xs.end - xs.start, ys.end - ys.start),
        )
    }
}
