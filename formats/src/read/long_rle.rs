//! RLE that is too long to hold.
//!
//! Its rows go onto a plane as they come, and in the text a count of empty rows takes their place.
//! What is left at the end is short, and is read like any other RLE.

use embedded_life::rule::Family;

use super::body::{BodySize, CellRun, Decoder};
use super::options::ReadOptions;
use super::position::Position;
use super::scan;
use super::specified::rle;
use super::{found::Found, text::Taken};
use crate::error::ReadError;
use crate::file::PatternFile;

pub(crate) struct LongRle {
    taken: Taken,
    decode: Decoder,
    states: u16,
    /// The letters that the rows may have.
    is_letter: fn(u8) -> bool,
    /// Where the count of rows starts in the text, and where what follows it does.
    count: std::ops::Range<usize>,
    rows: i64,
    /// Where that lay before anything was taken.
    position: Position,
    /// Something else has come, such as the end or a fault. It is left to the ordinary reader.
    has_stopped: bool,
}

impl LongRle {
    /// `None` unless `text` is the start of RLE with a header.
    pub fn starting_in(text: &str, options: &ReadOptions) -> Option<Self> {
        let found = Found::within(&text[..=text.rfind('$')?], options.rule.states()).ok()?;
        let header = &found.header;
        let layout = found.promised_layout().filter(|_| header.is_rle)?;
        let start = scan::offset_of(found.body, text);
        let is_letter: fn(u8) -> bool = match (header.states, header.marked_states) {
            (2, None) => |byte| byte == b'b' || byte == b'o',
            _ => |byte| byte == b'.' || byte.is_ascii_alphabetic(),
        };
        Some(Self {
            taken: Taken {
                plane: found.empty_plane(options).ok()?,
                origin: layout.origin(header.bounds),
            },
            decode: found.decode,
            states: header.states,
            is_letter,
            count: start..start,
            rows: 0,
            position: Position::START.after(&text[..start]),
            has_stopped: false,
        })
    }

    /// Takes the whole rows that `text` has, if any end from byte `fresh` on.
    pub fn take_from(&mut self, text: &mut String, fresh: usize) -> Result<(), ReadError> {
        let Some(last) = text[fresh..].rfind('$').filter(|_| !self.has_stopped) else {
            return Ok(());
        };
        let end = fresh + last + 1;
        let piece = &text[self.count.end..end];
        let is_plain =
            |byte: u8| byte.is_ascii_digit() || b"$\n\r ".contains(&byte) || (self.is_letter)(byte);
        self.has_stopped = !piece.bytes().all(is_plain)
            || (self.states > 2 && rle::check_states(piece, self.states).is_err());
        if self.has_stopped {
            return Ok(());
        }
        let (left, top) = (self.taken.origin.0, self.taken.origin.1.saturating_add(self.rows));
        let mut size = None;
        let added = self.taken.plane.add_runs(|add| {
            size = (self.decode)(piece, &mut |run: CellRun| run.add_at(left, top, add)).ok();
        });
        let Some(BodySize::Unclosed(rows)) = size else {
            self.has_stopped = true;
            return Ok(());
        };
        added.map_err(ReadError::Limit)?;
        self.rows += rows as i64;
        self.position = self.position.after(piece);
        let count = format!("{}$\n", self.rows);
        text.replace_range(self.count.start..end, &count);
        self.count.end = self.count.start + count.len();
        Ok(())
    }

    pub fn finish(
        self,
        text: &str,
        options: &ReadOptions,
    ) -> Result<PatternFile<'static>, ReadError> {
        let found = Found::within(text, options.rule.states()).map_err(|fault| fault.locate(text));
        let outcome = found.and_then(|found| found.into_file(options, Some(self.taken)));
        let resumes = Position::START.after(&text[..self.count.end]);
        outcome.map_err(|error| match error {
            ReadError::Text { cause, line, column } if line >= resumes.line && self.rows > 0 => {
                let column =
                    if line == resumes.line { self.position.column + column - 1 } else { column };
                Position { line: self.position.line + line - resumes.line, column }.error_for(cause)
            }
            other => other,
        })
    }
}
