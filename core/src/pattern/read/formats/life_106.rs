//! Life 1.06 and Xlife's lists: the x and y of one live cell on each line.

use super::xlife;
use crate::pattern::read::lines::lines_in_block;
use crate::pattern::read::{BodySize, MAX_EXTENT, Result, Run, scan};
use crate::pattern::{Excerpt, ParseErrorKind};

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    let mut offset = (0, 0);
    for line in lines_in_block(body).filter(|line| !line.text.is_empty()) {
        if line.is_comment() {
            offset = xlife::coordinates_offset(line.text).unwrap_or(offset);
            continue;
        }
        let ((x, y), rest) = scan::point(line.text)?;
        scan::end(rest)?;
        let (x, y) = (x + offset.0, y + offset.1);
        if x.abs().max(y.abs()) > MAX_EXTENT {
            return Err(ParseErrorKind::TooLarge(Excerpt::new(line.text)).at(line.text));
        }
        sink(Run { x, y, len: 1, state: 1 });
    }
    Ok(BodySize::Unknown)
}
