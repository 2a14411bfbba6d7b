//! What evolves: a board, its rule, and the watch on it. It knows nothing of displays.

use crate::board::Board;
use crate::rule::Edges;
use crate::rule::Rule;
use crate::state::slot::Slot;
use crate::state::snapshot::{Reader, Writer};
use crate::watch::{Verdict, Watch};

/// The bytes of a snapshot that a game takes besides its board.
pub(crate) const SNAPSHOT_LEN: usize = 22 + Watch::SNAPSHOT_LEN;

#[derive(Clone, Debug)]
pub(crate) struct Game<B> {
    board: B,
    rule: Slot<Rule>,
    edges: Edges,
    generation: u64,
    watch: Watch,
    /// The generation that the watch saw first. Empty if it must start again.
    watched_from: Slot<u64>,
}

impl<B: Board> Game<B> {
    pub const fn new(board: B) -> Self {
        Self {
            board,
            rule: Slot::Empty,
            edges: Edges::Wrap,
            generation: 0,
            watch: Watch::new(),
            watched_from: Slot::Empty,
        }
    }

    // A show steps two games, and the kernel should be in flash once.
    #[inline(never)]
    pub fn step(&mut self) {
        if self.watched_from == Slot::Empty {
            self.watch = Watch::new();
            self.watched_from = Slot::Full(self.generation);
            self.watch.observe(&self.board);
        }
        self.board.step_with(self.rule(), self.edges);
        self.generation = self.generation.saturating_add(1);
        self.watch.observe(&self.board);
    }

    pub fn verdict(&self) -> Option<Verdict> {
        Some(self.watch.verdict()?.counted_from(self.watched_from.get()?))
    }

    pub const fn board(&self) -> &B {
        &self.board
    }

    pub const fn board_mut(&mut self) -> &mut B {
        self.restart_watch();
        &mut self.board
    }

    pub const fn generation(&self) -> u64 {
        self.generation
    }

    pub const fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
        self.restart_watch();
    }

    pub const fn rule(&self) -> Rule {
        self.rule.or(Rule::LIFE)
    }

    pub const fn set_rule(&mut self, rule: Rule) {
        if rule.to_bits() != self.rule().to_bits() {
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
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.board(&self.board);
        out.u32(self.rule().to_bits());
        out.flag(self.edges == Edges::Dead);
        out.u64(self.generation);
        out.flag(self.watched_from != Slot::Empty);
        out.u64(self.watched_from.or(0));
        self.watch.save(out);
    }

    pub fn restore(&mut self, saved: &mut Reader<'_>) {
        saved.board(&mut self.board);
        self.rule = Slot::Full(Rule::from_bits(saved.u32()));
        self.edges = if saved.flag() { Edges::Dead } else { Edges::Wrap };
        self.generation = saved.u64();
        let is_watched = saved.flag();
        let watched_from = saved.u64();
        self.watched_from = if is_watched { Slot::Full(watched_from) } else { Slot::Empty };
        self.watch.restore(saved);
    }
}
