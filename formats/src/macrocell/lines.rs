//! Which lines of a text are Macrocell's. They are taken in as they come, and only words are kept.

use std::borrow::Cow;

use super::marks::{OUR_FIRST_LINE, OUR_LAST_LINE};
use super::read::{Failure, Reader, expected};
use crate::error::{Cause, ReadError};
use crate::extra::is_made_of;
use crate::file::PatternFile;
use crate::notes::Notes;
use crate::read::options::ReadOptions;
use crate::read::position::Position;

pub struct Lines<'a> {
    reader: Reader<'a>,
    /// The text so far, without its plain squares.
    words: String,
    /// Where the next line starts, and where the last one of the file's own did.
    next: Position,
    last: Position,
    section: Section,
    is_cut_short: bool,
    follows_blank: bool,
}

#[derive(Clone, Copy)]
enum Section {
    FirstLine,
    Squares,
    /// Words that started here. They are a closing remark only if no square follows them.
    ClosingWords(Position),
    /// The block of code has ended.
    Over,
}

impl<'a> Lines<'a> {
    /// If `text` has the start of a file, takes from it all that comes before.
    pub fn starting_in(text: &mut String, options: &'a ReadOptions) -> Option<Self> {
        let words = String::from_iter(text.drain(..find_start(text)?));
        let next = Position::START.after(&words);
        let reader = Reader::new(options);
        Some(Self {
            reader,
            words,
            next,
            last: next,
            section: Section::FirstLine,
            is_cut_short: false,
            follows_blank: false,
        })
    }

    /// Takes the whole lines that `text` has, if any end from byte `fresh` on.
    pub fn take_from(&mut self, text: &mut String, fresh: usize) -> Result<(), ReadError> {
        // A last `\r` may be half of a line break.
        let Some(last) = text[fresh..].trim_end_matches('\r').rfind(['\n', '\r']) else {
            return Ok(());
        };
        self.take(&text[..=fresh + last])?;
        text.drain(..=fresh + last);
        Ok(())
    }

    /// Takes the rest of `text`, and leaves in its place the words of the whole.
    pub fn finish(mut self, text: &mut String) -> Result<PatternFile<'static>, ReadError> {
        self.take(text)?;
        *text = self.words;
        if self.is_cut_short {
            return Err(self.last.error_for(Cause::SquaresMissing));
        }
        let (rule, bounds) = (self.reader.rule(), self.reader.header.bounds);
        let has_default_rule = self.reader.header.rule.is_none();
        let cells = Cow::Owned(self.reader.finish().map_err(|failure| failure.at(self.last))?);
        Ok(PatternFile {
            bounds,
            has_default_rule,
            notes: Notes::of_macrocell(text),
            ..PatternFile::new(cells, rule)
        })
    }

    fn take(&mut self, text: &str) -> Result<(), ReadError> {
        let start = self.next;
        let place = |line: &str| start.of_part(line, text);
        let mut last_line = None;
        // Lines may end as on any system.
        for whole in
            text.split_terminator('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
        {
            let is_plain = is_made_of(whole, b".*$ ");
            if !is_plain {
                self.words.extend([whole, "\n"]);
            }
            let (line, ends_block) =
                if is_plain { (whole.trim_ascii(), false) } else { without_wrapping(whole) };
            match self.section {
                Section::Over => continue,
                Section::FirstLine if whole.contains(['$', '*', '#']) => {
                    return Err(expected("a line break after [M2]").at(start));
                }
                Section::FirstLine => {
                    self.is_cut_short = whole.trim_end() == OUR_FIRST_LINE;
                    self.section = Section::Squares;
                    continue;
                }
                _ if line.is_empty() => {}
                Section::ClosingWords(words)
                    if is_block(line) || self.reader.read_node(line).is_ok() =>
                {
                    return Err(expected("a square").at(words));
                }
                Section::ClosingWords(_) => {}
                Section::Squares
                    if self.reader.has_squares()
                        && is_words(line)
                        && (self.follows_blank || !starts_as_square(line)) =>
                {
                    self.section = Section::ClosingWords(place(line));
                }
                Section::Squares => {
                    self.reader.read_line(line).map_err(|failure| failure.at(place(line)))?;
                    last_line = Some(line);
                    self.is_cut_short &= line != OUR_LAST_LINE;
                }
            }
            self.follows_blank = line.is_empty();
            if ends_block {
                self.section = Section::Over;
            }
        }
        self.last = last_line.map_or(self.last, place);
        self.next = start.after(text);
        Ok(())
    }
}

impl Failure {
    fn at(self, position: Position) -> ReadError {
        match self {
            Self::Text(cause) => position.error_for(cause),
            Self::Limit(error) => ReadError::Limit(error),
        }
    }
}

/// Where the `[M2]` is that starts a line, or follows the tag that opens a block of code.
fn find_start(text: &str) -> Option<usize> {
    let start = text.find("[M2]")?;
    let before = text[..start]
        .rsplit(['\n', '\r'])
        .next()?
        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_tag = !before.starts_with(['#', '!']) && before.ends_with([']', '>', '`']);
    (before.is_empty() || is_tag).then_some(start)
}

/// The file's own part of a line, and whether a block of code ends there.
fn without_wrapping(line: &str) -> (&str, bool) {
    let line = line.trim_start_matches(['>', ' ']).trim();
    let is_comment = line.starts_with('#') && !line.starts_with(OUR_LAST_LINE);
    let end = line.find(['[', '<', '`', '~']).filter(|_| !is_comment);
    let end =
        end.filter(|&end| ["[/", "</", "`", "~~~"].iter().any(|tag| line[end..].starts_with(tag)));
    (line[..end.unwrap_or(line.len())].trim_end(), end.is_some())
}

fn is_block(line: &str) -> bool {
    line.contains('$') && line.chars().all(|c| ".*$".contains(c))
}

/// Straight after the squares, such a line is more likely a damaged one than words.
fn starts_as_square(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) || line.contains('$') || is_made_of(line, b".* ")
}

/// Whether a line is a remark or a signature, and could not be even a damaged square.
fn is_words(line: &str) -> bool {
    let has_letters = line.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
    let has_square = line.contains(|c: char| c == '$' || c.is_ascii_digit());
    !line.starts_with('#') && (has_letters || !has_square)
}
