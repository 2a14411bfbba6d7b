//! Lines of bare numbers before plaintext rows, as programming exercises have.

use super::lines::{Line, lines};
use super::{BodySize, Result, plaintext, scan};
use crate::pattern::{Extent, ParseErrorKind};

/// A width, a height, and perhaps a count of generations or of live cells.
const MOST_NUMBERS: usize = 4;

type Numbers = heapless::Vec<usize, MOST_NUMBERS>;

/// If `first` starts lines that give the size of the rows after them, those rows.
/// It is an error if rows follow, but the numbers are not their size.
pub(super) fn rows_after(first: Line<'_>) -> Result<'_, Option<&str>> {
    let (mut numbers, mut outcome) = (Numbers::new(), Ok(None));
    let mut filled = lines(first.onward).filter(|line| !line.text.is_empty()).peekable();
    while filled.next().is_some_and(|line| read_numbers(line.text, &mut numbers).is_some()) {
        let Some(row) = filled.peek().filter(|line| plaintext::is_row(line.text)) else { continue };
        match plaintext::decode(row.onward, &mut |_| ()) {
            Ok(BodySize::Framed(size)) if describe(&numbers, size) => return Ok(Some(row.onward)),
            Ok(_) => outcome = Err(ParseErrorKind::WrongSizeLine.at(first.text)),
            Err(fault) => outcome = Err(fault),
        }
    }
    outcome
}

fn read_numbers(line: &str, numbers: &mut Numbers) -> Option<()> {
    let is_between = |c: char| scan::is_separator(c) || matches!(c, 'x' | 'X' | '×');
    let mut words = line.split(is_between).filter(|word| !word.is_empty());
    line.starts_with(|c: char| matches!(c, '1'..='9')).then_some(())?;
    words.try_for_each(|word| numbers.push(word.parse().ok()?).ok())
}

/// In either order, or as one number for a square or for the rows alone.
fn describe(numbers: &[usize], size: Extent) -> bool {
    numbers.contains(&size.height) && (numbers.len() == 1 || numbers.contains(&size.width))
}
