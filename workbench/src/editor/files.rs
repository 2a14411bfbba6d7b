//! Which file the cells belong to, whether they differ from it, and saves that are under way.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use embedded_life_plane::Area;

use super::{Dialog, Request, Workbench};
use crate::export::saving::{Draft, Saved, Substitute, check_overwrite};
use crate::export::{Export, Format, scene::Framing};
use crate::read::MAX_TEXT_BYTES;
use crate::settings::words::printable;
use crate::universe::{fingerprint::Fingerprint, pace::Pace, threads::OneThread};
use embedded_life_formats::Extra;
use embedded_life_formats::FileFormat;

pub const MAX_GIF_FRAMES: u64 = 10_000;
const DEFAULT_GIF_FRAMES: u64 = 100;
/// The search for a period holds up the window, so it is short.
const MAX_LOOP: u64 = 1000;
const LOOP_BUDGET: Duration = Duration::from_millis(200);

struct File {
    path: PathBuf,
    extra: Option<Extra>,
    cells: Fingerprint,
}

pub(super) struct Files {
    by_lineage: HashMap<u64, File>,
    /// The cells of the last save under a numbered name.
    last_copy: Option<Fingerprint>,
    /// Whether the cells differ from their file's, and the count of changes at which that was so.
    known_change: Cell<Option<(u64, bool)>>,
    /// The edits of drawings that have been saved, as they were or after a run.
    saved_edits: HashSet<u64>,
    /// The most pattern text that can be opened here.
    pub max_text_bytes: u64,
    pub saves: Vec<Arc<SaveHandle>>,
    pub gif_frames: u64,
}

impl Files {
    pub fn new() -> Self {
        Self {
            by_lineage: HashMap::new(),
            last_copy: None,
            known_change: Cell::new(None),
            saved_edits: HashSet::new(),
            max_text_bytes: MAX_TEXT_BYTES,
            saves: Vec::new(),
            gif_frames: DEFAULT_GIF_FRAMES,
        }
    }
}

/// Goes with a save, to tell how far it has got and to stop it.
pub struct SaveHandle {
    format: Format,
    lineage: u64,
    cells: Option<Fingerprint>,
    /// The last edit of the drawing that those cells are.
    edit: Option<u64>,
    /// It is a picture that leaves some cells out.
    is_cropped: bool,
    max_text_bytes: u64,
    pub steps: u64,
    pub done: AtomicU64,
    /// The bytes written so far.
    bytes: AtomicU64,
    is_stopped: AtomicBool,
}

impl SaveHandle {
    /// Writes the save. It is an error if that is stopped, or meets a limit, before its end.
    pub async fn write(
        &self,
        mut export: Export,
        pace: &Pace,
        draft: &mut dyn Draft,
    ) -> Result<Option<Substitute>> {
        let progress = &mut |done| self.update(done);
        let substitute = export
            .save(&mut Watched { draft, handle: self }, self.max_text_bytes, pace, progress)
            .await?;
        ensure!(!self.is_stopped(), "it was stopped");
        export.limit.map_or(Ok(substitute), Err)
    }

    fn update(&self, done: u64) -> ControlFlow<()> {
        self.done.store(done, Relaxed);
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    pub(super) fn mebibytes(&self) -> u64 {
        self.bytes.load(Relaxed) >> 20
    }

    /// Whether it can be stopped. A small save is never given up for a stray key.
    pub(super) fn is_long(&self) -> bool {
        self.format == Format::Gif || self.steps > 0 || self.mebibytes() > 0
    }
}

/// A draft that tells its handle how far it has got, and fails once that is stopped.
struct Watched<'a> {
    draft: &'a mut dyn Draft,
    handle: &'a SaveHandle,
}

impl io::Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.handle.is_stopped() {
            return Err(io::Error::other("it was stopped"));
        }
        let written = self.draft.write(bytes)?;
        self.handle.bytes.fetch_add(written as u64, Relaxed);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

impl Draft for Watched<'_> {
    fn restart(&mut self) -> io::Result<()> {
        self.draft.restart()
    }
}

impl Workbench {
    /// Notes that the cells are those of this file.
    pub(super) fn adopt_file(&mut self, path: PathBuf, extra: Option<Extra>) {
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
            return self.is_drawing();
        };
        let changes = self.document.changes;
        let known = self.files.known_change.get().filter(|known| known.0 == changes);
        let is_changed = known
            .map_or_else(|| !file.cells.matches(self.universe(), self.census()), |known| known.1);
        self.files.known_change.set(Some((changes, is_changed)));
        is_changed
    }

    /// Whether quitting now would lose them.
    pub fn is_unsaved(&self) -> bool {
        self.is_changed()
            && !self
                .files
                .last_copy
                .is_some_and(|copy| copy.matches(self.universe(), self.census()))
    }

    pub(super) fn is_saved(&self, edit: u64) -> bool {
        self.files.saved_edits.contains(&edit)
    }

    /// Whether a drawing that was replaced by another board is in no file.
    pub(super) fn has_unsaved_earlier_drawing(&self) -> bool {
        let mut lineages = HashSet::from([self.document.version.lineage]);
        let versions = self.document.history.earlier_versions();
        let mut last_of_each = versions.filter(|version| lineages.insert(version.lineage));
        last_of_each
            .any(|version| version.drawing.is_some_and(|drawing| !self.is_saved(drawing.edit)))
    }

    /// Whether a save of these very cells is under way.
    pub(super) fn is_being_saved(&self) -> bool {
        let mut saved_cells = self.files.saves.iter().filter_map(|save| save.cells);
        saved_cells.any(|cells| cells.matches(self.universe(), self.census()))
    }

    /// What Ctrl+S asks of the shell.
    pub(super) fn save_request(&self) -> Request {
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

    /// What a picture shows: the selection, or else the view. A panel or a show is shown whole.
    fn pictured_cells(&self) -> Option<Area> {
        let area = self.document.version.selection.unwrap_or(self.view.visible_cells());
        let area = self.universe().clipped(area);
        Some(area).filter(|area| {
            self.look().panel.is_none() && !self.plays_show() && area.width > 0 && area.height > 0
        })
    }

    /// After how many generations the pictured cells come again, if that is soon.
    fn loop_length(&self) -> Option<u64> {
        let area = self.pictured_cells().or(self.universe().bounds())?;
        let first = self.universe().copy(area).ok()?;
        let mut future = self.universe().clone();
        let until = &mut self.deadline(LOOP_BUDGET);
        for period in 1..=MAX_LOOP {
            future.advance(1, &OneThread, until).ok().filter(|()| until(0).is_continue())?;
            if future.copy(area).ok()? == first {
                return Some(period);
            }
        }
        None
    }

    pub(super) fn ask_for_gif_length(&mut self) {
        self.dialog =
            Some(Dialog::GifLength { period: self.loop_length().filter(|_| !self.plays_show()) });
    }

    pub fn gif_frames(&self) -> u64 {
        self.files.gif_frames
    }

    pub fn set_gif_frames(&mut self, frames: u64) {
        self.files.gif_frames = frames.clamp(1, MAX_GIF_FRAMES);
    }

    /// A copy of the universe as it is now, for the shell to write at its leisure.
    /// Tell [`end_save`](Self::end_save) how that went.
    pub fn begin_save(&mut self, format: Format) -> (Export, Arc<SaveHandle>) {
        let framing = Framing {
            look: self.look(),
            scale: None,
            wants_caption: true,
            part: self.pictured_cells(),
        };
        let mut export = Export::new(self.universe().clone(), format, framing, self.config());
        if format.is_picture() {
            export.show = self.document.show.clone();
        }
        match format {
            Format::Gif | Format::Rgb => export.steps = self.files.gif_frames - 1,
            Format::Csv => export.populations = self.graph().iter().copied().collect(),
            Format::Png | Format::Text(_) | Format::Toml | Format::Uf2 => {}
        }
        let handle = Arc::new(SaveHandle {
            format,
            lineage: self.document.version.lineage,
            cells: format.holds_cells().then(|| Fingerprint::of(self.universe())),
            edit: self.document.version.drawing.map(|drawing| drawing.edit),
            is_cropped: matches!(format, Format::Png | Format::Gif)
                && framing
                    .part
                    .zip(self.census().area)
                    .is_some_and(|(part, live)| !part.covers(live)),
            max_text_bytes: self.files.max_text_bytes,
            steps: export.steps,
            done: AtomicU64::new(0),
            bytes: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
        });
        self.files.saves.push(handle.clone());
        (export, handle)
    }

    pub fn end_save(&mut self, handle: &Arc<SaveHandle>, outcome: Result<Saved>) {
        self.files.saves.retain(|save| !Arc::ptr_eq(save, handle));
        let saved = match outcome {
            Ok(saved) => saved,
            Err(_) if handle.is_stopped() => return self.notify("Stopped, and nothing was saved"),
            Err(error) => return self.report(Err(error)),
        };
        let name = file_name(saved.path());
        let part =
            if handle.is_cropped { ", of only the cells that are selected or in view" } else { "" };
        self.notify(format!("Saved {name}{part}"));
        if let Saved::Instead(_, Substitute { reason, .. }) = &saved {
            self.refuse(format!("Saved {name} instead, because {reason}"));
        }
        let Some(cells) = handle.cells else { return };
        self.files.saved_edits.extend(handle.edit);
        if let Saved::As(path) = saved {
            self.files.by_lineage.insert(handle.lineage, File { path, extra: None, cells });
            self.files.known_change.take();
        } else {
            self.files.last_copy = Some(cells);
        }
    }

    pub(super) fn stop_saves(&self) {
        for save in self.files.saves.iter().filter(|save| save.is_long()) {
            save.is_stopped.store(true, Relaxed);
        }
    }
}

/// The last part of a path, with no control codes.
pub fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or_default().to_string_lossy())
}
