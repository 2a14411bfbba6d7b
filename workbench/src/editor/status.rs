//! What the controls ask of whichever document is shown. Nothing here changes it.

use embedded_graphics::prelude::Point;
use embedded_life_plane::Census;

use super::Workbench;
use super::board_image::BoardImage;
use super::commands::Command;
use super::drawing::files::file_name;
use super::history::Graph;
use super::speed::Speed;
use super::view::Shown;
use crate::export::Format;
use crate::settings::look::Look;
use crate::universe::Universe;

impl Workbench {
    fn shown(&self) -> Shown<'_> {
        if self.shows_wall() { self.wall.player.shown() } else { self.drawing.document.shown() }
    }

    fn speed(&self) -> &Speed {
        if self.shows_wall() { &self.wall.player.speed } else { &self.drawing.speed }
    }

    /// The drawing's cells, or those of the wall's game.
    pub fn universe(&self) -> &Universe {
        self.shown().universe
    }

    pub fn census(&self) -> Census {
        self.shown().census
    }

    /// The latest generations that were shown, with their populations.
    pub fn graph(&self) -> &Graph {
        if self.shows_wall() {
            &self.wall.player.graph
        } else {
            &self.drawing.document.version.graph
        }
    }

    /// What has become of the pattern, or of the show's last game.
    pub fn verdict(&self) -> Option<String> {
        if self.shows_wall() { self.wall.player.verdict() } else { self.drawing.document.verdict() }
    }

    /// Whether every generation has been looked at, so that the lack of a verdict means something.
    pub fn is_watching(&self) -> bool {
        self.drawing.document.is_watching()
    }

    /// Whether it is the cap, and not the brightness, that limits the wall's light just now.
    pub fn is_capped(&self) -> bool {
        self.wall.player.show.as_ref().is_some_and(|show| show.is_capped())
    }

    /// What is pointed at, and the zoom.
    pub fn position_in_words(&self) -> String {
        let zoom = self.view().zoom_in_words();
        let position = self.drawing.position_in_words().filter(|_| !self.shows_wall());
        position.map_or(zoom.clone(), |position| format!("{position}  ·  {zoom}"))
    }

    /// The board as [`render`](Self::render) last drew it.
    pub fn image(&self) -> &BoardImage {
        &self.image
    }

    pub fn look(&self) -> Look {
        self.view().look
    }

    pub fn speed_in_words(&self) -> String {
        self.speed().describe(self.shown().is_plane())
    }

    /// Whether it is going to a generation, or to a frame of the show, as fast as it can.
    pub(super) fn is_hurried(&self) -> bool {
        if self.shows_wall() {
            self.wall.player.frames_to_skip > 0
        } else {
            self.drawing.goal.is_some()
        }
    }

    pub fn is_running(&self) -> bool {
        self.speed().is_running() || self.is_hurried()
    }

    /// Whether there is long work that can be stopped.
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
            || self.is_hurried()
            || self.saves.under_way.iter().any(|save| save.is_long())
    }

    pub(super) fn pointer(&self) -> Option<Point> {
        if self.shows_wall() { self.wall.player.pointer } else { self.drawing.pointer.pointer }
    }

    pub fn is_pointed_at(&self) -> bool {
        self.pointer().is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.drawing.pointer.is_dragging() || self.wall.player.is_dragged
    }

    /// Whether a switch is on, or a tool is in use. `None` for any other command.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Use(tool) => self.drawing.pointer.tool == tool && !self.shows_wall(),
            Command::SwitchFollow => self.view().follows,
            Command::SwitchAges => self.look().ages,
            Command::SwitchInheriting if self.shows_wall() => self.wall.config().config().inherit,
            Command::SwitchInheriting => self.drawing.document.inherits_colour(),
            Command::SwitchFates => self.drawing.marks_fates,
            Command::SwitchShow => self.shows_wall(),
            Command::SwitchSidebar if self.shows_wall() => !self.layout.hides_steps,
            Command::SwitchSidebar => self.layout.has_sidebar(),
            _ => return None,
        })
    }

    /// Whether a command has anything to act on.
    pub fn can(&self, command: Command) -> bool {
        let (document, pointer) = (&self.drawing.document, &self.drawing.pointer);
        let of_drawing = match command {
            Command::Undo | Command::Redo if self.shows_wall() => {
                return self.wall.can_travel(command == Command::Undo);
            }
            Command::Rewind if self.shows_wall() => return true,
            Command::Cancel if self.is_busy() => return true,
            Command::PutDown => pointer.floating.is_some(),
            Command::Undo => document.history.can_undo() || pointer.floating.is_some(),
            Command::Redo => document.history.can_redo(),
            Command::Rewind | Command::StepBack => document.history.run_start().is_some(),
            Command::Cut | Command::Delete | Command::FillSelection => {
                document.version.selection.is_some()
            }
            Command::Rotate | Command::Flip | Command::StepPart | Command::Cancel => {
                document.version.selection.is_some() || pointer.held.is_some()
            }
            Command::Click | Command::MoveCursor(..) | Command::ResetGeneration => true,
            _ => return true,
        };
        of_drawing && !self.shows_wall()
    }

    /// A name to offer for a save.
    pub fn suggested_name(&self, format: Format) -> String {
        match format {
            // The example sketches look for this.
            Format::Header => "wall.h".to_owned(),
            _ if format.is_of_config() || self.shows_wall() => {
                format!("life.{}", format.extension())
            }
            _ => self.drawing.suggested_name(format),
        }
    }

    pub fn title(&self) -> String {
        let name = self.drawing.file_path().map(file_name).filter(|_| !self.shows_wall());
        let is_changed =
            if self.shows_wall() { self.wall.is_unsaved() } else { self.drawing.is_changed() };
        let mark = if is_changed { " (changed)" } else { "" };
        format!(
            "{}{mark} - Generation {}",
            name.as_deref().unwrap_or("Life"),
            self.universe().generation()
        )
    }
}
