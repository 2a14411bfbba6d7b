//! A text field for a setting that is typed.

use std::{fmt::Display, str::FromStr};

use egui::{Key, Response, TextEdit, Ui, Vec2, vec2};

/// Makes a text field as tall as a button.
pub fn text_margin(ui: &Ui) -> Vec2 {
    vec2(6.0, (ui.spacing().interact_size.y - 18.0) / 2.0)
}

/// Whether Enter has just been pressed in this field.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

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
        self.show_with(ui, current, hint, str::parse)
    }

    /// With another way to read what is typed.
    pub fn show_with<T, E: Display>(
        &mut self,
        ui: &mut Ui,
        current: String,
        hint: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Option<T> {
        let field = ui.add(
            TextEdit::singleline(&mut self.text)
                .hint_text(hint)
                .margin(text_margin(ui))
                .desired_width(120.0),
        );
        let mut value = None;
        if is_entered(ui, &field) {
            let parsed = parse(self.text.trim());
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
