//! Letting time pass, without keeping the window waiting.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use embedded_life::Board;

use super::Workbench;
use super::document::Direction;
use crate::universe::MIN_LONG_RUN;
use crate::universe::border::BorderContact;

/// The longest that stepping may keep the window from answering.
const STEP_BUDGET: Duration = Duration::from_millis(7);
/// On the way to a given generation, the frames matter less.
const GOAL_BUDGET: Duration = Duration::from_millis(60);
/// A board of up to this many words is watched at every generation, even at full speed.
const MAX_WATCHED_WORDS: usize = 1 << 10;
/// Repacking a board of more words for the fastest path would take a frame's time by itself.
const MAX_REPACKED_WORDS: usize = 1 << 17;
/// The longest run that is not repacked.
const SHORT_RUN: u64 = MIN_LONG_RUN - 1;

/// The time since the window opened.
pub type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

impl Workbench {
    /// When [`tick`](Self::tick) next has work. Life waits for a stroke to be finished.
    pub fn next_due(&self) -> Option<Duration> {
        let due = if self.goal.is_some() { Some(Duration::ZERO) } else { self.speed.next_due() };
        due.filter(|_| !self.hand.is_editing() && self.dialog.is_none())
    }

    /// Runs the generations that are due. Returns whether there were any.
    pub fn tick(&mut self, clock: Clock<'_>) -> bool {
        let now = clock();
        if self.next_due().is_none_or(|due| due > now) {
            return false;
        }
        let contact = self.universe().border_contact();
        let outcome = self.run_due(now, clock);
        self.document.history.count_work(clock() - now);
        self.after_steps(outcome, contact);
        true
    }

    pub fn go_to(&mut self, generation: u64) {
        self.pause();
        self.document.show = None;
        if generation < self.document.universe().generation() {
            if self.document.history.run_start().is_none_or(|start| start > generation) {
                return self
                    .notify("That generation is from before this run; Undo goes back further");
            }
            self.document.travel(Direction::Undo);
        }
        self.goal = Some(generation).filter(|&goal| goal > self.document.universe().generation());
    }

    pub(super) fn step_once(&mut self) {
        self.pause();
        let contact = self.universe().border_contact();
        let outcome = self.document.step().map(drop);
        if outcome.is_ok() {
            self.count_down(1);
        }
        // Only a running window has a clock, so this is a guess.
        self.document.history.count_work(Duration::from_millis(1));
        self.after_steps(outcome, contact);
    }

    pub(super) fn pause(&mut self) {
        self.speed.pause();
        self.goal = None;
    }

    fn run_due(&mut self, now: Duration, clock: Clock<'_>) -> Result<()> {
        let until = |budget| {
            move |_| {
                if clock() - now < budget {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            }
        };
        if let Some(goal) = self.goal {
            self.document
                .leap(goal - self.document.universe().generation(), &mut until(GOAL_BUDGET))?;
            self.goal = self.goal.filter(|&goal| goal > self.document.universe().generation());
            return Ok(());
        }
        if let Some(generations) = self.generations_to_leap() {
            let done = self.document.leap(generations, &mut until(STEP_BUDGET))?;
            self.count_down(done);
            return Ok(());
        }
        while self.speed.take_due(now) {
            let has_reseeded = self.document.step()?;
            self.count_down(1);
            if has_reseeded || clock() - now > STEP_BUDGET {
                break;
            }
        }
        Ok(())
    }

    /// `None` if it goes one generation at a time.
    fn generations_to_leap(&self) -> Option<u64> {
        let leap =
            self.speed.leap().filter(|_| !self.document.reseeds && self.document.show.is_none())?;
        let most = match self.document.universe().board().map(|cells| cells.words().len()) {
            None => self.steps_left.unwrap_or(leap),
            Some(..=MAX_WATCHED_WORDS) => return None,
            Some(..=MAX_REPACKED_WORDS) => u64::MAX,
            Some(_) => SHORT_RUN,
        };
        Some(most.min(self.steps_left.unwrap_or(u64::MAX)))
    }

    fn after_steps(&mut self, outcome: Result<()>, contact_before: Option<BorderContact>) {
        if contact_before.is_none()
            && let Some(contact) = self.universe().border_contact()
        {
            self.warn(contact);
        }
        self.document.take_census();
        if outcome.is_err() {
            self.pause();
        }
        self.report(outcome);
    }

    pub(super) fn count_down(&mut self, steps: u64) {
        self.steps_left = self.steps_left.map(|left| left.saturating_sub(steps));
        if self.steps_left == Some(0) {
            self.steps_left = None;
            self.pause();
        }
    }
}
