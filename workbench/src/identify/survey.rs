//! All that can be said of a pattern.
//!
//! Stepping one generation at a time is hundreds of times slower than leaping. So after a first
//! look, the survey leaps ahead until it finds only objects, and then finds by bisection when that
//! began. Only a pattern that yields nothing that way is watched to the end.

use anyhow::{Error, Result};

use super::objects::Ash;
use super::{Identifier, Kind, MAX_PERIOD, MIN_QUIET, Trend, apgcode, cells_of, names};
use crate::settings::count::generations_in_words;
use crate::universe::border::BorderContact;
use crate::universe::{Universe, pace::Pace};

pub const DEFAULT_GENERATIONS: u64 = 50_000;
/// Watching a pattern for longer would take hours.
pub const MAX_GENERATIONS: u64 = 10_000_000;
/// With no number given, a large pattern is watched only until it has had this many cells in all.
pub const DEFAULT_CELLS: u128 = 150_000_000;
/// Long enough for most oscillators, ships and guns.
const FIRST_LOOK: u64 = 400;
/// Ash nearly always has periods of up to this, and populations that repeat within the next.
const COMMON_PERIOD: usize = 8;
const ASH_LOOK: usize = MIN_QUIET + 60;
/// A pattern with more cells is not leapt with.
const MAX_LEAPT: u128 = 30_000;

/// How many there are of one object.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: usize,
}

#[derive(Default)]
pub struct Findings {
    pub kind: Option<Kind>,
    /// The generation that it was looked at from.
    pub first: u64,
    /// The generations that were looked at.
    pub searched: u64,
    pub apgcode: Option<String>,
    pub known_as: Option<&'static str>,
    /// The first generation at which only the objects are left.
    pub lifespan: Option<u64>,
    pub objects: Option<Vec<Tally>>,
    /// Why there are none to list, though its kind is known.
    pub no_objects: Option<&'static str>,
    /// The search ended at [`DEFAULT_CELLS`].
    pub is_out_of_cells: bool,
    pub border_contact: Option<BorderContact>,
    /// What stopped the search, if it was a limit.
    pub limit: Option<Error>,
}

impl Findings {
    /// As labels and words. A row with no label continues the one above.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        let unknown = || format!("unknown after {}", generations_in_words(self.searched));
        let mut rows = vec![("Kind", self.kind.map_or_else(unknown, |kind| kind.to_string()))];
        rows.extend(self.known_as.map(|name| ("Known as", name.to_owned())));
        rows.extend(self.apgcode.clone().map(|code| ("Apgcode", code)));
        rows.extend(self.lifespan.map(|end| ("Lifespan", self.lifespan_in_words(end))));
        let is_one = matches!(self.objects.as_deref(), Some([Tally { apgcode, count: 1, .. }]) if Some(apgcode) == self.apgcode.as_ref());
        for (index, Tally { apgcode, name, count }) in
            self.objects.iter().flatten().enumerate().filter(|_| !is_one)
        {
            let name = name.map_or(apgcode.clone(), |name| format!("{name} ({apgcode})"));
            rows.push((if index == 0 { "Objects" } else { "" }, format!("{count} x {name}")));
        }
        rows.extend(self.no_objects.map(|why| ("Objects", format!("not listed: {why}"))));
        rows
    }

    /// What lay before the first generation may have been another pattern, or none.
    fn lifespan_in_words(&self, end: u64) -> String {
        let length = generations_in_words(end.saturating_sub(self.first));
        match self.first {
            0 => length,
            first => format!("{length}, from generation {first} to {end}"),
        }
    }
}

/// Looks `generations` ahead, or with `None` as far as is usual.
pub async fn survey(mut start: Universe, generations: Option<u64>, pace: &Pace) -> Findings {
    let copy = start.clone_for_analysis();
    // Cells that are too many for one copy get no job on the side.
    if copy.is_some() {
        start.make_room_for_analyses();
    }
    let most = generations
        .unwrap_or(DEFAULT_GENERATIONS)
        .min(MAX_GENERATIONS)
        .min(u64::MAX - start.generation());
    let mut survey = Survey {
        findings: Findings {
            first: start.generation(),
            known_as: names::of_shape(&start),
            ..Findings::default()
        },
        identifier: Identifier::new(&start),
        start: copy,
        first: start.generation(),
        cells_left: if generations.is_some() { u128::MAX } else { DEFAULT_CELLS },
        now: start,
        pace,
    };
    survey.findings.limit = survey.run(most).await.err();
    survey.findings.is_out_of_cells = survey.cells_left == 0;
    survey.findings.border_contact = survey.now.border_contact();
    if survey.findings.objects.is_none() && survey.findings.apgcode.is_none() {
        survey.findings.no_objects =
            survey.findings.kind.map(|kind| why_no_objects(&survey.now, kind));
    }
    survey.findings
}

fn why_no_objects(universe: &Universe, kind: Kind) -> &'static str {
    if !apgcode::has_codes(universe.rule()) {
        "an apgcode stands for every orientation, and this rule is not written to treat those alike"
    } else if universe.board().is_some() {
        "a border may have a part in them, so they are found only on the unbounded plane"
    } else if matches!(kind, Kind::Grows { .. }) {
        "it never settles"
    } else {
        "there are too many cells, or an object is too large or too slow"
    }
}

struct Survey<'a> {
    /// `None` if there is no room to keep it. The pattern then gets no lifespan.
    start: Option<Universe>,
    /// The generation of the start.
    first: u64,
    /// As far as the identifier has watched.
    now: Universe,
    identifier: Identifier,
    cells_left: u128,
    findings: Findings,
    pace: &'a Pace,
}

impl Survey<'_> {
    async fn run(&mut self, most: u64) -> Result<()> {
        let has_objects = self.now.board().is_none() && apgcode::has_codes(self.now.rule());
        self.watch_until(most.min(FIRST_LOOK)).await?;
        if self.identifier.kind().is_none()
            && has_objects
            && let Ok(Some(ash)) = self.leap_to_ash(most).await
        {
            let at = self.date(&ash, most).await?;
            // A pattern that has never been anything else may be one slow object, which watching
            // tells.
            if at.is_some_and(|at| at > self.first) {
                return Ok(());
            }
            self.findings = Findings {
                first: self.first,
                known_as: self.findings.known_as,
                ..Findings::default()
            };
        }
        self.watch_until(most).await?;
        self.identifier.conclude(&self.now);
        let Some(mut kind) = self.identifier.kind() else { return Ok(()) };
        if let (Kind::HasSettled { by }, Some(period)) = (kind, self.identifier.undated_period) {
            kind = self.date_by_replay(period, by).await?;
        }
        self.findings.kind = Some(kind);
        self.findings.apgcode = apgcode::of(&self.now, kind);
        let name = self
            .findings
            .apgcode
            .as_deref()
            .and_then(|code| names::of_apgcode(code, self.now.rule()));
        self.findings.known_as = name.or(self.findings.known_as);
        if has_objects {
            self.list_objects(kind, most).await?;
        }
        Ok(())
    }

    async fn watch_until(&mut self, generations: u64) -> Result<()> {
        let looked = |now: &Universe| now.generation() - self.first;
        while self.identifier.kind().is_none()
            && looked(&self.now) < generations
            && self.cells_left > 0
        {
            self.pace.advance(&mut self.now, 1).await?;
            let census = self.now.census();
            self.identifier.observe(&self.now, census);
            self.cells_left = self.cells_left.saturating_sub(census.population);
            self.findings.searched = looked(&self.now);
            self.pace.set_done(self.findings.searched);
        }
        self.findings.searched = looked(&self.now);
        Ok(())
    }

    /// Finds when the population began to repeat, which was no later than `by`, by running two
    /// copies a period apart.
    async fn date_by_replay(&self, period: u64, by: u64) -> Result<Kind> {
        let Some(mut early) = self.start.clone() else { return Ok(Kind::HasSettled { by }) };
        let mut late = early.clone();
        self.pace.advance(&mut late, period).await?;
        let mut kind = match self.first {
            0 => Kind::Settles { at: 0, population: early.population() },
            first => Kind::HasSettled { by: first },
        };
        while early.generation() < by {
            let differs = early.population() != late.population();
            self.pace.advance(&mut early, 1).await?;
            self.pace.advance(&mut late, 1).await?;
            if differs {
                kind = Kind::Settles { at: early.generation(), population: early.population() };
            }
        }
        Ok(kind)
    }

    async fn list_objects(&mut self, kind: Kind, most: u64) -> Result<()> {
        let period = match kind {
            Kind::StillLife => 1,
            Kind::Oscillator { period } | Kind::Spaceship { period, .. } => period as usize,
            Kind::Settles { .. } | Kind::HasSettled { .. } => {
                Trend::of(&self.identifier.populations).map_or(1, |trend| trend.period)
            }
            Kind::Dies { at } => {
                self.findings.lifespan = Some(at);
                self.findings.objects = Some(Vec::new());
                return Ok(());
            }
            Kind::Grows { .. } => return Ok(()),
        };
        if let Some(ash) = self.ash_of(&self.now, period).await {
            self.findings.objects = ash.counts();
            if matches!(kind, Kind::Settles { .. }) {
                self.date(&ash, most).await?;
            }
        }
        Ok(())
    }

    /// An object's period may be longer than that of its population, as a glider's is.
    async fn ash_of(&self, universe: &Universe, period: usize) -> Option<Ash> {
        for longest in [period.max(COMMON_PERIOD), (4 * period).clamp(64, MAX_PERIOD)] {
            if let Some(ash) = Ash::of(universe, longest, self.pace).await {
                return Some(ash);
            }
        }
        None
    }

    /// Doubles the generation until there are only objects, which will never meet.
    async fn leap_to_ash(&self, most: u64) -> Result<Option<Ash>> {
        let Some(mut future) = self.now.clone_for_analysis() else { return Ok(None) };
        let looked = |future: &Universe| future.generation() - self.first;
        while future.population() <= MAX_LEAPT && future.generation_after(ASH_LOOK as u64).is_ok() {
            let is_last = looked(&future) >= most;
            let mut populations = Vec::new();
            for _ in 0..ASH_LOOK {
                self.pace.advance(&mut future, 1).await?;
                populations.push(future.population());
            }
            if let Some(trend) =
                Trend::of(&populations).filter(|trend| trend.rise == 0 && trend.lasts(&future))
            {
                return Ok(self.ash_of(&future, trend.period).await);
            }
            if is_last {
                break;
            }
            let leap = looked(&future).min(most.saturating_sub(looked(&future)));
            self.pace.advance(&mut future, leap).await?;
            self.pace.set_done(looked(&future));
        }
        Ok(None)
    }

    /// Finds when the pattern became `ash`, and returns when its population began to repeat.
    /// `None` if that is more than `most` generations ahead, or the start was not kept.
    async fn date(&mut self, ash: &Ash, most: u64) -> Result<Option<u64>> {
        let is_ash = |universe: &Universe| {
            let generation = universe.generation();
            universe.population() == ash.population_at(generation)
                && cells_of(universe) == ash.cells_at(generation)
        };
        let Some(start) = self.start.clone() else { return Ok(None) };
        let mut lifespan = if is_ash(&start) { self.first } else { ash.generation() };
        // These are the generations of the bisection that are not ash yet, in order.
        let mut unsettled = vec![start];
        while let Some(before) =
            unsettled.last().filter(|before| lifespan - before.generation() > 1)
        {
            let mut middle = before.clone();
            self.pace
                .advance(&mut middle, 1 << (lifespan - before.generation() - 1).ilog2())
                .await?;
            if is_ash(&middle) {
                lifespan = middle.generation();
            } else {
                // A clone holds the cells without their remembered futures.
                unsettled.push(middle.clone());
            }
        }

        // The population may have fallen into step a little before the cells did.
        let mut at = lifespan;
        while let Some(mut universe) = unsettled.pop() {
            let (first, end) = (universe.generation(), at);
            at = first;
            for generation in first..end {
                if universe.population() != ash.population_at(generation) {
                    at = generation + 1;
                }
                self.pace.advance(&mut universe, 1).await?;
            }
            if at > first {
                break;
            }
        }
        if at - self.first > most {
            return Ok(None);
        }
        self.findings.kind = Some(Kind::Settles { at, population: ash.population_at(at) });
        self.findings.lifespan = Some(lifespan);
        self.findings.objects = ash.counts();
        Ok(Some(at))
    }
}
