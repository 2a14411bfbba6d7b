//! Pairs of numbers with no header to say what they are.
//!
//! As coordinates they could be x and y, or row and column. Those that hold only 0 and 1 could also
//! be a board that is two cells wide. So they are never read as coordinates, but named in the error.

use crate::read::body::Decoder;
use crate::read::lines::{Line, is_line_break};
use crate::read::scan;

/// This many are enough to tell by.
const MAX_PAIRS: usize = 16;
/// Two rows of two are far more likely a square than a list of cells.
const LEAST_DOUBTFUL: usize = 3;

/// The first pairs, one for each line or innermost bracket. `None` if `text` starts otherwise.
fn pairs_in(text: &str) -> Option<Vec<[&str; 2]>> {
    let groups = text.split(|c| is_line_break(c) || "[](){}".contains(c));
    let mut pairs = Vec::new();
    for group in groups.take(8 * MAX_PAIRS) {
        let mut words = group.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
        match [words.next(), words.next(), words.next()] {
            [None, ..] => {}
            [Some(first), ..] if first.parse::<i64>().is_err() => break,
            // An empty field is a fault of its own.
            _ if group.contains(",,") || group.trim_start().starts_with(',') => return None,
            [Some(x), Some(y), None] if y.parse::<i64>().is_ok() => pairs.push([x, y]),
            _ => return None,
        }
    }
    (pairs.len() >= 2).then_some(pairs)
}

/// Whether a list of pairs starts on this line, or under it.
pub fn start_on(line: Line<'_>) -> bool {
    let value = line.text.split_once('=').map_or(line.text, |(_, value)| value);
    let start = value.find(['[', '(', '{']).unwrap_or(0);
    let after_heading = || pairs_in(line.next_content().filter(|_| !line.is_comment())?.onward);
    pairs_in(scan::from_part(line.onward, &value[start..])).or_else(after_heading).is_some()
}

/// Whether a body is better taken for coordinates than for the rows that `decode` would make of it.
pub fn are_likely(body: &str, decode: Decoder) -> bool {
    let Some(pairs) = pairs_in(body) else {
        // A heading such as `x,y` starts as a row of cells does.
        let after_heading = body.split_once(is_line_break).and_then(|(_, rest)| pairs_in(rest));
        return after_heading.is_some()
            && body.starts_with(['x', 'X'])
            && decode(body, &mut |_| ()).is_err();
    };
    let numbers = || pairs.iter().flatten();
    let are_distinct = (1..pairs.len()).all(|i| !pairs[..i].contains(&pairs[i]));
    let is_doubtful =
        are_distinct && pairs.len() >= LEAST_DOUBTFUL && numbers().all(|number| number.len() == 1);
    is_doubtful
        || numbers().any(|number| number.starts_with('-'))
        || decode(body, &mut |_| ()).is_err()
}
