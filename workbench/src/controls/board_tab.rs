//! The rule, the edges, the size and the colours.

use std::sync::LazyLock;

use egui::{ComboBox, Grid, RichText, Ui};
use embedded_life::rule::AnyRule;

use super::field::Field;
use super::toolbar::{button, checkbox};
use crate::editor::Workbench;
use crate::editor::commands::Command;
use crate::settings::look::ThemeName;
use crate::settings::start::{Border, parse_density, percentage};
use crate::settings::{Choice, count::parse_count};

const RULE_NAMES: [&str; 16] = [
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

/// Parsing a rule works out its whole table, which is too much to do in every frame.
static RULES: LazyLock<[(&str, Option<AnyRule>); 16]> =
    LazyLock::new(|| RULE_NAMES.map(|name| (name, name.parse().ok())));

#[derive(Default)]
pub struct BoardTab {
    rule: Field,
    size: Field,
    seed: Field,
    density: Field,
    step: Field,
    memory: Field,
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
        Grid::new("numbers").num_columns(2).show(ui, |ui| self.numbers(ui, bench));
        for field in [&self.seed, &self.density, &self.step, &self.memory] {
            field.show_fault(ui);
        }
        button(ui, bench, Command::ResetGeneration, "Call this generation 0", commands);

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

    fn numbers(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let seed = bench.universe().seed;
        ui.label("Random from seed");
        if let Some(seed) = self.seed.show_with(
            ui,
            seed.map(|seed| seed.to_string()).unwrap_or_default(),
            "1",
            parse_count,
        ) {
            bench.start_from_seed(seed, bench.density());
        }
        ui.end_row();
        ui.label("Density");
        let current = percentage(bench.density().unwrap_or_default());
        if let Some(density) = self.density.show_with(ui, current, "30%", parse_density) {
            bench.start_from_seed(seed.unwrap_or(1), Some(density));
        }
        ui.end_row();
        ui.label("Generations a step");
        if let Some(generations) =
            self.step.show_with(ui, bench.step_size().to_string(), "1", parse_count)
        {
            bench.set_step_size(generations);
        }
        ui.end_row();
        if bench.universe().board().is_none() {
            ui.label("Memory limit, MiB");
            if let Some(mebibytes) =
                self.memory.show(ui, (bench.universe().memory_limit() >> 20).to_string(), "")
            {
                bench.set_memory_limit(mebibytes);
            }
            ui.end_row();
        }
    }

    fn rule(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let rule = bench.universe().rule();
        let mut chosen = self.rule.show(ui, rule.to_string(), "B3/S23");
        let name = RULES
            .iter()
            .find(|(_, named)| *named == Some(rule))
            .map_or("By name", |(name, _)| name);
        ComboBox::from_id_salt("rule").selected_text(name).height(400.0).show_ui(ui, |ui| {
            for &(name, named) in RULES.iter() {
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
