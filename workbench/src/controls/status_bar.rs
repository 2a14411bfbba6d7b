//! The line under the board: the generation, the population, a hint and the settings.

use egui::{Align, Layout, RichText, Ui};

use crate::editor::Workbench;
use crate::settings::{count::grouped, start::Border};

pub fn show(ui: &mut Ui, bench: &Workbench) {
    let universe = bench.universe();
    let board = universe
        .bounds()
        .map(|board| format!("{}x{}", board.width, board.height))
        .unwrap_or_default();
    let space = match universe.border() {
        Border::Wrap => format!("{board} torus"),
        Border::Dead => format!("{board}, dead edges"),
        Border::Open => "unbounded plane".to_owned(),
    };
    let seed = universe.seed.map_or(String::new(), |seed| format!("  ·  seed {seed}"));
    let facts = format!("{}  ·  {space}{seed}", universe.rule());
    let hint = bench.hint();
    let is_crowded = hint.len() > 70 || ui.available_width() < 900.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("Generation {}", grouped(universe.generation()))).strong());
        ui.separator();
        ui.label(
            RichText::new(format!("Population {}", grouped(bench.census().population))).strong(),
        );
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !is_crowded {
                ui.label(facts);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(hint).truncate())
            });
        });
    });
}
