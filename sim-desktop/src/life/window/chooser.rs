//! Choosing a file to open or to save. It needs nothing of the desktop.

use std::path::PathBuf;

use egui::{Align2, Context};
use egui_file_dialog::{DialogMode, DialogState, FileDialog};
use life_workbench::export::{Format, saving::complete_name};

pub enum Choice {
    Open(PathBuf),
    /// The name has an extension, even if none was typed.
    Save(PathBuf, Format),
}

pub struct Chooser {
    dialog: FileDialog,
    /// What was last asked for.
    format: Format,
}

impl Chooser {
    pub fn new() -> Self {
        Self { dialog: FileDialog::new(), format: Format::Png }
    }

    pub fn is_open(&self) -> bool {
        *self.dialog.state() == DialogState::Open
    }

    /// A new dialog, in the folder that the last one was left in.
    fn renewed(&mut self) -> FileDialog {
        let storage = self.dialog.storage_mut().clone();
        let dialog = FileDialog::new().storage(storage).load_via_thread(false);
        dialog.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).default_size([660.0, 400.0])
    }

    pub fn ask_to_open(&mut self) {
        self.dialog = self.renewed().title("Open a pattern");
        self.dialog.pick_file();
    }

    pub fn ask_to_save(&mut self, format: Format, name: &str) {
        let title = match format {
            Format::Png => "Export a picture",
            Format::Gif | Format::Rgb => "Export an animation",
            Format::Uf2 => "Save the firmware",
            Format::Toml => "Save the config",
            Format::Rust => "Save the Rust",
            Format::Header => "Save the header",
            Format::Csv => "Export the graph",
            Format::Text(_) => "Save as .rle, .cells or .mc",
        };
        self.format = format;
        self.dialog = self.renewed().title(title).default_file_name(name);
        self.dialog.save_file();
    }

    pub fn show(&mut self, context: &Context) {
        self.dialog.update(context);
    }

    /// The file that has just been chosen, once.
    pub fn take_choice(&mut self) -> Option<Choice> {
        let is_saving = self.dialog.mode() == DialogMode::SaveFile;
        let typed = self.dialog.take_picked()?;
        if !is_saving {
            return Some(Choice::Open(typed));
        }
        let (path, format) = complete_name(&typed, self.format);
        // The dialog asked about replacing the name as typed, and not this one.
        if path != typed && path.exists() {
            self.ask_to_save(format, &path.file_name().unwrap_or_default().to_string_lossy());
            return None;
        }
        Some(Choice::Save(path, format))
    }
}
