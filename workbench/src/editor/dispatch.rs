//! Carrying out a command.
//!
//! There is one `match`, with no catch-all arm, so a command that has been forgotten here does not
//! compile.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use embedded_graphics::prelude::Point;

use super::commands::{Command, Tool};
use super::history::{History, Version};
use super::{Dialog, Request, Workbench};
use crate::export::Format;
use crate::settings::Choice;
use crate::settings::size::BoardSize;
use crate::settings::start::Border;
use crate::universe::clip::Turn;
use embedded_life_formats::FileFormat;

const TEXT_SIZES: RangeInclusive<i8> = -2..=6;
/// An arrow key moves the view by this share of its height.
const PANS_A_VIEW: u32 = 8;

impl Workbench {
    /// Any command closes a dialog, and stops an identification or an opening.
    pub fn run(&mut self, command: Command) -> Option<Request> {
        self.notice = None;
        if self.stop_task() && matches!(command, Command::Cancel | Command::Pause) {
            return None;
        }
        match (command, self.dialog.take()) {
            (Command::Quit, Some(Dialog::ConfirmQuit { .. })) => return Some(Request::Quit),
            (Command::Click, Some(Dialog::GifLength { .. })) => {
                return Some(Request::SaveAs(Format::Gif));
            }
            (Command::Click, Some(Dialog::OfferToOpen { text, .. })) => {
                self.open_on_its_own_board(&text);
                return None;
            }
            (Command::Click, Some(Dialog::Identified { offers_plane: true, .. })) => {
                self.set_border(Border::Open);
                return self.dialog.is_none().then(|| self.run(Command::Identify))?;
            }
            (Command::Cancel | Command::Click, Some(_)) => return None,
            (Command::Help, Some(Dialog::Help)) => return None,
            _ => {}
        }
        // Any other command would act on cells that are half moved.
        let continues_drag = matches!(
            command,
            Command::Click
                | Command::MoveCursor(..)
                | Command::Rotate
                | Command::Flip
                | Command::StepPart
        );
        if command == Command::Cancel && self.pointer.is_dragging() {
            self.abandon_drag();
            return None;
        }
        if !continues_drag {
            self.release();
        }
        if !command.leaves_floating() {
            self.put_down();
        }
        match self.dispatch(command) {
            Ok(request) => request,
            Err(error) => {
                self.report(Err(error));
                None
            }
        }
    }

    fn dispatch(&mut self, command: Command) -> Result<Option<Request>> {
        let now = (self.clock)();
        let ask = |request| Ok(Some(request));
        match command {
            Command::Pause if self.is_running() => self.pause(),
            Command::Pause => self.speed.resume(now),
            Command::Step => self.step_forward(),
            Command::StepBack => self.step_back(),
            Command::Undo | Command::Redo | Command::Rewind if self.plays_show() => self
                .notify("The show is playing. Stop it in the Panel tab, and then Undo goes back"),
            Command::Rewind if !self.can(Command::Rewind) => self.notify("This is the start"),
            Command::Rewind | Command::Undo => {
                self.travel(History::undo, "There is nothing to undo")
            }
            Command::Redo => self.travel(History::redo, "There is nothing to redo"),
            Command::Faster => self.speed.faster(self.document.is_plane()),
            Command::Slower => self.speed.slower(self.document.is_plane()),
            Command::GoTo => return ask(Request::AskForGeneration),
            Command::ResetGeneration => self.reset_generation(),
            Command::Identify => self.identify()?,
            Command::Random => self.randomize()?,
            Command::Clear => self.clear()?,
            Command::SwitchEdges => self.switch_edges(),
            Command::SwitchShow => self.switch_show()?,

            Command::Use(tool) => {
                self.pointer.tool = tool;
                self.pointer.held = None;
            }
            Command::SelectAll => {
                self.pointer.tool = Tool::Select;
                self.document.version.selection = self.document.census.area;
            }
            Command::Cut | Command::Copy => {
                let text = self.copied_text().context("cannot copy")?;
                let then_delete =
                    command == Command::Cut && self.document.version.selection.is_some();
                return ask(Request::Copy { text, then_delete });
            }
            Command::Paste => return ask(Request::Paste),
            Command::Delete => self.delete_selection()?,
            Command::Rotate => self.turn(Turn::Rotate)?,
            Command::Flip => self.turn(Turn::Flip)?,
            Command::StepPart => self.step_part()?,
            Command::FillSelection => self.fill_selection()?,
            Command::PutDown => self.put_down(),
            Command::Cancel => self.cancel(),
            Command::NextStamp => self.pick_next_stamp(),
            Command::PreviousStamp => self.pick_previous_stamp(),
            Command::MoveCursor(right, down) => self.move_cursor(right, down),
            Command::Click => self.click_by_key(),

            Command::ZoomIn => self.view.zoom(true, self.pointer.pointer),
            Command::ZoomOut => self.view.zoom(false, self.pointer.pointer),
            Command::Pan(right, down) => {
                let distance = (self.view.size.height / PANS_A_VIEW) as i32;
                self.view.pan(Point::new(right.into(), down.into()) * distance);
            }
            Command::Fit => self.view.fit(&self.document),
            Command::SwitchFollow => {
                self.view.follows = !self.view.follows;
                self.view.fixed_pitch = None;
            }
            Command::NextTheme => self.set_theme(self.view.look.theme_name().next()),
            Command::SwitchAges => self.view.look.ages = !self.view.look.ages,
            Command::SwitchInheriting => self.switch_inheriting(),
            Command::SwitchFates => self.marks_fates = !self.marks_fates,
            Command::SwitchSidebar => self.wants_sidebar = Some(!self.has_sidebar()),
            Command::FullScreen => return ask(Request::SwitchFullScreen),
            Command::LargerText => self.text_size = (self.text_size + 1).min(*TEXT_SIZES.end()),
            Command::SmallerText => self.text_size = (self.text_size - 1).max(*TEXT_SIZES.start()),

            Command::Open => return ask(Request::ChooseFile),
            Command::Drawings => self.list_drawings(),
            Command::OpenClipboard => return ask(Request::OpenClipboard),
            Command::Save => return ask(self.save_request()),
            Command::SaveConfig => return ask(Request::SaveAs(Format::Toml)),
            Command::SaveFirmware => {
                crate::firmware::uf2(&self.config()).context("cannot make the firmware")?;
                return ask(Request::SaveAs(Format::Uf2));
            }
            Command::ExportCsv => return ask(Request::SaveAs(Format::Csv)),
            Command::SaveAs => return ask(Request::SaveAs(Format::Text(FileFormat::Rle))),
            Command::ExportPng => return ask(Request::SaveAs(Format::Png)),
            Command::ExportGif => self.ask_for_gif_length(),
            Command::QuickSave => return ask(Request::SaveNumbered(Format::Text(FileFormat::Rle))),
            Command::QuickPicture => return ask(Request::SaveNumbered(Format::Png)),
            Command::CopyLink => return ask(Request::CopyLink),
            Command::Help => self.dialog = Some(Dialog::Help),
            // The shell waits for a save that is under way, and stays open if it fails.
            Command::Quit if self.is_unsaved() && !self.is_being_saved() => {
                self.dialog = Some(Dialog::ConfirmQuit { is_earlier: false })
            }
            Command::Quit if self.has_unsaved_earlier_drawing() => {
                self.dialog = Some(Dialog::ConfirmQuit { is_earlier: true })
            }
            Command::Quit => return ask(Request::Quit),
        }
        Ok(None)
    }

    /// Does the first of these that there is to do.
    fn cancel(&mut self) {
        if !self.files.saves.is_empty() {
            self.stop_saves();
        } else if self.is_hurried() {
            self.pause();
        } else if self.pointer.held.take().is_none() && self.pointer.floating.take().is_none() {
            self.document.version.selection = None;
            self.pointer.cursor = None;
        }
    }

    fn reset_generation(&mut self) {
        self.change_setting(|universe| {
            universe.set_generation(0);
            Ok(())
        });
    }

    fn randomize(&mut self) -> Result<()> {
        self.drop_goal();
        match &mut self.document.show {
            Some(show) => show.next_game(),
            None => self.document.randomize()?,
        }
        Ok(())
    }

    fn clear(&mut self) -> Result<()> {
        self.pause();
        self.document.replace(self.universe().emptied()?);
        self.view.go_home(&self.document);
        Ok(())
    }

    fn switch_edges(&mut self) {
        let wraps = self.universe().border() == Border::Wrap;
        self.set_border(if wraps { Border::Dead } else { Border::Wrap });
    }

    fn switch_show(&mut self) -> Result<()> {
        self.drop_goal();
        if self.document.show.is_some() {
            self.document.show = None;
            return Ok(());
        }
        let seed = self.document.take_seed();
        self.start_show(seed)?;
        self.speed.resume((self.clock)());
        Ok(())
    }

    fn travel(&mut self, way: fn(&mut History, &mut Version) -> bool, if_nowhere: &str) {
        self.pause();
        let has_moved = self.document.travel(way);
        if !has_moved {
            self.notify(if_nowhere);
        }
        self.keep_drawing();
        // The board may have been another size before this panel was chosen.
        if let Some(panel) = self.view.look.panel {
            let size = self.universe().board().map(BoardSize::of);
            if size.is_none_or(|size| panel.check_holds(size).is_err()) {
                self.view.look.panel = None;
            }
        }
    }
}
