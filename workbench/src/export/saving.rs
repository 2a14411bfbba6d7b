//! The two rules of saving, for `life run`, the window and the page.
//!
//! No save destroys what it was read from: [`check_overwrite`]. And whatever is saved opens again
//! where it was saved: [`Export::save`].

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::{Export, Format};
use crate::universe::advice;
use crate::universe::{Progress, pace::Pace};
use crate::write::Limited;
use embedded_life_formats::Extra;
use embedded_life_formats::FileFormat;

/// Refuses to write `format` over the file that the cells came from, if that would lose anything.
pub fn check_overwrite(extra: Option<Extra>, format: Format) -> Result<()> {
    if !format.holds_cells() {
        let ending = format.extension();
        bail!(
            "the pattern was read from it, and a .{ending} is saved without its cells; choose another name"
        );
    }
    match extra {
        Some(extra) => bail!("saving over it would lose {extra}; choose another name"),
        None => Ok(()),
    }
}

/// The file that a typed name stands for, and its format. A dot alone does not make an ending, so
/// `acorn v1.2` becomes `acorn v1.2.rle`.
pub fn complete_name(typed: &Path, asked: Format) -> (PathBuf, Format) {
    match Format::of_path(typed).filter(|named| named.holds_cells() || !asked.holds_cells()) {
        Some(named) => (typed.to_owned(), named),
        None => (typed.with_added_extension(asked.extension()), asked),
    }
}

/// A file that is being written, and has no name yet.
pub trait Draft: Write {
    /// Throws away what has been written.
    fn restart(&mut self) -> io::Result<()>;
}

impl Draft for Vec<u8> {
    fn restart(&mut self) -> io::Result<()> {
        self.clear();
        Ok(())
    }
}

/// The format that a draft holds in place of the one that was asked for, and why.
pub struct Substitute {
    pub format: Format,
    pub reason: String,
}

/// Where a save went.
pub enum Saved {
    /// From now on, this is the cells' file.
    As(PathBuf),
    Copy(PathBuf),
    /// Beside the name that was asked for.
    Instead(PathBuf, Substitute),
}

impl Saved {
    pub fn path(&self) -> &Path {
        let (Self::As(path) | Self::Copy(path) | Self::Instead(path, _)) = self;
        path
    }
}

impl Export {
    /// Writes a file that opens again where text may have `max_text_bytes`. If the format cannot
    /// hold the result, the cells are kept in one that can.
    pub async fn save(
        &mut self,
        draft: &mut dyn Draft,
        max_text_bytes: u64,
        pace: &Pace,
        progress: Progress<'_>,
    ) -> Result<Option<Substitute>> {
        let asked = self.format;
        let written = match asked {
            Format::Text(text) => self.save_text(text, draft, max_text_bytes, pace).await,
            _ => self.write_at(pace, draft, progress).await,
        };
        let Err(error) = written else { return Ok(None) };
        // A picture of cells that were never run has no work in it to keep.
        let has_work = asked.holds_cells() || self.done > 0;
        let Some(reason) = advice::too_large(&error).filter(|_| has_work) else {
            return Err(error);
        };
        for text in [FileFormat::Macrocell, FileFormat::Rle] {
            let format = Format::Text(text);
            if format == asked || draft.restart().is_err() {
                continue;
            }
            match self.save_text(text, draft, max_text_bytes, pace).await {
                Ok(()) => return Ok(Some(Substitute { format, reason })),
                Err(error) if advice::too_large(&error).is_some() => {}
                Err(error) => return Err(error),
            }
        }
        Err(anyhow!("{reason}, and no other format holds it"))
    }

    /// The same, in one go.
    pub fn save_now(
        &mut self,
        draft: &mut dyn Draft,
        max_text_bytes: u64,
        progress: Progress<'_>,
    ) -> Result<Option<Substitute>> {
        let pace = Pace::unhurried();
        pace.finish(self.save(draft, max_text_bytes, &pace, progress))
    }

    async fn save_text(
        &self,
        text: FileFormat,
        out: &mut dyn Write,
        max_bytes: u64,
        pace: &Pace,
    ) -> Result<()> {
        let mut limited = Limited { out, room: Some(max_bytes) };
        let outcome = self.universe.write_at(pace, text, &self.universe.notes, &mut limited).await;
        limited.check(max_bytes).and(outcome)
    }
}
