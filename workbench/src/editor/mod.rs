//! All that the window does, with no operating system: commands, pointer moves and the time go in,
//! and a picture and [`Request`]s come out.

mod camera;
pub mod canvas;
pub mod commands;
mod game;
mod history;
mod judge;
pub mod learn;
pub mod marks;
mod pace;
pub mod pointer;
mod running;
mod selection;
mod setup;
#[cfg(test)]
mod tests;
mod view;

use std::time::Duration;

use anyhow::{Context, Result};
use embedded_graphics::prelude::Point;
use embedded_life::patterns;

use crate::preview::export::{Export, Format};
use crate::preview::scene::Framing;
use crate::settings::look::{Look, ThemeName};
use crate::settings::start::{Border, Programme, WindowOptions};
use crate::settings::{DEFAULT_DELAY_MS, choices};
use crate::universe::{Universe, write::Text};
use commands::{Command, Tool};
use history::History;
use selection::{Origin, Turn};
use {canvas::Canvas, game::Game, pace::Pace, pointer::Hand, view::View};

const GIF_GENERATIONS: u64 = 100;

/// What only the window system can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    /// Put this on the clipboard. With `then_delete`, do [`Command::Delete`] once that has worked.
    Copy {
        text: String,
        then_delete: bool,
    },
    /// Give the clipboard's text to [`Workbench::paste`].
    Paste,
    OpenClipboard,
    ChooseFile,
    /// Write [`Workbench::export`] to a file that the user chooses.
    SaveAs(Format),
    SaveNumbered(Format),
    AskForGeneration,
    SwitchFullScreen,
    Quit,
}

/// Shown over everything, until it is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    Problem(String),
    ConfirmQuit,
}

pub struct Workbench {
    pub game: Game,
    pub view: View,
    pub canvas: Canvas,
    pub pace: Pace,
    pub hand: Hand,
    pub programme: Programme,
    pub explains_cells: bool,
    pub marks_fates: bool,
    pub has_room_for_sidebar: bool,
    /// `None` leaves it to whether there is room.
    wants_sidebar: Option<bool>,
    /// Steps up from the usual size of text, or down.
    pub text_size: i8,
    pub dialog: Option<Dialog>,
    /// Shown in the status bar until the next command or click.
    notice: Option<String>,
    /// Generations left before `-n` pauses.
    steps_left: Option<u64>,
    /// The generation that is being gone to.
    pub goal: Option<u64>,
}

impl Workbench {
    /// `next_seed` is for the first random board that the user asks for.
    pub fn new(universe: Universe, options: &WindowOptions, next_seed: u64) -> Result<Self> {
        let first_seed = universe.seed.unwrap_or(next_seed);
        let game = Game::new(universe, options.start.clone(), options.reseed, next_seed);
        let mut bench = Self {
            view: View::new(&game, Look::new(&options.look)),
            game,
            canvas: Canvas::new(),
            pace: Pace::new(Duration::from_millis(options.delay.into())),
            hand: Hand::new(),
            programme: options.show.programme.unwrap_or_default(),
            explains_cells: true,
            marks_fates: false,
            has_room_for_sidebar: true,
            wants_sidebar: None,
            text_size: 0,
            dialog: None,
            notice: None,
            steps_left: options.generations,
            goal: None,
        };
        bench.report(Ok(()));
        if options.show.show {
            bench.start_show(first_seed)?;
        }
        bench.count_down(0);
        Ok(bench)
    }

    pub fn run(&mut self, command: Command, now: Duration) -> Option<Request> {
        let dialog = self.dialog.take();
        self.notice = None;
        match (command, dialog) {
            (Command::Quit, Some(Dialog::ConfirmQuit)) => return Some(Request::Quit),
            (Command::Cancel | Command::Click, Some(_)) | (Command::Help, Some(Dialog::Help)) => {
                return None;
            }
            _ => {}
        }
        // Any other command would act on cells that are half moved.
        if !matches!(
            command,
            Command::Click | Command::MoveCursor(..) | Command::Rotate | Command::Flip
        ) {
            self.release();
        }
        let outcome = self
            .play(command, now)
            .and_then(|()| self.edit(command))
            .and_then(|()| self.request(command));
        self.change_view(command);
        let request = outcome.map_err(|error| self.report(Err(error)));
        request.ok().flatten()
    }

    fn play(&mut self, command: Command, now: Duration) -> Result<()> {
        match command {
            Command::Pause if self.is_running() => self.pause(),
            Command::Pause => self.pace.resume(now),
            Command::Step => self.step_once(),
            Command::StepBack => self.travel(History::step_back, "Nothing earlier is remembered"),
            Command::Rewind if self.game.history.run_start().is_none() => {
                self.notify("This is the start")
            }
            Command::Rewind | Command::Undo => {
                self.travel(History::undo, "There is nothing to undo")
            }
            Command::Redo => self.travel(History::redo, "There is nothing to redo"),
            Command::Faster => self.pace.faster(self.game.is_plane()),
            Command::Slower => self.pace.slower(self.game.is_plane()),
            Command::Random => match &mut self.game.show {
                Some(show) => show.next_game(),
                None => self.game.randomize()?,
            },
            Command::Clear => {
                self.pause();
                self.game.replace(self.game.universe().emptied()?);
                self.view.go_home(&self.game);
            }
            Command::SwitchEdges if self.game.universe().border() == Border::Wrap => {
                self.set_border(Border::Dead)
            }
            Command::SwitchEdges => self.set_border(Border::Wrap),
            Command::SwitchShow if self.game.show.take().is_none() => {
                let seed = self.game.take_seed();
                self.start_show(seed)?;
                self.pace.resume(now);
            }
            _ => {}
        }
        Ok(())
    }

    fn edit(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Use(tool) => (self.hand.tool, self.hand.held) = (tool, None),
            Command::SelectAll => {
                (self.hand.selection, self.hand.tool) = (self.game.census.area, Tool::Select)
            }
            Command::Delete => self.delete_selection()?,
            Command::Rotate => self.turn(Turn::Rotate)?,
            Command::Flip => self.turn(Turn::Flip)?,
            Command::Cancel if self.hand.held.take().is_none() => {
                (self.hand.selection, self.hand.cursor) = (None, None)
            }
            Command::NextStamp => {
                self.pick_stamp(self.stamp_in_hand().map_or(0, |place| place + 1))
            }
            Command::PreviousStamp => {
                self.pick_stamp(self.stamp_in_hand().unwrap_or(0) + patterns::ALL.len() - 1)
            }
            Command::MoveCursor(right, down) => self.move_cursor(right, down),
            Command::Click => self.click_by_key(),
            _ => {}
        }
        Ok(())
    }

    fn change_view(&mut self, command: Command) {
        let (view, themes) = (&mut self.view, choices::<ThemeName>());
        match command {
            Command::ZoomIn | Command::ZoomOut => {
                view.zoom(command == Command::ZoomIn, self.hand.pointer)
            }
            Command::Pan(right, down) => {
                view.pan(Point::new(right.into(), down.into()) * (view.size.height / 8) as i32)
            }
            Command::Fit => view.fit(&self.game),
            Command::SwitchFollow => (view.follows, view.fixed_pitch) = (!view.follows, None),
            Command::NextTheme => {
                view.look.theme_name = themes[(view.look.theme_name as usize + 1) % themes.len()]
            }
            Command::SwitchAges => view.look.ages = !view.look.ages,
            Command::SwitchFates => self.marks_fates = !self.marks_fates,
            Command::SwitchSidebar => self.wants_sidebar = Some(!self.has_sidebar()),
            Command::LargerText => self.text_size = (self.text_size + 1).min(6),
            Command::SmallerText => self.text_size = (self.text_size - 1).max(-2),
            Command::Help => self.dialog = Some(Dialog::Help),
            _ => {}
        }
    }

    fn request(&mut self, command: Command) -> Result<Option<Request>> {
        Ok(Some(match command {
            Command::Copy | Command::Cut => {
                let then_delete = command == Command::Cut && self.hand.selection.is_some();
                Request::Copy { text: self.copied_text().context("cannot copy")?, then_delete }
            }
            Command::Paste => Request::Paste,
            Command::OpenClipboard => Request::OpenClipboard,
            Command::Open => Request::ChooseFile,
            Command::Save => Request::SaveAs(Format::Text(Text::Rle)),
            Command::ExportPng => Request::SaveAs(Format::Png),
            Command::ExportGif => Request::SaveAs(Format::Gif),
            Command::QuickSave => Request::SaveNumbered(Format::Text(Text::Rle)),
            Command::QuickPicture => Request::SaveNumbered(Format::Png),
            Command::GoTo => Request::AskForGeneration,
            Command::FullScreen => Request::SwitchFullScreen,
            Command::Quit if !self.game.is_unsaved => Request::Quit,
            Command::Quit => {
                self.dialog = Some(Dialog::ConfirmQuit);
                return Ok(None);
            }
            _ => return Ok(None),
        }))
    }

    /// A copy of the universe as it is now, to be written at leisure.
    pub fn export(&self, format: Format) -> Export {
        let framing = Framing { look: self.view.look, scale: None, wants_caption: true };
        let export = Export::new(self.game.universe().clone(), format, framing, DEFAULT_DELAY_MS);
        Export {
            steps: if matches!(format, Format::Gif | Format::Csv) { GIF_GENERATIONS } else { 0 },
            ..export
        }
    }

    pub fn has_sidebar(&self) -> bool {
        self.wants_sidebar.unwrap_or(self.has_room_for_sidebar)
    }

    pub fn is_running(&self) -> bool {
        self.pace.is_running() || self.goal.is_some()
    }

    /// Whether a switch is on, or a tool is in use. `None` for any other command.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Use(tool) => self.hand.tool == tool,
            Command::SwitchFollow => self.view.follows,
            Command::SwitchAges => self.view.look.ages,
            Command::SwitchFates => self.marks_fates,
            Command::SwitchShow => self.game.show.is_some(),
            Command::SwitchSidebar => self.has_sidebar(),
            _ => return None,
        })
    }

    /// Whether a command has anything to act on.
    pub fn can(&self, command: Command) -> bool {
        match command {
            Command::Undo | Command::StepBack => self.game.history.can_undo(),
            Command::Redo => self.game.history.can_redo(),
            Command::Rewind => self.game.history.run_start().is_some(),
            Command::Cut | Command::Delete => self.hand.selection.is_some(),
            Command::Rotate | Command::Flip | Command::Cancel => {
                self.hand.selection.is_some() || self.hand.held.is_some()
            }
            _ => true,
        }
    }

    pub fn title(&self) -> String {
        format!("Life - Generation {}", self.game.universe().generation())
    }

    /// What the status bar has to say just now.
    pub fn hint(&self) -> String {
        let held = self.hand.held.as_ref().map(|held| match held.origin {
            Origin::BuiltIn(place) => format!(
                "Click to stamp the {}. O rotates, F flips, Esc puts it down",
                patterns::ALL[place].name
            ),
            _ => "Click to place it. O rotates, F flips, Esc drops it".to_owned(),
        });
        let goal = self.goal.map(|goal| format!("Going to generation {goal}. Space stops"));
        let usual = match (self.hand.selection, self.hand.tool) {
            (Some(area), _) => {
                format!("{}x{} selected. Drag it to move it", area.width, area.height)
            }
            (_, Tool::Draw) => "Click or drag to draw. The wheel zooms".to_owned(),
            (_, Tool::Select) => "Drag to select".to_owned(),
            (_, Tool::Pan) => "Drag to look around".to_owned(),
        };
        self.notice.clone().or(held).or(goal).unwrap_or(usual)
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    /// Shows an error, and whatever the universe has to warn of.
    pub fn report(&mut self, outcome: Result<()>) {
        if let Some(warning) = self.game.take_warnings().pop() {
            self.notify(format!("Warning: {warning}"));
        }
        if let Err(error) = outcome {
            self.dialog = Some(Dialog::Problem(format!("{error:#}")));
        }
    }

    /// An edit of the cells by hand, which is work that could be lost.
    fn edit_cells(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> Result<()> {
        self.goal = None;
        self.game.edit(change)?;
        self.game.is_unsaved = true;
        Ok(())
    }

    fn travel(&mut self, way: fn(&mut History, &Universe) -> Option<Universe>, if_nowhere: &str) {
        self.pause();
        self.hand.selection = None;
        if !self.game.travel(way) {
            self.notify(if_nowhere);
        }
        // The board may have been another size before this panel was chosen.
        let size = self.game.universe().board().map(crate::settings::size::BoardSize::of);
        self.view
            .look
            .panel
            .take_if(|panel| size.is_none_or(|size| panel.check_holds(size).is_err()));
    }
}
