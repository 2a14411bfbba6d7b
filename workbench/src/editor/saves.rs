//! Saves that are under way, of either document.

use std::io;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use embedded_life_plane::Area;

use super::drawing::files::{SavedCells, file_name};
use super::{Dialog, Workbench};
use crate::config::{Checked, Written, written::Typed};
use crate::export::saving::{Draft, Saved, Substitute};
use crate::export::{Export, Format, scene::Framing};
use crate::read::MAX_TEXT_BYTES;
use crate::universe::{pace::Pace, threads::OneThread};

pub const MAX_GIF_FRAMES: u64 = 10_000;
/// The search for a period holds up the window, so it is short.
const MAX_LOOP: u64 = 1000;
const LOOP_BUDGET: Duration = Duration::from_millis(200);

pub struct Saves {
    pub(super) under_way: Vec<Arc<SaveHandle>>,
    /// The most pattern text that can be opened here.
    pub(super) max_text_bytes: u64,
    /// From 1 to [`MAX_GIF_FRAMES`].
    pub gif_frames: u64,
    /// The dialog's field holds something else, so no GIF can be asked for.
    pub is_gif_length_wrong: bool,
}

impl Default for Saves {
    fn default() -> Self {
        Self {
            under_way: Vec::new(),
            max_text_bytes: MAX_TEXT_BYTES,
            gif_frames: 100,
            is_gif_length_wrong: false,
        }
    }
}

/// Goes with a save, to tell how far it has got and to stop it.
pub struct SaveHandle {
    format: Format,
    /// What will be in a file once it has ended.
    pub(super) cells: Option<SavedCells>,
    pub(super) wall: Option<Written>,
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

    /// The same, in one go.
    pub fn write_now(&self, export: Export, draft: &mut dyn Draft) -> Result<Option<Substitute>> {
        let pace = Pace::unhurried();
        pace.finish(self.write(export, &pace, draft))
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
    /// What a picture shows: the selection, or else the view. A panel or a show is shown whole.
    fn pictured_cells(&self) -> Option<Area> {
        let area = self.drawing.document.version.selection.unwrap_or(self.view().visible_cells());
        let area = self.universe().clipped(area);
        Some(area).filter(|area| {
            self.look().panel.is_none() && !self.shows_wall() && area.width > 0 && area.height > 0
        })
    }

    /// After how many generations the pictured cells come again, if that is soon.
    fn loop_length(&self) -> Option<u64> {
        let area = self.pictured_cells().or(self.universe().bounds())?;
        let first = self.universe().copy(area).ok()?;
        let mut future = self.universe().clone();
        let until = &mut self.drawing.deadline(LOOP_BUDGET);
        for period in 1..=MAX_LOOP {
            future.advance(1, &OneThread, until).ok().filter(|()| until(0).is_continue())?;
            if future.copy(area).ok()? == first {
                return Some(period);
            }
        }
        None
    }

    pub(super) fn ask_for_gif_length(&mut self) {
        self.messages
            .ask(Dialog::GifLength { period: self.loop_length().filter(|_| !self.shows_wall()) });
    }

    /// The wall's config, or for a picture of the drawing one that has only its pace.
    fn config_for(&self, format: Format) -> Checked {
        if self.shows_wall() || format.is_of_config() {
            return self.wall.config().clone();
        }
        let (delay, allows_flashes) =
            (self.drawing.speed.delay_ms().to_string(), self.drawing.allows_flashes.to_string());
        Checked::new(Written {
            options: Typed::of(&[("delay", &delay), ("allow-flashes", &allows_flashes)]),
            acts: Vec::new(),
        })
    }

    /// A copy of the universe as it is now, for the shell to write at its leisure.
    /// Tell [`end_save`](Self::end_save) how that went.
    pub fn begin_save(&mut self, format: Format) -> (Export, Arc<SaveHandle>) {
        self.messages.clear();
        let framing = Framing {
            look: self.look(),
            scale: None,
            wants_caption: true,
            part: self.pictured_cells(),
        };
        let mut export =
            Export::new(self.universe().clone(), format, framing, self.config_for(format));
        if format.is_picture() && self.shows_wall() {
            export.show = self.wall.player.show.clone();
        }
        match format {
            Format::Gif | Format::Rgb => export.steps = self.saves.gif_frames - 1,
            Format::Csv => export.populations = self.graph().iter().copied().collect(),
            Format::Png
            | Format::Text(_)
            | Format::Toml
            | Format::Uf2
            | Format::Rust
            | Format::Header => {}
        }
        let handle = Arc::new(SaveHandle {
            format,
            cells: (format.holds_cells() && !self.shows_wall())
                .then(|| self.drawing.cells_to_save()),
            wall: format.holds_config().then(|| self.wall.config().written().clone()),
            is_cropped: matches!(format, Format::Png | Format::Gif)
                && framing
                    .part
                    .zip(self.census().area)
                    .is_some_and(|(part, live)| !part.covers(live)),
            max_text_bytes: self.saves.max_text_bytes,
            steps: export.steps,
            done: AtomicU64::new(0),
            bytes: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
        });
        self.saves.under_way.push(handle.clone());
        (export, handle)
    }

    pub fn end_save(&mut self, handle: &Arc<SaveHandle>, outcome: Result<Saved>) {
        self.saves.under_way.retain(|save| !Arc::ptr_eq(save, handle));
        let saved = match outcome {
            Ok(saved) => saved,
            Err(_) if handle.is_stopped() => {
                return self.messages.notify("Stopped, and nothing was saved");
            }
            Err(error) => return self.messages.report(Err(error)),
        };
        let name = file_name(saved.path());
        let part =
            if handle.is_cropped { ", of only the cells that are selected or in view" } else { "" };
        self.messages.notify(format!("Saved {name}{part}"));
        if let Saved::Instead(_, Substitute { reason, .. }) = &saved {
            let words = format!("Saved {name} instead, because {reason}");
            self.messages.notify(&words);
            self.messages.ask(Dialog::SavedInstead(words));
        }
        if let Some(written) = &handle.wall {
            self.wall.saved = written.clone();
        }
        if let Some(cells) = handle.cells {
            self.drawing.note_saved(cells, saved);
        }
    }

    pub(super) fn stop_saves(&self) {
        for save in self.saves.under_way.iter().filter(|save| save.is_long()) {
            save.is_stopped.store(true, Relaxed);
        }
    }
}
