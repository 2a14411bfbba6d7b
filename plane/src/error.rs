//! The limits that a plane can meet. After any of them it still holds a whole generation.

use core::fmt;

/// A limit that a plane has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The rule has B0, which would bring all of the plane to life.
    BirthOnZero,
    /// The memory limit, or the machine's memory, is not enough.
    OutOfMemory,
    /// A live cell would lie 2^62 or more from the origin.
    OutOfRange,
    /// The generation would pass `u64::MAX`.
    TooManyGenerations,
    /// A cell was given a state that the rule does not have.
    StateOutsideRule,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BirthOnZero => "a rule with B0 would fill the unbounded plane",
            Self::OutOfMemory => "the pattern needs more memory than the limit allows",
            Self::OutOfRange => "the pattern goes past the limit of 2^62 cells from the origin",
            Self::StateOutsideRule => "the pattern has more states than the rule",
            Self::TooManyGenerations => "the generation goes past the limit of 2^64 - 1",
        })
    }
}

impl core::error::Error for Error {}
