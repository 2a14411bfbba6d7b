//! Saying what a pattern is, by watching it one generation at a time.
//!
//! If the first generation comes back, the pattern is a still life, an oscillator or a ship. If
//! only the population starts to repeat, it may have settled. A glider could still be on its way to
//! hit something, so a copy then leaps far ahead to check.

pub mod apgcode;

use std::{fmt, ops::ControlFlow};

use embedded_life::watch::{Verdict, Watch};
use embedded_life_plane::{Area, Census};

use crate::settings::size::occupied_cells;
use crate::settings::start::Border;
use crate::universe::threads::OneThread;
use crate::universe::{Space, Universe};

/// The longest period that a settled population is looked for with.
const MAX_PERIOD: usize = 1200;
/// A population must repeat for this long before the future is checked.
const MIN_QUIET: usize = 120;
/// That check leaps to 2 to this power periods ahead.
const CHECKED_DOUBLINGS: u32 = 36;
/// A check that works longer than this many polls is given up, and the answer stays unknown.
const MAX_CHECK_POLLS: u32 = 400;
/// Beyond this, cells are not listed to compare them.
const MAX_LISTED: u128 = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    StillLife,
    Oscillator { period: u64 },
    Spaceship { period: u64, dx: i64, dy: i64 },
    Dies { at: u64 },
    Settles { at: u64, population: u128 },
}

impl Kind {
    /// The generation from which it is dead or settled.
    pub fn settles_at(self) -> Option<u64> {
        match self {
            Self::Dies { at } | Self::Settles { at, .. } => Some(at),
            Self::StillLife | Self::Oscillator { .. } | Self::Spaceship { .. } => None,
        }
    }
}

pub struct Identifier {
    start: u64,
    first: Census,
    first_cells: Option<Vec<(u64, u64, u8)>>,
    populations: Vec<u128>,
    next_check: usize,
    /// On a bounded board only a repeat of the whole is certain.
    watch: Watch,
    kind: Option<Kind>,
}

impl Identifier {
    pub fn new(universe: &Universe) -> Self {
        let first = universe.census();
        let first_cells = (first.population <= MAX_LISTED).then(|| cells_of(universe, first.area));
        let start = universe.generation();
        let populations = Vec::new();
        let watch = Watch::new();
        let mut identifier = Self {
            start,
            first,
            first_cells,
            populations,
            next_check: MIN_QUIET,
            watch,
            kind: None,
        };
        identifier.observe(universe, first);
        identifier
    }

    pub fn kind(&self) -> Option<Kind> {
        self.kind
    }

    /// Takes in the next generation, with its census.
    pub fn observe(&mut self, universe: &Universe, census: Census) {
        if self.kind.is_some() {
            return;
        }
        self.populations.push(census.population);
        let is_dead = census.population == 0 && !universe.rule().has_b0();
        self.kind = if is_dead {
            Some(Kind::Dies { at: universe.generation() })
        } else {
            self.recurrence(universe, census).or_else(|| self.settling(universe))
        };
    }

    /// Looks once more, at the end of a search.
    pub fn conclude(&mut self, universe: &Universe) {
        self.next_check = 0;
        if self.kind.is_none() && universe.board().is_none() {
            self.kind = self.settling(universe);
        }
    }

    /// Whether the first generation has come back, perhaps elsewhere.
    fn recurrence(&self, universe: &Universe, census: Census) -> Option<Kind> {
        let period = self.populations.len() as u64 - 1;
        let first = self.first.area?;
        let now = census.area?;
        let is_alike = census.population == self.first.population
            && (now.width, now.height) == (first.width, first.height);
        let dx = now.x.checked_sub(first.x)?;
        let dy = now.y.checked_sub(first.y)?;
        // A dead border will stop any ship.
        let is_for_ever = (dx, dy) == (0, 0) || universe.border() != Border::Dead;
        let is_same = || {
            self.first_cells.as_ref().is_some_and(|cells| *cells == cells_of(universe, census.area))
        };
        if period == 0 || !is_alike || !is_for_ever || !is_same() {
            return None;
        }
        Some(match (period, dx, dy) {
            (1, 0, 0) => Kind::StillLife,
            (_, 0, 0) => Kind::Oscillator { period },
            _ => Kind::Spaceship { period, dx, dy },
        })
    }

    fn settling(&mut self, universe: &Universe) -> Option<Kind> {
        let period = match universe.states() {
            Some(cells) => match self.watch.observe_states(cells)? {
                Verdict::Cycle { period, .. } => period as usize,
                Verdict::Still { .. } => 1,
                _ => return None,
            },
            None if self.populations.len() < self.next_check => return None,
            None => {
                self.next_check = self.populations.len() + self.populations.len() / 16 + MIN_QUIET;
                let is_quiet = |&period: &usize| self.repeats(period) >= MIN_QUIET.max(2 * period);
                (1..=MAX_PERIOD)
                    .find(is_quiet)
                    .filter(|&period| stays_periodic(universe, period as u64))?
            }
        };
        let at = self.populations.len() - period - self.repeats(period);
        // A pattern that has always had this population may yet prove to be a slow oscillator.
        let may_recur =
            at == 0 && universe.board().is_none() && self.populations.len() < MAX_PERIOD;
        (!may_recur)
            .then(|| Kind::Settles { at: self.start + at as u64, population: self.populations[at] })
    }

    /// How many of the latest populations equal the one `period` before.
    fn repeats(&self, period: usize) -> usize {
        let latest = self.populations.iter().rev();
        latest.clone().zip(latest.skip(period)).take_while(|(now, before)| now == before).count()
    }
}

/// A glider may be on its way to hit something. HashLife can look far enough ahead to tell.
fn stays_periodic(universe: &Universe, period: u64) -> bool {
    let mut future = universe.clone();
    let population = universe.census().population;
    let mut polls = 0;
    let mut patience = |_| {
        polls += 1;
        if polls < MAX_CHECK_POLLS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    for doubling in 0..CHECKED_DOUBLINGS {
        let leap = period << doubling;
        let goal = future.generation_after(leap).ok();
        let outcome = future.advance(leap, &OneThread, &mut patience);
        let has_arrived = outcome.is_ok() && Some(future.generation()) == goal;
        if !has_arrived || future.census().population != population {
            return false;
        }
    }
    true
}

/// The cells from the corner of their box, with their states, in reading order.
pub fn cells_of(universe: &Universe, live: Option<Area>) -> Vec<(u64, u64, u8)> {
    let Some(live) = live else {
        return Vec::new();
    };
    let mut cells = Vec::new();
    if let Space::Open(plane) = universe.space() {
        let Ok(()) = plane.try_for_each_state::<std::convert::Infallible>(|x, y, state| {
            cells.push((x.abs_diff(live.x), y.abs_diff(live.y), state));
            Ok(())
        });
    } else if let Ok(copy) = universe.copy(live) {
        cells.extend(occupied_cells(&copy).map(|(x, y, state)| (x as u64, y as u64, state)));
    }
    cells
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StillLife => f.write_str("still life"),
            Self::Oscillator { period } => write!(f, "oscillator with period {period}"),
            Self::Spaceship { period, dx, dy } => {
                write!(
                    f,
                    "spaceship with period {period}, {} {}",
                    speed(period, dx, dy),
                    heading(dx, dy)
                )
            }
            Self::Dies { at } => write!(f, "dies out at generation {at}"),
            Self::Settles { at, population } => {
                write!(f, "settles at generation {at} with {population} cells")
            }
        }
    }
}

/// As a share of `c`, which is one cell a generation.
fn speed(period: u64, dx: i64, dy: i64) -> String {
    let far = dx.unsigned_abs().max(dy.unsigned_abs());
    let near = dx.unsigned_abs().min(dy.unsigned_abs());
    if near != 0 && near != far {
        return format!("({far},{near})c/{period} oblique");
    }
    let common =
        (1..=far).rev().find(|&n| far.is_multiple_of(n) && period.is_multiple_of(n)).unwrap_or(1);
    let cells = if far == common { String::new() } else { (far / common).to_string() };
    let generations =
        if period == common { String::new() } else { format!("/{}", period / common) };
    format!("{cells}c{generations} {}", if near == 0 { "orthogonal" } else { "diagonal" })
}

fn heading(dx: i64, dy: i64) -> String {
    let vertical = ["north", "", "south"][(dy.signum() + 1) as usize];
    let horizontal = ["west", "", "east"][(dx.signum() + 1) as usize];
    format!("to the {vertical}{}{horizontal}", if dx != 0 && dy != 0 { "-" } else { "" })
}
