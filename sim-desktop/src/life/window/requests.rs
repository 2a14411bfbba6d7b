//! Carrying out what the workbench and the controls ask for.

use std::path::Path;

use anyhow::Context;
use winit::window::Fullscreen;

use super::{App, errands::Saved, ui::Wish};
use crate::files::input::printable;
use crate::preview::{export::Format, open};
use crate::universe::Universe;
use crate::workbench::{Request, commands::Command};

impl App {
    pub(super) fn run(&mut self, command: Command) {
        if command == Command::Quit {
            // A save that is under way may be all that stands between the user and a question.
            self.errands.finish_saves();
            if !self.take_saved() {
                return;
            }
        }
        if let Some(request) = self.bench.run(command, self.opened.elapsed()) {
            self.fulfil(request);
        }
    }

    pub(super) fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Run(command) => self.run(command),
            Wish::CopyText(text) => self.fulfil(Request::Copy { text, then_delete: false }),
            Wish::Open(path) => self.open_file(&path),
            Wish::Save(path) => match Format::of(&path) {
                Ok(format) => self.save(format, Some(&path)),
                Err(error) => self.bench.report(Err(error)),
            },
            Wish::QuitNow => self.is_quitting = true,
        }
    }

    fn fulfil(&mut self, request: Request) {
        match request {
            Request::Copy { text, then_delete } => match self.errands.copy(text) {
                Ok(()) if then_delete => self.run(Command::Delete),
                Ok(()) => self.bench.notify("Copied"),
                failed => self.bench.report(failed.context("cannot copy")),
            },
            Request::Paste => self.bench.paste(self.errands.paste()),
            Request::OpenClipboard => {
                let (options, venue) = self.bench.opening();
                let opened = self
                    .errands
                    .paste()
                    .and_then(|text| Universe::from_text(&text, &options, venue));
                self.bench.open(opened.context("cannot open the clipboard"));
            }
            Request::ChooseFile => self.controls.chooser.ask_to_open(),
            Request::SaveAs(format) => self.controls.chooser.ask_to_save(format),
            Request::SaveNumbered(format) => self.save(format, None),
            Request::AskForGeneration => self.controls.ask_for_generation(&self.context),
            Request::SwitchFullScreen => {
                if let Some(window) = self.painter.as_ref().map(|painter| &painter.screen.window) {
                    window.set_fullscreen(
                        window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                    );
                }
            }
            Request::Quit => self.is_quitting = true,
        }
    }

    pub(super) fn open_file(&mut self, path: &Path) {
        let (options, venue) = self.bench.opening();
        self.bench.open(open::pattern(path, &options, venue));
    }

    fn save(&mut self, format: Format, path: Option<&Path>) {
        let export = self.bench.export(format);
        // An edit made while the file is being written sets this again.
        self.bench.game.is_unsaved &= !export.format.holds_cells();
        self.bench.notify("Saving…");
        self.errands.save(export, path.map(Path::to_owned));
    }

    /// Reports the saves that have ended. Returns whether all of them worked.
    pub(super) fn take_saved(&mut self) -> bool {
        let mut is_all_well = true;
        while let Some(Saved { path, is_pattern }) = self.errands.take_saved() {
            is_all_well &= path.is_ok();
            self.bench.game.is_unsaved |= is_pattern && path.is_err();
            let outcome = path.map(|path| self.bench.notify(format!("Saved {}", printable(&path))));
            self.bench.report(outcome);
        }
        is_all_well
    }
}
