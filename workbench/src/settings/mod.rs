//! What a user can choose, as plain values. The doc comments on their fields are the text of
//! `--help`.

pub mod count;
pub mod look;
pub mod panel;
pub mod size;
pub mod start;

use std::fmt;

use clap::ValueEnum;

/// Milliseconds from one generation to the next, where nothing else is asked for.
pub const DEFAULT_DELAY_MS: u32 = 125;

/// Flags that are each fine but cannot be met together. It exits with status 2, as clap's own do.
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

/// The name that a value has on the command line.
pub fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
}

/// Every value of a choice.
pub fn choices<T: ValueEnum + 'static>() -> &'static [T] {
    T::value_variants()
}
