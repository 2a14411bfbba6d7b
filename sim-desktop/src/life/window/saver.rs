//! What the workbench asks of the operating system: the clipboard, and files.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::{Result, ensure};
use arboard::Clipboard;
use winit::event_loop::EventLoopProxy;

use crate::files::save::{self, Destination};
use crate::preview::export::{Export, Format};

/// X11 takes a larger text in one piece without a word, and then cannot deliver it.
const MAX_COPIED_BYTES: usize = if cfg!(target_os = "linux") { 15 << 20 } else { usize::MAX };

/// The end of a save.
pub struct Saved {
    pub path: Result<PathBuf>,
    /// It holds the cells, and not only a picture or a count of them.
    pub is_pattern: bool,
}

pub struct Errands {
    /// Kept, because on X11 copied text lasts only as long as its owner.
    clipboard: Option<Clipboard>,
    /// Each save waits for the one before, so numbered files are in order.
    last_save: Option<JoinHandle<()>>,
    results: (Sender<Saved>, Receiver<Saved>),
    waker: EventLoopProxy<()>,
}

impl Errands {
    pub fn new(waker: EventLoopProxy<()>) -> Self {
        Self { clipboard: None, last_save: None, results: mpsc::channel(), waker }
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok)?;
        Ok(self.clipboard.insert(clipboard))
    }

    pub fn copy(&mut self, text: String) -> Result<()> {
        ensure!(
            text.len() <= MAX_COPIED_BYTES,
            "{} MiB of RLE is past the clipboard's limit of {} MiB; save it as a file",
            text.len().div_ceil(1 << 20),
            MAX_COPIED_BYTES >> 20
        );
        Ok(self.clipboard()?.set_text(text)?)
    }

    pub fn paste(&mut self) -> Result<String> {
        Ok(self.clipboard()?.get_text()?)
    }

    /// Saves on a thread of its own. With no `path`, it takes the first free number.
    pub fn save(&mut self, mut export: Export, path: Option<PathBuf>) {
        let (earlier, results, waker) =
            (self.last_save.take(), self.results.0.clone(), self.waker.clone());
        self.last_save = Some(thread::spawn(move || {
            let _ = earlier.map(JoinHandle::join);
            let is_pattern = export.format.holds_cells();
            let extension = if export.format == Format::Png { "png" } else { "rle" };
            let write = |out: &mut dyn std::io::Write| {
                export.write(out, &mut |_| ControlFlow::Continue(()))?;
                export.limit.take().map_or(Ok(()), Err)
            };
            let path = match path {
                Some(path) => {
                    Destination::check(&path).and_then(|file| file.replace(write)).map(|()| path)
                }
                None => save::numbered(Path::new("."), extension, write),
            };
            // Both fail only if the window has gone.
            let _ = results.send(Saved { path, is_pattern });
            let _ = waker.send_event(());
        }));
    }

    pub fn take_saved(&mut self) -> Option<Saved> {
        self.results.1.try_recv().ok()
    }

    /// Waits until every save has ended.
    pub fn finish_saves(&mut self) {
        let _ = self.last_save.take().map(JoinHandle::join);
    }

    pub fn let_go_of_clipboard(&mut self) {
        self.clipboard = None;
    }
}
