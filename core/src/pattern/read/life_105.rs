//! Life 1.05: blocks of `.` and `*`, each after a `#P x y` line that places it.

use super::lines::{Line, lines, lines_in_block};
use super::{BodySize, Result, Run, scan};

/// Whether this is a block of a file that has lost its `#Life 1.05` line.
pub(super) fn starts_here(line: Line<'_>) -> bool {
    block_position(line.text).is_some()
        && lines(line.onward).nth(1).is_some_and(|row| row.text.starts_with(['.', '*']))
}

fn block_position(line: &str) -> Option<&str> {
    scan::after(line, "#P").filter(|rest| !rest.starts_with(char::is_alphabetic))
}

pub(super) fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    let (mut left, mut y) = (0, 0);
    for line in lines_in_block(body) {
        if let Some(position) = block_position(line.text) {
            let rest;
            ((left, y), rest) =
                if position.is_empty() { ((0, 0), position) } else { scan::point(position)? };
            scan::end(rest)?;
        } else if !line.is_comment() && !line.text.is_empty() {
            for (x, symbol) in line.text.bytes().enumerate() {
                match symbol {
                    b'*' | b'O' | b'o' => sink(Run { x: left + x as i64, y, len: 1 }),
                    b'.' => {}
                    _ => return Err(scan::unexpected(&line.text[x..])),
                }
            }
            y += 1;
        }
    }
    Ok(BodySize::Unknown)
}
