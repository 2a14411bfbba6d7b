//! Xlife's directives. Its `#P` blocks and its lists of coordinates are read, but not its named
//! blocks, which are a small language.

use crate::error::Cause;
use crate::read::body::Result;
use crate::read::lines::{Line, lines};
use crate::read::scan;

/// What follows a one-letter directive such as `#P`.
pub fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    scan::after(line, name).filter(|rest| !rest.starts_with(char::is_alphabetic))
}

/// What follows `#P`, on a line that may place a block.
pub fn block_position(line: &str) -> Option<&str> {
    directive(line, "#P")
}

/// Whether a line places a block.
pub fn is_placed(line: &str) -> bool {
    block_position(line).is_some_and(|at| at.is_empty() || whole_point(at).is_some())
}

/// The offset that a `#R` or `#A` line gives to the coordinates after it.
pub fn coordinates_offset(line: &str) -> Option<(i64, i64)> {
    match directive(line, "#R").or_else(|| directive(line, "#A"))? {
        "" => Some((0, 0)),
        offset => whole_point(offset),
    }
}

pub fn starts_coordinates(line: Line<'_>) -> bool {
    coordinates_offset(line.text).is_some()
        && line.next_content().is_some_and(|next| whole_point(next.text).is_some())
}

pub fn whole_point(text: &str) -> Option<(i64, i64)> {
    scan::point(text).ok().filter(|(_, rest)| scan::end(rest).is_ok()).map(|(point, _)| point)
}

/// Read as comments, these would lay the blocks over one another, or leave some out.
pub fn refuse_named_blocks(text: &str) -> Result<'_, ()> {
    let mut has_ended_block = false;
    for line in lines(text).filter(Line::is_comment) {
        let words = |name| Some(directive(line.text, name)?.split_whitespace());
        let starts_block = words("#B").is_some_and(|words| words.count() == 1);
        let includes = words("#I").is_some_and(|mut words| {
            let name = words.next().unwrap_or("");
            let x = words.next();
            name.starts_with(':') || x.is_some_and(|x| x.parse::<i32>().is_ok())
        });
        if includes || (starts_block && has_ended_block) {
            return Err(Cause::NamedBlocks.at(line.text));
        }
        has_ended_block |= line.text == "#E";
    }
    Ok(())
}
