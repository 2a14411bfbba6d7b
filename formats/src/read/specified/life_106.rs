//! Life 1.06 and Xlife's lists: the x and y of one live cell on each line.

use super::xlife;
use crate::error::{Cause, Excerpt};
use crate::read::body::{BodySize, CellRun, Result};
use crate::read::lines::lines_in_block;
use crate::read::scan;

/// With a position added, this still fits an `i64`.
const MAX_COORDINATE: u64 = 1 << 61;
/// The box around the cells must be measured in a `usize`.
const MAX_DISTANCE: u64 = (usize::MAX / 2) as u64;

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let mut offset = (0, 0);
    let mut first = None;
    for line in lines_in_block(body).filter(|line| !line.text.is_empty()) {
        if line.is_comment() {
            offset = xlife::coordinates_offset(line.text).unwrap_or(offset);
            continue;
        }
        let ((x, y), rest) = scan::point_within(line.text, MAX_COORDINATE)?;
        scan::end(rest)?;
        let (x, y) = (x + offset.0, y + offset.1);
        let (first_x, first_y) = *first.get_or_insert((x, y));
        if x.abs_diff(first_x).max(y.abs_diff(first_y)) > MAX_DISTANCE {
            return Err(Cause::TooLarge(Excerpt::new(line.text)).at(line.text));
        }
        sink(CellRun { x, y, len: 1, state: 1 });
    }
    Ok(BodySize::Unknown)
}
