//! Spreadsheets in which a live cell has a mark and a dead one is left blank.

use super::prose;
use crate::read::body::{BodySize, CellRun, Result};
use crate::read::lines::{Line, lines_in_block};
use crate::read::{scan, symbols};
use crate::{error::Cause, placement::Extent};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Whether the rows from `first` on are of marks and blank fields, with at least one blank.
pub fn starts_here(first: Line<'_>) -> bool {
    let mut has_blank = false;
    let mut has_mark = false;
    for line in lines_in_block(first.onward).take_while(|line| !prose::is_words(line.text)) {
        let Some(separator) = separator_of(line) else {
            if line.text.is_empty() || field(line.text) == Some(true) {
                continue;
            }
            return false;
        };
        for text in line.whole().split(separator) {
            match field(text) {
                Some(true) => has_mark = true,
                Some(false) => has_blank = true,
                None => return false,
            }
        }
    }
    has_blank && has_mark
}

fn separator_of(line: Line<'_>) -> Option<char> {
    SEPARATORS.into_iter().find(|&separator| line.whole().contains(separator))
}

/// Whether a field is alive, if it is one live mark or nothing.
fn field(text: &str) -> Option<bool> {
    let mut symbols = text.trim_matches(|c| scan::is_blank(c) || c == '"').chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(false),
        (Some(symbol), None) => symbols::state(symbol).filter(|&is_alive| is_alive),
        _ => None,
    }
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let mut size = Extent::default();
    let mut y = 0;
    let mut words = None;
    for line in lines_in_block(body) {
        if prose::is_words(line.text) {
            words = words.or(Some(line.text));
        } else if line.text.is_empty() {
            y += line.count;
        } else if let Some(words) = words {
            return Err(Cause::Expected("a row of cells").at(words));
        } else {
            for (x, text) in line.whole().split(separator_of(line).unwrap_or(',')).enumerate() {
                if field(text).ok_or_else(|| scan::unexpected(text))? {
                    sink(CellRun { x: x as i64, y: y as i64, len: 1, state: 1 });
                }
                size.width = size.width.max(x + 1);
            }
            y += 1;
            size.height = y;
        }
    }
    Ok(BodySize::Framed(size))
}
