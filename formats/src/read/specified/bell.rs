//! David Bell's format, as Golly reads it: `!` comments, and then a line for each row, in which a
//! count may stand before a `.` or an `O`. A line such as `7k2h@!` moves his editor's cursor, and
//! to Golly it is an empty row.

use crate::error::{Cause, Excerpt};
use crate::read::body::{BodySize, CellRun, MAX_EXTENT, Result};
use crate::read::lines::{Line, lines_in_block};
use crate::read::scan;

fn is_moves(line: &str) -> bool {
    let moves = line.strip_suffix("@!").or_else(|| line.strip_suffix('@'));
    moves.is_some_and(|moves| {
        (line.ends_with('!') || moves.contains(['h', 'j', 'k', 'l']))
            && moves.bytes().all(|byte| byte.is_ascii_digit() || b"hjklyubn ".contains(&byte))
    })
}

/// Whether the lines from `first` on are this format, and would not do as plain rows.
pub fn starts_here(first: Line<'_>, follows_comment: bool) -> bool {
    if is_moves(first.text) {
        return true;
    }
    if !follows_comment {
        return false;
    }
    let mut has_count = false;
    let mut has_live_cell = false;
    for line in lines_in_block(first.onward).filter(|line| !line.text.starts_with('!')) {
        let mut is_counting = false;
        for byte in line.text.bytes() {
            match byte {
                b'0' if !is_counting => return false,
                b'0'..=b'9' => is_counting = true,
                b'.' | b'O' => has_count |= std::mem::take(&mut is_counting),
                _ => return false,
            }
            has_live_cell |= byte == b'O';
        }
    }
    has_count && has_live_cell
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let mut y = 0;
    for line in lines_in_block(body).filter(|line| !line.text.starts_with('!')) {
        let mut rest = if is_moves(line.text) { "" } else { line.text };
        let mut x = 0;
        while !rest.is_empty() {
            let has_count = rest.starts_with(|c: char| c.is_ascii_digit());
            let (len, cells) = if has_count { scan::size(rest)? } else { (1, rest) };
            // Golly takes a count of 0 as 1, and ignores one that ends its line.
            let len = len.max(1) as i64;
            if x + len > MAX_EXTENT {
                return Err(Cause::TooLarge(Excerpt::new(rest)).at(rest));
            }
            match cells.bytes().next() {
                Some(b'O') => sink(CellRun { x, y, len, state: 1 }),
                Some(b'.') | None => {}
                Some(_) => return Err(scan::unexpected(cells)),
            }
            x += len;
            rest = cells.get(1..).unwrap_or("");
        }
        y += line.count as i64;
    }
    Ok(BodySize::Unknown)
}
