//! Why a pattern cannot be read.

use core::fmt;

use crate::rule::RuleError;

/// Why some text is not a pattern, and where. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The byte within the line, from 1.
    pub column: usize,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Cause {
    NoCells,
    Unexpected,
    NoNumber,
    TooLarge,
    Rule(RuleError),
    Topology,
    State(u16),
    CutShort,
}

/// An error whose line and column have not been counted yet.
pub(super) struct Fault<'a> {
    cause: Cause,
    /// The text from the fault on.
    rest: &'a [u8],
}

impl Cause {
    pub const fn at(self, rest: &[u8]) -> Fault<'_> {
        Fault { cause: self, rest }
    }
}

impl Fault<'_> {
    pub fn locate(self, text: &[u8]) -> ParseError {
        let mut error = ParseError { line: 1, column: 1, cause: self.cause };
        let mut previous = 0;
        for &byte in text.iter().take(text.len() - self.rest.len()) {
            error.line += usize::from(byte == b'\r' || (byte == b'\n' && previous != b'\r'));
            error.column = if matches!(byte, b'\r' | b'\n') { 1 } else { error.column + 1 };
            previous = byte;
        }
        error
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: ", self.line, self.column)?;
        f.write_str(match self.cause {
            Cause::NoCells => "expected the cells of a pattern",
            Cause::Unexpected => "this is neither RLE nor .cells; embedded-life-formats reads more",
            Cause::NoNumber => "expected a whole number",
            Cause::TooLarge => "the number is too large",
            Cause::Rule(why) => return write!(f, "cannot run the rule: {why}"),
            Cause::Topology => "only a finite torus (:TW,H) or plane (:PW,H) is supported",
            Cause::State(state) => return write!(f, "the rule has no state {state}"),
            Cause::CutShort => "the pattern is cut short: it has fewer cells than its header says",
        })
    }
}

impl core::error::Error for ParseError {}
