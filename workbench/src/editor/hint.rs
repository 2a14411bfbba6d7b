//! What the status bar has to say just now.

use std::sync::atomic::Ordering::Relaxed;

use super::Workbench;
use super::commands::Tool;
use crate::config::Use;
use crate::read::builtin;
use crate::settings::count::grouped;

impl Workbench {
    pub fn hint(&self) -> String {
        // A finger has the buttons for all that a key does.
        let either =
            |for_keys, for_touch| if self.layout.is_touched { for_touch } else { for_keys };
        let stops = either(". Esc stops", "");
        if let Some(save) = self.saves.under_way.first() {
            return match save.steps {
                0 if save.is_long() => format!("Saving, {} MiB so far{stops}", save.mebibytes()),
                0 => "Saving…".to_owned(),
                steps => {
                    format!("Saving frame {} of {}{stops}", save.done.load(Relaxed) + 1, steps + 1)
                }
            };
        }
        if let Some(task) = &self.task {
            return format!("{}{stops}", task.progress());
        }
        if let Some(notice) = self.messages.notice() {
            return notice;
        }
        if self.shows_wall() {
            return match (self.wall.config().ensure(Use::Show), self.wall.player.frames_to_skip) {
                (Err(problem), _) if self.wall.player.show.is_some() => {
                    format!("The preview is as it was before this: {problem}")
                }
                (Err(problem), _) => format!("The wall cannot play yet: {problem}"),
                _ if self.wall.is_unkept() => {
                    "Your wall is not being kept here; save it as a file".to_owned()
                }
                (_, 0) => {
                    let state = if self.is_running() { "playing" } else { "paused" };
                    format!("The show is {state}{}", either(". W goes back to your drawing", ""))
                }
                (_, frames) => format!("{} frames to go{stops}", grouped(frames)),
            };
        }
        if self.drawing.pointer.held.is_some() {
            let act = match self.drawing.stamp_in_hand() {
                Some(index) => format!("stamp the {}", builtin::all()[index].name),
                None => "place it".to_owned(),
            };
            return format!(
                "{} to {act}{}",
                either("Click", "Tap"),
                either(". O rotates, F flips, Esc drops it", "")
            );
        }
        if self.drawing.pointer.floating.is_some() {
            let for_keys = "Enter, or a click beside it, puts it down. Esc cancels";
            return either(for_keys, "Drag it, or tap beside it to put it down").to_owned();
        }
        if let Some(goal) = self.drawing.goal {
            return format!("Going to generation {}{stops}", grouped(goal.generation));
        }
        if let Some(area) = self.drawing.selection() {
            return format!("{}x{} selected. Drag it to move it", area.width, area.height);
        }
        if self.drawing.is_unkept() {
            return "Your drawing is not being kept here; save it as a file".to_owned();
        }
        let usual = match self.drawing.pointer.tool {
            Tool::Draw => either(
                "Click or drag to draw. Scroll to zoom",
                "Tap or drag to draw. Two fingers move and zoom",
            ),
            Tool::Select => "Drag to select",
            Tool::Ask => either("Click a cell to learn its fate", "Tap a cell to learn its fate"),
            Tool::Pan => "Drag to look around",
        };
        usual.to_owned()
    }
}
