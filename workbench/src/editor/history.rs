//! Undo, redo and stepping back, in a bounded memory.
//!
//! Life cannot be run backwards, so the way back is to run forwards from an earlier checkpoint.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::universe::Universe;
use crate::universe::threads::ThreadPool;

const MAX_BYTES: usize = 64 << 20;
/// A checkpoint is kept after this much running, so that no step back takes longer.
const WORK_BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(25);

/// What came straight after a checkpoint.
#[derive(Clone, Copy, PartialEq)]
enum NextChange {
    Edit,
    /// A run began. However long it is, it is undone as one.
    Run,
    MoreOfTheRun,
}

struct Checkpoint {
    universe: Universe,
    next_change: NextChange,
    /// The next checkpoint is too far on to be reached from this one in good time.
    has_gap: bool,
}

#[derive(Default)]
pub struct History {
    past: Vec<Checkpoint>,
    undone: Vec<(Universe, NextChange)>,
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
        self.push(before, NextChange::Edit);
    }

    pub fn before_steps(&mut self, now: &Universe) {
        self.undone.clear();
        match self.past.last().map(|checkpoint| checkpoint.next_change) {
            None | Some(NextChange::Edit) => self.push(now.clone(), NextChange::Run),
            _ if self.work >= WORK_BETWEEN_CHECKPOINTS => {
                self.push(now.clone(), NextChange::MoreOfTheRun)
            }
            _ => {}
        }
    }

    pub fn count_work(&mut self, work: Duration) {
        self.work += work;
    }

    /// The generation at which the present run began, if the last thing done was to run.
    pub fn run_start(&self) -> Option<u64> {
        let start = self
            .past
            .iter()
            .rfind(|checkpoint| checkpoint.next_change != NextChange::MoreOfTheRun)?;
        (start.next_change == NextChange::Run).then(|| start.universe.generation())
    }

    /// The universe before the last edit or run.
    pub fn undo(&mut self, now: &Universe) -> Option<Universe> {
        let place = self
            .past
            .iter()
            .rposition(|checkpoint| checkpoint.next_change != NextChange::MoreOfTheRun)?;
        let Checkpoint { universe, next_change, .. } = self.past.drain(place..).next()?;
        self.undone.push((now.clone(), next_change));
        self.work = WORK_BETWEEN_CHECKPOINTS;
        Some(universe)
    }

    pub fn redo(&mut self, now: &Universe) -> Option<Universe> {
        let (universe, next_change) = self.undone.pop()?;
        self.push(now.clone(), next_change);
        let is_long = universe.generation().saturating_sub(now.generation()) > 100;
        if let Some(checkpoint) =
            self.past.last_mut().filter(|_| next_change == NextChange::Run && is_long)
        {
            checkpoint.has_gap = true;
        }
        Some(universe)
    }

    /// The universe a generation ago, or before the edit that led to this one.
    pub fn step_back(&mut self, now: &Universe, pool: &dyn ThreadPool) -> Option<Universe> {
        let checkpoint = self.past.last()?;
        if checkpoint.next_change == NextChange::Edit {
            return self.undo(now);
        }
        let steps = now.generation().saturating_sub(checkpoint.universe.generation());
        self.undone.clear();
        if steps <= 1 {
            let checkpoint = self.past.pop()?;
            return if steps == 1 { Some(checkpoint.universe) } else { self.step_back(now, pool) };
        }
        if checkpoint.has_gap {
            return None;
        }
        let mut earlier = checkpoint.universe.clone();
        earlier.advance(steps - 1, pool, &mut |_| ControlFlow::Continue(())).ok()?;
        Some(earlier)
    }

    /// When memory is short, the middles of runs are forgotten before any edit is.
    fn push(&mut self, universe: Universe, next_change: NextChange) {
        self.past.push(Checkpoint { universe, next_change, has_gap: false });
        self.work = Duration::ZERO;
        let mut bytes: usize = self.past.iter().map(|checkpoint| checkpoint.universe.bytes()).sum();
        while bytes > MAX_BYTES && self.past.len() > 1 {
            let place = self
                .past
                .iter()
                .position(|checkpoint| checkpoint.next_change == NextChange::MoreOfTheRun);
            bytes -= self.past.remove(place.unwrap_or(0)).universe.bytes();
            if let Some(before) = place.and_then(|place| place.checked_sub(1)) {
                self.past[before].has_gap = true;
            }
        }
    }
}
