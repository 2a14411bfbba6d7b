//! The rule, the edges, the size and the colours.

use std::{fmt::Display, str::FromStr};

use egui::{ComboBox, Key, RichText, TextEdit, Ui, vec2};
use embedded_life::Rule;

use crate::settings::look::ThemeName;
use crate::settings::{choices, name_of, start::Border};
use crate::workbench::Workbench;

const RULES: [&str; 10] = [
    "Life",
    "HighLife",
    "Day & Night",
    "Maze",
    "Seeds",
    "Coral",
    "Diamoeba",
    "Life without Death",
    "Anneal",
    "Replicator",
];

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
        let typed = is_entered.then(|| self.text.parse::<T>());
        if typed.is_some() || field.gained_focus() {
            self.fault = typed.as_ref().and_then(|typed| Some(typed.as_ref().err()?.to_string()));
        }
        if !field.has_focus() && self.text != current {
            self.text = current;
            ui.request_repaint();
        }
        typed?.ok()
    }

    pub fn show_fault(&self, ui: &mut Ui) {
        if let Some(fault) = &self.fault {
            ui.colored_label(ui.visuals().error_fg_color, fault);
        }
    }
}

#[derive(Default)]
pub struct BoardTab {
    rule: Field,
    size: Field,
}

impl BoardTab {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.label(RichText::new("Rule").strong());
        ui.horizontal(|ui| self.rule(ui, bench));
        self.rule.show_fault(ui);

        ui.add_space(6.0);
        ui.label(RichText::new("Edges").strong());
        ui.horizontal(|ui| edges(ui, bench));

        ui.add_space(6.0);
        ui.label(RichText::new("Size").strong());
        ui.horizontal(|ui| self.size(ui, bench));
        self.size.show_fault(ui);

        ui.add_space(6.0);
        ui.label(RichText::new("Colours").strong());
        ui.horizontal_wrapped(|ui| {
            for &theme in choices::<ThemeName>() {
                ui.selectable_value(&mut bench.view.look.theme_name, theme, name_of(&theme));
            }
        });
        ui.checkbox(&mut bench.view.look.ages, "Colour by age  (A)");
        ui.checkbox(&mut bench.game.reseeds, "New soup when this one ends");
    }

    fn rule(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let rule = bench.game.universe().rule();
        let mut chosen = self.rule.show(ui, rule.to_string(), "B3/S23");
        let named = RULES.map(|name| (name, name.parse::<Rule>().ok()));
        let name =
            named.iter().find(|(_, named)| *named == Some(rule)).map_or("By name", |entry| entry.0);
        ComboBox::from_id_salt("rule").selected_text(name).height(400.0).show_ui(ui, |ui| {
            for (name, named) in named {
                if ui.selectable_label(named == Some(rule), name).clicked() {
                    chosen = named;
                }
            }
        });
        chosen.filter(|&chosen| chosen != rule).into_iter().for_each(|rule| bench.set_rule(rule));
    }

    fn size(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let size =
            bench.game.universe().bounds().map(|board| format!("{}x{}", board.width, board.height));
        let mut chosen = self.size.show(ui, size.unwrap_or_default(), "unbounded");
        for side in ["50", "100", "500"] {
            if ui.button(side).clicked() {
                chosen = side.parse().ok();
            }
        }
        chosen.into_iter().for_each(|size| bench.set_size(size));
    }
}

fn edges(ui: &mut Ui, bench: &mut Workbench) {
    for (border, title, meaning) in [
        (Border::Wrap, "Wrap round", "What leaves one side comes in at the other  (E)"),
        (Border::Dead, "Dead", "Cells beyond the border are always dead  (E)"),
        (Border::Open, "Unbounded", "No border at all, as in Golly"),
    ] {
        let is_chosen = bench.game.universe().border() == border;
        if ui.selectable_label(is_chosen, title).on_hover_text(meaning).clicked() && !is_chosen {
            bench.set_border(border);
        }
    }
}
