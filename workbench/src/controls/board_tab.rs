//! The rule, the edges, the size and the colours.

use std::sync::LazyLock;

use egui::{ComboBox, Grid, RichText, Ui};
use embedded_life::rule::AnyRule;
use embedded_life_wall::{Choice, Coloring, Model, Panel, ThemeName};

use super::field::Field;
use super::style::list_height;
use super::toolbar::{button, checkbox};
use crate::editor::Workbench;
use crate::editor::commands::Command;
use crate::panels::report::catalogue_line;
use crate::settings::start::{Border, parse_density, percentage};
use crate::settings::{count::grouped, count::parse_count, count::parse_number};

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

pub struct BoardTab {
    rule: Field,
    size: Field,
    seed: Field,
    density: Field,
    step: Field,
    memory: Field,
}

impl Default for BoardTab {
    fn default() -> Self {
        Self {
            rule: Field::new("rule", "B3/S23"),
            size: Field::new("size", "unbounded"),
            seed: Field::new("seed", "such as 1"),
            density: Field::new("density", "30%"),
            step: Field::new("step", "1"),
            memory: Field::new("memory", ""),
        }
    }
}

impl BoardTab {
    pub fn fields(&self) -> [&Field; 6] {
        [&self.rule, &self.size, &self.seed, &self.density, &self.step, &self.memory]
    }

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
                if ui
                    .selectable_label(
                        bench.look().coloring() == Coloring::Named(theme),
                        theme.name(),
                    )
                    .clicked()
                {
                    bench.drawing.set_theme(theme);
                }
            }
        });
        checkbox(ui, bench, Command::SwitchAges, "Colour by age", commands);
        checkbox(ui, bench, Command::SwitchInheriting, "Inherit colour from parents", commands);
        ui.horizontal(|ui| {
            ui.label("As on a display");
            choose_panel(ui, bench.look().panel).inspect(|&panel| bench.drawing.set_panel(panel));
        });
        ui.checkbox(bench.drawing.reseeds(), "New soup when this one ends");
        if *bench.drawing.reseeds() && bench.drawing.is_drawn() {
            ui.small("A drawing is never replaced; this starts with the next soup.");
        }
    }

    fn numbers(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        ui.label("Random from seed");
        let seed = bench.universe().seed.map(|seed| seed.to_string()).unwrap_or_default();
        self.seed.needs_enter = bench.drawing.is_drawn();
        if let Some(seed) = self.seed.show(ui, seed, parse_count) {
            bench.drawing.start_from_seed(seed);
        }
        ui.end_row();
        ui.label("Density");
        let density = bench.drawing.density().unwrap_or_default();
        if let Some(typed) = self.density.show(ui, percentage(density), parse_density)
            && typed != density
        {
            bench.drawing.set_density(typed);
        }
        ui.end_row();
        ui.label("Generations a step");
        if let Some(generations) = self.step.show(ui, grouped(bench.drawing.step_size), parse_count)
        {
            bench.drawing.step_size = generations.max(1);
        }
        ui.end_row();
        if bench.universe().board().is_none() {
            ui.label("Memory limit, MiB");
            let limit = grouped(bench.universe().memory_limit() as u64 >> 20);
            if let Some(mebibytes) = self.memory.show(ui, limit, parse_number) {
                bench.drawing.set_memory_limit(mebibytes);
            }
            ui.end_row();
        }
    }

    fn rule(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let rule = bench.universe().rule();
        let mut chosen = self.rule.show(ui, rule.to_string(), str::parse);
        let name = RULES
            .iter()
            .find(|(_, named)| *named == Some(rule))
            .map_or("By name", |(name, _)| name);
        ComboBox::from_id_salt("rules").selected_text(name).height(list_height(ui)).show_ui(
            ui,
            |ui| {
                for &(name, named) in RULES.iter() {
                    if ui.selectable_label(named == Some(rule), name).clicked() {
                        chosen = named;
                        self.rule.reset();
                    }
                }
            },
        );
        if let Some(chosen) = chosen
            && chosen != rule
        {
            bench.drawing.set_rule(chosen);
        }
    }

    fn size(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let size =
            bench.universe().bounds().map(|board| format!("{}x{}", board.width, board.height));
        let mut chosen = self.size.show(ui, size.unwrap_or_default(), str::parse);
        for side in ["50", "100", "500"] {
            if ui.button(side).clicked() {
                chosen = side.parse().ok();
                self.size.reset();
            }
        }
        if let Some(size) = chosen {
            bench.drawing.set_size(size);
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
            bench.drawing.set_border(border);
        }
    }
}

/// A list of the panels that can be bought. Returns the one that has just been picked, or none.
fn choose_panel(ui: &mut Ui, current: Option<Panel>) -> Option<Option<Panel>> {
    let mut chosen = None;
    let name = current.map_or("None".to_owned(), |panel| panel.to_string());
    ComboBox::from_id_salt("panel").selected_text(name).height(list_height(ui)).show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for panel in
            [None].into_iter().chain(Model::ALL.iter().map(|&model| Some(Panel::usual(model))))
        {
            let title = panel.map_or("None".to_owned(), catalogue_line);
            if ui.selectable_label(current == panel, title).clicked() && current != panel {
                chosen = Some(panel);
            }
        }
    });
    chosen
}
