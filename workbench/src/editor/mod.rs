//! All that the window does, as a state machine with no window.
//!
//! Commands, pointer moves and the time go into a [`Workbench`]. A picture comes out, and a
//! [`Request`] for whatever only the shell can do. It owns two documents, an [`Editor`] with a drawing
//! and a [`Wall`] with a config, and shows one at a time. Neither is ever worked out from the other.

pub mod board_image;
mod camera;
pub mod commands;
mod dispatch;
pub mod drawing;
mod hint;
mod history;
mod keeping;
pub mod learn;
pub mod messages;
pub mod saves;
pub mod shortcut;
mod speed;
mod status;
mod task;
#[cfg(test)]
mod tests;
mod view;
pub mod visit;
mod wall;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use embedded_graphics::prelude::{Point, Size};
use embedded_life_wall::FlashGuard;

use crate::config::{Checked, link::Link};
use crate::export::Format;
use crate::read::start::Opened;
use crate::storage::Tab;
use crate::universe::{pace::Clock, threads::ThreadPool};
use board_image::BoardImage;
pub use drawing::editor::Editor;
use drawing::pointer::Button;
pub use messages::Dialog;
use messages::Messages;
use saves::Saves;
use task::Task;
use view::View;
pub use wall::document::Wall;

/// How a workbench starts.
pub struct Options {
    /// The flags, or the link. Each document takes what it has a use for.
    pub config: Checked,
    /// Pause after this many generations, or frames of the show.
    pub generations: Option<u64>,
    pub reseeds: bool,
    pub plays_show: bool,
    /// The config's seed is the wall's own, as in a file, and not only that of the first show.
    pub has_fixed_seed: bool,
    /// For the first random board that the user asks for.
    pub next_seed: u64,
    pub pool: Arc<dyn ThreadPool>,
    pub clock: Clock,
}

/// What only the shell, or the controls, can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    /// Put this on the clipboard. With `then_delete`, run the command `Delete` once that has
    /// worked.
    Copy {
        text: String,
        then_delete: bool,
    },
    /// Give the clipboard's text to [`Editor::paste`].
    Paste,
    /// Give the clipboard's text to egui, for the field that is being typed in.
    PasteIntoField,
    /// Give the pattern on the clipboard to [`Editor::open`].
    OpenClipboard,
    /// Give the pattern in a file that the user chooses to [`Editor::open`].
    ChooseFile,
    /// Write [`Workbench::begin_save`] to a file that the user chooses.
    SaveAs(Format),
    /// The same, to the first free `life-N` name.
    SaveNumbered(Format),
    /// The same, over the file that the cells came from.
    SaveTo(PathBuf, Format),
    AskForGeneration,
    /// Put a link on the clipboard, with the fields of [`Wall::link`] or else of [`Editor::link`].
    CopyLink {
        of_wall: bool,
    },
    SwitchFullScreen,
    Quit,
}

/// Which document is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Drawing,
    Wall,
}

/// How the window is laid out.
#[derive(Default)]
pub struct Layout {
    /// Hints then speak of taps, and not of keys.
    pub is_touched: bool,
    /// Steps up from the usual size of text, or down.
    pub text_size: i8,
    /// The wall's preview has the whole screen.
    pub hides_steps: bool,
    is_narrow: bool,
    /// `None` leaves it to whether there is room.
    wants_sidebar: Option<bool>,
}

impl Layout {
    pub fn has_sidebar(&self) -> bool {
        self.wants_sidebar.unwrap_or(!self.is_narrow)
    }

    /// What the user chose for one width does not hold for the other.
    pub fn set_room_for_sidebar(&mut self, has_room: bool) {
        if std::mem::replace(&mut self.is_narrow, !has_room) == has_room {
            self.wants_sidebar = None;
        }
    }
}

pub struct Workbench {
    pub drawing: Editor,
    pub wall: Wall,
    pub messages: Messages,
    pub layout: Layout,
    pub saves: Saves,
    mode: Mode,
    clock: Clock,
    task: Option<Task>,
    /// What the page was last told that a reload should show.
    tab: Tab,
    /// The link in the page's address, until something is edited.
    link: Option<Link>,
    image: BoardImage,
    flash_guard: FlashGuard,
    /// The picture must stay until then, or it would flash.
    hold_until: Duration,
}

impl Workbench {
    /// `opened` is the drawing. Its seed is also that of the first show.
    pub fn new(opened: Opened, options: &Options) -> Self {
        let messages = Messages::default();
        let seed = opened.universe.seed.unwrap_or(options.next_seed);
        let mut bench = Self {
            drawing: Editor::new(opened, options, messages.clone()),
            wall: Wall::new(options, seed, messages.clone()),
            messages,
            layout: Layout::default(),
            saves: Saves::default(),
            mode: Mode::Drawing,
            clock: options.clock.clone(),
            task: None,
            tab: Tab::default(),
            link: None,
            image: BoardImage::new(),
            flash_guard: FlashGuard::default(),
            hold_until: Duration::ZERO,
        };
        if options.plays_show {
            bench.shown_wall();
        }
        bench
    }

    pub fn shows_wall(&self) -> bool {
        self.mode == Mode::Wall
    }

    /// Shows the drawing, so that what is done to it can be seen.
    pub fn shown_drawing(&mut self) -> &mut Editor {
        self.mode = Mode::Drawing;
        &mut self.drawing
    }

    /// The same for the wall.
    pub fn shown_wall(&mut self) -> &mut Wall {
        self.drawing.finish_editing();
        self.mode = Mode::Wall;
        self.wall.start_playing();
        &mut self.wall
    }

    pub fn view(&self) -> &View {
        if self.shows_wall() { &self.wall.player.view } else { &self.drawing.view }
    }

    pub fn view_mut(&mut self) -> &mut View {
        if self.shows_wall() { &mut self.wall.player.view } else { &mut self.drawing.view }
    }

    /// The colours follow this until the user chooses a theme.
    pub fn set_dark_mode(&mut self, is_dark: bool) {
        self.drawing.view.look.prefers_dark = is_dark;
        self.wall.player.view.look.prefers_dark = is_dark;
    }

    /// When [`tick`](Self::tick) next has work.
    pub fn next_due(&self) -> Option<Duration> {
        if self.task.is_some() || !self.saves.under_way.is_empty() {
            return Some(Duration::ZERO);
        }
        self.next_step_due()
    }

    fn next_step_due(&self) -> Option<Duration> {
        let due =
            if self.shows_wall() { self.wall.player.next_due() } else { self.drawing.next_due() };
        let earliest = if self.is_hurried() { Duration::ZERO } else { self.hold_until };
        Some(due?.max(earliest)).filter(|_| !self.messages.has_dialog())
    }

    /// Does the work that is due. Returns whether there was any.
    pub fn tick(&mut self) -> bool {
        let now = (self.clock)();
        let is_due = |due: Option<Duration>| due.is_some_and(|due| due <= now);
        let has_work = is_due(self.next_due());
        match self.mode {
            _ if self.task.is_some() => self.work_on_task(),
            _ if !is_due(self.next_step_due()) => {}
            Mode::Drawing => self.drawing.tick(now),
            Mode::Wall => self.wall.player.tick(now),
        }
        has_work
    }

    /// Brings the picture up to date, at this size.
    pub fn render(&mut self, size: Size) {
        self.view_mut().resize(size);
        match self.mode {
            Mode::Drawing => self.drawing.render(&mut self.image),
            Mode::Wall => self.wall.player.render(&mut self.image),
        }
        let allows_flashes = if self.shows_wall() {
            self.wall.config().config().allow_flashes
        } else {
            self.drawing.allows_flashes
        };
        if self.is_running() && !allows_flashes {
            let now = (self.clock)().as_millis() as u64;
            self.hold_until = Duration::from_millis(self.flash_guard.show(self.image.level(), now));
        }
    }

    /// `pointer` is in the view's pixels, or `None` if it is elsewhere.
    pub fn point_at(&mut self, pointer: Option<Point>) {
        self.drawing.point_at(pointer.filter(|_| !self.shows_wall()));
        self.wall.player.point_at(pointer.filter(|_| self.shows_wall()));
    }

    /// On a wall, any drag only moves the view.
    pub fn press(&mut self, button: Button, with_shift: bool) {
        match self.mode {
            Mode::Drawing => self.drawing.press(button, with_shift),
            Mode::Wall => self.wall.player.is_dragged = true,
        }
    }

    pub fn release(&mut self) {
        self.drawing.release();
        self.wall.player.is_dragged = false;
    }

    /// Drops a drag that was not meant, as if it had never begun.
    pub fn abandon_drag(&mut self) {
        self.drawing.abandon_drag();
        self.release();
    }
}
