//! What a user can choose, as plain values.
//!
//! A shell fills these in from its own command line or link. Values that are typed as text
//! implement `FromStr`, and those that are picked from a list implement [`Choice`].

pub mod count;
pub mod look;
pub mod panel;
pub mod size;
pub mod start;
pub mod words;

use std::fmt;

/// Milliseconds from one generation to the next, where nothing else is asked for.
pub const DEFAULT_DELAY_MS: u32 = 125;

/// A setting with a few named values.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    /// Every value, in the order in which a list shows them.
    const ALL: &'static [Self];

    /// What a user types for it, and what JSON calls it.
    fn name(self) -> &'static str;

    /// What it means, where the name is not enough.
    fn meaning(self) -> Option<&'static str> {
        None
    }

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.name() == name)
    }

    /// The next in the list. After the last comes the first.
    fn next(self) -> Self {
        let mut later = Self::ALL.iter().skip_while(|&&value| value != self).skip(1);
        *later.next().unwrap_or(&Self::ALL[0])
    }
}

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
