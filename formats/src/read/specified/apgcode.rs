//! Catagolue's apgcodes, such as `xs4_33` and `xq4_153`.
//!
//! The pattern is cut into strips five rows tall. Each base-32 digit is one column of a strip,
//! with the top row in its lowest bit. `w`, `x` and `y` skip empty columns and `z` ends a strip.

use crate::error::{Cause, Excerpt};
use crate::read::body::{BodySize, CellRun, MAX_EXTENT, Result};
use crate::read::lines::lines;
use crate::read::scan;

const STRIP_ROWS: i64 = 5;

pub fn starts_here(line: &str) -> bool {
    let after_prefix =
        ["xs", "xp", "xq", "yl", "ov_", "zz_"].iter().find_map(|prefix| scan::after(line, prefix));
    after_prefix.is_some() && line.contains('_') && !line.contains(scan::is_blank)
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let line = lines(body).next().map_or(body, |line| line.text);
    let code = line.split_once('/').map_or(line, |(code, _rule)| code);
    let after_prefix = ["xs", "xp", "xq"].iter().find_map(|prefix| scan::after(code, prefix));
    let no_cells = Cause::Expected("an xs, xp or xq apgcode; other kinds do not hold their cells");
    let (number, rest) = scan::number(after_prefix.ok_or(no_cells.at(code))?, u64::MAX)?;
    let columns = rest.strip_prefix('_').ok_or_else(|| scan::unexpected(rest))?;
    if columns.is_empty() {
        return Err(Cause::Expected("cells after '_'").at(columns));
    }

    if let Some(layer) = columns.find('_') {
        return Err(Cause::Expected("one layer of cells; give a pattern with dying cells as RLE")
            .at(&columns[layer..]));
    }

    let mut x = 0;
    let mut y = 0;
    let mut population = 0;
    let mut digits = columns.char_indices().map(|(i, c)| (c.to_digit(36), &columns[i..]));
    while let Some((digit, here)) = digits.next() {
        match digit.ok_or_else(|| scan::unexpected(here))? {
            column @ 0..32 => {
                for row in (0..STRIP_ROWS).filter(|row| column >> row & 1 == 1) {
                    sink(CellRun { x, y: y + row, len: 1, state: 1 });
                    population += 1;
                }
                x += 1;
            }
            // `w`, `x`, `y` with its count, and `z`.
            32 => x += 2,
            33 => x += 3,
            34 => match digits.next() {
                Some((Some(more), _)) => x += 4 + i64::from(more),
                _ => return Err(Cause::Expected("a digit or letter after 'y'").at(here)),
            },
            _ => {
                x = 0;
                y += STRIP_ROWS;
            }
        }
        if x > MAX_EXTENT || y > MAX_EXTENT {
            return Err(Cause::TooLarge(Excerpt::new(code)).at(here));
        }
    }
    if scan::after(code, "xs").is_some() && number != population {
        return Err(Cause::Population { stated: number, found: population }.at(code));
    }
    Ok(BodySize::Unknown)
}
