//! Saying what a pattern is.
//!
//! An [`Identifier`] watches one generation at a time. If the first comes back, the pattern is a
//! still life, an oscillator or a ship. If only the population starts to repeat, or to rise
//! steadily, it may have settled or be a gun. A glider could still be on its way to hit something,
//! so a copy then leaps far ahead to check.
//!
//! A [`survey`] gives the whole answer. It leaps where it can, and splits what is left into
//! [`objects`].

pub mod apgcode;
pub mod names;
pub mod objects;
pub mod survey;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fmt, ops::ControlFlow};

use embedded_life::watch::{Verdict, Watch};
use embedded_life_plane::{Area, Census};

use crate::settings::size::occupied_cells;
use crate::settings::start::Border;
use crate::universe::fingerprint::Fingerprint;
use crate::universe::threads::OneThread;
use crate::universe::{Space, Universe};

/// The longest period that a settled population is looked for with.
const MAX_PERIOD: usize = 1200;
/// A population must repeat for this long before the future is checked.
const MIN_QUIET: usize = 120;
/// That check leaps to 2 to this power periods ahead.
const CHECKED_DOUBLINGS: u32 = 36;
/// A check that works longer than this many polls is given up, and the answer stays unknown.
const MAX_CHECK_POLLS: u32 = 600;
/// A larger pattern is known again only in the same place, which needs no look at each cell.
const MAX_LISTED: u128 = 1 << 22;

/// Only the latest populations are kept: at least this many, and fewer than twice.
const KEPT_POPULATIONS: usize = 1 << 15;

/// (x, y)
type Place = (i64, i64);
/// A place, and a state that is not 0.
type Cell = (i64, i64, u8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship {
        period: u64,
        dx: i64,
        dy: i64,
    },
    Dies {
        at: u64,
    },
    Settles {
        at: u64,
        population: u128,
    },
    /// It had settled before this generation, which is the first that was seen.
    HasSettled {
        by: u64,
    },
    /// A gun, a puffer or a rake.
    Grows {
        period: u64,
        cells: u128,
    },
}

/// What the first generation is known again by.
#[derive(PartialEq)]
enum Likeness {
    /// A hash of the cells, from the corner of their box.
    Anywhere(u64),
    InPlace(Fingerprint),
}

impl Likeness {
    fn of(universe: &Universe, census: Census) -> Self {
        if census.population > MAX_LISTED {
            return Self::InPlace(Fingerprint::of(universe));
        }
        let mut hasher = DefaultHasher::new();
        for_each_cell(universe, census.area, |cell| cell.hash(&mut hasher));
        Self::Anywhere(hasher.finish())
    }
}

impl Kind {
    /// The generation from which it is dead or settled.
    pub fn settles_at(self) -> Option<u64> {
        match self {
            Self::Dies { at } | Self::Settles { at, .. } => Some(at),
            _ => None,
        }
    }
}

pub struct Identifier {
    start: u64,
    first: Census,
    likeness: Likeness,
    /// The latest, in order.
    populations: Vec<u128>,
    /// How many came before those.
    forgotten: u64,
    next_check: u64,
    /// The period, if it settled before the first population that is kept.
    undated_period: Option<u64>,
    /// On a bounded board only a repeat of the whole is certain.
    watch: Watch,
    kind: Option<Kind>,
}

impl Identifier {
    pub fn new(universe: &Universe) -> Self {
        let first = universe.census();
        let likeness = Likeness::of(universe, first);
        let start = universe.generation();
        let populations = Vec::new();
        let watch = Watch::new();
        let mut identifier = Self {
            start,
            first,
            likeness,
            populations,
            forgotten: 0,
            next_check: MIN_QUIET as u64,
            undated_period: None,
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
        if self.populations.len() == 2 * KEPT_POPULATIONS {
            self.populations.drain(..KEPT_POPULATIONS);
            self.forgotten += KEPT_POPULATIONS as u64;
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

    /// How many generations it has taken in.
    fn seen(&self) -> u64 {
        self.forgotten + self.populations.len() as u64
    }

    /// Whether the first generation has come back, perhaps elsewhere.
    fn recurrence(&self, universe: &Universe, census: Census) -> Option<Kind> {
        let period = self.seen() - 1;
        // Under a rule with B0, an empty board can come back too.
        let first = self.first.area.unwrap_or_default();
        let now = census.area.unwrap_or_default();
        let is_alike = census.population == self.first.population
            && (now.width, now.height) == (first.width, first.height);
        let dx = now.x.checked_sub(first.x)?;
        let dy = now.y.checked_sub(first.y)?;
        // A dead border will stop any ship.
        let is_for_ever = (dx, dy) == (0, 0) || universe.border() != Border::Dead;
        let is_same = || self.likeness == Likeness::of(universe, census);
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
            Some(cells) => match self.watch.observe(cells)? {
                Verdict::Cycle { period, .. } => period as usize,
                Verdict::Still { .. } => 1,
                _ => return None,
            },
            None if self.seen() < self.next_check => return None,
            None => {
                self.next_check = self.seen() + (self.populations.len() / 16 + MIN_QUIET) as u64;
                match Trend::of(&self.populations).filter(|trend| trend.lasts(universe))? {
                    Trend { period, rise: 0 } => period,
                    Trend { period, rise } => {
                        return Some(Kind::Grows { period: period as u64, cells: rise });
                    }
                }
            }
        };
        let settled = period + Trend { period, rise: 0 }.repeats(&self.populations);
        let at = self.populations.len().saturating_sub(settled);
        if at == 0 && self.forgotten > 0 {
            self.undated_period = Some(period as u64);
            return Some(Kind::HasSettled { by: self.start + self.seen() - settled as u64 });
        }
        // A pattern that has always had this population may yet prove to be a slow oscillator.
        let may_recur =
            at == 0 && universe.board().is_none() && self.populations.len() < MAX_PERIOD;
        match (at, self.start) {
            _ if may_recur => None,
            (0, 1..) => Some(Kind::HasSettled { by: self.start }),
            _ => Some(Kind::Settles {
                at: self.start + self.forgotten + at as u64,
                population: self.populations[at],
            }),
        }
    }
}

/// A population that is `rise` higher after every `period`.
#[derive(Clone, Copy)]
struct Trend {
    period: usize,
    rise: u128,
}

impl Trend {
    /// The shortest that the latest populations have kept to for long enough.
    fn of(populations: &[u128]) -> Option<Self> {
        let last = populations.len() - 1;
        let trend = |period: usize| {
            Some(Self { period, rise: populations[last].checked_sub(populations[last - period])? })
        };
        (1..=MAX_PERIOD.min(last))
            .filter_map(trend)
            .find(|trend| trend.repeats(populations) >= MIN_QUIET.max(2 * trend.period))
    }

    /// How many of the latest populations keep to it.
    fn repeats(self, populations: &[u128]) -> usize {
        let latest = populations.iter().rev();
        latest
            .clone()
            .zip(latest.skip(self.period))
            .take_while(|&(&now, before)| now == before + self.rise)
            .count()
    }

    /// A glider may be on its way to hit something. HashLife can look far enough ahead to tell.
    fn lasts(self, universe: &Universe) -> bool {
        let Some(mut future) = universe.clone_for_analysis() else { return false };
        let mut population = universe.population();
        let mut polls = 0;
        let mut patience = |_| {
            polls += 1;
            if polls < MAX_CHECK_POLLS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        for doubling in 0..CHECKED_DOUBLINGS {
            let leap = (self.period as u64) << doubling;
            let goal = future.generation_after(leap).ok();
            let outcome = future.advance(leap, &OneThread, &mut patience);
            let has_arrived = outcome.is_ok() && Some(future.generation()) == goal;
            population += self.rise << doubling;
            if !has_arrived || future.population() != population {
                return false;
            }
        }
        true
    }
}

/// The cells from the corner of their box, with their states, in reading order.
fn for_each_cell(universe: &Universe, live: Option<Area>, mut visit: impl FnMut((u64, u64, u8))) {
    let Some(live) = live else { return };
    if let Space::Open(plane) = universe.space() {
        plane
            .cells()
            .for_each(|(x, y, state)| visit((x.abs_diff(live.x), y.abs_diff(live.y), state)));
    } else if let Ok(copy) = universe.copy(live) {
        occupied_cells(&copy).for_each(|(x, y, state)| visit((x as u64, y as u64, state)));
    }
}

/// The cells that are not dead, in reading order.
fn cells_of(universe: &Universe) -> Vec<Cell> {
    let live = universe.census().area;
    let Area { x: left, y: top, .. } = live.unwrap_or_default();
    let mut cells = Vec::new();
    for_each_cell(universe, live, |(x, y, state)| {
        cells.push((left.wrapping_add_unsigned(x), top.wrapping_add_unsigned(y), state))
    });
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
            Self::HasSettled { by } => write!(f, "had already settled by generation {by}"),
            Self::Grows { period, cells } => {
                write!(f, "grows by {cells} cells every {period} generations")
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
