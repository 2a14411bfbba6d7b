//! What reading assumes, and its limits.

use embedded_life::rule::AnyRule;
use embedded_life_plane::Plane;

/// What [`read`](crate::read()) assumes, and its limits.
#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    /// The rule of text that names none. The default is Conway's.
    pub rule: AnyRule,
    /// The most bytes of text, after unpacking. The default is 512 MiB.
    pub text_limit: u64,
    /// The most bytes that the cells may take, with the tables that reading them needs. The default is 1 GiB.
    pub memory_limit: usize,
    /// The same for cells that need a bounded board. The default is 1 GiB.
    pub board_memory_limit: usize,
}

impl ReadOptions {
    /// The default options, for a `const`.
    pub const DEFAULT: Self = Self {
        rule: AnyRule::LIFE,
        text_limit: 512 << 20,
        memory_limit: Plane::DEFAULT_MEMORY_LIMIT,
        board_memory_limit: Plane::DEFAULT_MEMORY_LIMIT,
    };

    pub(crate) fn memory_for(&self, has_bounds: bool, rule: AnyRule) -> usize {
        if has_bounds || rule.has_b0() { self.board_memory_limit } else { self.memory_limit }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}
