//! How a board is cut into tiles, and where their cells are stored.

use crate::kernel::lanes::MAX_LANES;
use crate::kernel::shape::{Shape, WORD_BITS};

/// A thread needs this much work in a generation to repay the wait for it.
const MIN_SLAB_CELLS: u64 = 1 << 22;
/// Each slab stores three extra columns, which must stay a small share of it.
const MIN_SLAB_COLUMNS: usize = 16;

/// One side of the board, cut into tiles of equal length.
///
/// Where that does not divide evenly, the first few tiles each share their last cell with the
/// next tile. Both tiles step the shared cell, and get the same answer.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub tile_len: usize,
    /// How many tiles overlap the next one. The last never does.
    pub overlapping: usize,
}

impl Axis {
    const fn new(cells: usize, tiles: usize) -> Self {
        let tile_len = cells.div_ceil(tiles);
        Self { tile_len, overlapping: tile_len * tiles - cells }
    }

    /// The first cell of a tile.
    pub fn start(self, tile: usize) -> usize {
        tile * self.tile_len - tile.min(self.overlapping)
    }
}

/// Tiles are stored column by column, and each column has a halo entry above and below.
/// The columns are dealt into slabs, one for each thread, and each slab has a halo column on
/// its left and right. One more column pads a slab whose columns do not pair up.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub across: Axis,
    pub down: Axis,
    pub lanes: usize,
    /// Columns in every slab but the last, which may have fewer. Always even.
    pub slab_columns: usize,
}

impl Layout {
    /// `None` if the board is too small to give every tile two cells each way.
    pub const fn new(shape: Shape, lanes: usize, slabs: usize) -> Option<Self> {
        if shape.width <= WORD_BITS || shape.height <= MAX_LANES {
            return None;
        }
        let across = Axis::new(shape.width, WORD_BITS);
        let slab_columns = across.tile_len.div_ceil(slabs).next_multiple_of(2);
        Some(Self { across, down: Axis::new(shape.height, lanes), lanes, slab_columns })
    }

    /// The most slabs that are worth having.
    pub const fn useful_slabs(shape: Shape) -> usize {
        let by_cells = (shape.width.saturating_mul(shape.height) as u64 / MIN_SLAB_CELLS) as usize;
        let by_columns = shape.width / WORD_BITS / MIN_SLAB_COLUMNS;
        let slabs = if by_cells < by_columns { by_cells } else { by_columns };
        if slabs == 0 { 1 } else { slabs }
    }

    /// Vectors in a column, with its halo.
    pub const fn column_len(&self) -> usize {
        self.down.tile_len + 2
    }

    /// Vectors in a full slab, with its halo.
    pub const fn slab_len(&self) -> usize {
        (self.slab_columns + 2) * self.column_len()
    }

    /// Vectors in all of the slabs.
    pub const fn len(&self) -> usize {
        let columns = self.across.tile_len;
        let slabs = columns.div_ceil(self.slab_columns);
        (columns.next_multiple_of(2) + 2 * slabs) * self.column_len()
    }

    /// The first vector, which is halo, of column `x` of the tiles.
    pub fn column_start(&self, x: usize) -> usize {
        (x + 1 + x / self.slab_columns * 2) * self.column_len()
    }
}
