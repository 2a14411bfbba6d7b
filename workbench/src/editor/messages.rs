//! What the user is told: a notice in the status bar, or a dialog.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;

use crate::universe::advice;

/// Shown over everything, until it is answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Help,
    Problem(String),
    /// A save that worked, but in another format.
    SavedInstead(String),
    /// Each thing that is in no file.
    ConfirmQuit(Vec<Unsaved>),
    /// The drawings and walls that the browser keeps, the latest first.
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unsaved {
    Cells,
    /// One that Undo brings back.
    EarlierDrawing,
    Wall,
}

/// A drawing or a wall, as the list shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listed {
    pub key: String,
    pub title: String,
    pub age: String,
    pub is_drawing: bool,
    /// Row by row, 0 for an empty square.
    pub picture: Vec<u8>,
    pub picture_width: usize,
}

/// The workbench and both of its documents share one of these.
#[derive(Clone, Default)]
pub struct Messages {
    dialog: Rc<RefCell<Option<Dialog>>>,
    /// It stays until the next command or click.
    notice: Rc<RefCell<Option<String>>>,
}

impl Messages {
    pub fn notify(&self, notice: impl Into<String>) {
        self.notice.replace(Some(notice.into()));
    }

    pub fn warn(&self, warning: impl std::fmt::Display) {
        self.notify(format!("Warning: {warning}"));
    }

    pub fn notice(&self) -> Option<String> {
        self.notice.borrow().clone()
    }

    pub fn take_notice(&self) -> Option<String> {
        self.notice.take()
    }

    /// For when the user starts on something else, so that an old error is not taken for its outcome.
    pub fn clear(&self) {
        self.notice.take();
        self.dialog.take();
    }

    /// Shows the error, if there is one.
    pub fn report(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.refuse(advice::in_window(&error));
        }
    }

    /// Shows why something could not be done, in the shell's own words.
    pub fn refuse(&self, problem: impl Into<String>) {
        self.ask(Dialog::Problem(problem.into()));
    }

    pub fn ask(&self, dialog: Dialog) {
        self.dialog.replace(Some(dialog));
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.dialog.borrow().clone()
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.borrow().is_some()
    }

    pub fn take_dialog(&self) -> Option<Dialog> {
        self.dialog.take()
    }

    /// What went wrong, while that is being shown.
    pub fn problem(&self) -> Option<String> {
        match self.dialog()? {
            Dialog::Problem(problem) | Dialog::OfferToOpen { problem, .. } => Some(problem),
            _ => None,
        }
    }
}
