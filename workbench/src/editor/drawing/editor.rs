//! The editor of a drawing: what it holds, and what its commands have in common.

use std::time::Duration;

use anyhow::Result;

use super::document::Document;
use super::files::Files;
use super::keeper::Keeper;
use super::pointer::Pointer;
use super::running::Goal;
use crate::config::Checked;
use crate::editor::Options;
use crate::editor::history::{History, Version};
use crate::editor::messages::Messages;
use crate::editor::speed::Speed;
use crate::editor::view::View;
use crate::read::start::Opened;
use crate::storage::Edit;
use crate::universe::{Universe, pace::Clock};

pub struct Editor {
    pub(crate) document: Document,
    pub(crate) view: View,
    pub(crate) speed: Speed,
    pub(crate) pointer: Pointer,
    pub(crate) files: Files,
    /// Only a page has one.
    pub(crate) keeper: Option<Keeper>,
    pub(crate) messages: Messages,
    pub(crate) clock: Clock,
    /// Generations left before it pauses by itself.
    pub(crate) steps_left: Option<u64>,
    pub(crate) goal: Option<Goal>,
    pub(crate) marks_fates: bool,
    pub(crate) allows_flashes: bool,
    pub explains_cells: bool,
    /// Generations for each Step or Back. It is at least 1.
    pub step_size: u64,
}

impl Editor {
    pub(crate) fn new(opened: Opened, options: &Options, messages: Messages) -> Self {
        // Options that come with a show are all the wall's.
        let config = if options.plays_show { Checked::default() } else { options.config.clone() };
        let document = Document::new(opened.universe, config.start_options(), options);
        let mut editor = Self {
            view: View::new(document.shown(), config.look()),
            document,
            speed: Speed::new(Duration::from_millis(config.config().delay.into())),
            pointer: Pointer::new(),
            files: Files::default(),
            keeper: None,
            messages,
            clock: options.clock.clone(),
            steps_left: options.generations,
            goal: None,
            marks_fates: false,
            allows_flashes: config.config().allow_flashes,
            explains_cells: true,
            step_size: 1,
        };
        opened.warning.inspect(|warning| editor.messages.warn(warning));
        if let Some(path) = opened.path {
            editor.adopt_file(path, opened.extra);
        }
        // This pauses at once if no generations were asked for.
        editor.count_down(0);
        editor
    }

    pub fn universe(&self) -> &Universe {
        self.document.universe()
    }

    /// Whether any of its cells, or of those that they grew from, were placed by hand.
    pub fn is_drawn(&self) -> bool {
        self.document.version.drawing.is_some()
    }

    /// An edit of the cells by hand, which is work that could be lost.
    pub(crate) fn edit_cells(
        &mut self,
        edit: Edit,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> Result<()> {
        self.drop_goal();
        self.document.edit(change)?;
        self.document.mark_as_drawn(self.speed.is_running());
        self.keep(edit);
        Ok(())
    }

    pub(crate) fn randomize(&mut self) -> Result<()> {
        self.drop_goal();
        self.document.randomize()
    }

    pub(crate) fn clear(&mut self) -> Result<()> {
        self.pause();
        self.document.replace(self.universe().emptied()?);
        self.view.go_home(self.document.shown());
        Ok(())
    }

    pub(crate) fn travel(&mut self, way: fn(&mut History, &mut Version) -> bool, if_nowhere: &str) {
        self.pause();
        if !self.document.travel(way) {
            return self.messages.notify(if_nowhere);
        }
        self.keep(Edit::UndoOrRedo);
        // The board may have been another size before this panel was chosen.
        let size = self.universe().bounds().map(|_| self.universe().home_size());
        self.view
            .look
            .panel
            .take_if(|&mut panel| size.is_none_or(|size| size.check_fits(panel).is_err()));
    }

    /// Does the first of these that there is to do.
    pub(crate) fn cancel(&mut self) {
        if self.goal.is_some() {
            self.pause();
        } else if self.pointer.held.take().is_none() && self.pointer.floating.take().is_none() {
            self.document.version.selection = None;
            self.pointer.cursor = None;
        }
    }
}
