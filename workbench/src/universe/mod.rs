//! A bounded board or the unbounded plane, behind one interface.
//!
//! Coordinates are Golly's: (0, 0) is the middle of a board, and `y` grows downwards.

mod bounded;
mod density;
mod edit;
pub mod identify;
pub mod notes;
pub mod start;
pub mod write;

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use embedded_life::{Board, Rule};
use embedded_life_plane::{self as plane, Area, Census, Plane};

use crate::settings::size::{BoardSize, Cells};
use crate::settings::{start::Border, usage_error};
use bounded::Bounded;
use notes::Notes;

pub use bounded::MIN_LONG_RUN;

/// Told how many generations are done, every so often. It breaks to stop the run.
pub type Progress<'a> = &'a mut (dyn FnMut(u64) -> ControlFlow<()> + Send);

#[derive(Clone)]
enum Space {
    Bounded(Bounded),
    Open(Box<Plane>),
}

#[derive(Clone)]
pub struct Universe {
    space: Space,
    /// On the plane: the board that pictures show while the cells stay within it.
    home: Option<Area>,
    /// What the cells grew from, if they began at random.
    pub seed: Option<u64>,
    pub notes: Arc<Notes>,
    /// The most threads to use, or 0 for one on each core.
    pub threads: usize,
    memory_limit: usize,
    /// Why a pattern that named no board is on one, until it has reached the border.
    unasked_border: Option<&'static str>,
    warnings: Vec<String>,
}

impl Universe {
    pub fn rule(&self) -> Rule {
        match &self.space {
            Space::Bounded(board) => board.rule,
            Space::Open(plane) => plane.rule(),
        }
    }

    pub fn generation(&self) -> u64 {
        match &self.space {
            Space::Bounded(board) => board.generation,
            Space::Open(plane) => plane.generation(),
        }
    }

    pub fn border(&self) -> Border {
        match &self.space {
            Space::Bounded(board) => board.edges.into(),
            Space::Open(_) => Border::Open,
        }
    }

    /// The cells, if they are on a bounded board.
    pub fn board(&self) -> Option<&Cells> {
        match &self.space {
            Space::Bounded(board) => Some(&board.cells),
            Space::Open(_) => None,
        }
    }

    /// Where that board lies.
    pub fn bounds(&self) -> Option<Area> {
        self.board().map(|cells| centred(BoardSize::of(cells)))
    }

    /// The board, or on the plane the one that the pattern would have been given.
    pub fn home(&self) -> Option<Area> {
        self.bounds().or(self.home)
    }

    /// The size of board for a fresh start in its place.
    pub fn home_size(&self) -> BoardSize {
        self.home().and_then(|home| size_of_area(home).ok()).unwrap_or(BoardSize::CLASSROOM)
    }

    pub fn census(&self) -> Census {
        match &self.space {
            Space::Bounded(board) => board.census(),
            Space::Open(plane) => plane.census(),
        }
    }

    /// What to show of cells that lie in `live`: the home if it covers them, or else just them.
    pub fn frame_for(&self, live: Option<Area>) -> Area {
        let home = self.home().filter(|home| live.is_none_or(|live| home.covers(live)));
        home.or(live).unwrap_or(centred(BoardSize::CLASSROOM))
    }

    /// Where a cell really is: beyond a torus's border on its other side, and beyond a dead one
    /// nowhere.
    pub fn wrapped(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let Space::Bounded(board) = &self.space else {
            return Some((x, y));
        };
        let (area, (column, row)) = (board.area(), board.locate(x, y)?);
        Some((area.x + column as i64, area.y + row as i64))
    }

    /// Whether a cell is alive, as its neighbours see it.
    pub fn get(&self, x: i64, y: i64) -> bool {
        match &self.space {
            Space::Bounded(board) => board.locate(x, y).is_some_and(|(x, y)| board.cells.get(x, y)),
            Space::Open(plane) => plane.get(x, y),
        }
    }

    /// The cells of `area` as its neighbours see them: a torus repeats, and a dead border is dead.
    pub fn copy(&self, area: Area) -> Result<Cells> {
        let mut cells = size_of_area(area).map_err(Error::msg)?.empty_board();
        self.copy_to(&mut cells, area.x, area.y);
        Ok(cells)
    }

    /// Like [`copy`](Self::copy), into a board whose top-left cell is (`x`, `y`).
    pub fn copy_to(&self, cells: &mut Cells, x: i64, y: i64) {
        match &self.space {
            Space::Bounded(board) => board.copy_to(cells, x, y),
            Space::Open(plane) => plane.copy_to(cells, x, y, 0),
        }
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        match &self.space {
            Space::Bounded(board) => size_of_val(board.cells.words()) + size_of::<Self>(),
            Space::Open(plane) => plane.memory_used() + size_of::<Self>(),
        }
    }

    /// The generation that lies `generations` ahead.
    pub fn generation_after(&self, generations: u64) -> Result<u64> {
        let (now, limit) = (self.generation(), u64::MAX);
        let too_far = || {
            format!("{generations} generations after generation {now} is past the limit of {limit}")
        };
        now.checked_add(generations).ok_or_else(|| usage_error(too_far()))
    }

    /// Runs `generations` by the fastest path, or until `progress` breaks.
    /// After an error the universe is at the last generation that it could reach.
    pub fn advance(&mut self, generations: u64, progress: Progress<'_>) -> Result<()> {
        let (start, goal) = (self.generation(), self.generation_after(generations)?);
        loop {
            let (now, safe) = (self.generation(), self.generations_clear_of_border());
            let batch = (goal - now).min(safe);
            let progress = &mut |done| progress(now - start + done);
            match &mut self.space {
                Space::Bounded(board) => board.advance(batch, self.threads, progress)?,
                Space::Open(plane) => {
                    let outcome = plane.advance_with_progress(batch, progress);
                    outcome.map_err(|error| explain(error, self.memory_limit))?;
                }
            }
            if batch == 0 || self.generation() < now + batch {
                return Ok(());
            }
        }
    }

    pub fn step(&mut self) -> Result<()> {
        self.advance(1, &mut |_| ControlFlow::Continue(()))
    }

    /// What the user should be told. Each thing comes once.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// How far it can run before a border that nobody asked for must be looked at again.
    fn generations_clear_of_border(&mut self) -> u64 {
        let (Some(why), Space::Bounded(board)) = (self.unasked_border, &self.space) else {
            return u64::MAX;
        };
        let room = board.live_area().map_or(u64::MAX, |live| margin(board.area(), live));
        if room > 0 {
            return if has_b0(board.rule) { 1 } else { room };
        }
        let (size, now) = (BoardSize::of(&board.cells), board.generation);
        self.warnings.push(format!(
            "the pattern reached the border of the {size} board at generation {now}, so from here it may differ from Golly's unbounded plane; {why}"
        ));
        self.unasked_border = None;
        u64::MAX
    }
}

/// The fewest cells between `inner` and a side of `outer`.
fn margin(outer: Area, inner: Area) -> u64 {
    let sides = [inner.x - outer.x, inner.y - outer.y];
    let far_sides = [outer.right() - inner.right(), outer.bottom() - inner.bottom()];
    sides.into_iter().chain(far_sides).min().unwrap_or(0).max(0) as u64
}

pub fn centred(size: BoardSize) -> Area {
    let (width, height) = (u64::from(size.pixels().width), u64::from(size.pixels().height));
    Area { x: -(width as i64 / 2), y: -(height as i64 / 2), width, height }
}

pub fn size_of_area(area: Area) -> Result<BoardSize, String> {
    let side = |len: u64| usize::try_from(len).unwrap_or(usize::MAX);
    BoardSize::new(side(area.width), side(area.height))
}

/// A plane at `generation`, with whatever `fill` puts on it.
fn filled_plane(
    rule: Rule,
    generation: u64,
    memory_limit: usize,
    fill: impl FnOnce(&mut Plane) -> Result<(), plane::Error>,
) -> Result<Plane> {
    let explained = |error| explain(error, memory_limit);
    let mut plane = Plane::new(rule).map_err(explained)?;
    plane.set_memory_limit(memory_limit);
    plane.set_generation(generation);
    fill(&mut plane).map_err(explained)?;
    Ok(plane)
}

/// Whether a cell with no live neighbour is born, so that even an empty board comes to life.
fn has_b0(rule: Rule) -> bool {
    rule.next_state(false, 0)
}

fn explain(error: plane::Error, memory_limit: usize) -> Error {
    match error {
        plane::Error::OutOfMemory => anyhow!(
            "the pattern needs more than the memory limit of {} MiB; raise it with --memory",
            memory_limit >> 20
        ),
        plane::Error::BirthOnZero => anyhow!("{error}; choose wrapping or dead edges"),
        _ => error.into(),
    }
}
