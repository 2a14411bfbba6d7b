//! Reading a file of any format, a piece at a time.

use std::io::Read;

use crate::error::ReadError;
use crate::extra::{Extra, extra_in};
use crate::file::PatternFile;
use crate::read::{long_rle::LongRle, options::ReadOptions, scan, specified, text};
use crate::{decode::Source, macrocell, turns::at_once};

/// Reads a pattern of any format, in time that is in proportion to its text.
///
/// The text is UTF-8, or UTF-16 after a byte-order mark. Forum tags, code fences, quote marks and
/// prose around the pattern are ignored.
///
/// # Errors
///
/// If there is no pattern, it is damaged or past a limit, or it needs a rule or a topology that
/// `embedded-life` does not run.
pub fn read(source: impl Read, options: &ReadOptions) -> Result<PatternFile<'static>, ReadError> {
    at_once(read_in_turns(source, options, async || ()))
}

/// As [`read`], but it awaits `yield_now` after each piece of the text. Dropping it stops the reading.
///
/// Macrocell, and RLE with a header, are taken in as they come. Any other text is held until its end.
///
/// # Errors
///
/// As for [`read`].
pub async fn read_in_turns(
    source: impl Read,
    options: &ReadOptions,
    mut yield_now: impl AsyncFnMut(),
) -> Result<PatternFile<'static>, ReadError> {
    let mut source = Source::new(source, options.text_limit)?;
    let mut reading = Reading::start(&mut source, options)?;
    while !source.has_ended {
        reading.read_more(&mut source)?;
        yield_now().await;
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
    Macrocell(Box<macrocell::lines::Lines<'a>>),
    Rle(Box<LongRle>),
}

impl<'a> Reading<'a> {
    fn start(source: &mut Source<'_>, options: &'a ReadOptions) -> Result<Self, ReadError> {
        let mut text = String::new();
        source.read_more(&mut text)?;
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        // UTF-32, or UTF-16 with no byte-order mark, has a zero beside its first character.
        if let Some((start, _)) = text.char_indices().take(2).find(|&(_, c)| c == '\0') {
            return Err(scan::unexpected(&text[start..]).locate(&text));
        }
        let stream = match macrocell::lines::Lines::starting_in(&mut text, options) {
            Some(lines) => Some(Stream::Macrocell(Box::new(lines))),
            None if source.has_ended => None,
            None => LongRle::starting_in(&text, options).map(|rle| Stream::Rle(Box::new(rle))),
        };
        Ok(Self { options, text, stream })
    }

    fn read_more(&mut self, source: &mut Source<'_>) -> Result<(), ReadError> {
        let fresh = self.text.len();
        source.read_more(&mut self.text)?;
        match &mut self.stream {
            Some(Stream::Macrocell(lines)) => lines.take_from(&mut self.text, fresh),
            Some(Stream::Rle(rle)) => rle.take_from(&mut self.text, fresh),
            None => Ok(()),
        }
    }

    fn finish(self, has_stray_bytes: bool) -> Result<PatternFile<'static>, ReadError> {
        let Self { mut text, options, stream } = self;
        let text = &mut text;
        let mut file = match stream {
            Some(Stream::Macrocell(lines)) => lines.finish(text)?,
            Some(Stream::Rle(rle)) => rle.finish(text, options)?,
            None => match macrocell::lines::Lines::starting_in(text, options) {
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
