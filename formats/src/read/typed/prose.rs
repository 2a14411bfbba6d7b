//! Telling words from rows of cells.
//!
//! A title may stand above a board and a remark below it. Passing over a line is safe only if it
//! could not be a row, even a damaged or a labelled one. These tests decide that.

use crate::error::Cause;
use crate::read::body::Result;
use crate::read::lines::{Line, lines, lines_in_block};
use crate::read::scan;
use crate::read::symbols::{is_cell, is_dots_and_os, is_punctuation, is_row, state};

/// Whether a line that is not a row has so much of one that passing over it could lose cells.
pub fn is_damaged_row(line: &str) -> bool {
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
pub fn is_words(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|&c| c.is_alphabetic() && !"boxBOX".contains(c)).nth(1).is_some()
    };
    !is_dots_and_os(line) && line.split(scan::is_blank).any(is_word) && !is_damaged_row(line)
}

/// Words, or a line that only lays them out.
pub fn is_prose(line: &str) -> bool {
    is_words(line) || line.chars().all(|c| c == '=' || is_punctuation(c))
}

/// Whether a line of words has a row of cells in it: three cells together that no word explains.
pub fn holds_row(line: &str) -> bool {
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
pub fn refuse_labelled_row(line: Line<'_>) -> Result<'_, ()> {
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
        return Err(Cause::CellsOrWords.at(line.text));
    }
    Ok(())
}

/// Whether a line of one repeated symbol underlines `title`, or rules off words, and is no row.
pub fn is_underline<'a>(line: Line<'a>, title: Option<&str>) -> Result<'a, bool> {
    let Some(symbol) = line.text.chars().next().filter(|c| "-_*+".contains(*c)) else {
        return Ok(false);
    };
    if line.text.len() < 3 || line.text.chars().any(|c| c != symbol) {
        return Ok(false);
    }
    let later = lines_in_block(line.onward).skip(1).take(64).map(|line| line.text);
    let mut rows = later.filter(|text| !text.is_empty()).take_while(|text| is_row(text)).peekable();
    let has_rows = rows.peek().is_some();
    let mut is_used = false;
    let mut has_rival = false;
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
            Err(Cause::CellsOrWords.at(line.text))
        }
        _ => Ok(false),
    }
}
