//! The plane, and running it.
//!
//! A run is a series of strides, whose lengths the [`Planner`] chooses. A stride that runs out of
//! memory is abandoned, the garbage is collected, and it is tried again, and then at half the
//! length.

use core::{fmt, ops::ControlFlow};

use embedded_life::rule::{AnyRule, Family};
use embedded_life::tile::Stepper;

use crate::error::Error;
use crate::future::{Halt, Lists, Stride, Work};
use crate::planner::{Planner, Turns};
use crate::store::Store;
use crate::tree::Root;

/// A store that is smaller than this is not worth clearing out.
const MIN_COLLECTED_BYTES: usize = 1 << 20;
/// Squares are kept for about this many of the costliest strides. Older ones are seldom met again.
const STRIDES_REMEMBERED: usize = 64;

/// Fewer generations would not repay moving the cells to a board and back.
const LEAST_CHAOS: u64 = 64;

/// An unbounded board, with its rule and its generation.
///
/// A clone holds only today's cells, and none of what has been learnt about their future.
///
/// It plays a rule of any [`Family`]. Under a Generations rule, dying cells count towards the
/// population, as in Golly.
pub struct Plane {
    pub(crate) store: Store,
    pub(crate) root: Root,
    stepper: Stepper,
    lists: Lists,
    generation: u64,
    planner: Planner,
    /// The length of the last stride. Those of one length in a row share their near futures.
    last_stride: u64,
    /// Nothing has been added to the store since it was last cleared of all but the root.
    is_collected: bool,
    /// The most bytes that the cells themselves, or one stride, have needed since the last edit.
    working_bytes: usize,
    /// The stride that was asked to stop. Asked for again, it goes on from where it was.
    unfinished: Option<Attempt>,
    turns: Turns,
}

/// One try at a stride, which may be spread over several calls.
#[derive(Clone, Copy)]
struct Attempt {
    length: u64,
    /// The store held only the cells when it began, so another try would have no more room.
    had_all_the_room: bool,
    bytes_before: usize,
    work: Work,
}

impl Plane {
    /// The memory limit that a plane starts with, in bytes.
    pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

    /// An empty plane at generation 0.
    ///
    /// # Errors
    ///
    /// If the rule has B0.
    pub fn new(rule: impl Family) -> Result<Self, Error> {
        Ok(Self {
            store: Store::new(Plane::DEFAULT_MEMORY_LIMIT),
            root: Root::EMPTY,
            stepper: stepper_for(rule)?,
            lists: Lists::default(),
            working_bytes: 0,
            generation: 0,
            planner: Planner::new(),
            last_stride: 0,
            is_collected: false,
            unfinished: None,
            turns: Turns::default(),
        })
    }

    /// The rule in play.
    pub const fn rule(&self) -> AnyRule {
        *self.stepper.rule()
    }

    /// Changes the rule. Cells in states that it does not have become dead.
    ///
    /// # Errors
    ///
    /// If it has B0, or memory runs out.
    pub fn set_rule(&mut self, rule: impl Family) -> Result<(), Error> {
        if AnyRule::new(&rule) != self.rule() {
            let stepper = stepper_for(rule)?;
            if rule.states() < self.rule().states() {
                self.keep_states_below(rule.states())?;
            }
            self.stepper = stepper;
            self.collect_garbage();
        }
        Ok(())
    }

    /// The number of the current generation.
    pub const fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the current generation.
    pub const fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// The most bytes that the cells and their remembered futures may take.
    pub const fn memory_limit(&self) -> usize {
        self.store.limit
    }

    /// Changes that limit. Near it the plane forgets futures, which only costs time.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.store.limit = bytes;
        if self.memory_used() > bytes {
            self.collect_garbage();
        }
    }

    /// The bytes that they take now.
    pub fn memory_used(&self) -> usize {
        self.store.bytes()
    }

    /// A clone with another memory limit, in bytes.
    ///
    /// # Errors
    ///
    /// If the cells alone need more.
    pub fn clone_within(&self, memory_limit: usize) -> Result<Self, Error> {
        let mut store = Store::new(memory_limit);
        let id = store.copy(&self.store, self.root.id, &mut Default::default())?;
        Ok(Self {
            store,
            root: Root { id, ..self.root },
            planner: Planner::new(),
            last_stride: 0,
            lists: Lists::default(),
            is_collected: true,
            unfinished: None,
            ..*self
        })
    }

    /// Runs exactly `generations` generations.
    ///
    /// # Errors
    ///
    /// If a limit is met. The plane is then at the last generation that it could reach.
    pub fn advance(&mut self, generations: u64) -> Result<(), Error> {
        self.advance_with_progress(generations, |_| ControlFlow::Continue(())).map(drop)
    }

    /// Like [`advance`](Self::advance), but every few milliseconds tells `progress` how many
    /// generations are done, and stops there if it breaks. Returns the number of generations run.
    /// The work of a jump that was cut short is not lost, if the same run is asked for again.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn advance_with_progress(
        &mut self,
        generations: u64,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<u64, Error> {
        self.generation.checked_add(generations).ok_or(Error::TooManyGenerations)?;
        let mut done = 0;
        while done < generations && progress(done).is_continue() {
            if self.turns.on_board > 0 && generations - done >= LEAST_CHAOS {
                let mut turns = self.turns;
                let mut was_asked = false;
                let ran = self.run_chaos(turns.on_board.min(generations - done), &mut |more| {
                    was_asked = progress(done + more).is_break();
                    was_asked
                });
                done += ran;
                turns.ran_on_board(ran, was_asked || done == generations);
                self.turns = turns;
                if was_asked {
                    break;
                }
                continue;
            }
            let length = self.planner.next(done, generations - done);
            let mut attempt = match self.unfinished.take() {
                Some(attempt) if attempt.length == length => attempt,
                _ => self.begin_stride(length),
            };
            match self.stride(&mut attempt, &mut || progress(done).is_break()) {
                Ok(()) => {
                    done += length;
                    if self.turns.strode(length)
                        && length >= LEAST_CHAOS
                        && self.is_chaotic(attempt.work, length)
                    {
                        self.turns.go_on_board();
                    }
                }
                Err(Halt::Asked) => {
                    self.unfinished = Some(attempt);
                    break;
                }
                Err(Halt::Limit(error)) => {
                    self.collect_garbage();
                    // With the memory full of old futures, the same stride may yet fit.
                    let deserves_retry = error == Error::OutOfMemory && !attempt.had_all_the_room;
                    if !deserves_retry && !self.planner.failed(length) {
                        return Err(error);
                    }
                }
            }
        }
        Ok(done)
    }

    fn begin_stride(&mut self, length: u64) -> Attempt {
        // Without this, a lone glider would fill the memory with places that it has left for good.
        let worth_keeping =
            self.working_bytes.saturating_mul(STRIDES_REMEMBERED).max(MIN_COLLECTED_BYTES);
        if self.store.bytes_in_use() > worth_keeping {
            self.collect_garbage();
        }
        if core::mem::replace(&mut self.last_stride, length) != length {
            self.store.forget_near_futures();
        }
        let had_all_the_room = self.is_collected;
        self.is_collected = false;
        Attempt {
            length,
            had_all_the_room,
            bytes_before: self.store.bytes_in_use(),
            work: Work::default(),
        }
    }

    fn stride(
        &mut self,
        attempt: &mut Attempt,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Result<(), Halt> {
        let mut stride = Stride {
            store: &mut self.store,
            stepper: &self.stepper,
            lists: &mut self.lists,
            work: attempt.work,
            should_stop,
        };
        let outcome = stride.take(self.root, attempt.length);
        attempt.work = stride.work;
        self.root = outcome?;
        self.generation += attempt.length;
        self.planner.succeeded(attempt.length, attempt.work.futures);
        let added_bytes = self.store.bytes_in_use() - attempt.bytes_before;
        self.working_bytes = self.working_bytes.max(added_bytes);
        Ok(())
    }

    /// Replaces the root with what `change` makes of it, making room if that runs out of memory.
    pub(crate) fn edit(
        &mut self,
        mut change: impl FnMut(&mut Store, Root) -> Result<Root, Error>,
    ) -> Result<(), Error> {
        let mut changed = change(&mut self.store, self.root);
        if matches!(changed, Err(Error::OutOfMemory)) {
            self.collect_garbage();
            changed = change(&mut self.store, self.root);
        }
        self.is_collected = false;
        self.planner = Planner::new();
        self.working_bytes = 0;
        self.unfinished = None;
        self.turns = Turns::default();
        self.root = changed?;
        Ok(())
    }

    fn collect_garbage(&mut self) {
        self.root.id = self.store.keep_only(self.root.id);
        self.is_collected = true;
        self.working_bytes = self.working_bytes.max(self.store.bytes_in_use());
        self.unfinished = None;
    }
}

fn stepper_for(rule: impl Family) -> Result<Stepper, Error> {
    let rule = AnyRule::new(&rule);
    if rule.has_b0() { Err(Error::BirthOnZero) } else { Ok(Stepper::new(rule)) }
}

impl Clone for Plane {
    fn clone(&self) -> Self {
        let mut clone = self.clone_within(usize::MAX).expect("the machine has run out of memory");
        clone.store.limit = self.store.limit;
        clone
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plane = f.debug_struct("Plane");
        plane.field("rule", &self.rule()).field("generation", &self.generation);
        plane.field("census", &self.census()).finish()
    }
}
