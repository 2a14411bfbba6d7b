//! Saving in the background, so that the window goes on answering.
//!
//! Each save has a thread, which waits for the one before. It sends its result back through a
//! channel, and wakes the event loop to read it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use life_workbench::editor::saves::SaveHandle;
use life_workbench::export::{Export, saving::Draft, saving::Saved};
use winit::event_loop::EventLoopProxy;

use crate::files::save::{self, Destination};

type Ended = (Arc<SaveHandle>, Result<Saved>);

pub struct Saver {
    last_save: Option<JoinHandle<()>>,
    sender: Sender<Ended>,
    receiver: Receiver<Ended>,
    waker: EventLoopProxy<()>,
}

impl Saver {
    pub fn new(waker: EventLoopProxy<()>) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { last_save: None, sender, receiver, waker }
    }

    /// With no `path`, it takes the first free number.
    pub fn start(&mut self, export: Export, handle: Arc<SaveHandle>, path: Option<PathBuf>) {
        let earlier = self.last_save.take();
        let sender = self.sender.clone();
        let waker = self.waker.clone();
        self.last_save = Some(thread::spawn(move || {
            // Waiting keeps numbered files in order.
            if let Some(earlier) = earlier {
                let _ = earlier.join();
            }
            let saved = write_file(export, &handle, path);
            // These fail only if the window has gone.
            let _ = sender.send((handle, saved));
            let _ = waker.send_event(());
        }));
    }

    pub fn take_ended(&mut self) -> Option<Ended> {
        self.receiver.try_recv().ok()
    }

    /// Waits until every save has ended.
    pub fn finish(&mut self) {
        if let Some(last) = self.last_save.take() {
            let _ = last.join();
        }
    }
}

fn write_file(export: Export, handle: &SaveHandle, path: Option<PathBuf>) -> Result<Saved> {
    let format = export.format;
    let write = |draft: &mut dyn Draft| handle.write_now(export, draft);
    let Some(path) = path else {
        return save::numbered(Path::new("."), format.extension(), write);
    };
    Destination::check(&path, format)?.replace(write)
}
