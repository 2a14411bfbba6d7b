//! Plaintext: a line for each row and a symbol for each cell.
//!
//! People draw these by hand in many ways. Whatever has one sensible reading gets it, and
//! whatever has two is refused.

use super::prose::{is_damaged_row, is_prose};
use crate::read::body::{BodySize, CellRun, Result};
use crate::read::lines::{Line, lines, lines_in_block};
use crate::read::scan;
use crate::read::specified::xlife;
use crate::read::symbols::{is_cell, is_dots_and_os, is_punctuation, is_row, state};
use crate::{error::Cause, placement::Extent};

pub fn starts_here(line: Line<'_>) -> bool {
    if line.text.bytes().all(|byte| byte == b'#') {
        // A row of live cells, or a comment's border: the next few lines tell.
        let mut later = lines(line.onward).map(|line| line.text).take(8);
        let telling = later.find(|text| text.bytes().any(|byte| byte != b'#'));
        return telling.is_none_or(|text| {
            is_row(text) && text.chars().all(|c| c == '#' || state(c) != Some(true))
        });
    }
    is_row(line.text) || (line.is_comment() && is_damaged_row(line.text))
}

/// For a line that is nothing else. If it is a damaged row, decoding will point at the damage.
pub fn might_start_here(line: &str) -> bool {
    line.starts_with(is_cell) || is_damaged_row(line)
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let mut style = RowStyle::default();
    let mut width = 0;
    let mut height = 0;
    let mut y = 0;
    let mut follows_blank = false;
    let mut closing_words = None;
    for line in lines_in_block(body) {
        if line.text.is_empty() {
            follows_blank = true;
            // A table of digits spells its empty rows out.
            y += if style.is_table() { 0 } else { line.count };
        } else if style.is_as_before(line) || is_row(line.text) {
            if let Some(words) = closing_words {
                return Err(Cause::Expected("a row of cells").at(words));
            }
            let len = style.read_row(line, y, sink)?;
            if style.is_table() && y > 0 && len != width {
                return Err(Cause::Expected("as many digits as in the first row").at(line.text));
            }
            y += 1;
            width = width.max(len);
            height = y;
            follows_blank = false;
        } else if xlife::is_placed(line.text) {
            return Err(Cause::Expected("a #P line before the first block too").at(line.text));
        } else if is_comment(line) || line.text.chars().all(is_punctuation) {
            continue;
        } else if follows_blank && is_prose(line.text) {
            closing_words = closing_words.or(Some(line.text));
        } else {
            return Err(scan::unexpected(
                line.text.trim_start_matches(|c| is_cell(c) || is_punctuation(c)),
            ));
        }
    }
    if style.first_live_symbol.is_none() && closing_words.is_some() {
        return Err(Cause::NoPattern.at(body));
    }
    if let (Some(at), None) = (style.uneven_spaces, style.first_dead_symbol) {
        return Err(Cause::AmbiguousSpaces.at(at));
    }
    if let Some(at) = style.hole {
        return Err(Cause::Expected("a cell before this separator").at(at));
    }
    if let (Some((symbols, at)), false) = (style.second_live_symbol, style.has_dead_symbol) {
        return Err(symbols.at(at));
    }
    match style.spaces_that_may_be_cells {
        Some(at) if !style.has_dead_symbol => Err(Cause::AmbiguousSpaces.at(at)),
        _ => Ok(BodySize::Framed(Extent { width, height })),
    }
}

/// Gathers the cells into words, where a run is found with no branch for each cell.
fn read_dots_and_os(row: &str, y: usize, sink: &mut dyn FnMut(CellRun)) {
    for (symbols, left) in row.as_bytes().chunks(32).zip((0..).step_by(32)) {
        let mut cells = symbols
            .iter()
            .rev()
            .fold(0u64, |cells, &symbol| cells << 1 | u64::from(symbol == b'O'));
        while cells != 0 {
            let start = cells.trailing_zeros();
            let len = (cells >> start).trailing_ones();
            sink(CellRun { x: left + i64::from(start), y: y as i64, len: len.into(), state: 1 });
            cells &= u64::MAX << (start + len);
        }
    }
}

/// Among rows, `##?` is damage and not a comment's border.
fn is_comment(line: Line<'_>) -> bool {
    line.is_comment() && !is_damaged_row(line.text) && !line.text.starts_with("##")
}

/// How the rows so far are written.
#[derive(Default)]
struct RowStyle<'a> {
    indent: Option<usize>,
    /// Whether cells have something between them.
    is_spaced: Option<bool>,
    first_live_symbol: Option<char>,
    first_dead_symbol: Option<char>,
    /// Dead cells are written out, so spaces are only layout. Digits never leave them out.
    has_dead_symbol: bool,
    spaces_that_may_be_cells: Option<&'a str>,
    /// Spaces that differ from row to row or from cell to cell, as dead cells would.
    uneven_spaces: Option<&'a str>,
    first_gap_len: Option<usize>,
    /// A row that starts with a blank field, among rows that write their dead cells out.
    hole: Option<&'a str>,
    /// With no dead symbol, one of two live ones, as in `xox`, is most likely meant as dead.
    second_live_symbol: Option<(Cause, &'a str)>,
}

impl<'a> RowStyle<'a> {
    fn is_table(&self) -> bool {
        match self.first_dead_symbol {
            Some(symbol) => symbol == '0',
            None => self.first_live_symbol == Some('1'),
        }
    }

    /// Whether a line has only the two symbols of the rows before it, and is set out as they are.
    /// Nearly every line of a large file is, and then there is nothing to check cell by cell.
    fn is_as_before(&self, line: Line<'_>) -> bool {
        let is_set_out = self.is_spaced == Some(false) && self.indent == Some(line.indent);
        let symbols = (self.first_dead_symbol, self.first_live_symbol);
        is_set_out && symbols == (Some('.'), Some('O')) && is_dots_and_os(line.text)
    }

    /// Returns the row's length.
    fn read_row(
        &mut self,
        line: Line<'a>,
        y: usize,
        sink: &mut dyn FnMut(CellRun),
    ) -> Result<'a, usize> {
        if self.is_as_before(line) {
            read_dots_and_os(line.text, y, sink);
            return Ok(line.text.len());
        }
        let first_indent = *self.indent.get_or_insert(line.indent);
        if line.indent != first_indent {
            self.spaces_that_may_be_cells.get_or_insert(line.text);
            if !line.whole().contains(['[', '{']) {
                self.uneven_spaces.get_or_insert(line.text);
            }
            if line.text.contains('\t') {
                self.hole.get_or_insert(line.text);
            }
        }
        if line.text.starts_with([',', ';']) && !line.text.contains(['[', '{']) {
            self.hole.get_or_insert(line.text);
        }
        let mut x = 0;
        let mut gap_start = 0;
        for (i, symbol) in line.text.char_indices() {
            let Some(alive) = state(symbol) else { continue };
            self.check_symbol(symbol, alive).map_err(|kind| kind.at(&line.text[i..]))?;
            if let Some(first) =
                self.first_live_symbol.filter(|first| alive && !first.eq_ignore_ascii_case(&symbol))
            {
                let symbols = Cause::MixedSymbols(first, symbol);
                self.second_live_symbol.get_or_insert((symbols, &line.text[i..]));
            }
            if x > 0 && (gap_start < i || self.is_spaced != Some(false)) {
                self.check_gap(&line.text[gap_start..i])?;
            }
            if alive {
                sink(CellRun { x: x as i64, y: y as i64, len: 1, state: 1 });
            }
            x += 1;
            gap_start = i + symbol.len_utf8();
        }
        Ok(x)
    }

    /// A zero among dots is most likely meant as an `O`, and `#` among other symbols as a comment.
    fn check_symbol(&mut self, symbol: char, alive: bool) -> std::result::Result<(), Cause> {
        self.has_dead_symbol |= !alive || symbol == '1';
        let first = if alive { &mut self.first_live_symbol } else { &mut self.first_dead_symbol };
        let first = *first.get_or_insert(symbol);
        if first != symbol && [first, symbol].iter().any(|c| "0#-1+".contains(*c)) {
            return Err(Cause::MixedSymbols(first, symbol));
        }
        Ok(())
    }

    fn check_gap(&mut self, gap: &'a str) -> Result<'a, ()> {
        let is_spaced = gap.contains(scan::is_separator);
        if gap.contains(['[', '{']) {
            return Err(Cause::Expected("each row on a line of its own").at(gap));
        }
        if gap.matches([',', ';', '\t']).nth(1).is_some() {
            return Err(Cause::Expected("a cell between these separators").at(gap));
        }
        let first_is_spaced = *self.is_spaced.get_or_insert(is_spaced);
        if is_spaced != first_is_spaced {
            return Err(Cause::AmbiguousSpaces.at(gap));
        }
        if is_spaced {
            self.spaces_that_may_be_cells.get_or_insert(gap);
            if *self.first_gap_len.get_or_insert(gap.len()) != gap.len() && gap.trim().is_empty() {
                self.uneven_spaces.get_or_insert(gap);
            }
        }
        Ok(())
    }
}
