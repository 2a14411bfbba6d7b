//! Getting cells out of a plane, by walking down the tree and skipping its empty squares.

use alloc::vec::Vec;

use embedded_life::board::StateGrid;
use embedded_life::{Board, rule::Family, tile::Tile};
use hashbrown::HashMap;

use crate::area::Area;
use crate::leaf;
use crate::plane::Plane;
use crate::store::Id;
use crate::tree::{Square, TILE_LEVEL};

impl<A: Family> Plane<A> {
    /// Whether a cell is alive.
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.state(x, y) == 1
    }

    /// 0 for a dead cell, 1 for a live one, and from 2 up for a dying one.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        let mut found = 0;
        self.visit_states(Area { x, y, width: 1, height: 1 }, |_, _, state| found = state);
        found
    }

    /// Fills `board` with the cells from (`x`, `y`) on, each in its own state.
    ///
    /// # Panics
    ///
    /// If the board has too few planes for them.
    pub fn copy_states_to<B: Board>(
        &self,
        board: &mut StateGrid<B, impl AsRef<[B]> + AsMut<[B]>>,
        x: i64,
        y: i64,
    ) {
        board.clear();
        if self.rule().states() == 2 {
            return self.copy_to(board.live_mut(), x, y, 0);
        }
        let view =
            Area { x, y, width: board.live().width() as u64, height: board.live().height() as u64 };
        self.visit_states(view, |column, row, state| {
            board.set_state((column - x) as usize, (row - y) as usize, state)
        });
    }

    fn visit_states(&self, view: Area, mut mark: impl FnMut(i64, i64, u8)) {
        self.visit(self.root.square(), view, TILE_LEVEL, &mut |square| {
            let digits = self.store.digits(square.id);
            let part = view.intersection(square.area());
            for y in part.y..part.bottom() {
                for x in part.x..part.right() {
                    match leaf::state_at(&digits, (x - square.x) as usize, (y - square.y) as usize)
                    {
                        0 => {}
                        state => mark(x, y, state),
                    }
                }
            }
        });
    }

    /// Fills `board` with the cells from (`x`, `y`) on.
    ///
    /// Each of the board's cells stands for a square of 2^`shrink` cells a side, and is alive if
    /// any of those is alive or dying. The squares are the tree's own, so with a `shrink` the
    /// picture may lie up to one of them off. It takes time for what is in view, however much there
    /// is elsewhere.
    pub fn copy_to(&self, board: &mut impl Board, x: i64, y: i64, shrink: u32) {
        let shrink = shrink.min(62);
        let cells = |side: usize| (side as u64).saturating_mul(1 << shrink);
        let view = Area { x, y, width: cells(board.width()), height: cells(board.height()) };
        board.clear();
        self.visit(self.root.square(), view, shrink, &mut |Square { x: left, y: top, .. }| {
            let place = |at: i64, start: i64| (at.max(start).abs_diff(start) >> shrink) as usize;
            board.set(place(left, x), place(top, y), true);
        });
    }

    /// Calls `mark` with each square of level `shrink` in `view` that has life.
    fn visit(&self, square: Square, view: Area, shrink: u32, mark: &mut impl FnMut(Square)) {
        if square.id == Id::EMPTY || !view.overlaps(square.area()) {
            return;
        }
        if square.level <= shrink {
            return mark(square);
        }
        if square.level > TILE_LEVEL {
            let quarters = square.quarters(&self.store);
            return quarters.into_iter().for_each(|part| self.visit(part, view, shrink, mark));
        }
        let rows = self.store.occupied(square.id);
        let side = 1 << shrink;
        for (y, rows) in (square.y..).step_by(side).zip(rows.chunks(side)) {
            let mut columns = rows.iter().fold(0, |any, row| any | row);
            while columns != 0 {
                let first = columns.trailing_zeros() >> shrink << shrink;
                columns &= !(((1 << side) - 1) << first);
                let x = square.x + i64::from(first);
                if view.overlaps(Area { x, y, width: side as u64, height: side as u64 }) {
                    mark(Square { x, y, level: shrink, ..square });
                }
            }
        }
    }

    /// Calls `visit` with the (x, y) of every cell that is not dead, in reading order.
    ///
    /// Look at the [`population`](Self::population) first: it may be more than could ever be
    /// listed.
    ///
    /// # Errors
    ///
    /// The first that `visit` gives.
    pub fn try_for_each_cell<E>(
        &self,
        mut visit: impl FnMut(i64, i64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.try_for_each_state(|x, y, _| visit(x, y))
    }

    /// The same, with each cell's state.
    ///
    /// # Errors
    ///
    /// The first that `visit` gives.
    pub fn try_for_each_state<E>(
        &self,
        mut visit: impl FnMut(i64, i64, u8) -> Result<(), E>,
    ) -> Result<(), E> {
        self.read_strip(&[self.root.square()], &mut visit)
    }

    /// Reads squares that lie side by side, from left to right.
    fn read_strip<E>(
        &self,
        strip: &[Square],
        visit: &mut impl FnMut(i64, i64, u8) -> Result<(), E>,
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
        // A strip can be millions of leaves long, but few of them are distinct.
        let mut unpacked = HashMap::new();
        for y in 0..Tile::SIDE {
            for square in strip {
                let mut row =
                    unpacked.entry(square.id).or_insert_with(|| self.store.occupied(square.id))[y];
                let digits =
                    (row != 0 && square.id.is_stack()).then(|| self.store.digits(square.id));
                while row != 0 {
                    let x = row.trailing_zeros() as usize;
                    let state = digits.as_ref().map_or(1, |digits| leaf::state_at(digits, x, y));
                    visit(square.x + x as i64, square.y + y as i64, state)?;
                    row &= row - 1;
                }
            }
        }
        Ok(())
    }
}
