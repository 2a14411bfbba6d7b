//! Saving in the background, so that the window goes on answering.
//!
//! Each save has a thread, which waits for the one before. It sends its result back through a
//! channel, and wakes the event loop to read it.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use life_workbench::export::{Export, Format};
use winit::event_loop::EventLoopProxy;

use crate::files::save::{self, Destination};

/// The end of a save.
pub struct Saved {
    pub format: Format,
    pub path: Result<PathBuf>,
}

pub struct Saver {
    last_save: Option<JoinHandle<()>>,
    sender: Sender<Saved>,
    receiver: Receiver<Saved>,
    waker: EventLoopProxy<()>,
}

impl Saver {
    pub fn new(waker: EventLoopProxy<()>) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { last_save: None, sender, receiver, waker }
    }

    /// With no `path`, it takes the first free number.
    pub fn start(&mut self, export: Export, path: Option<PathBuf>) {
        let earlier = self.last_save.take();
        let sender = self.sender.clone();
        let waker = self.waker.clone();
        self.last_save = Some(thread::spawn(move || {
            // Waiting keeps numbered files in order.
            if let Some(earlier) = earlier {
                let _ = earlier.join();
            }
            let saved = Saved { format: export.format, path: write_file(export, path) };
            // These fail only if the window has gone.
            let _ = sender.send(saved);
            let _ = waker.send_event(());
        }));
    }

    pub fn take_saved(&mut self) -> Option<Saved> {
        self.receiver.try_recv().ok()
    }

    /// Waits until every save has ended.
    pub fn finish(&mut self) {
        if let Some(last) = self.last_save.take() {
            let _ = last.join();
        }
    }
}

fn write_file(mut export: Export, path: Option<PathBuf>) -> Result<PathBuf> {
    let extension = export.format.extension();
    let write = |out: &mut dyn Write| {
        export.write(out, &mut |_| ControlFlow::Continue(()))?;
        match export.limit {
            Some(limit) => Err(limit),
            None => Ok(()),
        }
    };
    let Some(path) = path else {
        return save::numbered(Path::new("."), extension, write);
    };
    Destination::check(&path)?.replace(write)?;
    Ok(path)
}
