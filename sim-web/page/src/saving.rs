//! Writing downloads, a slice of time in each frame.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use embedded_life_formats::FileFormat;
use life_workbench::editor::Workbench;
use life_workbench::editor::saves::SaveHandle;
use life_workbench::export::Format;
use life_workbench::export::saving::{Saved, complete_name};
use life_workbench::universe::pace::Job;

/// A download's bytes, and its name.
type Download = (Vec<u8>, Saved);

struct Save {
    handle: Arc<SaveHandle>,
    job: Job<Result<Download>>,
}

#[derive(Default)]
pub struct Saver {
    saves: VecDeque<Save>,
    /// The last file, which must stay where it is until the script has copied it.
    bytes: Vec<u8>,
}

impl Saver {
    /// Saves the cells under a name that the user has typed.
    pub fn save_as(&mut self, bench: &mut Workbench, typed: &str) {
        let (name, format) = complete_name(Path::new(typed.trim()), Format::Text(FileFormat::Rle));
        match bench.drawing.check_overwrite(format) {
            Err(error) if bench.drawing.file_path() == Some(&name) => {
                bench.messages.report(Err(error))
            }
            _ => self.start(bench, name, format, Saved::As),
        }
    }

    /// `kind` says whether the download becomes the cells' file.
    pub fn start(
        &mut self,
        bench: &mut Workbench,
        name: PathBuf,
        format: Format,
        kind: fn(PathBuf) -> Saved,
    ) {
        let (export, handle) = bench.begin_save(format);
        let own_handle = handle.clone();
        let job = Job::new(Arc::new(crate::now), async move |pace| {
            let mut bytes = Vec::new();
            let saved = match own_handle.write(export, &pace, &mut bytes).await? {
                Some(other) => Saved::Instead(name.with_extension(other.format.extension()), other),
                None => kind(name),
            };
            Ok((bytes, saved))
        });
        self.saves.push_back(Save { handle, job });
    }

    /// Returns the name and the bytes of a file that has just been finished.
    pub fn work(&mut self, bench: &mut Workbench) -> Option<(PathBuf, &[u8])> {
        self.bytes = Vec::new();
        let outcome = self.saves.front_mut()?.job.take_turn()?;
        let handle = self.saves.pop_front()?.handle;
        let outcome = outcome.map(|(bytes, saved)| {
            self.bytes = bytes;
            saved
        });
        let name = outcome.as_ref().ok().map(|saved| saved.path().to_owned());
        bench.end_save(&handle, outcome);
        Some((name?, &self.bytes))
    }
}
