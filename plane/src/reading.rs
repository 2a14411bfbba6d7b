//! Getting cells out of a plane, by walking down the tree and skipping its empty squares.

use alloc::vec::Vec;

use embedded_life::{Board, tile::Tile};

use crate::area::Area;
use crate::plane::Plane;
use crate::store::Id;
use crate::tree::{Square, TILE_LEVEL};

impl Plane {
    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        let mut is_alive = false;
        let cell = Area { x, y, width: 1, height: 1 };
        self.visit(self.root.square(), cell, 0, &mut |_, _| is_alive = true);
        is_alive
    }

    /// Fills `board` with the cells from (`x`, `y`) on.
    ///
    /// Each of the board's cells stands for a square of 2^`shrink` cells a side, and is alive if
    /// any of those is. The squares are the tree's own, so with a `shrink` the picture may lie up to
    /// one of them off. It takes time for what is in view, however much there is elsewhere.
    pub fn copy_to(&self, board: &mut impl Board, x: i64, y: i64, shrink: u32) {
        let shrink = shrink.min(62);
        let cells = |side: usize| (side as u64).saturating_mul(1 << shrink);
        let view = Area { x, y, width: cells(board.width()), height: cells(board.height()) };
        board.clear();
        self.visit(self.root.square(), view, shrink, &mut |left, top| {
            let place = |at: i64, start: i64| (at.max(start).abs_diff(start) >> shrink) as usize;
            board.set(place(left, x), place(top, y), true);
        });
    }

    /// Calls `mark` with the corner of each square of level `shrink` in `view` that has life.
    fn visit(&self, square: Square, view: Area, shrink: u32, mark: &mut impl FnMut(i64, i64)) {
        if square.id == Id::EMPTY || !view.overlaps(square.area()) {
            return;
        }
        if square.level <= shrink {
            return mark(square.x, square.y);
        }
        if square.level > TILE_LEVEL {
            let quarters = square.quarters(&self.store);
            return quarters.into_iter().for_each(|part| self.visit(part, view, shrink, mark));
        }
        let rows = self.store.tile(square.id).rows();
        let side = 1 << shrink;
        for (y, rows) in (square.y..).step_by(side).zip(rows.chunks(side)) {
            let mut columns = rows.iter().fold(0, |any, row| any | row);
            while columns != 0 {
                let first = columns.trailing_zeros() >> shrink << shrink;
                columns &= !(((1 << side) - 1) << first);
                let x = square.x + i64::from(first);
                if view.overlaps(Area { x, y, width: side as u64, height: side as u64 }) {
                    mark(x, y);
                }
            }
        }
    }

    /// Calls `visit` with the (x, y) of every live cell, in reading order.
    ///
    /// Look at the [`population`](Self::population) first: it may be more than could ever be listed.
    ///
    /// # Errors
    ///
    /// The first that `visit` gives.
    pub fn try_for_each_cell<E>(
        &self,
        mut visit: impl FnMut(i64, i64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read_strip(&[self.root.square()], &mut visit)
    }

    /// Reads squares that lie side by side, from left to right.
    fn read_strip<E>(
        &self,
        strip: &[Square],
        visit: &mut impl FnMut(i64, i64) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(first) = strip.first() else {
            return Ok(());
        };
        if first.level > TILE_LEVEL {
            for half in [[0, 1], [2, 3]] {
                let parts = |square: &Square| half.map(|at| square.quarters(&self.store)[at]);
                let living = strip.iter().flat_map(parts).filter(|part| part.id != Id::EMPTY);
                self.read_strip(&living.collect::<Vec<_>>(), visit)?;
            }
            return Ok(());
        }
        let tiles: Vec<_> = strip.iter().map(|square| self.store.tile(square.id).rows()).collect();
        for y in 0..Tile::SIDE {
            for (square, rows) in strip.iter().zip(&tiles) {
                let mut row = rows[y];
                while row != 0 {
                    visit(square.x + i64::from(row.trailing_zeros()), square.y + y as i64)?;
                    row &= row - 1;
                }
            }
        }
        Ok(())
    }
}
