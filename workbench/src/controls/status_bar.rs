//! The lines under the board: the counts and the settings, then a hint and the pointer's place.

use egui::{RichText, Sides, Ui};

use crate::editor::Workbench;
use crate::settings::{count::grouped, start::Border};

const MIN_WIDTH_WITH_FACTS: f32 = 600.0;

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
    let generation =
        RichText::new(format!("Generation {}", grouped(universe.generation()))).strong();
    let population =
        RichText::new(format!("Population {}", grouped(bench.census().population))).strong();
    let width = ui.available_width();
    ui.spacing_mut().interact_size.y = 20.0;
    ui.spacing_mut().item_spacing.y = 0.0;
    let counts = |ui: &mut Ui| {
        ui.label(generation);
        ui.separator();
        ui.label(population);
    };
    Sides::new().shrink_right().truncate().show(ui, counts, |ui| {
        ui.label(if width >= MIN_WIDTH_WITH_FACTS { facts } else { String::new() })
    });
    let position = if width >= MIN_WIDTH_WITH_FACTS || hint.len() < 24 {
        bench.position_in_words()
    } else {
        String::new()
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(hint), |ui| ui.label(position));
}
