//! Plaintext: a line for each row and a symbol for each cell.
//!
//! People draw these by hand in many ways. Whatever has one sensible reading gets it, and
//! whatever has two is refused.

use super::lines::{Line, lines, lines_in_block};
use super::{BodySize, Result, Run, life_105, scan};
use crate::{Extent, ParseErrorKind};

pub(super) fn state(symbol: char) -> Option<bool> {
    match symbol {
        '.' | '0' | '-' | '_' | '·' | '□' | '⬜' => Some(false),
        'O' | 'o' | '*' | 'X' | 'x' | '1' | '#' | '@' | '+' | '■' | '█' | '●' | '⬛' => {
            Some(true)
        }
        _ => None,
    }
}

fn is_cell(symbol: char) -> bool {
    state(symbol).is_some()
}

/// What spreadsheets and programs put between and around cells.
fn is_punctuation(c: char) -> bool {
    scan::is_separator(c) || matches!(c, '[' | ']' | '{' | '}' | '"' | '\'' | '\u{fe0f}')
}

pub(super) fn is_row(line: &str) -> bool {
    // `# ...` is a comment, though it is made of cells.
    let is_remark = line.starts_with("# ") && line.split(' ').any(|word| word.chars().count() > 1);
    line.contains(is_cell) && line.chars().all(|c| is_cell(c) || is_punctuation(c)) && !is_remark
}

/// Whether a line that is not a row has so much of one that passing over it could lose cells.
fn is_damaged_row(line: &str) -> bool {
    let fields = line.split([',', ';', '\t']);
    let bits = fields.clone().filter(|field| matches!(field.trim(), "0" | "1")).count();
    let is_table_row = 2 * bits >= fields.count();
    if line.starts_with(['#', '!']) {
        // A spreadsheet's `#N/A`, or a row that is drawn with `#`.
        return (is_table_row && !line.contains(' ')) || line.starts_with("#.");
    }
    let is_cells = |word: &str| word.chars().all(is_cell);
    let mut words = line.split(scan::is_blank);
    let starts_as_row = line.starts_with(".O")
        || words.next().is_some_and(|word| is_cells(word) && word.contains(|c| !"-*+".contains(c)));
    let ends_as_row = words
        .next_back()
        .is_some_and(|word| is_cells(word) && word.len() > 1 && word.contains('O'));
    is_table_row || starts_as_row || ends_as_row
}

/// Words that cannot be cells: one of them has two letters that no format uses for cells.
pub(super) fn is_words(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|&c| c.is_alphabetic() && !"boxBOX".contains(c)).nth(1).is_some()
    };
    line.split(scan::is_blank).any(is_word) && !is_damaged_row(line)
}

/// Words, or a line that only lays them out.
pub(super) fn is_prose(line: &str) -> bool {
    is_words(line) || line.chars().all(|c| c == '=' || is_punctuation(c))
}

/// Whether a line of words has a row of cells in it: three cells together that no word explains.
pub(super) fn holds_row(line: &str) -> bool {
    cells_in(line).is_some()
}

/// How many cells the last such row has.
fn cells_in(line: &str) -> Option<usize> {
    let pieces = line.split(|c: char| !is_cell(c) && !is_punctuation(c));
    let mut rows = pieces.filter_map(|piece| {
        // What touches other letters is part of a word.
        let after_word = line[..scan::offset_of(piece, line)].ends_with(char::is_alphanumeric);
        let piece = if after_word { piece.trim_start_matches(is_cell) } else { piece };
        let before_word =
            scan::from_part(line, piece)[piece.len()..].starts_with(char::is_alphanumeric);
        let piece = if before_word { piece.trim_end_matches(is_cell) } else { piece };
        let cells = piece.chars().filter(|&c| is_cell(c)).count();
        (cells >= 3 && piece.contains(|c| state(c) == Some(true))).then_some(cells)
    });
    rows.next_back()
}

/// Words just above a row, with as many cells in them as it has, may be the first row.
pub(super) fn refuse_labelled_row(line: Line<'_>) -> Result<'_, ()> {
    let Some(below) = line.next().filter(|below| is_row(below.text)) else {
        return Ok(());
    };
    let is_used_below =
        |c: char| !is_cell(c) || lines(below.onward).take(8).any(|row| row.text.contains(c));
    let last_word = line.text.rsplit([' ', ':', '=', '\t']).next().unwrap_or("");
    // `Generation 100` is a caption, though it ends in cells.
    let is_number =
        last_word.bytes().all(|byte| byte.is_ascii_digit()) && !line.text.contains([':', '=']);
    let is_short_row = is_row(last_word)
        && last_word.contains('.')
        && last_word.contains(['O', 'o', '*', 'X', 'x', '#']);
    let width = below.text.chars().filter(|&c| is_cell(c)).count();
    let is_full_row = cells_in(line.text) == Some(width)
        && is_row(last_word)
        && !(is_number && last_word.len() > 1);
    if (is_short_row || is_full_row) && last_word.chars().all(is_used_below) {
        return Err(ParseErrorKind::CellsOrWords.at(line.text));
    }
    Ok(())
}

/// Whether a line of one repeated symbol underlines `title`, or rules off words, and is no row.
pub(super) fn is_underline<'a>(line: Line<'a>, title: Option<&str>) -> Result<'a, bool> {
    let Some(symbol) = line.text.chars().next().filter(|c| "-_*+".contains(*c)) else {
        return Ok(false);
    };
    if line.text.len() < 3 || line.text.chars().any(|c| c != symbol) {
        return Ok(false);
    }
    let later = lines_in_block(line.onward).skip(1).take(64).map(|line| line.text);
    let mut rows = later.filter(|text| !text.is_empty()).take_while(|text| is_row(text)).peekable();
    let has_rows = rows.peek().is_some();
    let (mut is_used, mut has_rival) = (false, false);
    for c in rows.flat_map(str::chars) {
        is_used |= c == symbol;
        has_rival |= c != symbol && state(c) == state(symbol);
    }
    let has_words_below = !has_rows && line.next_content().is_some();
    let fits_title = title.is_some_and(|title| title.chars().count() == line.text.len());
    let is_set_off = line.next().is_none_or(|below| below.text.is_empty());
    match state(symbol) {
        _ if has_rival && !is_used => Ok(true),
        Some(false) => Ok(!has_rows && (title.is_some() || has_words_below)),
        _ if (fits_title && is_set_off) || (title.is_some() && has_words_below) => {
            Err(ParseErrorKind::CellsOrWords.at(line.text))
        }
        _ => Ok(false),
    }
}

pub(super) fn starts_here(line: Line<'_>) -> bool {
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
pub(super) fn might_start_here(line: &str) -> bool {
    line.starts_with(is_cell) || is_damaged_row(line)
}

pub(super) fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    let mut habits = Habits::default();
    let (mut width, mut height, mut y) = (0, 0, 0);
    let (mut follows_blank, mut closing_words) = (false, None);
    for line in lines_in_block(body) {
        if line.text.is_empty() {
            follows_blank = true;
            // A table of digits spells its empty rows out.
            y += if habits.is_table() { 0 } else { line.count };
        } else if is_row(line.text) {
            if let Some(words) = closing_words {
                return Err(ParseErrorKind::Expected("a row of cells").at(words));
            }
            let len = habits.read_row(line, y, sink)?;
            if habits.is_table() && y > 0 && len != width {
                return Err(
                    ParseErrorKind::Expected("as many digits as in the first row").at(line.text)
                );
            }
            y += 1;
            (width, height, follows_blank) = (width.max(len), y, false);
        } else if life_105::is_placed(line.text) {
            return Err(
                ParseErrorKind::Expected("a #P line before the first block too").at(line.text)
            );
        } else if is_comment(line) || line.text.chars().all(is_punctuation) {
        } else if follows_blank && is_prose(line.text) {
            closing_words = closing_words.or(Some(line.text));
        } else {
            return Err(scan::unexpected(
                line.text.trim_start_matches(|c| is_cell(c) || is_punctuation(c)),
            ));
        }
    }
    if let Some(at) = habits.hole {
        return Err(ParseErrorKind::Expected("a cell before this separator").at(at));
    }
    if let (Some((symbols, at)), false) = (habits.second_live_symbol, habits.has_dead_symbol) {
        return Err(symbols.at(at));
    }
    match habits.spaces_that_may_be_cells {
        Some(at) if !habits.has_dead_symbol => Err(ParseErrorKind::AmbiguousSpaces.at(at)),
        _ => Ok(BodySize::Framed(Extent { width, height })),
    }
}

/// Among rows, `##?` is damage and not a comment's border.
fn is_comment(line: Line<'_>) -> bool {
    line.is_comment() && !is_damaged_row(line.text) && !line.text.starts_with("##")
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
    /// A row that starts with a blank field, among rows that write their dead cells out.
    hole: Option<&'a str>,
    /// With no dead symbol, one of two live ones, as in `xox`, is most likely meant as dead.
    second_live_symbol: Option<(ParseErrorKind, &'a str)>,
}

impl<'a> Habits<'a> {
    fn is_table(&self) -> bool {
        match self.first_dead_symbol {
            Some(symbol) => symbol == '0',
            None => self.first_live_symbol == Some('1'),
        }
    }

    /// Returns the row's length.
    fn read_row(
        &mut self,
        line: Line<'a>,
        y: usize,
        sink: &mut dyn FnMut(Run),
    ) -> Result<'a, usize> {
        if *self.indent.get_or_insert(line.indent) != line.indent {
            self.spaces_that_may_be_cells.get_or_insert(line.text);
            if line.text.contains('\t') {
                self.hole.get_or_insert(line.text);
            }
        }
        if line.text.starts_with([',', ';']) && !line.text.contains(['[', '{']) {
            self.hole.get_or_insert(line.text);
        }
        let (mut x, mut gap_start) = (0, 0);
        for (i, symbol) in line.text.char_indices() {
            let Some(alive) = state(symbol) else { continue };
            self.check_symbol(symbol, alive).map_err(|kind| kind.at(&line.text[i..]))?;
            if let Some(first) =
                self.first_live_symbol.filter(|first| alive && !first.eq_ignore_ascii_case(&symbol))
            {
                let symbols = ParseErrorKind::MixedSymbols(first, symbol);
                self.second_live_symbol.get_or_insert((symbols, &line.text[i..]));
            }
            if x > 0 && (gap_start < i || self.is_spaced != Some(false)) {
                self.check_gap(&line.text[gap_start..i])?;
            }
            if alive {
                sink(Run { x: x as i64, y: y as i64, len: 1 });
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
        let first = if alive { &mut self.first_live_symbol } else { &mut self.first_dead_symbol };
        let first = *first.get_or_insert(symbol);
        if first != symbol && [first, symbol].iter().any(|c| "0#-1+".contains(*c)) {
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
