//! A setting that is typed.

use std::fmt::Display;

use egui::{Key, Ui};

use super::text_box;

const WIDTH: f32 = 110.0;

/// It shows a setting, and changes it when it is left. Esc leaves it unchanged.
pub struct Field {
    name: String,
    hint: &'static str,
    /// Only Enter changes the setting, since a change would replace the user's work.
    pub needs_enter: bool,
    /// The pass of egui in which it was last shown.
    last_pass: u64,
    text: String,
    /// The setting, as it was last shown.
    setting: String,
    had_focus: bool,
    /// Why the text that it was left with will not do. The text then stays, to be mended.
    fault: Option<String>,
}

impl Field {
    /// `name` tells it from every other field. `hint` shows while it is empty.
    pub fn new(name: &str, hint: &'static str) -> Self {
        Self {
            name: name.to_owned(),
            needs_enter: false,
            last_pass: 0,
            hint,
            text: String::new(),
            setting: String::new(),
            had_focus: false,
            fault: None,
        }
    }

    /// Returns a value once, when the field is left with text other than `setting`.
    pub fn show<T, E: Display>(
        &mut self,
        ui: &mut Ui,
        setting: String,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Option<T> {
        // Text that was left when the field went out of sight is not applied when it comes back.
        let pass = ui.ctx().cumulative_pass_nr();
        self.had_focus &= pass <= std::mem::replace(&mut self.last_pass, pass) + 1;
        if !self.had_focus && (self.fault.is_none() || self.setting != setting) {
            self.setting = setting;
            self.reset();
        }
        text_box::show(ui, &self.name, &mut self.text, self.hint, WIDTH);
        let has_focus = text_box::has_focus(ui.ctx(), &self.name);
        let is_left = std::mem::replace(&mut self.had_focus, has_focus) && !has_focus;
        let text = self.text.trim();
        if !is_left {
            self.fault.take_if(|_| has_focus && (text.is_empty() || parse(text).is_ok()));
            return None;
        }
        ui.request_repaint();
        if text.is_empty()
            || (self.needs_enter && !ui.input(|input| input.key_pressed(Key::Enter)))
            || text == self.setting
            || ui.input(|input| input.key_pressed(Key::Escape))
        {
            self.reset();
            return None;
        }
        let parsed = parse(text);
        self.fault = parsed.as_ref().err().map(ToString::to_string);
        parsed.ok()
    }

    /// Goes back to showing the setting.
    pub fn reset(&mut self) {
        self.text.clone_from(&self.setting);
        self.fault = None;
    }

    /// Whether it has the focus, or has text that has not been dealt with.
    pub fn is_in_use(&self, ui: &Ui) -> bool {
        self.had_focus || text_box::has_focus(ui.ctx(), &self.name)
    }

    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub fn show_fault(&self, ui: &mut Ui) {
        if let Some(fault) = &self.fault {
            ui.colored_label(ui.visuals().error_fg_color, fault);
        }
    }
}
