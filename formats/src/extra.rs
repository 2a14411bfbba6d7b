//! Whether a file can be saved over with nothing lost.
//!
//! A save holds the cells, the rule, the board and the comments. A forum post, a script or
//! LifeHistory's marks would not come back.

use std::fmt;

/// What a text has that no save keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extra {
    /// The states of History or Super, which mark where cells have been.
    Marks,
    /// Words, code or further patterns.
    Text,
    /// Bytes that did not decode, such as accents in an old code page.
    StrayBytes,
}

impl fmt::Display for Extra {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Marks => "the marks of its History or Super rule",
            Self::StrayBytes => "its bytes that are not UTF-8",
            Self::Text => "what it holds besides one pattern and its comments",
        })
    }
}

pub fn extra_in(text: &str) -> Option<Extra> {
    let mut lines =
        text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
    let has_marks = |line: &str| {
        let names_rule = line.starts_with("#R") || line.starts_with("#r") || line.starts_with('x');
        names_rule && ["history", "super"].iter().any(|end| line.to_ascii_lowercase().contains(end))
    };
    if lines.clone().any(has_marks) {
        return Some(Extra::Marks);
    }
    let is_plain = if lines.clone().next()?.starts_with("[M2]") {
        lines.skip(1).all(|line| line.starts_with('#') || is_made_of(line, b".*$ "))
    } else if lines.clone().all(|line| line.starts_with('!') || is_made_of(line, b".O*")) {
        true
    } else {
        let is_start = |line: &str| {
            let is_header =
                line.starts_with('x') && line.trim_end_matches('=').matches('=').count() <= 3;
            is_header || is_made_of(line, b"bo$!")
        };
        let mut cells = lines.by_ref().filter(|line| !line.starts_with('#')).peekable();
        let is_rle =
            cells.peek().is_some_and(|line| is_start(line)) && cells.any(|line| line.contains('!'));
        // Words after the cells are kept as comments, but another pattern would not be.
        is_rle && !lines.any(|line| line.contains('$'))
    };
    (!is_plain).then_some(Extra::Text)
}

/// Whether it has only digits and these characters. With no branch, this takes many bytes at once.
#[inline(always)]
pub(crate) fn is_made_of<const N: usize>(line: &str, others: &[u8; N]) -> bool {
    let is_allowed =
        |byte: u8| others.iter().fold(byte.is_ascii_digit(), |is, &other| is | (other == byte));
    line.bytes().fold(true, |all, byte| all & is_allowed(byte))
}
