//! Lines of bare numbers before plaintext rows, as programming exercises have.

use super::plaintext;
use crate::read::body::{BodySize, Result};
use crate::read::lines::{Line, lines};
use crate::read::{scan, symbols};
use crate::{error::Cause, placement::Extent};

/// A width, a height, and perhaps a count of generations or of live cells.
const MAX_NUMBERS: usize = 4;

/// If `first` starts lines that give the size of the rows after them, those rows.
/// It is an error if rows follow, but the numbers are not their size.
pub fn rows_after(first: Line<'_>) -> Result<'_, Option<&str>> {
    let mut numbers = Vec::new();
    let mut outcome = Ok(None);
    let mut filled = lines(first.onward).filter(|line| !line.text.is_empty()).peekable();
    while let Some(line) = filled.next() {
        if read_numbers(line.text, &mut numbers).is_none() {
            break;
        }
        let Some(row) = filled.peek().filter(|line| symbols::is_row(line.text)) else { continue };
        // Ones above ones may all be cells, with spaces for the dead ones.
        let is_all_ones = |line: &str| line.bytes().all(|byte| matches!(byte, b'1' | b' '));
        if is_all_ones(first.text) && is_all_ones(line.text) && is_all_ones(row.text) {
            return Err(Cause::AmbiguousSpaces.at(first.text));
        }
        match plaintext::decode(row.onward, &mut |_| ()) {
            Ok(BodySize::Framed(size)) if describe(&numbers, size) => return Ok(Some(row.onward)),
            Ok(_) => outcome = Err(Cause::WrongSizeLine.at(first.text)),
            Err(fault) => outcome = Err(fault),
        }
    }
    outcome
}

/// Adds the numbers on a line. `None` if it has anything else, or there are too many.
fn read_numbers(line: &str, numbers: &mut Vec<usize>) -> Option<()> {
    let is_between = |c: char| scan::is_separator(c) || matches!(c, 'x' | 'X' | '×');
    if !line.starts_with(|c: char| matches!(c, '1'..='9')) {
        return None;
    }
    for word in line.split(is_between).filter(|word| !word.is_empty()) {
        numbers.push(word.parse().ok().filter(|_| numbers.len() < MAX_NUMBERS)?);
    }
    Some(())
}

/// In either order, or as one number for a square or for the rows alone.
fn describe(numbers: &[usize], size: Extent) -> bool {
    numbers.contains(&size.height) && (numbers.len() == 1 || numbers.contains(&size.width))
}
