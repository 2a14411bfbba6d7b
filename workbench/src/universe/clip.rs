//! Cells taken out of a universe, to be copied, turned or put somewhere else.
//!
//! They are kept on a plane of their own, so a few cells that lie far apart take little memory.

use anyhow::{Result, ensure};
use embedded_life::rule::AnyRule;
use embedded_life_formats::PatternFile;
use embedded_life_plane::{Area, Census, Plane};

use super::{Space, Universe, explain, filled_plane};
use crate::settings::count::grouped;
use crate::settings::size::States;

/// Moving this many cells takes about half a second, during which the window waits.
const MAX_MOVED_CELLS: u64 = 1 << 21;

#[derive(Clone)]
pub struct Clip {
    pub(crate) plane: Plane,
    /// The rectangle that was taken, with any dead border.
    pub area: Area,
    memory_limit: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    /// A quarter turn clockwise.
    Rotate,
    /// Left and right change places.
    Flip,
}

impl Universe {
    /// The cells of `area`.
    pub fn clip(&self, area: Area) -> Result<Clip> {
        let Space::Open(plane) = &self.space else {
            return Clip::of_board(&self.copy(area)?, self.rule(), area);
        };
        let mut plane = Plane::clone(plane);
        plane.crop(area).map_err(|error| explain(error, self.memory_limit))?;
        Ok(Clip { plane, area, memory_limit: self.memory_limit })
    }

    /// The cells of `area` alone, on the plane.
    pub fn part_on_plane(&self, area: Area) -> Result<Self> {
        let mut part = Self::from_plane(self.clip(area)?.plane, None, self.memory_limit);
        part.set_generation(self.generation());
        part.set_rule(self.rule())?;
        Ok(part)
    }
}

impl Clip {
    /// The cells of a board that covers `area`.
    pub fn of_board(cells: &States, rule: AnyRule, area: Area) -> Result<Self> {
        // A board's own limit bounds this plane.
        let plane = filled_plane(PatternFile::holding_rule(rule), 0, usize::MAX, |plane| {
            plane.add_board(cells, area.x, area.y)
        })?;
        Ok(Self { plane, area, memory_limit: usize::MAX })
    }

    pub fn census(&self) -> Census {
        self.plane.census()
    }

    /// How many of its cells are in states that `rule` does not have.
    pub fn cells_outside(&self, rule: AnyRule) -> Result<u128> {
        let mut kept = self.plane.clone();
        kept.set_rule(PatternFile::holding_rule(rule))?;
        Ok(self.plane.population() - kept.population())
    }

    /// Moving takes time for each cell, and a plane can hold more than could ever be moved.
    pub fn check_movable(&self) -> Result<()> {
        let population = self.plane.population();
        ensure!(
            population <= MAX_MOVED_CELLS.into(),
            "{} cells are past the limit of {} that can be moved at once",
            grouped(population),
            grouped(MAX_MOVED_CELLS)
        );
        Ok(())
    }

    /// Calls `visit` with the first `most` cells: their place from the corner, and their state.
    pub fn for_each_cell(&self, most: u64, mut visit: impl FnMut(i64, i64, u8)) {
        for (x, y, state) in self.plane.cells().take(most.try_into().unwrap_or(usize::MAX)) {
            visit(x.wrapping_sub(self.area.x), y.wrapping_sub(self.area.y), state);
        }
    }

    pub fn turned(&self, turn: Turn) -> Result<Self> {
        self.check_movable()?;
        let old = self.area;
        let (width, height) = match turn {
            Turn::Rotate => (old.height, old.width),
            Turn::Flip => (old.width, old.height),
        };
        let area = Area { x: -((width / 2) as i64), y: -((height / 2) as i64), width, height };
        let place = |x: i64, y: i64| {
            let (right, down) = (x.wrapping_sub(old.x), y.wrapping_sub(old.y));
            let (from_right, down) =
                if turn == Turn::Rotate { (down, right) } else { (right, down) };
            ((area.right() - 1).wrapping_sub(from_right), area.y.wrapping_add(down))
        };
        let plane = filled_plane(self.plane.rule(), 0, self.memory_limit, |plane| {
            plane.add_plane(&self.plane, place)
        })?;
        Ok(Self { plane, area, ..*self })
    }

    /// The next generation of these cells in empty space, in the box around them.
    pub fn stepped(&self, rule: AnyRule) -> Result<Self> {
        let mut plane = self.plane.clone();
        plane.set_generation(0);
        plane
            .set_rule(rule)
            .and_then(|()| plane.advance(1))
            .map_err(|error| explain(error, self.memory_limit))?;
        let area = plane.census().area.unwrap_or(self.area);
        Ok(Self { plane, area, ..*self })
    }
}
