//! Tables of `0.0` and `1.0`, as NumPy saves them. In brackets, they are an [array](super::array).

use crate::read::body::{BodySize, CellRun, Result};
use crate::read::lines::lines_in_block;
use crate::read::scan;
use crate::{error::Cause, placement::Extent};

fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| scan::is_separator(c) || c == '"').filter(|field| !field.is_empty())
}

/// Whether a field is 1, if it is a decimal that is 0 or 1.
pub fn value(field: &str) -> Option<bool> {
    let (whole, fraction) = field.split_once('.')?;
    let rest = fraction.trim_start_matches('0');
    let is_whole = rest.is_empty() || matches!(rest, "e+00" | "E+00" | "e0");
    (is_whole && matches!(whole, "0" | "1")).then_some(whole == "1")
}

/// `1. 1.` might as well be cells that are drawn with dots.
pub fn starts_here(line: &str) -> bool {
    let is_unmistakable = |field: &str| value(field).is_some() && !field.ends_with('.');
    fields(line).all(is_unmistakable) && fields(line).nth(1).is_some()
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let mut size = Extent::default();
    for line in
        lines_in_block(body).filter(|line| !line.is_comment() && fields(line.text).next().is_some())
    {
        let mut width = 0;
        for field in fields(line.text) {
            if value(field).ok_or(Cause::Expected("0.0 or 1.0").at(field))? {
                sink(CellRun { x: width as i64, y: size.height as i64, len: 1, state: 1 });
            }
            width += 1;
        }
        if size.height > 0 && width != size.width {
            return Err(Cause::Expected("as many numbers as in the first row").at(line.text));
        }
        size = Extent { width, height: size.height + 1 };
    }
    Ok(BodySize::Framed(size))
}
