//! What has become of the pattern.
//!
//! A board is followed by the core's watch, and the plane by the identifier. Either must see every
//! generation, so a leap or an edit calls for a new observer.

use std::fmt;

use embedded_life::watch::{Verdict, Watch};
use embedded_life_plane::Census;

use crate::identify::{Identifier, Kind};
use crate::universe::Universe;

/// Beyond this population, looking at every generation of the plane would slow it down.
pub const MAX_WATCHED_POPULATION: u128 = 20_000;

/// Watching slows the plane down, so it is given up after this many generations.
const MAX_OBSERVED: u64 = 100_000;

enum Method {
    Watch(Box<Watch>),
    Identifier(Box<Identifier>),
    Nothing,
}

pub struct Observer {
    method: Method,
    first: u64,
    /// Generations went unseen before the first.
    is_late: bool,
}

enum Outcome {
    OnBoard(Verdict),
    OnPlane(Kind),
}

pub struct Finding {
    outcome: Outcome,
    /// It already held at the first generation observed, so it may have begun before that.
    may_be_earlier: bool,
}

impl Observer {
    pub fn new(universe: &Universe, is_late: bool) -> Self {
        let method = match universe.states() {
            Some(cells) => {
                let mut watch = Watch::new();
                watch.observe(cells);
                Method::Watch(Box::new(watch))
            }
            None if universe.population() > MAX_WATCHED_POPULATION => Method::Nothing,
            None => Method::Identifier(Box::new(Identifier::new(universe))),
        };
        Self { method, first: universe.generation(), is_late }
    }

    pub fn is_looking(&self) -> bool {
        !matches!(self.method, Method::Nothing)
    }

    pub fn observe(&mut self, universe: &Universe, census: Census) {
        if universe.generation() - self.first > MAX_OBSERVED
            && universe.board().is_none()
            && self.finding().is_none()
        {
            self.method = Method::Nothing;
        }
        match (&mut self.method, universe.states()) {
            (Method::Watch(watch), Some(cells)) => {
                watch.observe(cells);
            }
            (Method::Identifier(identifier), _) => identifier.observe(universe, census),
            _ => {}
        }
    }

    pub fn finding(&self) -> Option<Finding> {
        let (outcome, since) = match &self.method {
            Method::Watch(watch) => {
                let verdict = watch.verdict()?.counted_from(self.first);
                (Outcome::OnBoard(verdict), Some(verdict.since()))
            }
            Method::Identifier(identifier) => {
                let kind = identifier.kind()?;
                (Outcome::OnPlane(kind), kind.settles_at())
            }
            Method::Nothing => return None,
        };
        Some(Finding { outcome, may_be_earlier: self.is_late && since == Some(self.first) })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.may_be_earlier { " or earlier" } else { "" };
        match self.outcome {
            // A long cycle's own words already say "or earlier".
            Outcome::OnBoard(cycle @ Verdict::Cycle { .. }) if !cycle.is_exact() => cycle.fmt(f),
            Outcome::OnBoard(verdict) => write!(f, "{verdict}{bound}"),
            Outcome::OnPlane(Kind::Settles { at, population }) => {
                write!(f, "settles at generation {at}{bound} with {population} cells")
            }
            Outcome::OnPlane(kind) => write!(f, "{kind}{bound}"),
        }
    }
}
