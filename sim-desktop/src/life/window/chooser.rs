//! Choosing a file to open or to save. It needs nothing of the desktop.

use std::path::PathBuf;

use egui::{Align2, Context};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};
use life_workbench::export::Format;

pub enum Choice {
    Open(PathBuf),
    Save(PathBuf),
}

pub struct Chooser(FileDialog);

impl Chooser {
    pub fn new() -> Self {
        Self(FileDialog::new())
    }

    pub fn is_open(&self) -> bool {
        *self.0.state() == DialogState::Open
    }

    /// A new dialog, in the folder that the last one was left in.
    fn renewed(&mut self) -> FileDialog {
        let storage = self.0.storage_mut().clone();
        let dialog = FileDialog::new().storage(storage).load_via_thread(false);
        dialog.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).default_size([660.0, 400.0])
    }

    pub fn ask_to_open(&mut self) {
        self.0 = self.renewed().title("Open a pattern");
        self.0.pick_file();
    }

    pub fn ask_to_save(&mut self, format: Format) {
        let (title, name) = match format {
            Format::Png => ("Export a picture", "life.png"),
            Format::Gif => ("Export the next 100 generations", "life.gif"),
            _ => ("Save as .rle, .cells or .mc", "life.rle"),
        };
        self.0 = self.renewed().title(title).default_file_name(name);
        self.0.save_file();
    }

    pub fn show(&mut self, context: &Context) {
        self.0.update(context);
    }

    /// The file that has just been chosen, once.
    pub fn take_choice(&mut self) -> Option<Choice> {
        let is_saving = self.0.mode() == DialogMode::SaveFile;
        let path = self.0.take_picked()?;
        Some(if is_saving { Choice::Save(path) } else { Choice::Open(path) })
    }
}
