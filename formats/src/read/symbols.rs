//! The symbols that cells are drawn with, in any format that has a symbol for each cell.

use super::scan;

/// Whether a symbol is a live cell or a dead one. `None` if it is neither.
pub(super) fn state(symbol: char) -> Option<bool> {
    match symbol {
        '.' | '0' | '-' | '_' | '·' | '□' | '⬜' => Some(false),
        'O' | 'o' | '*' | 'X' | 'x' | '1' | '#' | '@' | '+' | '■' | '█' | '●' | '⬛' => {
            Some(true)
        }
        _ => None,
    }
}

pub(super) fn is_cell(symbol: char) -> bool {
    state(symbol).is_some()
}

/// What spreadsheets and programs put between and around cells.
pub(super) fn is_punctuation(c: char) -> bool {
    scan::is_separator(c) || matches!(c, '[' | ']' | '{' | '}' | '"' | '\'' | '\u{fe0f}')
}

/// Whether a line has cells, and nothing else but punctuation.
pub(super) fn is_row(line: &str) -> bool {
    // `# ...` is a comment, though it is made of cells.
    let is_remark = line.starts_with("# ") && line.split(' ').any(|word| word.chars().count() > 1);
    line.contains(is_cell) && line.chars().all(|c| is_cell(c) || is_punctuation(c)) && !is_remark
}

/// Whether a line has only `.` and `O`. With no early exit, it is tested a vector at a time.
pub(super) fn is_dots_and_os(line: &str) -> bool {
    line.bytes().fold(0, |others, byte| others | u8::from((byte != b'.') & (byte != b'O'))) == 0
}
