//! Which file the drawing belongs to, and whether it differs from that.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use embedded_life_formats::{Extra, FileFormat};

use super::editor::Editor;
use crate::editor::Request;
use crate::export::Format;
use crate::export::saving::{Saved, check_overwrite};
use crate::settings::words::printable;
use crate::universe::fingerprint::Fingerprint;

struct File {
    path: PathBuf,
    extra: Option<Extra>,
    cells: Fingerprint,
}

#[derive(Default)]
pub(crate) struct Files {
    by_lineage: HashMap<u64, File>,
    /// The cells of the last save under a numbered name.
    last_copy: Option<Fingerprint>,
    /// Whether the cells differ from their file's, and the count of changes at which that was so.
    known_change: Cell<Option<(u64, bool)>>,
    /// The edits of drawings that have been saved, as they were or after a run.
    saved_edits: HashSet<u64>,
}

/// The drawing, as a save has it.
#[derive(Clone, Copy)]
pub(crate) struct SavedCells {
    lineage: u64,
    cells: Fingerprint,
    /// The last edit of the drawing that those cells are.
    edit: Option<u64>,
}

impl Editor {
    /// Notes that the cells are those of this file.
    pub(crate) fn adopt_file(&mut self, path: PathBuf, extra: Option<Extra>) {
        let file = File { path, extra, cells: Fingerprint::of(self.universe()) };
        self.files.by_lineage.insert(self.document.version.lineage, file);
        self.files.known_change.take();
    }

    fn file(&self) -> Option<&File> {
        self.files.by_lineage.get(&self.document.version.lineage)
    }

    pub fn file_path(&self) -> Option<&Path> {
        self.file().map(|file| &*file.path)
    }

    /// Whether the cells differ from their file's. With no file, whether any were placed by hand.
    pub fn is_changed(&self) -> bool {
        let Some(file) = self.file() else {
            return self.is_drawn();
        };
        let changes = self.document.changes;
        let known = self.files.known_change.get().filter(|known| known.0 == changes);
        let is_changed = known.map_or_else(
            || !file.cells.matches(self.universe(), self.document.census),
            |known| known.1,
        );
        self.files.known_change.set(Some((changes, is_changed)));
        is_changed
    }

    /// Whether quitting now would lose them.
    pub fn is_unsaved(&self) -> bool {
        self.is_changed()
            && !self
                .files
                .last_copy
                .is_some_and(|copy| copy.matches(self.universe(), self.document.census))
    }

    pub(crate) fn is_saved(&self, edit: u64) -> bool {
        self.files.saved_edits.contains(&edit)
    }

    /// Whether a drawing that was replaced by another board is in no file.
    pub(crate) fn has_unsaved_earlier_drawing(&self) -> bool {
        let mut lineages = HashSet::from([self.document.version.lineage]);
        let versions = self.document.history.earlier_versions();
        let mut last_of_each = versions.filter(|version| lineages.insert(version.lineage));
        last_of_each
            .any(|version| version.drawing.is_some_and(|drawing| !self.is_saved(drawing.edit)))
    }

    /// Whether a save has these very cells.
    pub(crate) fn is_in(&self, save: SavedCells) -> bool {
        save.cells.matches(self.universe(), self.document.census)
    }

    /// What Ctrl+S asks of the shell.
    pub(crate) fn save_request(&self) -> Request {
        match self.file_path().and_then(|path| Some((path, Format::of_path(path)?))) {
            Some((path, format @ Format::Text(text)))
                if self.check_overwrite(format).is_ok()
                    && text.check_holds(self.universe().rule()).is_ok() =>
            {
                Request::SaveTo(path.to_owned(), format)
            }
            _ => Request::SaveAs(Format::Text(FileFormat::Rle)),
        }
    }

    /// Refuses to write `format` over the cells' own file, if that would lose anything.
    pub fn check_overwrite(&self, format: Format) -> Result<()> {
        let Some(file) = self.file() else { return Ok(()) };
        check_overwrite(file.extra, format)
            .with_context(|| format!("cannot write {}", file_name(&file.path)))
    }

    /// A name to offer for a save. It is never one that would be refused.
    pub fn suggested_name(&self, format: Format) -> String {
        let path = self.file_path().unwrap_or(Path::new("life"));
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_refused =
            Format::of_path(path) == Some(format) && self.check_overwrite(format).is_err();
        format!("{stem}{}.{}", if is_refused { "-1" } else { "" }, format.extension())
    }

    pub(crate) fn cells_to_save(&self) -> SavedCells {
        let version = &self.document.version;
        SavedCells {
            lineage: version.lineage,
            cells: Fingerprint::of(self.universe()),
            edit: version.drawing.map(|drawing| drawing.edit),
        }
    }

    pub(crate) fn note_saved(
        &mut self,
        SavedCells { lineage, cells, edit }: SavedCells,
        saved: Saved,
    ) {
        self.files.saved_edits.extend(edit);
        if let Saved::As(path) = saved {
            self.files.by_lineage.insert(lineage, File { path, extra: None, cells });
            self.files.known_change.take();
        } else {
            self.files.last_copy = Some(cells);
        }
    }
}

/// The last part of a path, with no control codes.
pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
