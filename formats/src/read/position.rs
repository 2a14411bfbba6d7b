//! Lines and columns, for errors.

use super::{body::Fault, lines, scan};
use crate::error::{Cause, ReadError};

impl Fault<'_> {
    /// Counts lines and columns up to the fault.
    pub fn locate(self, text: &str) -> ReadError {
        Position::START.of_part(self.at, text).error_for(self.cause)
    }
}

/// A place in a text, counted from 1.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Where `text` ends, if it starts here.
    pub fn after(self, text: &str) -> Self {
        let breaks = lines::count_line_breaks(text);
        let last_line = text.chars().rev().take_while(|&c| !lines::is_line_break(c)).count();
        Self {
            line: self.line + breaks,
            column: last_line + if breaks == 0 { self.column } else { 1 },
        }
    }

    /// Where a part of `text` starts, if that starts here.
    pub fn of_part(self, part: &str, text: &str) -> Self {
        self.after(&text[..scan::offset_of(part, text)])
    }

    pub fn error_for(self, cause: Cause) -> ReadError {
        ReadError::Text { cause, line: self.line, column: self.column }
    }
}
