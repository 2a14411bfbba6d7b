//! The lines under the board: the counts and the settings, then a hint and the pointer's place.

use egui::{RichText, Sides, Ui, vec2};

use crate::editor::Workbench;
use crate::settings::count::grouped;

const MIN_WIDTH_WITH_FACTS: f32 = 600.0;

pub fn show(ui: &mut Ui, bench: &Workbench) {
    let universe = bench.universe();
    let space = universe.space_in_words();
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
        ui.label(if width >= MIN_WIDTH_WITH_FACTS { facts } else { bench.position_in_words() })
    });
    if width < MIN_WIDTH_WITH_FACTS {
        // There is always room for two lines, so that the board does not jump as the hint changes.
        ui.allocate_ui(vec2(width, 34.0), |ui| {
            ui.set_min_height(34.0);
            ui.label(RichText::new(hint).size(13.0));
        });
        return;
    }
    let position = bench.position_in_words();
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(hint), |ui| ui.label(position));
}
