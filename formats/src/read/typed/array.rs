//! Arrays from programs: rows of `0` and `1`, of `0.0` and `1.0`, of `true` and `false`,
//! or strings of cells.
//!
//! Names, types and keys around the brackets are ignored. Every value inside must be a cell.

use super::{decimals, prose};
use crate::read::body::{BodySize, CellRun, Result};
use crate::read::lines::{Line, is_line_break, lines};
use crate::read::specified::rle;
use crate::read::{scan, symbols};
use crate::{error::Cause, placement::Extent};

const OTHER_RULE: Cause = Cause::Expected("no rule but Life's beside an array; use JSON or RLE");
const SECOND_LIST: Cause = Cause::Expected("one list of cells; use JSON, or keep only the board");

/// What a line that opens a bracket turns out to be.
pub enum Opening<'a> {
    /// The start of an array, which is this text.
    Array(&'a str),
    /// Something else, that has no row of cells in brackets.
    Other,
}

/// Tries to read an array from `line` on. It is an error if one begins there but is damaged.
pub fn opening(line: Line<'_>) -> Result<'_, Opening<'_>> {
    // Sizes in a declaration, as in `cells[3][3] =`, are no rows.
    let value = line.text.split_once('=').map_or(line.text, |(_, value)| value);
    let is_assigned = value.len() < line.text.len();
    let openers: &[char] = if is_assigned { &['[', '{', '('] } else { &['[', '{'] };
    let Some(start) = value.find(openers) else {
        return Ok(Opening::Other);
    };
    let body = scan::from_part(line.onward, &value[start..]);
    let mut reader = Reader::default();
    let outcome = reader.read(body, &mut |_| ());
    // As in `Figure [1, 1]`.
    let is_in_title = !is_assigned && start > 0 && (reader.rows, reader.depth) == (1, 0);
    let is_lone_bracket = start + 1 == value.len() && !body[1..].contains(['[', '{', ']', '}']);
    match outcome {
        Err(fault) if [Cause::Coordinates, OTHER_RULE, SECOND_LIST].contains(&fault.cause) => {
            Err(fault)
        }
        _ if reader.rows == 0 || reader.rows * reader.width < 2 => Ok(Opening::Other),
        _ if is_in_title && reader.rows_on_first_line == 1 => Ok(Opening::Other),
        Err(_) if is_lone_bracket => Ok(Opening::Other),
        // With nothing but cells and brackets on this line, it may yet do as plaintext.
        Err(_) if symbols::is_row(line.text) && reader.rows_on_first_line < 2 => Ok(Opening::Other),
        outcome => outcome.map(|()| Opening::Array(body)),
    }
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    let mut reader = Reader::default();
    reader.read(body, sink)?;
    Ok(BodySize::Framed(Extent { width: reader.width, height: reader.rows }))
}

#[derive(Default)]
struct Reader {
    /// The square and curly brackets that are open, and the round ones.
    depth: usize,
    round_depth: usize,
    x: usize,
    rows: usize,
    width: usize,
    is_past_first_line: bool,
    rows_on_first_line: usize,
    /// Semicolons stand between cells here, as in a spreadsheet, and not between rows.
    has_semicolons_in_rows: bool,
}

impl Reader {
    fn read<'a>(&mut self, mut rest: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, ()> {
        while let Some(c) = rest.chars().next() {
            let is_outside = self.depth + self.round_depth == 0;
            if is_outside && self.rows > 0 && !scan::is_separator(c) && !"[{()}]".contains(c) {
                return only_words(rest);
            }
            rest = match c {
                '"' | '\'' => self.read_string(rest, c, sink)?,
                '/' | '#' | '%' => rest.trim_start_matches(|c| !is_line_break(c)),
                _ if c.is_alphanumeric() => self.read_word(rest, sink)?,
                _ => self.read_mark(rest, c).map(|()| &rest[c.len_utf8()..])?,
            };
        }
        match self.depth {
            0 => Ok(()),
            _ => Err(Cause::Expected("a closing bracket; the array is cut short").at(rest)),
        }
    }

    fn read_mark<'a>(&mut self, here: &'a str, mark: char) -> Result<'a, ()> {
        match mark {
            '[' | '{' | '(' if self.x > 0 => return Err(scan::unexpected(here)),
            '[' | '{' => self.depth += 1,
            '(' => self.round_depth += 1,
            ']' | '}' => {
                self.depth = self.depth.saturating_sub(1);
                self.end_row(here)?;
            }
            ')' if self.x == 2 => return Err(Cause::Coordinates.at(here)),
            ')' => {
                self.round_depth = self.round_depth.saturating_sub(1);
                self.end_row(here)?;
            }
            ';' if self.has_semicolons_in_rows => {}
            ';' if (self.x, self.rows) == (1, 0) && !closes_on_this_line(here) => {
                self.has_semicolons_in_rows = true;
            }
            // An array with no brackets around its rows has a line or a semicolon for each.
            _ if mark == ';' || is_line_break(mark) => {
                if self.depth <= 1 {
                    self.end_row(here)?;
                }
                self.is_past_first_line |= mark != ';';
            }
            _ if scan::is_separator(mark) || (self.x == 0 && "!&:=.<>".contains(mark)) => {}
            _ => return Err(scan::unexpected(here)),
        }
        Ok(())
    }

    fn read_word<'a>(
        &mut self,
        text: &'a str,
        sink: &mut dyn FnMut(CellRun),
    ) -> Result<'a, &'a str> {
        let after_number = text.trim_start_matches(|c| "01.eE+".contains(c));
        if let Some(is_alive) = decimals::value(&text[..text.len() - after_number.len()])
            && !after_number.starts_with(char::is_alphanumeric)
        {
            self.add(is_alive, sink);
            return Ok(after_number);
        }
        let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let word = &text[..text.len() - rest.len()];
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        if is("1") || is("true") || is("0") || is("false") {
            self.add(is("1") || is("true"), sink);
            return Ok(rest);
        }
        if let Some(value) =
            rest.strip_prefix(':').filter(|value| self.x == 0 && !value.starts_with(':'))
        {
            return self.read_field(word, scan::skip_blanks(value));
        }
        // As in `vec![`, `new int[]{`, `listOf(` and `dtype=int`.
        let is_name = word.starts_with(char::is_alphabetic) && self.x == 0;
        let leads_on =
            scan::skip_blanks(rest).starts_with(['[', '{', '(', '!', ':', '.', '<', '>']);
        match scan::skip_blanks(rest).strip_prefix('=') {
            Some(value) if is_name && self.rows > 0 => Ok(value.trim_start_matches(|c| c != ')')),
            _ if is_name && (leads_on || is("new")) => Ok(rest),
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                Err(Cause::Expected("0 or 1 for each cell of an array").at(text))
            }
            _ => Err(scan::unexpected(text)),
        }
    }

    fn read_string<'a>(
        &mut self,
        text: &'a str,
        quote: char,
        sink: &mut dyn FnMut(CellRun),
    ) -> Result<'a, &'a str> {
        let (inside, rest) = text[1..].split_once(quote).ok_or_else(|| scan::unexpected(text))?;
        if let Some(value) = scan::skip_blanks(rest).strip_prefix(':') {
            return self.read_field(inside, scan::skip_blanks(value));
        }
        let is_whole_row = inside.chars().count() > 1;
        for (i, symbol) in inside.char_indices() {
            let state = if symbol == ' ' { Some(false) } else { symbols::state(symbol) };
            self.add(state.ok_or_else(|| scan::unexpected(&inside[i..]))?, sink);
        }
        if is_whole_row {
            self.end_row(text)?;
        }
        Ok(rest)
    }

    /// Skips the value of an object's field, unless it is an array or an object.
    fn read_field<'a>(&self, key: &'a str, value: &'a str) -> Result<'a, &'a str> {
        let rest = match value.chars().next() {
            Some('[' | '{' | '(') if self.rows > 0 => return Err(SECOND_LIST.at(key)),
            Some(quote @ ('"' | '\'')) => {
                value[1..].split_once(quote).ok_or_else(|| scan::unexpected(value))?.1
            }
            _ => value.trim_start_matches(|c: char| c.is_alphanumeric() || c == '.' || c == '-'),
        };
        let rule = value[..value.len() - rest.len()].trim_matches(['"', '\'']);
        if is_about_rule(&key.to_ascii_lowercase()) && rule.parse() != Ok(embedded_life::Rule::LIFE)
        {
            return Err(OTHER_RULE.at(key));
        }
        Ok(rest)
    }

    fn add(&mut self, is_alive: bool, sink: &mut dyn FnMut(CellRun)) {
        if is_alive {
            sink(CellRun { x: self.x as i64, y: self.rows as i64, len: 1, state: 1 });
        }
        self.x += 1;
    }

    fn end_row<'a>(&mut self, here: &'a str) -> Result<'a, ()> {
        if self.x == 0 {
            return Ok(());
        }
        if self.rows > 0 && self.x != self.width {
            return Err(Cause::Expected("as many cells as in the first row").at(here));
        }
        self.width = self.x;
        self.x = 0;
        self.rows += 1;
        self.rows_on_first_line += usize::from(!self.is_past_first_line);
        Ok(())
    }
}

fn closes_on_this_line(text: &str) -> bool {
    text.split(is_line_break).next().is_some_and(|line| line.contains([']', '}']))
}

/// Whether the field with this key, in lower case, says which cells are born or survive.
pub fn is_about_rule(key: &str) -> bool {
    key.starts_with("rule")
        || key.ends_with("rule")
        || ["birth", "born", "survival", "survive"].contains(&key)
}

/// After an array there may be words or more code, but no more cells.
pub fn only_words(rest: &str) -> Result<'_, ()> {
    let has_cells = |line: &Line<'_>| {
        let is_rle =
            line.text.ends_with('!') && rle::starts_here(*line, 2).is_ok_and(|is_rle| is_rle);
        is_rle || symbols::is_row(line.text) || prose::holds_row(line.text)
    };
    match lines(rest).filter(|line| !line.is_comment()).find(has_cells) {
        Some(line) => Err(Cause::CellsOrWords.at(line.text)),
        None => Ok(()),
    }
}
