//! Getting cells out of a plane, by walking down the tree and skipping its empty squares.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use embedded_life::board::StateGrid;
use embedded_life::{Board, Grid, rule::Family, tile::Tile};

use crate::area::Area;
use crate::id::Id;
use crate::leaf::{self, DIGITS};
use crate::plane::Plane;
use crate::store::Store;
use crate::tree::{Square, TILE_LEVEL};

type TileGrid = Grid<{ Tile::SIDE }, { Tile::SIDE }>;

impl Plane {
    /// 0 for a dead cell, 1 for a live one, and from 2 up for a dying one.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        let mut state = 0;
        self.visit(
            self.root.square(),
            Area { x, y, width: 1, height: 1 },
            TILE_LEVEL,
            &mut |leaf| {
                state = leaf::state_at(
                    &self.store.digits(leaf.id),
                    (x - leaf.x) as usize,
                    (y - leaf.y) as usize,
                );
            },
        );
        state
    }

    /// Fills `board` with the cells from (`x`, `y`) on. It takes time for what is in view, however
    /// much there is elsewhere.
    ///
    /// Each of the board's cells stands for a square of 2^`shrink` cells a side. With a `shrink`, or
    /// too few bit planes, it is alive if any of those is alive or dying. The squares are the
    /// tree's own, so a shrunk picture may lie up to one of them off.
    pub fn copy_to(&self, board: &mut impl Board, x: i64, y: i64, shrink: u32) {
        let shrink = shrink.min(62);
        let cells = |side: usize| (side as u64).saturating_mul(1 << shrink);
        let view = Area { x, y, width: cells(board.width()), height: cells(board.height()) };
        board.clear();
        if shrink == 0 {
            return self.visit(self.root.square(), view, TILE_LEVEL, &mut |leaf| {
                self.copy_leaf(leaf, view, board)
            });
        }
        self.visit(self.root.square(), view, shrink, &mut |Square { x: left, y: top, .. }| {
            let place = |at: i64, start: i64| (at.max(start).abs_diff(start) >> shrink) as usize;
            board.set(place(left, x), place(top, y), true);
        });
    }

    /// Copies the part of a leaf that is in `view`, to a board that covers the view.
    fn copy_leaf(&self, leaf: Square, view: Area, board: &mut impl Board) {
        let grid_of = |rows: &leaf::Rows| {
            let mut grid = TileGrid::new();
            grid.load_words(rows).expect("a tile has a word for each row");
            grid
        };
        let part = view.intersection(leaf.area());
        let columns = (part.x - leaf.x) as usize..(part.right() - leaf.x) as usize;
        let rows = (part.y - leaf.y) as usize..(part.bottom() - leaf.y) as usize;
        let (x, y) = ((part.x - view.x) as usize, (part.y - view.y) as usize);
        if !leaf.id.is_stack() || board.max_states() < self.rule().states() {
            return board.copy_region(&grid_of(&self.store.occupied(leaf.id)), columns, rows, x, y);
        }
        let digits = self.store.digits(leaf.id);
        let live = core::array::from_fn(|y| leaf::cells_in_state(&digits, y, 1));
        let mut planes: [_; DIGITS] = digits.each_ref().map(grid_of);
        let states = StateGrid::new(grid_of(&live), &mut planes[..self.rule().state_bits()]);
        board.copy_region(&states, columns, rows, x, y);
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

    /// The (x, y) and the state of every cell that is not dead, in reading order.
    ///
    /// Look at the [`population`](Self::population) first: it may be more than could ever be
    /// listed.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64, u8)> {
        self.runs().flat_map(|(xs, y, state)| xs.map(move |x| (x, y, state)))
    }

    /// The same cells, as the columns, the row and the state of each run. A long run comes in parts.
    pub fn runs(&self) -> impl Iterator<Item = (Range<i64>, i64, u8)> {
        let digits = self.rule().state_bits().max(1);
        self.strips().flat_map(move |strip| StripRuns::new(&self.store, &strip, digits))
    }

    /// From the top down, each row of leaves that has any life, without its empty leaves.
    fn strips(&self) -> impl Iterator<Item = Vec<Square>> {
        let mut to_come = vec![vec![self.root.square()]];
        core::iter::from_fn(move || {
            loop {
                let strip = to_come.pop()?;
                match strip.first() {
                    None => {}
                    Some(first) if first.level == TILE_LEVEL => return Some(strip),
                    // The lower half goes on the stack first, so that it comes off last.
                    Some(_) => to_come.extend([[2, 3], [0, 1]].map(|half| {
                        let parts =
                            |square: &Square| half.map(|at| square.quarters(&self.store)[at]);
                        Vec::from_iter(
                            strip.iter().flat_map(parts).filter(|part| part.id != Id::EMPTY),
                        )
                    })),
                }
            }
        })
    }
}

/// The runs of leaves that lie side by side.
struct StripRuns {
    /// Each leaf's left column, and where its digits start in `unpacked`.
    leaves: Vec<(i64, usize)>,
    /// A strip can be millions of leaves long, but few of them are distinct.
    unpacked: Vec<leaf::Rows>,
    digits: usize,
    top: i64,
    /// The row and the leaf that are being read, and the columns there that have been given.
    y: usize,
    leaf: usize,
    given: u32,
}

impl StripRuns {
    fn new(store: &Store, strip: &[Square], digits: usize) -> Self {
        let mut unpacked = Vec::new();
        let mut starts = hashbrown::HashMap::new();
        let leaves = Vec::from_iter(strip.iter().map(|leaf| {
            let start = starts.entry(leaf.id).or_insert_with(|| {
                unpacked.extend(
                    store.digit_tiles(leaf.id)[..digits].iter().map(|&id| store.tile(id).rows()),
                );
                unpacked.len() - digits
            });
            (leaf.x, *start)
        }));
        Self { leaves, unpacked, digits, top: strip[0].y, y: 0, leaf: 0, given: 0 }
    }
}

impl Iterator for StripRuns {
    type Item = (Range<i64>, i64, u8);

    fn next(&mut self) -> Option<Self::Item> {
        while self.y < Tile::SIDE {
            let (left, start) = self.leaves[self.leaf];
            let digits = &self.unpacked[start..][..self.digits];
            let to_give = digits.iter().fold(0, |any, rows| any | rows[self.y]) & !self.given;
            if to_give != 0 {
                let x = to_give.trailing_zeros();
                let state = leaf::state_at(digits, x as usize, self.y);
                let end = x + (leaf::cells_in_state(digits, self.y, state) >> x).trailing_ones();
                self.given = u32::MAX >> (u32::BITS - end);
                return Some((
                    left + i64::from(x)..left + i64::from(end),
                    self.top + self.y as i64,
                    state,
                ));
            }
            self.given = 0;
            self.leaf += 1;
            if self.leaf == self.leaves.len() {
                self.leaf = 0;
                self.y += 1;
            }
        }
        None
    }
}
