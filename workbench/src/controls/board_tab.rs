//! The rule, the edges, the size and the colours.

use egui::{ComboBox, RichText, Ui};
use embedded_life::rule::AnyRule;

use super::{field::Field, toolbar::checkbox};
use crate::editor::Workbench;
use crate::editor::commands::Command;
use crate::settings::look::ThemeName;
use crate::settings::{Choice, start::Border};

const RULES: [&str; 16] = [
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
    "Just Friends",
    "tlife",
    "Brian's Brain",
    "Star Wars",
    "Frogs",
    "Spirals",
];

#[derive(Default)]
pub struct BoardTab {
    rule: Field,
    size: Field,
}

impl BoardTab {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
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
            for &theme in ThemeName::ALL {
                if ui.selectable_label(bench.look().theme_name == theme, theme.name()).clicked() {
                    bench.set_theme(theme);
                }
            }
        });
        checkbox(ui, bench, Command::SwitchAges, "Colour by age", commands);
        checkbox(ui, bench, Command::SwitchInheriting, "Inherit colour from parents", commands);
        let mut reseeds = bench.reseeds();
        ui.checkbox(&mut reseeds, "New soup when this one ends");
        bench.set_reseeding(reseeds);
    }

    fn rule(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let rule = bench.universe().rule();
        let mut chosen = self.rule.show(ui, rule.to_string(), "B3/S23");
        let named = RULES.map(|name| (name, name.parse::<AnyRule>().ok()));
        let name = named
            .iter()
            .find(|(_, named)| *named == Some(rule))
            .map_or("By name", |(name, _)| name);
        ComboBox::from_id_salt("rule").selected_text(name).height(400.0).show_ui(ui, |ui| {
            for (name, named) in named {
                if ui.selectable_label(named == Some(rule), name).clicked() {
                    chosen = named;
                }
            }
        });
        if let Some(chosen) = chosen
            && chosen != rule
        {
            bench.set_rule(chosen);
        }
    }

    fn size(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let size =
            bench.universe().bounds().map(|board| format!("{}x{}", board.width, board.height));
        let mut chosen = self.size.show(ui, size.unwrap_or_default(), "unbounded");
        for side in ["50", "100", "500"] {
            if ui.button(side).clicked() {
                chosen = side.parse().ok();
            }
        }
        if let Some(size) = chosen {
            bench.set_size(size);
        }
    }
}

fn edges(ui: &mut Ui, bench: &mut Workbench) {
    for (border, title, meaning) in [
        (Border::Wrap, "Wrap round", "What leaves one side comes in at the other  (E)"),
        (Border::Dead, "Dead", "Cells beyond the border are always dead  (E)"),
        (Border::Open, "Unbounded", "No border at all, as in Golly"),
    ] {
        let is_chosen = bench.universe().border() == border;
        if ui.selectable_label(is_chosen, title).on_hover_text(meaning).clicked() && !is_chosen {
            bench.set_border(border);
        }
    }
}
