//! Small steps along a piece of text.

use super::body::{Fault, MAX_EXTENT, Result};
use crate::error::{Cause, Excerpt};

/// White space, and the invisible characters that web pages and chat programs slip in.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

pub(super) fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

/// Skips what may stand between two values.
pub(super) fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(is_separator)
}

pub(super) fn is_separator(c: char) -> bool {
    is_blank(c) || c == ',' || c == ';'
}

/// The rest of `text`, if it starts with `prefix` in either letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// What follows `key =`, if `text` starts that way.
pub(super) fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    skip_blanks(after(text, key)?).strip_prefix('=').map(skip_blanks)
}

/// Splits `text` before its first `key =`, which must start a word.
pub(super) fn split_before_key<'a>(text: &'a str, key: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices('=').find_map(|(equals, _)| {
        let start = text[..equals].trim_end_matches(is_blank).len().checked_sub(key.len())?;
        let (before, from_key) = text.split_at_checked(start)?;
        let starts_word = !before.ends_with(|c: char| c.is_alphanumeric());
        (starts_word && after(from_key, key).is_some()).then_some((before, from_key))
    })
}

/// Where `part` starts within `whole`.
pub(super) fn offset_of(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// `whole` from the start of `part` on.
pub(super) fn from_part<'a>(whole: &'a str, part: &str) -> &'a str {
    &whole[offset_of(part, whole)..]
}

/// Splits off a whole number of at most `limit`.
pub(super) fn number(text: &str, limit: u64) -> Result<'_, (u64, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    match digits.parse() {
        Ok(value) if value <= limit => Ok((value, rest)),
        _ if digits.is_empty() => Err(Cause::Expected("a whole number").at(text)),
        _ => Err(Cause::TooLarge(Excerpt::new(digits)).at(text)),
    }
}

/// Splits off a width or a height.
pub(super) fn size(text: &str) -> Result<'_, (usize, &str)> {
    number(text, MAX_EXTENT as u64).map(|(size, rest)| (size as usize, rest))
}

/// Splits off two coordinates.
pub(super) fn point(text: &str) -> Result<'_, ((i64, i64), &str)> {
    point_within(text, MAX_EXTENT as u64)
}

pub(super) fn point_within(text: &str, limit: u64) -> Result<'_, ((i64, i64), &str)> {
    let (x, rest) = coordinate(skip_blanks(text), limit)?;
    let (y, rest) = coordinate(skip_separators(rest), limit)?;
    Ok(((x, y), rest))
}

fn coordinate(text: &str, limit: u64) -> Result<'_, (i64, &str)> {
    let (sign, digits) = match text.strip_prefix(['-', '−', '–']) {
        Some(digits) => (-1, digits),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    number(digits, limit).map(|(size, rest)| (sign * size as i64, rest))
}

/// What follows `key =` for any key, if `text` starts that way.
pub(super) fn after_any_key(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
    after_key(rest, "").filter(|_| rest.len() < text.len())
}

/// Fails unless only separators are left.
pub(super) fn end(text: &str) -> Result<'_, ()> {
    match skip_separators(text) {
        "" => Ok(()),
        rest => Err(unexpected(rest)),
    }
}

/// Blames the first character of `text`.
pub fn unexpected(text: &str) -> Fault<'_> {
    Cause::Unexpected(text.chars().next().unwrap_or('\n')).at(text)
}
