//! Reading: from bytes to text, and from text to cells.
//!
//! [`lines`] strips the wrappers that surround a pattern. [`detect`] finds where its cells start
//! and which decoder they need: that of a [`specified`] format, or a reader of boards that were
//! [`typed`] by hand. A decoder calls back with each run of cells, and [`text`] puts those on a plane.

mod detect;
mod lines;
mod long_rle;
pub(crate) mod remarks;
mod scan;
pub(crate) mod specified;
mod symbols;
pub(crate) mod text;
mod typed;

use std::io::Read;

use embedded_life::rule::AnyRule;
use embedded_life_plane::Plane;

use crate::error::{Cause, ReadError};
use crate::extra::{Extra, extra_in};
use crate::file::PatternFile;
use crate::placement::Extent;
use crate::{decode::Source, macrocell, turns::at_once};
use long_rle::LongRle;

/// What [`read`] assumes, and its limits.
#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    /// The rule of text that names none. The default is Conway's.
    pub rule: AnyRule,
    /// The most bytes of text, after unpacking. The default is 512 MiB.
    pub text_limit: u64,
    /// The most bytes that the cells may take, with the tables that reading them needs. The default is 1 GiB.
    pub memory_limit: usize,
    /// The same for cells that need a bounded board. The default is 1 GiB.
    pub board_memory_limit: usize,
}

impl ReadOptions {
    /// The default options, for a `const`.
    pub const DEFAULT: Self = Self {
        rule: AnyRule::LIFE,
        text_limit: 512 << 20,
        memory_limit: Plane::DEFAULT_MEMORY_LIMIT,
        board_memory_limit: Plane::DEFAULT_MEMORY_LIMIT,
    };

    pub(crate) fn memory_for(&self, has_bounds: bool, rule: AnyRule) -> usize {
        if has_bounds || rule.has_b0() { self.board_memory_limit } else { self.memory_limit }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Reads a pattern of any format, in time that is in proportion to its text.
///
/// The text is UTF-8, or UTF-16 after a byte-order mark. Forum tags, code fences, quote marks and
/// prose around the pattern are passed over.
///
/// # Errors
///
/// If there is no pattern, it is damaged or past a limit, or it needs a rule or a topology that
/// `embedded-life` does not run.
pub fn read(
    source: impl Read,
    options: &ReadOptions,
) -> std::result::Result<PatternFile<'static>, ReadError> {
    at_once(read_in_turns(source, options, async || ()))
}

/// As [`read`], but it awaits `rest` after each piece of the text. Dropping it stops the reading.
///
/// Macrocell, and RLE with a header, are taken in as they come. Any other text is held until its end.
///
/// # Errors
///
/// As for [`read`].
pub async fn read_in_turns(
    source: impl Read,
    options: &ReadOptions,
    mut rest: impl AsyncFnMut(),
) -> std::result::Result<PatternFile<'static>, ReadError> {
    let mut source = Source::new(source, options.text_limit)?;
    let mut reading = Reading::start(&mut source, options)?;
    while !source.has_ended {
        reading.read_more(&mut source)?;
        rest().await;
    }
    reading.finish(source.has_stray_bytes)
}

struct Reading<'a> {
    options: &'a ReadOptions,
    /// All that has not been taken in yet.
    text: String,
    stream: Option<Stream<'a>>,
}

enum Stream<'a> {
    Macrocell(Box<macrocell::Lines<'a>>),
    Rle(Box<LongRle>),
}

impl<'a> Reading<'a> {
    fn start(
        source: &mut Source<'_>,
        options: &'a ReadOptions,
    ) -> std::result::Result<Self, ReadError> {
        let mut text = String::new();
        source.read_more(&mut text)?;
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        // UTF-32, or UTF-16 with no byte-order mark, has a zero beside its first character.
        if let Some((start, _)) = text.char_indices().take(2).find(|&(_, c)| c == '\0') {
            return Err(scan::unexpected(&text[start..]).locate(&text));
        }
        let stream = match macrocell::Lines::starting_in(&mut text, options) {
            Some(lines) => Some(Stream::Macrocell(Box::new(lines))),
            None if source.has_ended => None,
            None => LongRle::starting_in(&text, options).map(|rle| Stream::Rle(Box::new(rle))),
        };
        Ok(Self { options, text, stream })
    }

    fn read_more(&mut self, source: &mut Source<'_>) -> std::result::Result<(), ReadError> {
        let fresh = self.text.len();
        source.read_more(&mut self.text)?;
        match &mut self.stream {
            Some(Stream::Macrocell(lines)) => lines.take_from(&mut self.text, fresh),
            Some(Stream::Rle(rle)) => rle.take_from(&mut self.text, fresh),
            None => Ok(()),
        }
    }

    fn finish(self, has_stray_bytes: bool) -> std::result::Result<PatternFile<'static>, ReadError> {
        let Self { mut text, options, stream } = self;
        let text = &mut text;
        let mut file = match stream {
            Some(Stream::Macrocell(lines)) => lines.finish(text)?,
            Some(Stream::Rle(rle)) => rle.finish(text, options)?,
            None => match macrocell::Lines::starting_in(text, options) {
                Some(lines) => lines.finish(text)?,
                None => text::read(text, options)?,
            },
        };
        file.extra = has_stray_bytes.then_some(Extra::StrayBytes).or_else(|| extra_in(text));
        Ok(file)
    }
}

/// Whether a word is shaped like one of Catagolue's apgcodes, right or wrong.
pub fn looks_like_apgcode(word: &str) -> bool {
    specified::apgcode::starts_here(word) && !word.contains('.')
}

/// The largest size, count or coordinate. Two of them still add up within a `usize`.
const MAX_EXTENT: i64 = 1_000_000_000;

/// Cells of one state side by side, from (`x`, `y`) rightwards.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub x: i64,
    pub y: i64,
    pub len: i64,
    /// 1 is alive, and from 2 up is dying.
    pub state: u8,
}

impl Run {
    /// Gives it to a plane, on which the text starts at (`left`, `top`).
    #[inline]
    pub fn add_at(self, left: i64, top: i64, add: &mut dyn FnMut(std::ops::Range<i64>, i64, u8)) {
        let Self { x, y, len, state } = self;
        add(left.saturating_add(x)..left.saturating_add(x + len), top.saturating_add(y), state);
    }
}

/// Feeds each run of a body to a sink.
pub(crate) type Decoder = for<'a> fn(&'a str, &mut dyn FnMut(Run)) -> Result<'a, BodySize>;

/// What a decoder learns of a body's size.
#[derive(Clone, Copy)]
pub(crate) enum BodySize {
    /// Only the live cells tell.
    Unknown,
    /// It spells out this many columns and rows, dead ones included.
    Framed(Extent),
    /// It stops after this many rows, without the mark that should end it.
    Unclosed(usize),
}

/// An error whose line and column have not been counted yet.
pub(crate) struct Fault<'a> {
    pub cause: Cause,
    /// A part of the text that starts at the fault.
    at: &'a str,
}

pub(crate) type Result<'a, T> = std::result::Result<T, Fault<'a>>;

impl Cause {
    pub(crate) fn at(self, at: &str) -> Fault<'_> {
        Fault { cause: self, at }
    }
}

impl Fault<'_> {
    /// Counts lines and columns up to the fault.
    pub fn locate(self, text: &str) -> ReadError {
        Position::START.of_part(self.at, text).blame(self.cause)
    }
}

/// A place in a text, counted from 1.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Where `text` ends, if it starts here.
    pub fn after(self, text: &str) -> Self {
        let breaks = lines::count_line_breaks(text);
        let last_line = text.chars().rev().take_while(|&c| !lines::is_line_break(c)).count();
        Self {
            line: self.line + breaks,
            column: last_line + if breaks == 0 { self.column } else { 1 },
        }
    }

    /// Where a part of `text` starts, if that starts here.
    pub fn of_part(self, part: &str, text: &str) -> Self {
        self.after(&text[..scan::offset_of(part, text)])
    }

    pub fn blame(self, cause: Cause) -> ReadError {
        ReadError::Text { cause, line: self.line, column: self.column }
    }
}
