//! A bounded board or the unbounded plane, behind one interface.
//!
//! Commands, pictures and the editor all advance, read and edit a [`Universe`], and need not know
//! which kind it is. It picks the fastest way to run by itself. It holds the game and nothing else:
//! threads are lent to it for a run, and messages are made by its callers.
//!
//! Coordinates are Golly's: (0, 0) is the middle of a board, and `y` grows downwards.

pub mod advice;
pub mod border;
mod bounded;
pub mod clip;
mod density;
mod edit;
pub mod fingerprint;
pub mod memory;
pub mod pace;
pub mod threads;
mod unroll;

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow};
use embedded_life::board::{Board, Density};
use embedded_life::rule::AnyRule;
use embedded_life_formats::Notes;
use embedded_life_plane::{self as plane, Area, Census, Plane};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use crate::settings::size::{BoardSize, Cells, States, with_room_for};
use crate::settings::{start::Border, usage_error};
use advice::Remedy;
use border::{BorderContact, BorderReason, UnaskedBorder, margin};
use threads::{OneThread, ThreadPool};

pub(crate) use bounded::{Bounded, MIN_LONG_RUN};

/// Told how many generations are done, every so often. It breaks to stop the run.
pub type Progress<'a> = &'a mut (dyn FnMut(u64) -> ControlFlow<()> + Send);

#[derive(Clone)]
pub(crate) enum Space {
    Bounded(Box<Bounded>),
    Open(Box<Plane>),
}

#[derive(Clone)]
pub struct Universe {
    space: Space,
    /// On the plane: the board that pictures show while the cells stay within it.
    home: Option<Area>,
    /// What the cells grew from, if they began at random.
    pub seed: Option<u64>,
    /// The density that goes with that seed.
    pub density: Option<Density>,
    pub notes: Arc<Notes>,
    /// The comments are ours, and say what the pattern does as it is.
    pub(crate) has_built_in_comments: bool,
    memory_limit: usize,
    border_reason: Option<UnaskedBorder>,
}

impl Universe {
    fn new(space: Space, memory_limit: usize) -> Self {
        Self {
            space,
            home: None,
            seed: None,
            density: None,
            notes: Arc::default(),
            has_built_in_comments: false,
            memory_limit,
            border_reason: None,
        }
    }

    /// These cells at generation 0. With an open border, they lie around (0, 0) on the plane.
    pub(crate) fn from_cells(
        cells: Cells,
        rule: AnyRule,
        border: Border,
        memory_limit: usize,
    ) -> Result<Self> {
        Self::from_states(with_room_for(&rule, cells), rule, border, memory_limit)
    }

    /// The same, with dying cells.
    pub(crate) fn from_states(
        cells: States,
        rule: AnyRule,
        border: Border,
        memory_limit: usize,
    ) -> Result<Self> {
        let board = Bounded::new(cells, rule, border.edges().unwrap_or_default());
        let mut universe = Self::new(Space::Bounded(Box::new(board)), memory_limit);
        if border == Border::Open {
            universe.open_up()?;
        }
        Ok(universe)
    }

    /// `home` is the board that pictures show while the cells stay within it.
    pub(crate) fn from_plane(mut plane: Plane, home: Option<Area>, memory_limit: usize) -> Self {
        plane.set_memory_limit(memory::for_plane(memory_limit));
        Self { home, ..Self::new(Space::Open(Box::new(plane)), memory_limit) }
    }

    pub(crate) fn space(&self) -> &Space {
        &self.space
    }

    pub fn memory_limit(&self) -> usize {
        self.memory_limit
    }

    pub fn rule(&self) -> AnyRule {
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

    /// Such as `50x50 torus`.
    pub fn space_in_words(&self) -> String {
        match self.border() {
            Border::Wrap => format!("{} torus", self.home_size()),
            Border::Dead => format!("{} board with dead edges", self.home_size()),
            Border::Open => "unbounded plane".to_owned(),
        }
    }

    /// The live cells, if they are on a bounded board.
    pub fn board(&self) -> Option<&Cells> {
        self.states().map(States::live)
    }

    /// The same, with the dying ones.
    pub fn states(&self) -> Option<&States> {
        match &self.space {
            Space::Bounded(board) => Some(&board.cells),
            Space::Open(_) => None,
        }
    }

    /// Where that board lies.
    pub fn bounds(&self) -> Option<Area> {
        self.board().map(|cells| BoardSize::of(cells).centred())
    }

    /// The part of `area` that is on the board. On the plane, that is all of it.
    pub fn clipped(&self, area: Area) -> Area {
        self.bounds().map_or(area, |board| area.intersection(board))
    }

    /// The board, or on the plane the one that the pattern would have been given.
    pub fn home(&self) -> Option<Area> {
        self.bounds().or(self.home)
    }

    /// The size of board for a fresh start in its place.
    pub fn home_size(&self) -> BoardSize {
        self.home().and_then(|home| BoardSize::of_area(home).ok()).unwrap_or(BoardSize::CLASSROOM)
    }

    pub fn census(&self) -> Census {
        match &self.space {
            Space::Bounded(board) => board.census(),
            Space::Open(plane) => plane.census(),
        }
    }

    /// Quicker than a whole census.
    pub fn population(&self) -> u128 {
        match &self.space {
            Space::Bounded(board) => board.cells.population() as u128,
            Space::Open(plane) => plane.population(),
        }
    }

    /// What to show of cells that lie in `live`: the home if it covers them, or else just them.
    pub fn frame_for(&self, live: Option<Area>) -> Area {
        let home = self.home().filter(|home| live.is_none_or(|live| home.covers(live)));
        home.or(live).unwrap_or(BoardSize::CLASSROOM.centred())
    }

    /// Where a cell really is: beyond a torus's border on its other side, and beyond a dead one
    /// nowhere.
    pub fn wrapped(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let Space::Bounded(board) = &self.space else {
            return Some((x, y));
        };
        let area = board.area();
        let (column, row) = board.locate(x, y)?;
        Some((area.x + column as i64, area.y + row as i64))
    }

    /// A cell's state, as its neighbours see it.
    pub fn state(&self, x: i64, y: i64) -> u8 {
        match &self.space {
            Space::Bounded(board) => board.locate(x, y).map_or(0, |(x, y)| board.cells.state(x, y)),
            Space::Open(plane) => plane.state(x, y),
        }
    }

    /// The cells of `area` as its neighbours see them: a torus repeats, and a dead border is dead.
    pub fn copy(&self, area: Area) -> Result<States> {
        let size = BoardSize::of_area(area).map_err(Error::msg)?;
        let mut cells = with_room_for(&self.rule(), size.empty_board());
        self.copy_to(&mut cells, area.x, area.y);
        Ok(cells)
    }

    /// Like [`copy`](Self::copy), into a board whose top-left cell is (`x`, `y`).
    pub fn copy_to(&self, cells: &mut impl Board, x: i64, y: i64) {
        match &self.space {
            Space::Bounded(board) => board.copy_plane(&board.cells, cells, x, y),
            Space::Open(plane) => plane.copy_to(cells, x, y, 0),
        }
    }

    /// Whether each cell carries a hue, which newborns take from their parents.
    pub fn inherits_colour(&self) -> bool {
        matches!(&self.space, Space::Bounded(board) if !board.hues.is_empty())
    }

    /// Like [`copy_to`](Self::copy_to), for the binary digits of those hues.
    pub fn copy_hues_to(&self, hues: &mut [Cells], x: i64, y: i64) {
        if let Space::Bounded(board) = &self.space {
            board
                .hues
                .iter()
                .zip(hues)
                .for_each(|(plane, copy)| board.copy_plane(plane, copy, x, y));
        }
    }

    /// About how much memory a clone takes.
    pub fn bytes(&self) -> usize {
        match &self.space {
            Space::Bounded(board) => board.bytes() + size_of::<Self>(),
            Space::Open(plane) => plane.memory_used() + size_of::<Self>(),
        }
    }

    /// The bytes that each analysis, such as Identify's, may take. Even a few together then stay within half
    /// of the memory limit.
    pub fn analysis_bytes(&self) -> usize {
        (memory::for_plane(self.memory_limit) / 8).max(1 << 20)
    }

    /// Leaves them that half.
    pub fn make_room_for_analyses(&mut self) {
        if let Space::Open(plane) = &mut self.space {
            plane.set_memory_limit(memory::for_plane(self.memory_limit) / 2);
        }
    }

    /// A clone for one. `None` if its cells alone would need more.
    pub fn clone_for_analysis(&self) -> Option<Self> {
        let space = match &self.space {
            Space::Bounded(board) => Space::Bounded(board.clone()),
            Space::Open(plane) => {
                Space::Open(Box::new(plane.clone_within(self.analysis_bytes()).ok()?))
            }
        };
        Some(Self { space, notes: self.notes.clone(), ..*self })
    }

    /// The generation that lies `generations` ahead.
    pub fn generation_after(&self, generations: u64) -> Result<u64> {
        let now = self.generation();
        let limit = u64::MAX;
        let too_far = || {
            format!("{generations} generations after generation {now} is past the limit of {limit}")
        };
        now.checked_add(generations).ok_or_else(|| usage_error(too_far()))
    }

    /// Runs `generations` by the fastest path, or until `progress` breaks.
    /// After an error the universe is at the last generation that it could reach.
    pub fn advance(
        &mut self,
        generations: u64,
        pool: &dyn ThreadPool,
        progress: Progress<'_>,
    ) -> Result<()> {
        let start = self.generation();
        let goal = self.generation_after(generations)?;
        loop {
            let now = self.generation();
            let batch = (goal - now).min(self.watch_border());
            let progress = &mut |done| progress(now - start + done);
            match &mut self.space {
                Space::Bounded(board) => board.advance(batch, pool, progress)?,
                Space::Open(plane) => {
                    let outcome = plane.advance_with_progress(batch, progress);
                    outcome.map_err(|error| explain(error, self.memory_limit))?;
                }
            }
            let was_stopped = self.generation() < now + batch;
            if batch == 0 || was_stopped {
                return Ok(());
            }
        }
    }

    /// Tells `each` the population of every new generation, until it breaks.
    pub fn advance_counting(
        &mut self,
        generations: u64,
        mut each: impl FnMut(u128) -> ControlFlow<()>,
    ) -> Result<()> {
        if let Space::Open(plane) = &mut self.space {
            return plane
                .advance_counting(generations, each)
                .map_err(|error| explain(error, self.memory_limit));
        }
        for _ in 0..generations {
            self.step()?;
            if each(self.population()).is_break() {
                break;
            }
        }
        Ok(())
    }

    pub fn step(&mut self) -> Result<()> {
        self.advance(1, &OneThread, &mut |_| ControlFlow::Continue(()))
    }

    /// Says that nobody asked for this board, so that [`border_contact`](Self::border_contact) will
    /// tell when its border starts to matter.
    pub(crate) fn set_border_reason(&mut self, reason: Option<BorderReason>) {
        self.border_reason = reason.map(UnaskedBorder::Clear);
    }

    /// Makes [`border_contact`](Self::border_contact) tell of any board's border.
    pub fn watch_any_border(&mut self) {
        self.border_reason.get_or_insert(UnaskedBorder::Clear(BorderReason::Asked));
    }

    /// When the cells first reached a border that nobody asked for, if they have.
    pub fn border_contact(&self) -> Option<BorderContact> {
        match self.border_reason? {
            UnaskedBorder::Clear(_) => None,
            UnaskedBorder::Reached(contact) => Some(contact),
        }
    }

    /// Records a contact with a border that nobody asked for. Returns how many generations can run
    /// before it must be called again.
    fn watch_border(&mut self) -> u64 {
        let (Some(UnaskedBorder::Clear(reason)), Space::Bounded(board)) =
            (self.border_reason, &self.space)
        else {
            return u64::MAX;
        };
        // Nothing travels faster than a cell a generation, unless cells are born from nothing.
        let room = board.live_area().map_or(u64::MAX, |live| margin(board.area(), live));
        if room > 0 {
            return if board.rule.has_b0() { 1 } else { room };
        }
        let size = board.size();
        let contact = BorderContact { reason, size, generation: board.generation };
        self.border_reason = Some(UnaskedBorder::Reached(contact));
        u64::MAX
    }
}

/// Saved seeds depend on this choice of generator.
pub fn generator(seed: u64) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed)
}

pub fn soup(size: BoardSize, density: Option<Density>, seed: u64) -> Cells {
    let mut cells = size.empty_board();
    cells.randomize_with(&mut generator(seed), density.unwrap_or_default());
    cells
}

/// A plane at `generation`, with whatever `fill` puts on it.
pub(crate) fn filled_plane(
    rule: AnyRule,
    generation: u64,
    memory_limit: usize,
    fill: impl FnOnce(&mut Plane) -> Result<(), plane::Error>,
) -> Result<Plane> {
    let explained = |error| explain(error, memory_limit);
    let mut plane = Plane::new(rule).map_err(explained)?;
    plane.set_memory_limit(memory::for_plane(memory_limit));
    plane.set_generation(generation);
    fill(&mut plane).map_err(explained)?;
    Ok(plane)
}

/// Adds to the plane's error what the user can do about it.
pub(crate) fn explain(error: plane::Error, memory_limit: usize) -> Error {
    match error {
        plane::Error::OutOfMemory => Remedy::MoreMemory.after(format_args!(
            "the pattern needs more than the memory limit of {} MiB",
            memory_limit >> 20
        )),
        plane::Error::BirthOnZero => anyhow!("{error}; choose wrapping or dead edges"),
        _ => error.into(),
    }
}
