//! Controls for some of a config's options, made from their definitions.

use std::collections::BTreeMap;

use anyhow::Result;
use egui::{Align, ComboBox, Label, Layout, Ui, vec2};

use super::{field::Field, style::list_height};
use crate::config::{Options, Setting};

const LABEL_WIDTH: f32 = 104.0;

/// It keeps what is being typed. Numbers are typed, since a swipe that began on a slider would move
/// that and not the tab.
pub struct OptionsForm {
    /// Tells its fields from those of another form.
    prefix: &'static str,
    fields: BTreeMap<&'static str, Field>,
}

impl OptionsForm {
    pub fn new(prefix: &'static str) -> Self {
        Self { prefix, fields: BTreeMap::new() }
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.values()
    }

    /// Shows a row for each key, and changes `options` as the user does. Typed text must pass `check`.
    pub fn show<T: Options + Clone>(
        &mut self,
        ui: &mut Ui,
        keys: &[&str],
        options: &mut T,
        check: &dyn Fn(&T) -> Result<()>,
    ) {
        for setting in keys.iter().map(|key| T::setting(key).expect("the key is an option's")) {
            let label = match setting.key {
                "rgbw" | "fm6126a" => setting.key.to_uppercase(),
                key => key[..1].to_uppercase() + &key[1..].replace('-', " "),
            };
            let chosen = if setting.is_switch() {
                let mut is_on = setting.get(options).is_some();
                ui.checkbox(&mut is_on, label)
                    .on_hover_text(setting.help)
                    .changed()
                    .then(|| is_on.to_string())
            } else {
                let row = ui.horizontal(|ui| {
                    let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
                    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                        ui.set_min_size(size);
                        ui.add(Label::new(label).wrap()).on_hover_text(setting.help);
                    });
                    self.show_value(ui, setting, options, check)
                });
                self.fields.get(setting.key).inspect(|field| field.show_fault(ui));
                row.inner
            };
            if let Some(text) = chosen {
                setting.set(options, &text).expect("it has been checked");
            }
        }
    }

    fn show_value<T: Options + Clone>(
        &mut self,
        ui: &mut Ui,
        setting: &Setting<T>,
        options: &T,
        check: &dyn Fn(&T) -> Result<()>,
    ) -> Option<String> {
        let name = format!("{}{}", self.prefix, setting.key);
        let current = setting.get(options).unwrap_or_default();
        let names = setting.names();
        if names.is_empty() {
            let field =
                self.fields.entry(setting.key).or_insert_with(|| Field::new(&name, "default"));
            field.can_be_emptied = true;
            return field.show(ui, current, |text| {
                let mut changed = options.clone();
                let outcome = setting.set(&mut changed, text).and_then(|()| check(&changed));
                outcome.map(|()| text.to_owned()).map_err(|error| format!("{error:#}"))
            });
        }
        let title =
            |name: &str| if name.is_empty() { "default".to_owned() } else { name.to_owned() };
        let mut chosen = None;
        ComboBox::from_id_salt(name)
            .selected_text(title(&current))
            .height(list_height(ui))
            .show_ui(ui, |ui| {
                for name in [""].into_iter().chain(names) {
                    if ui.selectable_label(name == current, title(name)).clicked() {
                        chosen = Some(name.to_owned());
                    }
                }
            });
        chosen
    }
}
