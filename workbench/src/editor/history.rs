//! Undo, redo and stepping back, in a bounded memory.
//!
//! Life cannot be run backwards, so the way back is to run forwards from an earlier copy.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::universe::Universe;

const MAX_BYTES: usize = 64 << 20;
/// A copy is kept after this much running, so that no step back takes longer.
const WORK_BETWEEN_COPIES: Duration = Duration::from_millis(25);

/// What came straight after a copy.
#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    Edit,
    /// A run began. However long it is, it is undone as one.
    Run,
    MoreOfTheRun,
}

struct Copy {
    universe: Universe,
    sequel: Sequel,
    /// The next copy is too far on to be reached from this one in good time.
    has_gap: bool,
}

#[derive(Default)]
pub struct History {
    past: Vec<Copy>,
    undone: Vec<(Universe, Sequel)>,
    work: Duration,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn before_edit(&mut self, before: Universe) {
        self.undone.clear();
        self.push(before, Sequel::Edit);
    }

    pub fn before_steps(&mut self, now: &Universe) {
        self.undone.clear();
        match self.past.last().map(|copy| copy.sequel) {
            None | Some(Sequel::Edit) => self.push(now.clone(), Sequel::Run),
            _ if self.work >= WORK_BETWEEN_COPIES => self.push(now.clone(), Sequel::MoreOfTheRun),
            _ => {}
        }
    }

    pub fn count_work(&mut self, work: Duration) {
        self.work += work;
    }

    /// The generation at which the present run began, if the last thing done was to run.
    pub fn run_start(&self) -> Option<u64> {
        let start = self.past.iter().rfind(|copy| copy.sequel != Sequel::MoreOfTheRun)?;
        (start.sequel == Sequel::Run).then(|| start.universe.generation())
    }

    /// The universe before the last edit or run.
    pub fn undo(&mut self, now: &Universe) -> Option<Universe> {
        let place = self.past.iter().rposition(|copy| copy.sequel != Sequel::MoreOfTheRun)?;
        let Copy { universe, sequel, .. } = self.past.drain(place..).next()?;
        self.undone.push((now.clone(), sequel));
        self.work = WORK_BETWEEN_COPIES;
        Some(universe)
    }

    pub fn redo(&mut self, now: &Universe) -> Option<Universe> {
        let (universe, sequel) = self.undone.pop()?;
        self.push(now.clone(), sequel);
        let is_long = universe.generation().saturating_sub(now.generation()) > 100;
        if let Some(copy) = self.past.last_mut().filter(|_| sequel == Sequel::Run && is_long) {
            copy.has_gap = true;
        }
        Some(universe)
    }

    /// The universe a generation ago, or before the edit that led to this one.
    pub fn step_back(&mut self, now: &Universe) -> Option<Universe> {
        let copy = self.past.last()?;
        if copy.sequel == Sequel::Edit {
            return self.undo(now);
        }
        let steps = now.generation().saturating_sub(copy.universe.generation());
        self.undone.clear();
        if steps <= 1 {
            let copy = self.past.pop()?;
            return if steps == 1 { Some(copy.universe) } else { self.step_back(now) };
        }
        let mut earlier = (!copy.has_gap).then(|| copy.universe.clone())?;
        earlier.advance(steps - 1, &mut |_| ControlFlow::Continue(())).ok()?;
        Some(earlier)
    }

    /// When memory is short, the middles of runs are forgotten before any edit is.
    fn push(&mut self, universe: Universe, sequel: Sequel) {
        self.past.push(Copy { universe, sequel, has_gap: false });
        self.work = Duration::ZERO;
        let mut bytes: usize = self.past.iter().map(|copy| copy.universe.bytes()).sum();
        while bytes > MAX_BYTES && self.past.len() > 1 {
            let place = self.past.iter().position(|copy| copy.sequel == Sequel::MoreOfTheRun);
            bytes -= self.past.remove(place.unwrap_or(0)).universe.bytes();
            if let Some(before) = place.and_then(|place| place.checked_sub(1)) {
                self.past[before].has_gap = true;
            }
        }
    }
}
