//! Reading pattern text, with no allocation.
//!
//! [`lines`] strips the wrappers that surround a pattern. [`detect`] finds where its cells start
//! and which decoder they need: one of the real [`formats`], or a reader of boards that were
//! [`typed`] by hand. A decoder calls back with each run of live cells. It runs once here, to check
//! and measure the pattern, and again whenever the pattern is placed.

mod detect;
pub(super) mod formats;
mod lines;
mod remarks;
mod scan;
mod symbols;
mod typed;

pub use remarks::Remark;

use super::{About, Area, Extent, Orientation, ParseError, ParseErrorKind, Pattern};
use crate::rule::{Rule, RuleError};

/// The largest size, count or coordinate. Two of them still add up within a `usize`.
const MAX_EXTENT: i64 = if usize::BITS < 32 { i16::MAX as i64 } else { 1_000_000_000 };

/// Cells of one state side by side, from (`x`, `y`) rightwards.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub x: i64,
    pub y: i64,
    pub len: i64,
    /// 1 is alive, and from 2 up is dying.
    pub state: u8,
}

/// Feeds each run of a body to a sink.
pub(super) type Decoder = for<'a> fn(&'a str, &mut dyn FnMut(Run)) -> Result<'a, BodySize>;

/// What a decoder learns of a body's size.
#[derive(Clone, Copy)]
pub(super) enum BodySize {
    /// Only the live cells tell.
    Unknown,
    /// It spells out this many columns and rows, dead ones included.
    Framed(Extent),
    /// It stops after this many rows, without the mark that should end it.
    Unclosed(usize),
}

/// An error whose line and column have not been counted yet.
pub(super) struct Fault<'a> {
    kind: ParseErrorKind,
    /// A part of the text that starts at the fault.
    at: &'a str,
}

pub(super) type Result<'a, T> = core::result::Result<T, Fault<'a>>;

impl ParseErrorKind {
    fn at(self, at: &str) -> Fault<'_> {
        Fault { kind: self, at }
    }
}

/// Where a pattern's cells start, and what came before them.
pub(super) struct Found<'a> {
    body: &'a str,
    decode: Decoder,
    about: About,
    frame: Extent,
    /// The header promises rows of plaintext that fill this size.
    promised: Option<Extent>,
}

/// What a reader needs to know of a rule.
#[derive(Clone, Copy)]
pub(super) struct RuleFacts {
    pub life_like: Option<Rule>,
    pub states: u16,
}

/// Reads a rule's name. The caller supplies it, and so chooses which families are linked.
pub(super) type RuleReader<'r> =
    &'r mut dyn FnMut(&str) -> core::result::Result<RuleFacts, RuleError>;

/// Reads text of any format but MCell. It has `states` unless it names a rule.
pub(super) fn parse<'a>(
    text: &'a str,
    states: u16,
    rules: RuleReader<'_>,
) -> core::result::Result<Pattern<'a>, ParseError> {
    let text = text.trim_start_matches('\u{feff}');
    detect::find(text, states, rules)
        .and_then(|found| measure(text, found))
        .map_err(|fault| locate(fault, text))
}

/// As [`parse`], and MCell too.
pub(super) fn parse_any<'a>(
    text: &'a str,
    states: u16,
    rules: RuleReader<'_>,
) -> core::result::Result<Pattern<'a>, ParseError> {
    let text = text.trim_start_matches('\u{feff}');
    let Some(file) = formats::mcell::find_start(text) else {
        return parse(text, states, rules);
    };
    let found = formats::mcell::read_header(file, rules);
    let mut pattern =
        found.and_then(|found| measure(text, found)).map_err(|fault| locate(fault, text))?;
    // Golly puts the live cells in the middle.
    let Area { left, top, width, height } = pattern.live;
    pattern.about.position = Some((-(width as i64 / 2) - left, -(height as i64 / 2) - top));
    Ok(pattern)
}

/// Counts lines and columns up to a fault. Text that has no fault never pays for that.
fn locate(Fault { kind, at }: Fault<'_>, text: &str) -> ParseError {
    let before = &text[..scan::offset_of(at, text)];
    let line = 1 + lines::count_line_breaks(before);
    let column = 1 + before.chars().rev().take_while(|&c| !lines::is_line_break(c)).count();
    ParseError { kind, line, column }
}

/// Decodes the cells once, to check them and to find the box around them.
fn measure<'a>(text: &'a str, found: Found<'a>) -> Result<'a, Pattern<'a>> {
    let Found { body, decode, mut about, frame, promised } = found;
    let mut left = i64::MAX;
    let mut top = i64::MAX;
    let mut right = i64::MIN;
    let mut bottom = i64::MIN;
    let body_size = decode(body, &mut |Run { x, y, len, .. }| {
        left = left.min(x);
        right = right.max(x + len);
        top = top.min(y);
        bottom = bottom.max(y + 1);
    })?;
    let end = &body[body.trim_end().len()..];
    about.is_unclosed = matches!(body_size, BodySize::Unclosed(_));
    let frame = match body_size {
        BodySize::Framed(size) if promised.is_some_and(|whole| is_cut(body, size, whole)) => {
            return Err(ParseErrorKind::RowsMissing.at(end));
        }
        BodySize::Framed(spelt_out) => spelt_out,
        BodySize::Unclosed(rows) if rows < frame.height => {
            return Err(ParseErrorKind::CutShort.at(end));
        }
        BodySize::Unclosed(_) | BodySize::Unknown => frame,
    };
    let live = if left < right {
        Area { left, top, width: (right - left) as usize, height: (bottom - top) as usize }
    } else {
        Area::default()
    };
    Ok(Pattern { text, body, decode, live, frame, about, orientation: Orientation::AS_WRITTEN })
}

/// Whether rows that should fill `whole` stop early, between two of them or within the last.
fn is_cut(body: &str, size: Extent, whole: Extent) -> bool {
    let last_row = body.trim_end().rsplit(lines::is_line_break).next().unwrap_or(body);
    let stops_in_row = !body.ends_with(lines::is_line_break) && last_row.len() < whole.width;
    size.height < whole.height || (stops_in_row && symbols::is_row(last_row))
}
