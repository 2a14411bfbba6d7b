//! A text field for a setting that is typed.

use std::{fmt::Display, str::FromStr};

use egui::{Key, TextEdit, Ui, vec2};

/// A text field that shows a setting, and changes it on Enter.
#[derive(Default)]
pub struct Field {
    text: String,
    fault: Option<String>,
}

impl Field {
    pub fn show<T: FromStr<Err: Display>>(
        &mut self,
        ui: &mut Ui,
        current: String,
        hint: &str,
    ) -> Option<T> {
        let field = ui.add(
            TextEdit::singleline(&mut self.text)
                .hint_text(hint)
                .margin(vec2(6.0, 4.0))
                .desired_width(120.0),
        );
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let mut value = None;
        if is_entered {
            let parsed = self.text.parse::<T>();
            self.fault = parsed.as_ref().err().map(ToString::to_string);
            value = parsed.ok();
        } else if field.gained_focus() {
            self.fault = None;
        }
        // While nobody is typing, it follows the setting.
        if !field.has_focus() && self.text != current {
            self.text = current;
            ui.request_repaint();
        }
        value
    }

    pub fn show_fault(&self, ui: &mut Ui) {
        if let Some(fault) = &self.fault {
            ui.colored_label(ui.visuals().error_fg_color, fault);
        }
    }
}
