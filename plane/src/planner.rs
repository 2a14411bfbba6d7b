//! Choosing how many generations to jump next.
//!
//! Long strides skip repetition, but show no progress and need more memory. So the stride doubles
//! while it is cheap, or while doubling it costs less than twice the work. It halves when memory
//! runs out. After either setback the length stays as it is for a few strides.

/// About a tenth of a second.
const CHEAP_WORK: u64 = 1 << 18;
/// A leaf can run 16 generations in one call, so a much shorter stride wastes most of that.
const FIRST_STRIDE: u64 = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Planner {
    /// A power of two.
    stride: u64,
    /// The work of the stride before, if that was half as long.
    work_at_half: Option<u64>,
    /// How many more strides keep this length, and how many will after the next setback.
    strides_to_wait: u32,
    patience: u32,
}

impl Planner {
    pub const fn new() -> Self {
        Self { stride: FIRST_STRIDE, work_at_half: None, strides_to_wait: 0, patience: 2 }
    }

    /// The next stride, when `done` generations have been run and `left` remain.
    pub fn next(&self, done: u64, left: u64) -> u64 {
        // Starting on a multiple of its length lets a stride meet the squares of earlier ones.
        let alignment = 1u64.checked_shl(done.trailing_zeros()).unwrap_or(u64::MAX);
        self.stride.min(alignment).min(left)
    }

    pub fn succeeded(&mut self, length: u64, work: u64) {
        if length < self.stride {
            return;
        }
        let at_half = self.work_at_half.take();
        let has_nearly_doubled = at_half.is_some_and(|at_half| work > at_half + at_half * 7 / 8);
        if work > CHEAP_WORK && has_nearly_doubled {
            self.back_off();
        }
        if self.strides_to_wait > 0 {
            self.strides_to_wait -= 1;
        } else if let Some(longer) = self.stride.checked_mul(2) {
            self.stride = longer;
            self.work_at_half = Some(work);
        }
    }

    /// Returns false if no shorter stride is left to try.
    pub fn failed(&mut self, length: u64) -> bool {
        self.back_off();
        self.stride = 1 << (length - 1).max(1).ilog2();
        self.work_at_half = None;
        length > 1
    }

    fn back_off(&mut self) {
        self.strides_to_wait = self.patience;
        self.patience = (self.patience * 2).min(16);
    }
}

/// How strides and [a board](crate::on_board) take turns in chaos.
///
/// Only strides can tell that a pattern has begun to repeat, and they need a whole period to do so.
/// So each turn on the board doubles the generations so far, and strides then get a share of as many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turns {
    /// What is left of the board's turn.
    pub on_board: u64,
    so_far: u64,
    in_strides: u64,
}

impl Turns {
    const LEAST_ON_BOARD: u64 = 1024;
    const STRIDES_SHARE: u64 = 32;

    /// Returns whether strides have had their turn.
    pub fn strode(&mut self, length: u64) -> bool {
        self.in_strides = self.in_strides.saturating_add(length);
        self.in_strides >= (self.so_far / Self::STRIDES_SHARE).max(FIRST_STRIDE)
    }

    pub fn go_on_board(&mut self) {
        self.on_board = self.so_far.max(Self::LEAST_ON_BOARD);
        self.in_strides = 0;
    }

    pub fn ran_on_board(&mut self, generations: u64, may_go_on: bool) {
        self.so_far += generations;
        self.on_board = if may_go_on { self.on_board - generations } else { 0 };
    }
}
