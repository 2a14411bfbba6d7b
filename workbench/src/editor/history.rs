//! Undo, redo and going back, in a bounded memory.
//!
//! The rule, as a user would put it: each edit is one step, and so is all the running between two
//! edits. Undo and Redo move by a step. Back moves by a generation, and stops at the start of the
//! run. Until something new is done, Redo returns from either.
//!
//! Life cannot be run backwards, so the way back is to run forwards from an earlier checkpoint.

use std::collections::VecDeque;
use std::time::Duration;

use embedded_life_plane::Area;

use crate::universe::Universe;

/// The graph keeps only its latest points.
const GRAPH_POINTS: usize = 10_001;
const MAX_BYTES: usize = 64 << 20;
/// So many steps are kept, however large they are.
const MIN_STEPS: usize = 4;
/// A checkpoint is kept after this much running, so that going back seldom takes longer.
const WORK_BETWEEN_CHECKPOINTS: Duration = Duration::from_millis(25);

/// Generations, in order, with their populations.
pub type Graph = VecDeque<(u64, u128)>;

/// Makes this generation the graph's last.
pub fn add_to_graph(graph: &mut Graph, generation: u64, population: u128) {
    graph.truncate(graph.partition_point(|&(earlier, _)| earlier < generation));
    if graph.len() == GRAPH_POINTS {
        graph.pop_front();
    }
    graph.push_back((generation, population));
}

/// All that an undo brings back.
#[derive(Clone)]
pub struct Version {
    pub universe: Universe,
    pub selection: Option<Area>,
    pub graph: Graph,
    /// Versions that came from one start, by edits and runs, share this number and so their file.
    pub lineage: u64,
    /// `None` unless some of its cells, or of those that they grew from, were placed by hand.
    pub drawing: Option<Drawing>,
}

/// Which drawing a version is, or has grown from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drawing {
    /// It stays the same from edit to edit. An edit after a run begins another drawing, so that
    /// the one that was run is not lost.
    pub number: u64,
    /// No two edits have the same.
    pub edit: u64,
    /// The generation of that edit.
    pub generation: u64,
    /// It was only a touch to a running game, so the next may replace it.
    pub is_passing: bool,
}

struct Step {
    /// What lies on the step's far side: before it in the past, and after it once it is undone.
    version: Version,
    /// A run's checkpoints, in order. `None` for an edit.
    run: Option<Vec<Universe>>,
}

impl Step {
    fn bytes(&self) -> usize {
        let checkpoints = self.run.iter().flatten().map(Universe::bytes).sum::<usize>();
        self.version.universe.bytes()
            + self.version.graph.len() * size_of::<(u64, u128)>()
            + checkpoints
    }
}

#[derive(Default)]
pub struct History {
    past: Vec<Step>,
    undone: Vec<Step>,
    /// How far the present run had got, if the user has gone back within it.
    furthest: Option<Version>,
    work: Duration,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.furthest.is_some() || !self.undone.is_empty()
    }

    /// The generation at which the present run began, if the last thing done was to run.
    pub fn run_start(&self) -> Option<u64> {
        self.run_origin().map(Universe::generation)
    }

    /// What that run began from.
    pub fn run_origin(&self) -> Option<&Universe> {
        Some(&self.past.last().filter(|step| step.run.is_some())?.version.universe)
    }

    /// What Undo would bring back, the latest first.
    pub fn earlier_versions(&self) -> impl Iterator<Item = &Version> {
        self.past.iter().rev().map(|step| &step.version)
    }

    pub fn before_edit(&mut self, before: Version) {
        self.forget_the_future();
        self.push(Step { version: before, run: None });
    }

    pub fn before_running(&mut self, now: &Version) {
        self.forget_the_future();
        if self.run_start().is_none() {
            self.push(Step { version: now.clone(), run: Some(Vec::new()) });
        }
        self.consider_checkpoint(&now.universe);
    }

    pub fn count_work(&mut self, work: Duration) {
        self.work += work;
    }

    pub fn consider_checkpoint(&mut self, now: &Universe) {
        if self.work >= WORK_BETWEEN_CHECKPOINTS
            && let Some(Step { run: Some(checkpoints), .. }) = self.past.last_mut()
            && let Err(index) =
                checkpoints.binary_search_by_key(&now.generation(), Universe::generation)
        {
            checkpoints.insert(index, now.clone());
            self.work = Duration::ZERO;
            self.trim();
        }
    }

    /// Returns whether there was a step to undo.
    pub fn undo(&mut self, now: &mut Version) -> bool {
        let Some(mut step) = self.past.pop() else { return false };
        std::mem::swap(now, &mut step.version);
        step.version = self.furthest.take().unwrap_or(step.version);
        self.undone.push(step);
        true
    }

    pub fn redo(&mut self, now: &mut Version) -> bool {
        if let Some(furthest) = self.furthest.take() {
            *now = furthest;
            return true;
        }
        let Some(mut step) = self.undone.pop() else { return false };
        std::mem::swap(now, &mut step.version);
        self.past.push(step);
        true
    }

    /// Takes back a step that came to nothing, so that it cannot be redone.
    pub fn withdraw(&mut self, now: &mut Version) {
        if let Some(step) = self.past.pop() {
            *now = step.version;
        }
    }

    /// Puts the present run at its last checkpoint up to `generation`, which must be after its
    /// start.
    pub fn go_back(&mut self, now: &mut Version, generation: u64) {
        let Some(Step { version, run: Some(checkpoints) }) = self.past.last() else { return };
        let checkpoint =
            checkpoints.iter().rfind(|checkpoint| checkpoint.generation() <= generation);
        let earlier = checkpoint.unwrap_or(&version.universe).clone();
        let graph = now.graph.clone();
        let left = std::mem::replace(now, Version { universe: earlier, graph, ..*now });
        self.furthest.get_or_insert(left);
        self.work = Duration::ZERO;
    }

    fn forget_the_future(&mut self) {
        self.undone.clear();
        self.furthest = None;
    }

    fn push(&mut self, step: Step) {
        self.past.push(step);
        self.work = Duration::ZERO;
        self.trim();
    }

    /// Checkpoints go first, since that only costs time. Then the oldest steps do.
    fn trim(&mut self) {
        let mut bytes: usize = self.past.iter().map(Step::bytes).sum();
        for checkpoints in self.past.iter_mut().filter_map(|step| step.run.as_mut()) {
            while bytes > MAX_BYTES && !checkpoints.is_empty() {
                bytes -= checkpoints.remove(0).bytes();
            }
        }
        while bytes > MAX_BYTES && self.past.len() > MIN_STEPS {
            bytes -= self.past.remove(0).bytes();
        }
    }
}
