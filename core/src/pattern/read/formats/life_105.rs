//! Life 1.05: blocks of `.` and `*`, each after a `#P x y` line that places it.

use super::lines::{Line, lines_in_block};
use super::{BodySize, Result, Run, plaintext, scan, xlife};

/// Whether this is a block of a file that has no `#Life 1.05` line.
pub(super) fn starts_here(line: Line<'_>) -> bool {
    if block_position(line.text).is_none() {
        return false;
    }
    let Some(row) = line.next_content() else {
        return false;
    };
    // One block alone is as well read as plaintext, in which a blank line is a row.
    let has_more = || lines_in_block(row.onward).any(|line| is_placed(line.text));
    row.text.starts_with(['.', '*']) || (plaintext::is_row(row.text) && has_more())
}

fn block_position(line: &str) -> Option<&str> {
    xlife::directive(line, "#P")
}

/// Whether a line places a block.
pub(super) fn is_placed(line: &str) -> bool {
    block_position(line).is_some_and(|at| at.is_empty() || xlife::whole_point(at).is_some())
}

pub(super) fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    let (mut left, mut y) = (0, 0);
    for line in lines_in_block(body) {
        if let Some(position) = block_position(line.text) {
            let rest;
            ((left, y), rest) =
                if position.is_empty() { ((0, 0), position) } else { scan::point(position)? };
            scan::end(rest)?;
        } else if plaintext::is_row(line.text) && line.text.starts_with("#.") {
            return Err(scan::unexpected(line.text));
        } else if !line.is_comment() && !line.text.is_empty() {
            for (x, symbol) in line.text.bytes().enumerate() {
                match symbol {
                    b'*' | b'O' | b'o' | b'X' | b'x' => sink(Run { x: left + x as i64, y, len: 1 }),
                    b'.' => {}
                    _ => return Err(scan::unexpected(&line.text[x..])),
                }
            }
            y += 1;
        }
    }
    Ok(BodySize::Unknown)
}
