//! What a user can choose, as plain values. Those that a wall has too are in the `wall` crate.

pub mod count;
pub mod look;
pub mod size;
pub mod start;
pub mod words;

use std::fmt;

use embedded_life_wall::Config;

/// Milliseconds from one generation to the next, where nothing else is asked for.
pub const DEFAULT_DELAY_MS: u32 = Config::DEFAULT.delay;

/// Settings that are each fine, but cannot be met together.
#[derive(Debug)]
pub struct UsageError(String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

pub fn usage_error(message: impl fmt::Display) -> anyhow::Error {
    UsageError(message.to_string()).into()
}
