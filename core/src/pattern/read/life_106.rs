//! Life 1.06: the x and y of one live cell on each line.

use super::lines::lines_in_block;
use super::{BodySize, Result, Run, scan};

pub(super) fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    for line in lines_in_block(body).filter(|line| !line.is_comment() && !line.text.is_empty()) {
        let ((x, y), rest) = scan::point(line.text)?;
        scan::end(rest)?;
        sink(Run { x, y, len: 1 });
    }
    Ok(BodySize::Unknown)
}
