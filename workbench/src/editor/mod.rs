//! All that the window does, as a state machine with no window.
//!
//! Commands, pointer moves and the time go into a [`Workbench`]. A picture of the board comes out,
//! and a [`Request`] for whatever only the shell can do. Its fields are private to this module,
//! and each file here adds the methods for one job:
//!
//! | File | Job |
//! |---|---|
//! | `dispatch` | carrying out a [`Command`](commands::Command) |
//! | `running` | letting time pass |
//! | `pointer` | drawing, selecting and placing |
//! | `selection`, `floating`, `held` | what is selected, and the pattern in hand |
//! | `setup` | changing the rule, the board and the panel |
//! | `wall` | the config, and the show that plays it |
//! | `files`, `task` | saving, and other long work |
//! | `sharing`, `visit` | making a link, and starting from one |
//! | `keeping` | keeping drawings in a browser |
//! | `marks` | drawing the board, and what lies over it |
//! | `status`, `hint` | what the controls ask about |

pub mod board_image;
mod camera;
pub mod commands;
mod dispatch;
mod document;
pub mod files;
mod floating;
mod held;
mod hint;
mod history;
pub mod keeping;
pub mod learn;
pub mod marks;
mod observer;
pub mod pointer;
mod running;
mod selection;
mod setup;
mod sharing;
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

use anyhow::Result;
use embedded_life_wall::FlashGuard;

use crate::config::Config;
use crate::export::Format;
use crate::read::start::Opened;
use crate::universe::threads::ThreadPool;
use crate::universe::{Universe, advice, pace::Clock};
use board_image::BoardImage;
use document::Document;
use files::Files;
use keeping::{Keeper, Listed};
use pointer::Pointer;
use running::Goal;
use speed::Speed;
use task::Task;
use view::View;

/// How a workbench starts.
pub struct Options {
    pub config: Config,
    /// Pause after this many generations.
    pub generations: Option<u64>,
    pub reseeds: bool,
    pub plays_show: bool,
    /// Every show starts from the config's seed, as a config file asks, and not only the first.
    pub keeps_seed: bool,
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
    /// Give the clipboard's text to [`Workbench::paste`].
    Paste,
    /// Give the clipboard's text to egui, for the field that is being typed in.
    PasteIntoField,
    /// Give the pattern on the clipboard to [`Workbench::open`].
    OpenClipboard,
    /// Give the pattern in a file that the user chooses to [`Workbench::open`].
    ChooseFile,
    /// Write [`Workbench::begin_save`] to a file that the user chooses.
    SaveAs(Format),
    /// The same, to the first free `life-N` name.
    SaveNumbered(Format),
    /// The same, over the file that the cells came from.
    SaveTo(PathBuf, Format),
    AskForGeneration,
    /// Put a link with the fields of [`Workbench::link`] on the clipboard.
    CopyLink,
    SwitchFullScreen,
    Quit,
}

/// Shown over everything, until it is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    Problem(String),
    /// What is not saved is either on the board, or an earlier drawing that Undo brings back.
    ConfirmQuit {
        is_earlier: bool,
    },
    /// The drawings that the browser keeps, the latest first.
    Drawings(Vec<Listed>),
    /// A paste that does not fit: why not, and its text, which can be opened instead.
    OfferToOpen {
        problem: String,
        text: String,
    },
    /// With the number of frames after which the picture repeats, if that is known.
    GifLength {
        period: Option<u64>,
    },
    /// Labels and findings, and whether the plane might give others.
    Identified {
        rows: Vec<(&'static str, String)>,
        offers_plane: bool,
    },
    Notes,
}

pub struct Workbench {
    document: Document,
    clock: Clock,
    files: Files,
    /// Only a page has one.
    keeper: Option<Keeper>,
    task: Option<Task>,
    /// Generations for each Step or Back.
    step_size: u64,
    view: View,
    image: BoardImage,
    speed: Speed,
    pointer: Pointer,
    /// The options that only a wall has. [`Workbench::config`] adds the rest.
    wall: Config,
    flash_guard: FlashGuard,
    /// The picture must stay until then, or it would flash.
    hold_until: Duration,
    explains_cells: bool,
    marks_fates: bool,
    has_room_for_sidebar: bool,
    /// `None` leaves it to whether there is room.
    wants_sidebar: Option<bool>,
    /// Steps up from the usual size of text, or down.
    text_size: i8,
    dialog: Option<Dialog>,
    /// Shown in the status bar until the next command or click.
    notice: Option<String>,
    /// Generations left before it pauses by itself.
    steps_left: Option<u64>,
    goal: Option<Goal>,
    /// Frames of the show that are being hurried through.
    frames_to_skip: u64,
    is_touched: bool,
}

impl Workbench {
    pub fn new(opened: Opened, options: &Options) -> Result<Self> {
        let show_seed = opened.universe.seed.unwrap_or(options.next_seed);
        let document = Document::new(opened.universe, options);
        let mut bench = Self {
            view: View::new(&document, options.config.look()),
            document,
            clock: options.clock.clone(),
            files: Files::new(),
            keeper: None,
            task: None,
            step_size: 1,
            image: BoardImage::new(),
            speed: Speed::new(Duration::from_millis(options.config.delay_ms().into())),
            pointer: Pointer::new(),
            wall: Config {
                seed: options.config.seed.filter(|_| options.keeps_seed),
                ..options.config.clone()
            },
            flash_guard: FlashGuard::default(),
            hold_until: Duration::ZERO,
            explains_cells: true,
            marks_fates: false,
            has_room_for_sidebar: true,
            wants_sidebar: None,
            text_size: 0,
            dialog: None,
            notice: None,
            steps_left: options.generations,
            goal: None,
            frames_to_skip: 0,
            is_touched: false,
        };
        if let Some(warning) = opened.warning {
            bench.warn(warning);
        }
        if let Some(path) = opened.path {
            bench.adopt_file(path, opened.extra);
        }
        if options.plays_show {
            bench.start_show(show_seed)?;
        }
        // This pauses at once if no generations were asked for.
        bench.count_down(0);
        Ok(bench)
    }

    pub fn notify(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }

    fn warn(&mut self, warning: impl std::fmt::Display) {
        self.notify(format!("Warning: {warning}"));
    }

    /// Shows the error, if there is one.
    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.refuse(advice::in_window(&error));
        }
    }

    /// Shows why something could not be done, in the shell's own words.
    pub fn refuse(&mut self, problem: impl Into<String>) {
        self.dialog = Some(Dialog::Problem(problem.into()));
    }

    pub fn close_dialog(&mut self) {
        self.dialog = None;
    }

    /// An edit of the cells by hand, which is work that could be lost.
    fn edit_cells(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> Result<()> {
        self.drop_goal();
        self.document.edit(change)?;
        self.document.mark_as_drawn(self.speed.is_running());
        self.keep_drawing();
        Ok(())
    }
}
