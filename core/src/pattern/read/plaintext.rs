//! Plaintext: a line for each row and a symbol for each cell.
//!
//! People draw these by hand in many ways. Whatever has one sensible reading gets it, and
//! whatever has two is refused.

use super::lines::{Line, lines, lines_in_block};
use super::{Extent, Result, Run, detect, scan};
use crate::ParseErrorKind;

fn state(symbol: char) -> Option<bool> {
    match symbol {
        '.' | '0' | '-' | '_' | '·' | '□' | '⬜' => Some(false),
        'O' | 'o' | '*' | 'X' | 'x' | '1' | '#' | '@' | '■' | '█' | '●' | '⬛' => Some(true),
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

fn is_row(line: &str) -> bool {
    // `# ...` is a comment, though it is made of cells.
    let is_remark = line.starts_with("# ") && line.split(' ').any(|word| word.chars().count() > 1);
    line.contains(is_cell) && line.chars().all(|c| is_cell(c) || is_punctuation(c)) && !is_remark
}

pub(super) fn starts_here(line: Line<'_>) -> bool {
    if line.text.bytes().all(|byte| byte == b'#') {
        // A row of live cells, or a comment's border: the next line tells.
        let mut later = lines(line.onward).map(|line| line.text).take(1000);
        let telling = later.find(|text| text.bytes().any(|byte| byte != b'#'));
        return telling.is_none_or(|text| {
            is_row(text) && text.chars().all(|c| c == '#' || state(c) != Some(true))
        });
    }
    is_row(line.text)
}

pub(super) fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, Extent> {
    let mut habits = Habits::default();
    let (mut width, mut height, mut y) = (0, 0, 0);
    let mut closing_words = None;
    for line in lines_in_block(body) {
        if line.text.is_empty() {
            y += 1;
        } else if is_row(line.text) {
            if let Some(words) = closing_words {
                return Err(ParseErrorKind::Expected("a row of cells").at(words));
            }
            width = width.max(habits.read_row(line, y, sink)?);
            y += 1;
            height = y;
        } else if is_comment(line) || line.text.chars().all(is_punctuation) {
        } else if y > height && detect::is_prose(line) {
            closing_words = closing_words.or(Some(line.text));
        } else {
            return Err(scan::unexpected(
                line.text
                    .trim_start_matches(|c| is_cell(c) || is_punctuation(c)),
            ));
        }
    }
    match habits.spaces_that_may_be_cells {
        Some(at) if !habits.has_dead_symbol => Err(ParseErrorKind::AmbiguousSpaces.at(at)),
        _ => Ok(Extent::Framed(width, height)),
    }
}

/// `#.#?` is a damaged row, not a comment.
fn is_comment(line: Line<'_>) -> bool {
    line.is_comment() && !line.text.starts_with("#.") && !line.text.starts_with("##")
}

/// How the rows so far are written.
#[derive(Default)]
struct Habits<'a> {
    indent: Option<usize>,
    /// Whether cells have something between them.
    is_spaced: Option<bool>,
    first_live_symbol: Option<char>,
    first_dead_symbol: Option<char>,
    /// Dead cells are written out, so spaces are only layout. Digits never leave them out.
    has_dead_symbol: bool,
    spaces_that_may_be_cells: Option<&'a str>,
}

impl<'a> Habits<'a> {
    /// Returns the row's length.
    fn read_row(
        &mut self,
        line: Line<'a>,
        y: usize,
        sink: &mut dyn FnMut(Run),
    ) -> Result<'a, usize> {
        if *self.indent.get_or_insert(line.indent) != line.indent {
            self.spaces_that_may_be_cells.get_or_insert(line.text);
        }
        let (mut x, mut gap_start) = (0, 0);
        for (i, symbol) in line.text.char_indices() {
            let Some(alive) = state(symbol) else { continue };
            self.check_symbol(symbol, alive)
                .map_err(|kind| kind.at(&line.text[i..]))?;
            if x > 0 {
                self.check_gap(&line.text[gap_start..i])?;
            }
            if alive {
                sink(Run {
                    x: x as i64,
                    y: y as i64,
                    len: 1,
                });
            }
            (x, gap_start) = (x + 1, i + symbol.len_utf8());
        }
        Ok(x)
    }

    /// A zero among dots is most likely meant as an `O`, and `#` among other symbols as a comment.
    fn check_symbol(
        &mut self,
        symbol: char,
        alive: bool,
    ) -> core::result::Result<(), ParseErrorKind> {
        self.has_dead_symbol |= !alive || symbol == '1';
        let first = if alive {
            &mut self.first_live_symbol
        } else {
            &mut self.first_dead_symbol
        };
        let first = *first.get_or_insert(symbol);
        if first != symbol && [first, symbol].iter().any(|c| "0#-1".contains(*c)) {
            return Err(ParseErrorKind::MixedSymbols(first, symbol));
        }
        Ok(())
    }

    fn check_gap(&mut self, gap: &'a str) -> Result<'a, ()> {
        let is_spaced = gap.contains(scan::is_separator);
        if gap.contains(['[', '{']) {
            return Err(ParseErrorKind::Expected("each row on a line of its own").at(gap));
        }
        if gap.matches([',', ';', '\t']).nth(1).is_some() {
            return Err(ParseErrorKind::Expected("a cell between these separators").at(gap));
        }
        if *self.is_spaced.get_or_insert(is_spaced) != is_spaced {
            return Err(ParseErrorKind::AmbiguousSpaces.at(gap));
        }
        if is_spaced {
            self.spaces_that_may_be_cells.get_or_insert(gap);
        }
        Ok(())
    }
}
