//! What the status bar has to say just now.

use std::sync::atomic::Ordering::Relaxed;

use super::Workbench;
use super::commands::Tool;
use crate::read::builtin;
use crate::settings::count::grouped;

impl Workbench {
    pub fn hint(&self) -> String {
        // A finger has the buttons for all that a key does.
        let either = |for_keys, for_touch| if self.is_touched { for_touch } else { for_keys };
        let stops = either(". Esc stops", "");
        if let Some(save) = self.files.saves.first() {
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
        if let Some(notice) = &self.notice {
            return notice.clone();
        }
        if self.pointer.held.is_some() {
            let act = match self.stamp_in_hand() {
                Some(place) => format!("stamp the {}", builtin::all()[place].name),
                None => "place it".to_owned(),
            };
            return format!(
                "{} to {act}{}",
                either("Click", "Tap"),
                either(". O rotates, F flips, Esc drops it", "")
            );
        }
        if self.pointer.floating.is_some() {
            let for_keys = "Enter, or a click beside it, puts it down. Esc cancels";
            return either(for_keys, "Drag it, or tap beside it to put it down").to_owned();
        }
        if let Some(goal) = self.goal {
            return format!("Going to generation {}{stops}", grouped(goal.generation));
        }
        if self.frames_to_skip > 0 {
            return format!("{} frames to go{stops}", grouped(self.frames_to_skip));
        }
        if let Some(area) = self.selection() {
            return format!("{}x{} selected. Drag it to move it", area.width, area.height);
        }
        if self.has_unkept_drawing() {
            return "Your drawing is not being kept here; save it as a file".to_owned();
        }
        let usual = match self.pointer.tool {
            Tool::Draw if self.plays_show() => "The show is playing",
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
