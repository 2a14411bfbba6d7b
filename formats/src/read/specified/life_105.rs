//! Life 1.05: blocks of `.` and `*`, each after a `#P x y` line that places it.

use super::xlife;
use crate::read::body::{BodySize, CellRun, Result};
use crate::read::lines::{Line, lines_in_block};
use crate::read::{scan, symbols};

/// Whether this is a block of a file that has no `#Life 1.05` line.
pub fn starts_here(line: Line<'_>) -> bool {
    if xlife::block_position(line.text).is_none() {
        return false;
    }
    let Some(row) = line.next_content() else {
        return false;
    };
    // One block alone is as well read as plaintext, in which a blank line is a row.
    let has_more = || lines_in_block(row.onward).any(|line| xlife::is_placed(line.text));
    row.text.starts_with(['.', '*']) || (symbols::is_row(row.text) && has_more())
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let mut left = 0;
    let mut y = 0;
    for line in lines_in_block(body) {
        if let Some(position) = xlife::block_position(line.text) {
            let (corner, rest) =
                if position.is_empty() { ((0, 0), position) } else { scan::point(position)? };
            scan::end(rest)?;
            (left, y) = corner;
        } else if symbols::is_row(line.text) && line.text.starts_with("#.") {
            return Err(scan::unexpected(line.text));
        } else if !line.is_comment() && !line.text.is_empty() {
            for (x, symbol) in line.text.bytes().enumerate() {
                match symbol {
                    b'*' | b'O' | b'o' | b'X' | b'x' => {
                        sink(CellRun { x: left + x as i64, y, len: 1, state: 1 })
                    }
                    b'.' => {}
                    _ => return Err(scan::unexpected(&line.text[x..])),
                }
            }
            y += 1;
        }
    }
    Ok(BodySize::Unknown)
}
