//! Why a Macrocell file cannot be opened.

use core::fmt;

use embedded_life::ParseErrorKind;

use crate::error::Error;

/// Why some text is not a Macrocell file that can be opened, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong.
    pub kind: ReadErrorKind,
    /// The line, from 1.
    pub line: usize,
}

/// What is wrong with a Macrocell file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A fault that any pattern text can have, such as a rule that is not supported.
    Text(ParseErrorKind),
    /// A square is made of one, by number, that has not come yet.
    UnknownSquare(u32),
    /// A square is made of one, by number, that is not half its size.
    WrongSize(u32),
    /// A cell has this state, which the rule does not have.
    State(u32),
    /// The file has lost its end.
    CutShort,
    /// The pattern is past a limit of the plane.
    Limit(Error),
}

impl From<Error> for ReadErrorKind {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        match self.kind {
            ReadErrorKind::Text(kind) => kind.fmt(f),
            ReadErrorKind::UnknownSquare(number) => {
                write!(f, "Macrocell square {number} is used before it is defined")
            }
            ReadErrorKind::WrongSize(number) => {
                write!(f, "Macrocell square {number} is not half the size of this one")
            }
            ReadErrorKind::State(state) => {
                write!(f, "cell state {state} cannot be expressed in the rule's states")
            }
            ReadErrorKind::CutShort => {
                f.write_str("the Macrocell file is cut short: its last lines are missing")
            }
            ReadErrorKind::Limit(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ReadError {}
