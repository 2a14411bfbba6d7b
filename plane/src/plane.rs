//! The plane, and running it.
//!
//! A run is a series of strides, whose lengths the [`Planner`] chooses. A stride that runs out of
//! memory is abandoned, the garbage is collected, and it is tried again, and then at half the
//! length.

use core::{fmt, ops::ControlFlow};

use embedded_life::rule::{AnyRule, Family, Rule};
use embedded_life::tile::AnyStepper;

use crate::error::Error;
use crate::future::{Halt, Stride};
use crate::planner::Planner;
use crate::store::Store;
use crate::tree::Root;

/// A store that is smaller than this is not worth clearing out.
const MIN_COLLECTED_BYTES: usize = 1 << 20;
/// Squares are kept for about this many of the costliest strides. Older ones are seldom met again.
const STRIDES_REMEMBERED: usize = 64;

/// An unbounded board, with its rule and its generation.
///
/// A clone holds only today's cells, and none of what has been learnt about their future.
///
/// `A` is the [`Family`] of rules that it plays. Under a Generations rule, dying cells count
/// towards the population, as in Golly.
pub struct Plane<A = Rule> {
    pub(crate) store: Store,
    pub(crate) root: Root,
    rule: A,
    pub(crate) stepper: AnyStepper,
    generation: u64,
    planner: Planner,
    /// The length and the number of the last stride.
    last_stride: (u64, u32),
    /// Nothing has been added to the store since it was last cleared of all but the root.
    is_collected: bool,
    /// The most bytes that the cells themselves, or one stride, have needed since the last edit.
    working_bytes: usize,
}

impl Plane {
    /// The memory limit that a plane starts with, in bytes.
    pub const USUAL_MEMORY_LIMIT: usize = 1 << 30;

    /// An empty plane at generation 0.
    ///
    /// # Errors
    ///
    /// If the rule has B0.
    pub fn new(rule: Rule) -> Result<Self, Error> {
        Self::of_family(rule)
    }
}

impl<A: Family> Plane<A> {
    /// As [`new`](Plane::new), with a rule of any family.
    ///
    /// # Errors
    ///
    /// If the rule has B0.
    pub fn of_family(rule: A) -> Result<Self, Error> {
        Ok(Self {
            store: Store::new(Plane::USUAL_MEMORY_LIMIT),
            root: Root::EMPTY,
            rule,
            stepper: stepper_for(rule)?,
            working_bytes: 0,
            generation: 0,
            planner: Planner::new(),
            last_stride: (0, 0),
            is_collected: false,
        })
    }

    /// The rule in play.
    pub const fn rule(&self) -> A {
        self.rule
    }

    /// Changes the rule. Cells in states that it does not have become dead.
    ///
    /// # Errors
    ///
    /// If it has B0, or memory runs out.
    pub fn set_rule(&mut self, rule: A) -> Result<(), Error> {
        if rule != self.rule() {
            let stepper = stepper_for(rule)?;
            if rule.states() < self.rule.states() {
                self.keep_states_below(rule.states())?;
            }
            self.rule = rule;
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
            let length = self.planner.next(done, generations - done);
            let was_collected = self.is_collected;
            match self.stride(length, &mut || progress(done).is_break()) {
                Ok(()) => done += length,
                Err(Halt::Asked) => break,
                Err(Halt::Limit(error)) => {
                    self.collect_garbage();
                    // With the memory full of old futures, the same stride may yet fit.
                    let deserves_retry = error == Error::OutOfMemory && !was_collected;
                    if !deserves_retry && !self.planner.failed(length) {
                        return Err(error);
                    }
                }
            }
        }
        Ok(done)
    }

    fn stride(&mut self, length: u64, should_stop: &mut dyn FnMut() -> bool) -> Result<(), Halt> {
        // Without this, a lone glider would fill the memory with places that it has left for good.
        let worth_keeping =
            self.working_bytes.saturating_mul(STRIDES_REMEMBERED).max(MIN_COLLECTED_BYTES);
        if self.store.bytes_in_use() > worth_keeping || self.last_stride.1 == u32::MAX {
            self.collect_garbage();
        }
        if self.last_stride.0 != length {
            self.last_stride = (length, self.last_stride.1 + 1);
        }
        self.is_collected = false;
        let bytes_before = self.store.bytes_in_use();
        let store = &mut self.store;
        let stepper = &self.stepper;
        let number = self.last_stride.1;
        let mut stride = Stride { store, stepper, number, work: 0, should_stop };
        self.root = stride.take(self.root, length)?;
        self.generation += length;
        self.planner.succeeded(length, stride.work);
        self.working_bytes = self.working_bytes.max(self.store.bytes_in_use() - bytes_before);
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
        self.root = changed?;
        Ok(())
    }

    fn collect_garbage(&mut self) {
        self.root.id = self.store.keep_only(self.root.id);
        self.is_collected = true;
        self.working_bytes = self.working_bytes.max(self.store.bytes_in_use());
        self.last_stride = (0, 0);
    }
}

fn stepper_for(rule: impl Family) -> Result<AnyStepper, Error> {
    let rule = AnyRule::new(&rule);
    if rule.has_b0() { Err(Error::BirthOnZero) } else { Ok(AnyStepper::new(rule)) }
}

impl<A: Family> Clone for Plane<A> {
    fn clone(&self) -> Self {
        let mut store = Store::new(usize::MAX);
        let copy = store.copy(&self.store, self.root.id, &mut Default::default());
        let root = Root { id: copy.expect("the machine has run out of memory"), ..self.root };
        store.limit = self.store.limit;
        Self {
            store,
            root,
            planner: Planner::new(),
            last_stride: (0, 0),
            is_collected: true,
            ..*self
        }
    }
}

impl<A: Family> fmt::Debug for Plane<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plane = f.debug_struct("Plane");
        plane.field("rule", &self.rule()).field("generation", &self.generation);
        plane.field("census", &self.census()).finish()
    }
}
