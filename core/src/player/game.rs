//! What evolves: a board, its rule, and the watch on it. It knows nothing of displays.

use crate::board::{Board, StateGrid};
use crate::rule::{Edges, Family};
use crate::state::slot::Slot;
use crate::state::snapshot::{Reader, Writer};
use crate::watch::{Verdict, Watch};

/// The bytes of a snapshot that a game takes besides its boards.
pub(crate) const fn snapshot_len<A: Family>() -> usize {
    18 + 4 * A::SNAPSHOT_WORDS + Watch::SNAPSHOT_LEN
}

pub(crate) type Cells<B, const STATE_BITS: usize> = StateGrid<B, [B; STATE_BITS]>;

#[derive(Clone, Debug)]
pub(crate) struct Game<B, A, const STATE_BITS: usize> {
    cells: Cells<B, STATE_BITS>,
    rule: Slot<A>,
    edges: Edges,
    generation: u64,
    watch: Watch,
    /// The generation that the watch saw first. Empty if it must start again.
    watched_from: Slot<u64>,
    /// For how many generations in a row little has moved, if that is being measured.
    pub quiet_for: u8,
}

impl<B: Board, A: Family, const STATE_BITS: usize> Game<B, A, STATE_BITS> {
    pub const fn new(cells: Cells<B, STATE_BITS>) -> Self {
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
        if self.watch_start().is_none() {
            self.cells.keep_states_below(rule.states());
            self.watch = Watch::new();
            self.watched_from = Slot::Full(self.generation);
            self.watch.observe_states(&self.cells);
        }
        self.cells.step(&rule, self.edges);
        self.generation = self.generation.saturating_add(1);
        self.watch.observe_states(&self.cells);
    }

    fn watch_start(&self) -> Option<u64> {
        self.watched_from.get()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        Some(self.watch.verdict()?.counted_from(self.watch_start()?))
    }

    pub const fn cells(&self) -> &Cells<B, STATE_BITS> {
        &self.cells
    }

    pub const fn cells_mut(&mut self) -> &mut Cells<B, STATE_BITS> {
        self.restart_watch();
        &mut self.cells
    }

    pub const fn board(&self) -> &B {
        self.cells.live()
    }

    pub const fn board_mut(&mut self) -> &mut B {
        self.cells_mut().live_mut()
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    pub const fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.restart_watch();
    }

    pub const fn rule(&self) -> A {
        self.rule.or(A::CONWAY)
    }

    pub fn set_rule(&mut self, rule: A) {
        if rule != self.rule() {
            self.rule = Slot::Full(rule);
            self.restart_watch();
        }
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

    const fn restart_watch(&mut self) {
        self.watched_from = Slot::Empty;
        self.quiet_for = 0;
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.board(self.board());
        self.cells.planes().iter().for_each(|plane| out.board(plane));
        let rule = self.rule();
        rule.save(&mut |word| out.u32(word));
        // Version 1 has a whole byte for the edges, so the count shares it.
        out.u8(self.quiet_for << 1 | u8::from(self.edges == Edges::Dead));
        out.u64(self.generation);
        out.flag(self.watch_start().is_some());
        out.u64(self.watch_start().unwrap_or(0));
        self.watch.save(out);
    }

    pub fn restore(&mut self, saved: &mut Reader<'_>) {
        saved.board(self.cells.live_mut());
        self.cells.planes_mut().iter_mut().for_each(|plane| saved.board(plane));
        let rule = A::restore(&mut || saved.u32());
        // Only bytes that were never a snapshot could have a rule with too many states.
        self.rule = if rule.state_bits() <= STATE_BITS { Slot::Full(rule) } else { Slot::Empty };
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
