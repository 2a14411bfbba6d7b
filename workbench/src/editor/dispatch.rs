//! Carrying out a command.
//!
//! There is one `match`, with no catch-all arm, so a command that has been forgotten here does not
//! compile.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use embedded_graphics::prelude::Point;
use embedded_life_formats::{FileFormat, Notes};
use embedded_life_wall::{Choice, Coloring, Key, ThemeName};

use super::commands::{Command, Group, Tool};
use super::history::History;
use super::messages::Unsaved;
use super::{Dialog, Mode, Request, Workbench};
use crate::config::Use;
use crate::export::Format;
use crate::settings::start::Border;
use crate::universe::clip::Turn;
use crate::write::text_within;

const TEXT_SIZES: RangeInclusive<i8> = -2..=6;
/// An arrow key moves the view by this share of its height.
const PANS_A_VIEW: u32 = 8;

impl Workbench {
    /// Any command closes a dialog. Any but a change of view stops an identification or an opening.
    pub fn run(&mut self, command: Command) -> Option<Request> {
        self.messages.take_notice();
        let only_looks =
            command.entry().group == Group::View || matches!(command, Command::Pan(..));
        if !only_looks && self.stop_task() && matches!(command, Command::Cancel | Command::Pause) {
            return None;
        }
        match (command, self.messages.take_dialog()) {
            (Command::Quit, Some(Dialog::ConfirmQuit(_))) => return Some(Request::Quit),
            (Command::Click, Some(dialog @ Dialog::GifLength { .. }))
                if self.saves.is_gif_length_wrong =>
            {
                self.messages.ask(dialog);
                return None;
            }
            (Command::Click, Some(Dialog::GifLength { .. })) => {
                return Some(Request::SaveAs(Format::Gif));
            }
            (Command::Click, Some(Dialog::OfferToOpen { text, .. })) => {
                self.drawing.open_on_its_own_board(&text);
                return None;
            }
            (Command::Click, Some(Dialog::Identified { offers_plane: true, .. })) => {
                self.drawing.set_border(Border::Open);
                return (!self.messages.has_dialog()).then(|| self.run(Command::Identify))?;
            }
            (Command::Cancel | Command::Click, Some(_)) => return None,
            (Command::Help, Some(Dialog::Help)) => return None,
            _ => {}
        }
        if command == Command::Cancel && self.is_dragging() {
            self.abandon_drag();
            return None;
        }
        // Any other command would act on cells that are half moved.
        if !matches!(
            command,
            Command::Click
                | Command::MoveCursor(..)
                | Command::Rotate
                | Command::Flip
                | Command::StepPart
        ) {
            self.release();
        }
        if !command.leaves_floating() {
            self.drawing.put_down();
        }
        self.dispatch(command).unwrap_or_else(|error| {
            self.messages.report(Err(error));
            None
        })
    }

    /// A command that only a drawing has a use for shows the drawing.
    fn dispatch(&mut self, command: Command) -> Result<Option<Request>> {
        let ask = |request| Ok(Some(request));
        let (is_wall, is_plane) = (self.shows_wall(), self.drawing.document.is_plane());
        let (pointer, rle) = (self.pointer(), Format::Text(FileFormat::Rle));
        match command {
            Command::Cancel if !self.saves.under_way.is_empty() => self.stop_saves(),
            _ if is_wall && !self.can(command) => {}

            Command::Pause if self.is_running() => self.pause(),
            Command::Pause if is_wall => self.wall.player.resume(),
            Command::Pause => self.drawing.speed.resume((self.clock)()),
            Command::Step if is_wall => self.wall.player.step(self.drawing.step_size),
            Command::Step => self.drawing.step_forward(),
            Command::StepBack => self.drawing.step_back(),
            Command::Undo | Command::Redo if is_wall => self.wall.travel(command == Command::Undo),
            Command::Rewind if is_wall => self.wall.player.start_from(None),
            Command::Rewind if !self.can(Command::Rewind) => {
                self.messages.notify("This is the start")
            }
            Command::Rewind | Command::Undo => {
                self.drawing.travel(History::undo, "There is nothing to undo")
            }
            Command::Redo => self.drawing.travel(History::redo, "There is nothing to redo"),
            Command::Faster | Command::Slower if is_wall => {
                let speed = &mut self.wall.player.speed;
                if command == Command::Faster {
                    speed.faster(false)
                } else {
                    speed.slower(false)
                }
                let delay = speed.delay_ms().to_string();
                self.set_wall_option("delay", Some(&delay));
            }
            Command::Faster => self.drawing.speed.faster(is_plane),
            Command::Slower => self.drawing.speed.slower(is_plane),
            Command::GoTo => return ask(Request::AskForGeneration),
            Command::ResetGeneration => self.drawing.reset_generation(),
            Command::Identify => self.identify()?,
            Command::Random if is_wall => {
                self.wall.player.show.iter_mut().for_each(|show| show.next_game())
            }
            Command::Random => self.drawing.randomize()?,
            Command::Clear => self.shown_drawing().clear()?,
            Command::SwitchEdges if is_wall => {
                let is_dead = self.wall.config().config().edges == Some(Border::Dead);
                self.set_wall_option("edges", (!is_dead).then_some("dead"));
            }
            Command::SwitchEdges => {
                let wraps = self.universe().border() == Border::Wrap;
                self.drawing.set_border(if wraps { Border::Dead } else { Border::Wrap });
            }
            Command::SwitchShow if is_wall => self.mode = Mode::Drawing,
            Command::SwitchShow => self.shown_wall().player.resume(),

            Command::Use(tool) => {
                let pointer = &mut self.shown_drawing().pointer;
                (pointer.tool, pointer.held) = (tool, None);
            }
            Command::SelectAll => {
                let drawing = self.shown_drawing();
                drawing.pointer.tool = Tool::Select;
                drawing.document.version.selection = drawing.document.census.area;
            }
            Command::Cut | Command::Copy => {
                let max_bytes = self.saves.max_text_bytes;
                let text = match is_wall {
                    true => text_within(max_bytes, |out| {
                        self.universe().write(FileFormat::Rle, &Notes::default(), out)
                    }),
                    false => self.drawing.copied_text(max_bytes),
                };
                let then_delete = command == Command::Cut && self.can(Command::Delete);
                return ask(Request::Copy { text: text.context("cannot copy")?, then_delete });
            }
            Command::Paste => return ask(Request::Paste),
            Command::Delete => self.drawing.delete_selection()?,
            Command::Rotate => self.drawing.turn(Turn::Rotate)?,
            Command::Flip => self.drawing.turn(Turn::Flip)?,
            Command::StepPart => self.drawing.step_part()?,
            Command::FillSelection => self.drawing.fill_selection()?,
            Command::PutDown => self.drawing.put_down(),
            Command::Cancel if is_wall => self.pause(),
            Command::Cancel => self.drawing.cancel(),
            Command::NextStamp => self.shown_drawing().pick_next_stamp(),
            Command::PreviousStamp => self.shown_drawing().pick_previous_stamp(),
            Command::MoveCursor(right, down) => self.drawing.move_cursor(right, down),
            Command::Click => self.drawing.click_by_key(),

            Command::ZoomIn => self.view_mut().zoom(true, pointer),
            Command::ZoomOut => self.view_mut().zoom(false, pointer),
            Command::Pan(right, down) => {
                let distance = (self.view().size.height / PANS_A_VIEW) as i32;
                self.view_mut().pan(Point::new(right.into(), down.into()) * distance);
            }
            Command::Fit if is_wall => self.wall.player.fit(),
            Command::Fit => self.drawing.view.fit(self.drawing.document.shown()),
            Command::SwitchFollow => {
                let view = self.view_mut();
                (view.follows, view.fixed_pitch) = (!view.follows, None);
            }
            Command::NextTheme if is_wall => {
                self.set_wall_option("theme", Some(self.next_theme().name()))
            }
            Command::NextTheme => self.drawing.set_theme(self.next_theme()),
            Command::SwitchAges if is_wall => {
                self.set_wall_option("ages", (!self.look().ages).then_some("1"))
            }
            Command::SwitchAges => self.drawing.view.look.ages ^= true,
            Command::SwitchInheriting if is_wall => {
                self.set_wall_option(
                    "inherit",
                    (self.is_on(command) == Some(false)).then_some("1"),
                );
            }
            Command::SwitchInheriting => self.drawing.switch_inheriting(),
            Command::SwitchFates => self.shown_drawing().marks_fates ^= true,
            Command::SwitchSidebar if is_wall => self.layout.hides_steps ^= true,
            Command::SwitchSidebar => self.layout.wants_sidebar = Some(!self.layout.has_sidebar()),
            Command::FullScreen => return ask(Request::SwitchFullScreen),
            Command::LargerText => {
                self.layout.text_size = (self.layout.text_size + 1).min(*TEXT_SIZES.end())
            }
            Command::SmallerText => {
                self.layout.text_size = (self.layout.text_size - 1).max(*TEXT_SIZES.start())
            }

            // The preview may still be of an earlier config.
            Command::ExportPng | Command::ExportGif | Command::QuickPicture
                if is_wall && let Err(problem) = self.wall.config().ensure(Use::Show) =>
            {
                return Err(problem).context("cannot make a picture of the wall");
            }
            Command::Open => return ask(Request::ChooseFile),
            Command::Drawings => self.list_kept(),
            Command::OpenClipboard => return ask(Request::OpenClipboard),
            Command::Save if !is_wall => return ask(self.drawing.save_request()),
            Command::Save | Command::SaveConfig => return ask(Request::SaveAs(Format::Toml)),
            Command::SaveFirmware => {
                crate::firmware::uf2(self.wall.config()).context("cannot make the firmware")?;
                return ask(Request::SaveAs(Format::Uf2));
            }
            Command::SaveHeader => {
                self.wall.config().c_header().context("cannot make the header")?;
                return ask(Request::SaveAs(Format::Header));
            }
            Command::ExportCsv => return ask(Request::SaveAs(Format::Csv)),
            Command::SaveAs => return ask(Request::SaveAs(rle)),
            Command::ExportPng => return ask(Request::SaveAs(Format::Png)),
            Command::ExportGif => self.ask_for_gif_length(),
            Command::QuickSave => return ask(Request::SaveNumbered(rle)),
            Command::QuickPicture => return ask(Request::SaveNumbered(Format::Png)),
            Command::CopyLink => return ask(Request::CopyLink { of_wall: is_wall }),
            Command::CopyWallLink => return ask(Request::CopyLink { of_wall: true }),
            Command::Help => self.messages.ask(Dialog::Help),
            Command::Quit => match self.unsaved() {
                unsaved if unsaved.is_empty() => return ask(Request::Quit),
                unsaved => self.messages.ask(Dialog::ConfirmQuit(unsaved)),
            },
        }
        Ok(None)
    }

    pub(super) fn pause(&mut self) {
        if self.shows_wall() { self.wall.player.pause() } else { self.drawing.pause() }
    }

    fn set_wall_option(&mut self, name: &'static str, text: Option<&str>) {
        self.wall.set(Key::of_wall(name), text);
        self.wall.end_step();
    }

    /// After the last comes the first.
    fn next_theme(&self) -> ThemeName {
        let mut later = ThemeName::ALL
            .iter()
            .skip_while(|&&theme| Coloring::Named(theme) != self.look().coloring());
        *later.nth(1).unwrap_or(&ThemeName::ALL[0])
    }

    /// What quitting would lose. The shell waits for a save that is under way, and stays open if it fails.
    fn unsaved(&self) -> Vec<Unsaved> {
        let saves = || self.saves.under_way.iter();
        let saves_cells =
            saves().any(|save| save.cells.is_some_and(|cells| self.drawing.is_in(cells)));
        let saves_wall =
            saves().any(|save| save.wall.as_ref() == Some(self.wall.config().written()));
        let all = [
            (Unsaved::Cells, self.drawing.is_unsaved() && !saves_cells),
            (Unsaved::EarlierDrawing, self.drawing.has_unsaved_earlier_drawing()),
            (Unsaved::Wall, self.wall.is_unsaved() && !saves_wall),
        ];
        all.into_iter().filter_map(|(what, is_unsaved)| is_unsaved.then_some(what)).collect()
    }
}
