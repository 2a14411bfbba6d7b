//! Whether a file can be saved over with nothing lost.
//!
//! A save holds the cells, the rule, the board and the comments. A forum post, a script or
//! LifeHistory's marks would not come back.

use crate::write::Text;

/// The format of `text`, if it has only what a save in that format keeps.
pub fn plain_format(text: &str) -> Option<Text> {
    let mut lines =
        text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty());
    let has_marks = |line: &str| {
        ["history", "super"].iter().any(|ending| line.to_ascii_lowercase().contains(ending))
    };
    let is_made_of =
        |line: &str, others: &str| line.chars().all(|c| c.is_ascii_digit() || others.contains(c));
    if lines.clone().next()?.starts_with("[M2]") {
        let is_plain = |line: &str| {
            if line.starts_with('#') {
                !(line.starts_with("#R") && has_marks(line))
            } else {
                is_made_of(line, ".*$ ")
            }
        };
        return lines.skip(1).all(is_plain).then_some(Text::Macrocell);
    }
    if lines.clone().all(|line| {
        line.starts_with('!') || line.bytes().all(|byte| (byte == b'.') | (byte == b'O'))
    }) {
        return Some(Text::Cells);
    }
    let header = lines.find(|line| !line.starts_with('#'))?;
    let is_header = header.starts_with('x')
        && !has_marks(header)
        && header.trim_end_matches('=').matches('=').count() <= 3;
    let has_end = lines.any(|line| !line.starts_with('#') && line.contains('!'));
    // Words after the cells are kept as comments, but another pattern would not be.
    (is_header && has_end && !lines.any(|line| line.contains('$'))).then_some(Text::Rle)
}
