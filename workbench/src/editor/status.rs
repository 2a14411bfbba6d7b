//! What the controls ask of the workbench, in order to draw themselves. Nothing here changes it.

use std::collections::VecDeque;

use embedded_graphics::primitives::Rectangle;
use embedded_life::patterns;
use embedded_life_plane::{Area, Census};

use super::board_image::BoardImage;
use super::commands::{Command, Tool};
use super::marks::MIN_MARKED_PITCH;
use super::{Dialog, Workbench};
use crate::settings::look::Look;
use crate::settings::start::Programme;
use crate::universe::Universe;

impl Workbench {
    pub fn universe(&self) -> &Universe {
        self.document.universe()
    }

    pub fn census(&self) -> Census {
        self.document.census
    }

    /// The latest generations that were shown, with their populations.
    pub fn graph(&self) -> &VecDeque<(u64, u128)> {
        &self.document.graph
    }

    /// What has become of the pattern, or of the show's last game.
    pub fn verdict(&self) -> Option<String> {
        self.document.verdict()
    }

    /// A number that changes whenever the universe is swapped for another.
    pub fn swaps(&self) -> u64 {
        self.document.swaps
    }

    /// The board as [`render`](Self::render) last drew it.
    pub fn image(&self) -> &BoardImage {
        &self.image
    }

    /// Where some cells lie in that image.
    pub fn pixels_of(&self, cells: Area) -> Rectangle {
        self.view.pixels_of(cells)
    }

    /// Whether cells are large enough to be marked.
    pub fn has_room_for_marks(&self) -> bool {
        self.view.cell_pitch() >= MIN_MARKED_PITCH
    }

    pub fn look(&self) -> Look {
        self.view.look
    }

    pub fn programme(&self) -> Programme {
        self.programme
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn text_size(&self) -> i8 {
        self.text_size
    }

    pub fn speed_in_words(&self) -> String {
        self.speed.describe(self.document.is_plane())
    }

    pub fn has_sidebar(&self) -> bool {
        self.wants_sidebar.unwrap_or(self.has_room_for_sidebar)
    }

    pub fn is_running(&self) -> bool {
        self.speed.is_running() || self.goal.is_some()
    }

    pub fn plays_show(&self) -> bool {
        self.document.show.is_some()
    }

    pub fn reseeds(&self) -> bool {
        self.document.reseeds
    }

    pub fn explains_cells(&self) -> bool {
        self.explains_cells
    }

    pub fn is_pointed_at(&self) -> bool {
        self.hand.pointer.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.hand.is_dragging()
    }

    /// Whether a switch is on, or a tool is in use. `None` for any other command.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Use(tool) => self.hand.tool == tool,
            Command::SwitchFollow => self.view.follows,
            Command::SwitchAges => self.view.look.ages,
            Command::SwitchInheriting => self.document.inherits_colour(),
            Command::SwitchFates => self.marks_fates,
            Command::SwitchShow => self.plays_show(),
            Command::SwitchSidebar => self.has_sidebar(),
            _ => return None,
        })
    }

    /// Whether a command has anything to act on.
    pub fn can(&self, command: Command) -> bool {
        match command {
            Command::Undo | Command::StepBack => self.document.history.can_undo(),
            Command::Redo => self.document.history.can_redo(),
            Command::Rewind => self.document.history.run_start().is_some(),
            Command::Cut | Command::Delete => self.hand.selection.is_some(),
            Command::Rotate | Command::Flip | Command::Cancel => {
                self.hand.selection.is_some() || self.hand.held.is_some()
            }
            _ => true,
        }
    }

    pub fn title(&self) -> String {
        format!("Life - Generation {}", self.universe().generation())
    }

    /// What the status bar has to say just now.
    pub fn hint(&self) -> String {
        if let Some(notice) = &self.notice {
            return notice.clone();
        }
        if let Some(place) = self.stamp_in_hand() {
            let name = patterns::ALL[place].name;
            return format!("Click to stamp the {name}. O rotates, F flips, Esc puts it down");
        }
        if self.hand.held.is_some() {
            return "Click to place it. O rotates, F flips, Esc drops it".to_owned();
        }
        if let Some(goal) = self.goal {
            return format!("Going to generation {goal}. Space stops");
        }
        if let Some(area) = self.hand.selection {
            return format!("{}x{} selected. Drag it to move it", area.width, area.height);
        }
        let usual = match self.hand.tool {
            Tool::Draw => "Click or drag to draw. The wheel zooms",
            Tool::Select => "Drag to select",
            Tool::Pan => "Drag to look around",
        };
        usual.to_owned()
    }
}
