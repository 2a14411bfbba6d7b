//! What evolves: a board, its rule, and the watch on it. It knows nothing of displays.

use crate::board::kind::{Array, DyingPlanes, Kind, StateCount};
use crate::board::{self, Board, StateGrid};
use crate::rule::family::sealed::Parts;
use crate::rule::{Edges, Family};
use crate::slot::Slot;
use crate::snapshot::{Reader, Writer};
use crate::watch::{Verdict, Watch};

/// The live cells and the dying ones.
pub(crate) type Cells<B, K> = StateGrid<B, DyingPlanes<K, B>>;

pub(crate) struct Game<B, K: Kind> {
    cells: Cells<B, K>,
    rule: Slot<K::Family>,
    edges: Edges,
    generation: u64,
    watch: Watch,
    /// The generation that the watch saw first. Empty if it must start again.
    watched_from: Slot<u64>,
    /// For how many generations in a row little has moved, if that is being measured.
    pub quiet_for: u8,
}

impl<B: Clone, K: Kind> Clone for Game<B, K> {
    fn clone(&self) -> Self {
        let (live, planes) = self.cells.parts();
        Self {
            cells: StateGrid::from_parts(live.clone(), planes.cloned()),
            watch: self.watch.clone(),
            ..*self
        }
    }
}

impl<B: Board, K: Kind> Game<B, K> {
    pub const BOARDS: usize = 1 + K::States::BITS;
    /// The bytes of a snapshot besides the boards: the rule, the edges, the generation, whether and
    /// since when it is watched, and the watch.
    pub const SNAPSHOT_LEN: usize = 4 * K::Family::SNAPSHOT_WORDS
        + size_of::<u8>()
        + size_of::<u64>()
        + size_of::<bool>()
        + size_of::<u64>()
        + Watch::SNAPSHOT_LEN;

    pub const fn new(cells: Cells<B, K>) -> Self {
        Self {
            cells,
            rule: Slot::Empty,
            edges: Edges::Wrap,
            generation: 0,
            watch: Watch::new(),
            watched_from: Slot::Empty,
            quiet_for: 0,
        }
    }

    // A show steps two games, and the kernel should be in flash once.
    #[inline(never)]
    pub fn step(&mut self) {
        let rule = self.rule();
        if self.watched_from == Slot::Empty {
            if K::States::BITS > 0 {
                self.cells.keep_states_below(rule.states());
            }
            self.watch = Watch::new();
            self.watched_from = Slot::Full(self.generation);
            self.watch.observe(&self.cells);
        }
        board::step(&mut self.cells, &rule, self.edges);
        self.generation = self.generation.saturating_add(1);
        self.watch.observe(&self.cells);
    }

    pub fn verdict(&self) -> Option<Verdict> {
        Some(self.watch.verdict()?.counted_from(self.watched_from.get()?))
    }

    pub const fn cells(&self) -> &Cells<B, K> {
        &self.cells
    }

    pub const fn cells_mut(&mut self) -> &mut Cells<B, K> {
        self.restart_watch();
        &mut self.cells
    }

    pub fn boards_mut(&mut self) -> impl Iterator<Item = &mut B> {
        let (live, dying) = self.cells.parts_mut();
        [live].into_iter().chain(dying.as_mut())
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    pub const fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.restart_watch();
    }

    pub const fn rule(&self) -> K::Family {
        self.rule.or(K::Family::CONWAY)
    }

    /// There must be the planes for its states.
    pub fn set_rule(&mut self, rule: K::Family) {
        if rule != self.rule() {
            self.rule = Slot::Full(rule);
            self.restart_watch();
        }
    }

    /// Sets both, for a game that has yet to start and so has no watch to restart.
    pub const fn start_under(&mut self, rule: Slot<K::Family>, edges: Edges) {
        self.rule = rule;
        self.edges = edges;
    }

    pub const fn edges(&self) -> Edges {
        self.edges
    }

    pub const fn set_edges(&mut self, edges: Edges) {
        if edges as u8 != self.edges as u8 {
            self.edges = edges;
            self.restart_watch();
        }
    }

    // Merged with the stores around it, this would bring one more routine for clearing memory into flash.
    #[inline(never)]
    const fn restart_watch(&mut self) {
        self.watched_from = Slot::Empty;
        self.quiet_for = 0;
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.board(&self.cells);
        let rule = self.rule();
        rule.save(&mut |word| out.u32(word));
        // The count shares a byte with the edges.
        out.u8(self.quiet_for << 1 | u8::from(self.edges == Edges::Dead));
        out.u64(self.generation);
        out.flag(self.watched_from.get().is_some());
        out.u64(self.watched_from.get().unwrap_or(0));
        self.watch.save(out);
    }

    pub fn restore(&mut self, saved: &mut Reader<'_>) {
        saved.board(&mut self.cells);
        let rule = K::Family::restore(&mut || saved.u32());
        // Only bytes that were never a snapshot could have a rule with too many states.
        self.rule = if rule.states() <= K::States::COUNT { Slot::Full(rule) } else { Slot::Empty };
        let edges_and_quiet = saved.u8();
        self.edges = if edges_and_quiet & 1 == 1 { Edges::Dead } else { Edges::Wrap };
        self.quiet_for = edges_and_quiet >> 1;
        self.generation = saved.u64();
        let is_watched = saved.flag();
        let watched_from = saved.u64();
        self.watched_from = if is_watched { Slot::Full(watched_from) } else { Slot::Empty };
        self.watch.restore(saved);
    }
}
