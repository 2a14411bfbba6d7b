//! Carrying out what the workbench and its controls ask of the operating system.

use std::path::{Path, PathBuf};

use anyhow::Context;
use life_workbench::config::file::is_config;
use life_workbench::editor::{Request, commands::Command};
use life_workbench::export::Format;
use winit::window::Fullscreen;

use super::{App, chooser::Choice};
use crate::files::open;

impl App {
    pub(super) fn fulfil(&mut self, request: Request) {
        match request {
            Request::Copy { text, then_delete } => self.copy(text, then_delete),
            Request::Paste => self.bench.shown_drawing().paste(self.clipboard.paste()),
            Request::PasteIntoField => self.paste_into_field(),
            Request::OpenClipboard => self.open_clipboard(),
            Request::ChooseFile => self.chooser.ask_to_open(),
            Request::SaveAs(format) => {
                self.chooser.ask_to_save(format, &self.bench.suggested_name(format))
            }
            Request::SaveTo(path, format) => self.save(format, Some(path)),
            Request::SaveNumbered(format) => self.save(format, None),
            Request::SwitchFullScreen => self.switch_full_screen(),
            Request::Quit => self.quit(),
            // The controls have the field for this, and answer it themselves.
            Request::AskForGeneration => {}
            // Only a page offers this.
            Request::CopyLink { .. } => {}
        }
    }

    pub(super) fn act_on(&mut self, choice: Choice) {
        match choice {
            Choice::Open(path) => self.open_file(&path),
            Choice::Save(path, format) => self.save(format, Some(path)),
        }
    }

    pub(super) fn copy(&mut self, text: String, then_delete: bool) {
        match self.clipboard.copy(text) {
            Ok(()) if then_delete => self.run(Command::Delete),
            Ok(()) => self.bench.messages.notify("Copied"),
            Err(error) => self.bench.messages.report(Err(error.context("cannot copy"))),
        }
    }

    fn paste_into_field(&mut self) {
        if let Some(painter) = &mut self.painter {
            painter.add_event(egui::Event::Paste(self.clipboard.paste().unwrap_or_default()));
        }
    }

    fn open_clipboard(&mut self) {
        let outcome = self.clipboard.paste().and_then(|text| match is_config(text.as_bytes()) {
            true => self.bench.open_config(text.as_bytes(), &|_| None),
            false => {
                self.bench.open_in_turns(text.into_bytes(), None);
                Ok(())
            }
        });
        self.bench.messages.report(outcome.context("cannot open the clipboard"));
    }

    pub(super) fn open_file(&mut self, path: &Path) {
        if Format::of_path(path).is_some_and(Format::holds_config) || open::holds_config(path) {
            let opened = open::config(path, &[Format::Toml, Format::Uf2], |bytes, patterns| {
                self.bench.open_config(bytes, patterns)
            });
            return self.bench.messages.report(opened);
        }
        let (options, output) = self.bench.drawing.opening();
        self.bench.open(open::pattern(path, &options, output));
    }

    fn save(&mut self, format: Format, path: Option<PathBuf>) {
        let (export, handle) = self.bench.begin_save(format);
        self.saver.start(export, handle, path);
    }

    /// Reports the saves that have ended. Returns whether all of them worked.
    pub(super) fn report_saves(&mut self) -> bool {
        let mut is_all_well = true;
        while let Some((handle, outcome)) = self.saver.take_ended() {
            is_all_well &= outcome.is_ok() || handle.is_stopped();
            self.bench.end_save(&handle, outcome);
        }
        is_all_well
    }

    fn switch_full_screen(&self) {
        let Some(painter) = &self.painter else { return };
        let wanted = match painter.window().fullscreen() {
            Some(_) => None,
            None => Some(Fullscreen::Borderless(None)),
        };
        painter.window().set_fullscreen(wanted);
    }

    /// A save that is under way may yet fail, and then the window stays to say so.
    fn quit(&mut self) {
        self.saver.finish();
        self.is_quitting = self.report_saves();
    }
}
