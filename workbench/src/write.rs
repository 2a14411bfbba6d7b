//! A universe as a pattern file.

use std::borrow::Cow;
use std::io::{self, Write};

use anyhow::{Error, Result};
use embedded_life::Board;
use embedded_life::pattern::Bounds;
use embedded_life::rule::AnyRule;
use embedded_life_formats::{FileFormat, Notes, PatternFile, WriteError};

use crate::universe::advice::Remedy;
use crate::universe::clip::Clip;
use crate::universe::{Space, Universe, pace::Pace};

impl Universe {
    /// A character for each cell, as the console prints them into a pipe.
    pub fn write_rows(&self, out: &mut dyn Write) -> Result<()> {
        let cells = self.copy(self.frame_for(self.census().area))?;
        for y in 0..cells.height() {
            // Dead, alive, and any state of dying.
            let symbol = |x| b".O+"[usize::from(cells.state(x, y).min(2))];
            out.write_all(&Vec::from_iter((0..cells.width()).map(symbol).chain([b'\n'])))?;
        }
        Ok(())
    }

    /// With `notes` for a file, and without for a pipe or the clipboard.
    pub fn write(&self, format: FileFormat, notes: &Notes, out: &mut dyn Write) -> Result<()> {
        let pace = Pace::unhurried();
        pace.finish(self.write_at(&pace, format, notes, out))
    }

    /// The same, yielding now and then.
    pub async fn write_at(
        &self,
        pace: &Pace,
        format: FileFormat,
        notes: &Notes,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (cells, bounds) = match self.space() {
            Space::Open(plane) => (Cow::Borrowed(&**plane), None),
            Space::Bounded(board) => {
                // That plane is only a way to write the board, so the user's limit is not for it.
                let plane = board.on_plane(PatternFile::holding_rule(board.rule), usize::MAX)?;
                let size = board.size();
                (Cow::Owned(plane), Some(Bounds::new(size.width(), size.height(), board.edges)))
            }
        };
        let mut file = PatternFile::new(cells, self.rule());
        file.bounds = bounds;
        file.notes = notes.clone();
        file.frame =
            (format == FileFormat::Cells).then(|| self.frame_for(file.cells.census().area));
        embedded_life_formats::write_in_turns(&file, format, out, async || pace.yield_now().await)
            .await
            .map_err(explain)
    }
}

impl Clip {
    /// As RLE. A part of a universe has no place, generation or bounds of its own.
    pub fn write(&self, rule: AnyRule, out: &mut dyn Write) -> Result<()> {
        let mut file = PatternFile::new(Cow::Borrowed(&self.plane), rule);
        file.is_placed = false;
        embedded_life_formats::write(&file, FileFormat::Rle, out).map_err(explain)
    }
}

/// Adds to an error what the user can do about it.
fn explain(error: WriteError) -> Error {
    match error {
        WriteError::Io(error) => error.into(),
        WriteError::DyingStates { .. } => error.into(),
        _ => Remedy::Macrocell.after(format_args!("{error}")),
    }
}

/// The pattern text that `write` gives, which may have at most `max_bytes`.
pub fn text_within(
    max_bytes: u64,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<String> {
    let mut text = Vec::new();
    let mut limited = Limited { out: &mut text, room: Some(max_bytes) };
    let outcome = write(&mut limited);
    limited.check(max_bytes).and(outcome)?;
    Ok(String::from_utf8(text)?)
}

/// A writer that fails once it has been given too much.
pub(crate) struct Limited<'a> {
    pub out: &'a mut dyn Write,
    /// `None` once it has been passed.
    pub room: Option<u64>,
}

impl Limited<'_> {
    pub fn check(&self, max_bytes: u64) -> Result<()> {
        let limit = max_bytes >> 20;
        let too_long = || {
            Remedy::Macrocell.after(format_args!(
                "its text would be past the {limit} MiB that can be opened here"
            ))
        };
        self.room.map(drop).ok_or_else(too_long)
    }
}

impl Write for Limited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.and_then(|room| room.checked_sub(bytes.len() as u64));
        self.room.ok_or(io::ErrorKind::FileTooLarge)?;
        self.out.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
