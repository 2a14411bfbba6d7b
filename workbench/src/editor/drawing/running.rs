//! Letting time pass, without keeping the window waiting.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use embedded_life::Board;

use super::document::Document;
use super::editor::Editor;
use crate::editor::history::History;
use crate::editor::speed::{GOAL_BUDGET, STEP_BUDGET};
use crate::settings::count::grouped;
use crate::universe::MIN_LONG_RUN;
use crate::universe::border::{BorderContact, BorderReason};

/// Up to this many generations at once are each seen, if that is cheap.
const MAX_WATCHED_TO_GOAL: u64 = 10_000;
const MAX_WATCHED_IN_A_FRAME: u64 = 128;
/// A longer way to a goal gives the graph at least this many points.
const SAMPLES: u64 = 64;
/// Repacking a board of more words for the fastest path would take a frame's time by itself.
const MAX_REPACKED_WORDS: usize = 1 << 17;
/// The longest run that is not repacked.
const SHORT_RUN: u64 = MIN_LONG_RUN - 1;

/// A generation that is being gone to.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub generation: u64,
    way: Way,
    /// The generation that a reload should go to. A long run that is not finished is not begun again.
    pub to_keep: u64,
    patience: Option<Duration>,
}

#[derive(Clone, Copy)]
enum Way {
    /// Through new generations, this many at a time.
    Onward(u64),
    /// From a checkpoint, through generations that have been run before.
    Replay,
}

impl Editor {
    /// When [`tick`](Self::tick) next has work. Life waits for a stroke to be finished.
    pub(crate) fn next_due(&self) -> Option<Duration> {
        let due = if self.goal.is_some() { Some(Duration::ZERO) } else { self.speed.next_due() };
        due.filter(|_| !self.pointer.is_editing())
    }

    pub(crate) fn tick(&mut self, now: Duration) {
        self.attempt(|editor| {
            if editor.goal.is_some() { editor.pursue_goal() } else { editor.run_due(now) }
        });
    }

    pub fn go_to(&mut self, generation: u64) {
        self.messages.take_notice();
        self.set_goal(generation, None);
    }

    /// The same, but it goes back to the start if that takes longer than its `patience`.
    pub(crate) fn resume_at(&mut self, generation: u64, patience: Duration) {
        self.set_goal(generation, Some(patience));
    }

    fn set_goal(&mut self, generation: u64, patience: Option<Duration>) {
        self.finish_editing();
        self.pause();
        let now = self.universe().generation();
        let to_keep = if patience.is_some() { generation } else { generation.min(now) };
        match self.document.history.run_start() {
            _ if generation >= now => {
                let distance = generation - now;
                let stride = if distance <= MAX_WATCHED_TO_GOAL && self.document.is_cheap_to_watch()
                {
                    1
                } else {
                    1 << (distance / SAMPLES).max(MIN_LONG_RUN).ilog2()
                };
                self.goal = Some(Goal { generation, way: Way::Onward(stride), to_keep, patience });
            }
            Some(start) if start == generation => drop(self.document.travel(History::undo)),
            Some(start) if start < generation => {
                self.document.go_back(generation);
                self.goal = Some(Goal { generation, way: Way::Replay, to_keep, patience });
            }
            _ => self
                .messages
                .notify("That generation is from before this run; Undo goes back further"),
        }
        self.attempt(Self::pursue_goal);
    }

    /// The generation that is being gone to, or else this one. Steps count from it, so that none is
    /// lost while a large pattern catches up.
    pub(crate) fn destination(&self) -> u64 {
        self.goal.map_or(self.universe().generation(), |goal| goal.generation)
    }

    pub(crate) fn step_forward(&mut self) {
        if self.step_size == 1 && self.document.will_reseed() {
            self.pause();
            self.attempt(|editor| {
                editor.document.play(&mut |_| ControlFlow::Continue(())).map(drop)
            });
        } else {
            self.go_to(self.destination().saturating_add(self.step_size));
        }
        self.count_down(self.step_size);
    }

    pub(crate) fn step_back(&mut self) {
        match self.document.history.run_start() {
            Some(start) => self.go_to(self.destination().saturating_sub(self.step_size).max(start)),
            None => {
                self.pause();
                self.messages.notify("This is the start of the run; Undo goes back further");
            }
        }
    }

    pub(crate) fn pause(&mut self) {
        self.speed.pause();
        self.drop_goal();
    }

    pub(crate) fn drop_goal(&mut self) {
        if let Some(Goal { way: Way::Replay, .. }) = self.goal.take() {
            self.document.take_census();
        }
        // A run that was stopped before its first generation is no step of the history.
        if self.document.history.run_start() == Some(self.universe().generation()) {
            self.document.travel(History::undo);
        }
    }

    /// A progress callback that breaks once `budget` has been spent.
    pub(crate) fn deadline(
        &self,
        budget: Duration,
    ) -> impl Fn(u64) -> ControlFlow<()> + Send + use<> {
        let clock = self.clock.clone();
        let end = clock() + budget;
        move |_| if clock() < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn pursue_goal(&mut self) -> Result<()> {
        let until = &mut self.deadline(GOAL_BUDGET);
        while let Some(Goal { generation, way, patience, .. }) = self.goal {
            let left = generation - self.universe().generation();
            if left == 0 {
                self.drop_goal();
            } else if patience == Some(Duration::ZERO) {
                self.goal = None;
                self.document.travel(History::undo);
                self.messages.notify(format!(
                    "This is the drawing that you left. It had been run to generation {}",
                    grouped(generation)
                ));
            } else if until(0).is_break() {
                let patience = patience.map(|patience| patience.saturating_sub(GOAL_BUDGET));
                self.goal = self.goal.map(|goal| Goal { patience, ..goal });
                self.document.census = self.universe().census();
                break;
            } else {
                self.count_work(|document| match way {
                    // Halving leaves checkpoints ever closer to the goal, for the next step back.
                    Way::Replay => document.replay(left.div_ceil(2), until),
                    Way::Onward(stride) if stride.min(left) == 1 => document.step(until),
                    Way::Onward(stride) => document.leap(stride.min(left), until).map(drop),
                })?;
            }
        }
        Ok(())
    }

    fn count_work<T>(&mut self, work: impl FnOnce(&mut Document) -> T) -> T {
        let start = (self.clock)();
        let result = work(&mut self.document);
        self.document.history.count_work((self.clock)() - start);
        result
    }

    fn run_due(&mut self, now: Duration) -> Result<()> {
        let until = &mut self.deadline(STEP_BUDGET);
        if let Some(generations) = self.generations_to_leap() {
            let done = self.count_work(|document| document.leap(generations, until))?;
            self.count_down(done);
            return Ok(());
        }
        // One generation may take longer than a frame, but not so long that the window freezes.
        let patience = &mut self.deadline(GOAL_BUDGET);
        let most = self.speed.leap().filter(|_| self.document.is_plane()).unwrap_or(u64::MAX);
        for _ in 0..most {
            if !self.speed.take_due(now) {
                break;
            }
            let before = self.universe().generation();
            let has_reseeded = self.count_work(|document| document.play(patience))?;
            self.count_down((self.universe().generation() != before).into());
            if has_reseeded || until(0).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// `None` if it goes one generation at a time.
    fn generations_to_leap(&self) -> Option<u64> {
        let leap = self.speed.leap().filter(|_| !self.document.will_reseed())?;
        let is_cheap = self.document.is_cheap_to_watch();
        let most = match self.universe().board().map(|cells| cells.words().len()) {
            None if is_cheap
                && leap <= MAX_WATCHED_IN_A_FRAME
                && self.steps_left.is_none_or(|left| left <= MAX_WATCHED_TO_GOAL) =>
            {
                return None;
            }
            None => self.steps_left.unwrap_or(leap),
            Some(_) if is_cheap => return None,
            Some(..=MAX_REPACKED_WORDS) => u64::MAX,
            Some(_) => SHORT_RUN,
        };
        Some(most.min(self.steps_left.unwrap_or(u64::MAX)))
    }

    /// Runs some generations, and says what came of them.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) {
        let contact_before: Option<BorderContact> = self.universe().border_contact();
        let outcome = work(self);
        if let (None, Some(BorderContact { size, generation, reason })) =
            (contact_before, self.universe().border_contact())
        {
            let meaning = match reason {
                BorderReason::Methuselah => {
                    ". Its famous result needs the plane: press Start, and choose Unbounded under Board"
                }
                _ => ", so it may now differ from the unbounded plane",
            };
            self.messages.warn(format_args!(
                "it reached the border of the {size} board at generation {generation}{meaning}"
            ));
        }
        if outcome.is_err() {
            self.pause();
        }
        self.messages.report(outcome);
    }

    pub(crate) fn count_down(&mut self, steps: u64) {
        self.steps_left = self.steps_left.map(|left| left.saturating_sub(steps));
        if self.steps_left == Some(0) {
            self.steps_left = None;
            self.speed.pause();
        }
    }
}
