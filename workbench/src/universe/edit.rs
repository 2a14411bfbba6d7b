//! Changing a universe by hand. After an error it is unchanged.

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use embedded_life::rule::{AnyRule, Family};
use embedded_life::{Board, Edges, board::Density};
use embedded_life_plane::{self as plane, Area, Plane};

use super::{Bounded, Space, Universe, clip::Clip, explain, soup};
use crate::settings::size::{BoardSize, Cells, with_room_for};
use crate::settings::start::Border;

impl Universe {
    /// A cell beyond a board's border is left alone.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        let cell = Area { x, y, width: 1, height: 1 };
        let set_on_board = |board: &mut Bounded| {
            if let Some((x, y)) = board.locate(x, y).filter(|_| board.area().covers(cell)) {
                board.cells.set_state(x, y, alive.into());
            }
        };
        self.edit(set_on_board, |plane| plane.set_state(x, y, alive.into()))
    }

    pub fn clear(&mut self, area: Area) -> Result<()> {
        let clear_board = |board: &mut Bounded| {
            let area = area.intersection(board.area());
            if let Some((x, y)) = board.locate(area.x, area.y) {
                let dead = BoardSize::CLASSROOM.empty_board();
                board.cells.copy_region(
                    &dead,
                    0..area.width as usize,
                    0..area.height as usize,
                    x,
                    y,
                );
            }
        };
        self.edit(clear_board, |plane| plane.clear(area))
    }

    /// Adds the cells that are in states of the rule, with the clip's top-left corner at (`x`,
    /// `y`). They wrap round a torus.
    pub fn add(&mut self, clip: &Clip, x: i64, y: i64) -> Result<()> {
        self.check_holds(clip)?;
        let states = self.rule().states();
        let add_to_board = |board: &mut Bounded| {
            clip.for_each_cell(u64::MAX, |right, down, state| {
                if let Some((x, y)) = board.locate(x + right, y + down)
                    && u16::from(state) < states
                {
                    board.cells.set_state(x, y, state);
                }
            });
        };
        let moved = |at: i64, from: i64, to: i64| to.saturating_add_unsigned(at.abs_diff(from));
        let place = |column, row| (moved(column, clip.area.x, x), moved(row, clip.area.y, y));
        self.edit(add_to_board, |plane| plane.add_plane(&clip.plane, place))
    }

    pub fn check_holds(&self, clip: &Clip) -> Result<()> {
        let Area { width, height, .. } = clip.area;
        if let Some(board) = self.bounds() {
            ensure!(
                width <= board.width && height <= board.height,
                "the {width}x{height} pattern does not fit the {}x{} board; make the board larger, or open its edges",
                board.width,
                board.height
            );
        }
        clip.check_movable()
    }

    pub(super) fn edit(
        &mut self,
        on_board: impl FnOnce(&mut Bounded),
        on_plane: impl FnOnce(&mut Plane) -> Result<(), plane::Error>,
    ) -> Result<()> {
        match &mut self.space {
            Space::Bounded(board) => on_board(board),
            Space::Open(plane) => {
                on_plane(plane).map_err(|error| explain(error, self.memory_limit))?
            }
        }
        // Edited cells no longer follow from their seed.
        self.seed = None;
        if std::mem::take(&mut self.has_built_in_comments) {
            Arc::make_mut(&mut self.notes).comments.clear();
        }
        Ok(())
    }

    pub fn set_rule(&mut self, rule: AnyRule) -> Result<()> {
        self.edit(|board| board.set_rule(rule), |plane| plane.set_rule(rule))
    }

    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
        if let Space::Open(plane) = &mut self.space {
            plane.set_memory_limit(super::memory::for_plane(bytes));
        }
    }

    /// Only a board can inherit colour.
    pub fn set_inheriting(&mut self, inherits: bool) {
        if let Space::Bounded(board) = &mut self.space {
            board.set_inheriting(inherits);
        }
    }

    pub fn set_generation(&mut self, generation: u64) {
        match &mut self.space {
            Space::Bounded(board) => board.generation = generation,
            Space::Open(plane) => plane.set_generation(generation),
        }
    }

    /// The same universe with no live cell, at generation 0.
    pub fn emptied(&self) -> Result<Self> {
        self.with_cells(self.home_size().empty_board(), self.border())
    }

    /// A random board under the same rule and limits.
    pub fn with_soup(
        &self,
        size: BoardSize,
        border: Border,
        seed: u64,
        density: Option<Density>,
    ) -> Result<Self> {
        let fresh = self.with_cells(soup(size, density, seed), border)?;
        Ok(Self { seed: Some(seed), density, ..fresh })
    }

    /// A new start under the same rule and limits.
    pub fn with_cells(&self, cells: Cells, border: Border) -> Result<Self> {
        let mut fresh = Self::from_cells(cells, self.rule(), border, self.memory_limit)?;
        fresh.set_inheriting(self.inherits_colour());
        Ok(fresh)
    }

    /// Moves the cells onto the plane, keeping their places.
    pub fn open_up(&mut self) -> Result<()> {
        if let Space::Bounded(board) = &self.space {
            let plane = board.on_plane(board.rule, self.memory_limit)?;
            let area = board.area();
            self.space = Space::Open(Box::new(plane));
            self.home = Some(area);
        }
        self.border_reason = None;
        Ok(())
    }

    /// Moves the cells onto a board. They keep their places if they can, or else go in the middle.
    pub fn enclose(&mut self, size: BoardSize, edges: Edges) -> Result<()> {
        let board = size.centred();
        let mut cells = with_room_for(&self.rule(), size.empty_board());
        if let Some(live) = self.census().area {
            let too_large = || {
                anyhow!("the {}x{} pattern does not fit the {size} board", live.width, live.height)
            };
            let left = board.width.checked_sub(live.width).ok_or_else(too_large)? / 2;
            let top = board.height.checked_sub(live.height).ok_or_else(too_large)? / 2;
            let in_place = || ((live.x - board.x) as u64, (live.y - board.y) as u64);
            let (x, y) = if board.covers(live) { in_place() } else { (left, top) };
            let copy = self.copy(live)?;
            cells.copy_region(&copy, 0..copy.width(), 0..copy.height(), x as usize, y as usize);
        }
        let mut board =
            Bounded { generation: self.generation(), ..Bounded::new(cells, self.rule(), edges) };
        board.set_inheriting(self.inherits_colour());
        self.space = Space::Bounded(Box::new(board));
        self.home = None;
        self.border_reason = None;
        Ok(())
    }
}
