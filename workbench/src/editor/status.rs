//! What the controls ask of the workbench, in order to draw themselves. Nothing here changes it.

use embedded_graphics::primitives::Rectangle;
use embedded_life::board::Density;
use embedded_life_plane::{Area, Census};

use super::board_image::BoardImage;
use super::commands::Command;
use super::files::file_name;
use super::floating::Floating;
use super::history::Graph;
use super::marks::MIN_MARKED_PITCH;
use super::{Dialog, Workbench};
use crate::settings::look::Look;
use crate::universe::Universe;

impl Workbench {
    pub fn universe(&self) -> &Universe {
        self.document.universe()
    }

    pub fn census(&self) -> Census {
        self.document.census
    }

    /// The latest generations that were shown, with their populations.
    pub fn graph(&self) -> &Graph {
        &self.document.version.graph
    }

    /// What has become of the pattern, or of the show's last game.
    pub fn verdict(&self) -> Option<String> {
        self.document.verdict()
    }

    /// Whether every generation has been looked at, so that the lack of a verdict means something.
    pub fn is_watching(&self) -> bool {
        self.document.is_watching()
    }

    pub fn step_size(&self) -> u64 {
        self.step_size
    }

    /// That of the soup on the board, or else of the next.
    pub fn density(&self) -> Option<Density> {
        let universe = self.universe();
        if universe.seed.is_some() { universe.density } else { self.document.start.density }
    }

    /// The pointed cell, where the pattern in hand would go, and the zoom.
    pub fn position_in_words(&self) -> String {
        let zoom = match self.view.camera.shrink {
            0 => format!("{} px a cell", self.view.cell_pitch()),
            shrink @ ..10 => format!("1:{}", 1 << shrink),
            shrink => format!("1:2^{shrink}"),
        };
        let place = match (self.held_area().or(self.floating_area()), &self.pointer.floating) {
            (Some(area), Some(Floating { source: Area { x, y, .. }, .. })) => {
                format!("moved by {:+}, {:+}", area.x.saturating_sub(*x), area.y.saturating_sub(*y))
            }
            (Some(area), None) => format!("corner at {}, {}", area.x, area.y),
            _ => match self.pointed_cell().filter(|&cell| self.is_on_board(cell)) {
                Some((x, y)) => format!("x {x}, y {y}"),
                None => return zoom,
            },
        };
        format!("{place}  ·  {zoom}")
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

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    /// What went wrong, while that is being shown.
    pub fn problem(&self) -> Option<&str> {
        match self.dialog() {
            Some(Dialog::Problem(problem) | Dialog::OfferToOpen { problem, .. }) => Some(problem),
            _ => None,
        }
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
        self.speed.is_running() || self.is_hurried()
    }

    /// Whether there is long work that can be stopped.
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
            || self.is_hurried()
            || self.files.saves.iter().any(|save| save.is_long())
    }

    pub fn plays_show(&self) -> bool {
        self.document.show.is_some()
    }

    pub fn reseeds(&self) -> bool {
        self.document.reseeds
    }

    pub fn is_touched(&self) -> bool {
        self.is_touched
    }

    pub fn is_drawing(&self) -> bool {
        self.document.version.drawing.is_some()
    }

    pub fn explains_cells(&self) -> bool {
        self.explains_cells
    }

    pub fn is_pointed_at(&self) -> bool {
        self.pointer.pointer.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.pointer.is_dragging()
    }

    /// Whether a switch is on, or a tool is in use. `None` for any other command.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Use(tool) => self.pointer.tool == tool,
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
            Command::Undo | Command::Redo if self.plays_show() => false,
            Command::PutDown => self.pointer.floating.is_some(),
            Command::Undo => self.document.history.can_undo() || self.pointer.floating.is_some(),
            Command::Redo => self.document.history.can_redo(),
            Command::Rewind | Command::StepBack => self.document.history.run_start().is_some(),
            Command::Cut | Command::Delete | Command::FillSelection => {
                self.document.version.selection.is_some()
            }
            Command::Cancel if self.is_busy() => true,
            Command::Rotate | Command::Flip | Command::StepPart | Command::Cancel => {
                self.document.version.selection.is_some() || self.pointer.held.is_some()
            }
            _ => true,
        }
    }

    pub fn title(&self) -> String {
        let name = self.file_path().map(file_name);
        let mark = if self.is_changed() { " (changed)" } else { "" };
        format!(
            "{}{mark} - Generation {}",
            name.as_deref().unwrap_or("Life"),
            self.universe().generation()
        )
    }
}
