//! Which file the cells belong to, whether they differ from it, and saves that are under way.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use embedded_life_plane::Area;

use super::{Dialog, Request, Workbench};
use crate::export::{Export, Format, scene::Framing};
use crate::settings::DEFAULT_DELAY_MS;
use crate::universe::{fingerprint::Fingerprint, pace::Pace, threads::OneThread};
use crate::write::Text;

pub const MAX_GIF_FRAMES: u64 = 10_000;
const USUAL_GIF_FRAMES: u64 = 100;
/// The search for a period holds up the window, so it is short.
const MAX_LOOP: u64 = 1000;
const LOOP_BUDGET: Duration = Duration::from_millis(200);

struct File {
    path: PathBuf,
    /// `None` if saving over it would lose something.
    format: Option<Text>,
    cells: Fingerprint,
}

pub(super) struct Files {
    by_lineage: HashMap<u64, File>,
    /// The cells of the last save under a numbered name.
    last_copy: Option<Fingerprint>,
    /// Whether the cells differ from their file's, and the count of changes at which that was so.
    known_change: Cell<Option<(u64, bool)>>,
    pub saves: Vec<Arc<Ticket>>,
    pub gif_frames: u64,
}

impl Files {
    pub fn new() -> Self {
        Self {
            by_lineage: HashMap::new(),
            last_copy: None,
            known_change: Cell::new(None),
            saves: Vec::new(),
            gif_frames: USUAL_GIF_FRAMES,
        }
    }
}

/// Goes with a save, to tell how far it has got and to stop it.
pub struct Ticket {
    format: Format,
    lineage: u64,
    cells: Option<Fingerprint>,
    pub steps: u64,
    pub done: AtomicU64,
    is_stopped: AtomicBool,
}

impl Ticket {
    /// Writes the save. It is an error if that is stopped, or meets a limit, before its end.
    pub async fn write(&self, mut export: Export, pace: &Pace, out: &mut dyn Write) -> Result<()> {
        export.write_at(pace, out, &mut |done| self.update(done)).await?;
        ensure!(!self.is_stopped(), "it was stopped");
        export.limit.map_or(Ok(()), Err)
    }

    fn update(&self, done: u64) -> ControlFlow<()> {
        self.done.store(done, Relaxed);
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

/// Where a save went.
pub enum Saved {
    /// From now on, this is the cells' file.
    As(PathBuf),
    Copy(PathBuf),
}

impl Workbench {
    /// Notes that the cells are those of this file.
    pub(super) fn adopt_file(&mut self, path: PathBuf, format: Option<Text>) {
        let named = Format::from_extension(&path.extension().unwrap_or_default().to_string_lossy());
        let format = format.filter(|&format| named == Some(Format::Text(format)));
        let file = File { path, format, cells: Fingerprint::of(self.universe()) };
        self.files.by_lineage.insert(self.document.sheet.lineage, file);
        self.files.known_change.take();
    }

    fn file(&self) -> Option<&File> {
        self.files.by_lineage.get(&self.document.sheet.lineage)
    }

    pub fn file_path(&self) -> Option<&Path> {
        self.file().map(|file| &*file.path)
    }

    /// Whether the cells differ from their file's. With no file, whether any were placed by hand.
    pub fn is_changed(&self) -> bool {
        let Some(file) = self.file() else {
            return self.document.sheet.is_hand_made && self.census().population > 0;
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

    /// Whether a save of these very cells is under way.
    pub(super) fn is_being_saved(&self) -> bool {
        let mut saved_cells = self.files.saves.iter().filter_map(|save| save.cells);
        saved_cells.any(|cells| cells.matches(self.universe(), self.census()))
    }

    /// What Ctrl+S asks of the shell.
    pub(super) fn save_request(&self) -> Request {
        match self.file() {
            Some(File { path, format: Some(text), .. })
                if text.check_holds(self.universe().rule()).is_ok() =>
            {
                Request::SaveTo(path.clone(), Format::Text(*text))
            }
            _ => Request::SaveAs(Format::Text(Text::Rle)),
        }
    }

    /// What a picture shows: the selection, or else the view. A panel or a show is shown whole.
    fn pictured_cells(&self) -> Option<Area> {
        let area = self.document.sheet.selection.unwrap_or(self.view.visible_cells());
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
        self.dialog = Some(Dialog::GifLength { period: self.loop_length() });
    }

    pub fn gif_frames(&self) -> u64 {
        self.files.gif_frames
    }

    pub fn set_gif_frames(&mut self, frames: u64) {
        self.files.gif_frames = frames.clamp(1, MAX_GIF_FRAMES);
    }

    /// A copy of the universe as it is now, for the shell to write at its leisure.
    /// Tell [`end_save`](Self::end_save) how that went.
    pub fn begin_save(&mut self, format: Format) -> (Export, Arc<Ticket>) {
        let framing = Framing {
            look: self.look(),
            scale: None,
            wants_caption: true,
            part: self.pictured_cells(),
        };
        let mut export = Export::new(self.universe().clone(), format, framing, DEFAULT_DELAY_MS);
        match format {
            Format::Gif => export.steps = self.files.gif_frames - 1,
            Format::Csv => export.populations = self.graph().iter().copied().collect(),
            Format::Png | Format::Text(_) => {}
        }
        let ticket = Arc::new(Ticket {
            format,
            lineage: self.document.sheet.lineage,
            cells: format.holds_cells().then(|| Fingerprint::of(self.universe())),
            steps: export.steps,
            done: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
        });
        self.files.saves.push(ticket.clone());
        (export, ticket)
    }

    pub fn end_save(&mut self, ticket: &Arc<Ticket>, outcome: Result<Saved>) {
        self.files.saves.retain(|save| !Arc::ptr_eq(save, ticket));
        let saved = match outcome {
            Ok(saved) => saved,
            Err(_) if ticket.is_stopped() => return self.notify("Stopped, and nothing was saved"),
            Err(error) => return self.report(Err(error)),
        };
        let (Saved::As(path) | Saved::Copy(path)) = &saved;
        self.notify(format!("Saved {}", file_name(path)));
        match (saved, ticket.cells, ticket.format) {
            (Saved::As(path), Some(cells), Format::Text(text)) => {
                self.files
                    .by_lineage
                    .insert(ticket.lineage, File { path, format: Some(text), cells });
                self.files.known_change.take();
            }
            (_, cells, _) => self.files.last_copy = cells.or(self.files.last_copy),
        }
    }

    /// Stops the animations that are being written. A save of the cells is never given up.
    pub(super) fn stop_saves(&self) {
        for save in self.files.saves.iter().filter(|save| save.format == Format::Gif) {
            save.is_stopped.store(true, Relaxed);
        }
    }
}

/// The last part of a path, with no control codes.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().replace(char::is_control, " ")
}
