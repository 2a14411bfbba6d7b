//! The rule in words, and what the marks and colours mean.

use egui::{Align, Layout, RichText, Sense, Ui, vec2};
use embedded_graphics::pixelcolor::Rgb888;

use super::{style, toolbar::checkbox};
use crate::editor::commands::Command;
use crate::editor::drawing::marks::{BIRTH, DEATH, NEIGHBOUR};
use crate::editor::{Workbench, learn::neighbours_in_words, learn::rule_in_words};

pub fn rules(ui: &mut Ui, bench: &Workbench) {
    let neighbours = neighbours_in_words(bench.universe().rule());
    ui.label(format!("Each cell has {neighbours}. In every generation, all at once:"));
    for sentence in rule_in_words(bench.universe().rule()) {
        ui.label(RichText::new(format!("•  {sentence}")).strong());
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
    rules(ui, bench);
    ui.separator();
    let how = if bench.layout.is_touched { "touch" } else { "point at" };
    ui.checkbox(&mut bench.drawing.explains_cells, format!("Explain the cell that I {how}"));
    legend(ui, &[(NEIGHBOUR, "its neighbours")]);
    checkbox(ui, bench, Command::SwitchFates, "Mark births and deaths", commands);
    legend(ui, &[(BIRTH, "will be born"), (DEATH, "will die")]);
    if !bench.drawing.has_room_for_marks() {
        ui.label("Zoom in to see these marks.");
    }
    checkbox(ui, bench, Command::SwitchAges, "Colour by age", commands);
    let theme = bench.look().theme();
    legend(ui, &[(theme.newborn, "just born"), (theme.alive, "alive a while")]);
    legend(ui, &[(theme.trail, "just died"), (theme.dead, "long dead")]);
}

fn legend(ui: &mut Ui, entries: &[(Rgb888, &str)]) {
    // Nothing here can be pressed, so it needs no room for a finger.
    let room = vec2(ui.available_width(), 20.0);
    ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(20.0);
        for &(color, meaning) in entries {
            let (swatch, _) = ui.allocate_exact_size(vec2(14.0, 14.0), Sense::hover());
            ui.painter().rect(
                swatch,
                2.0,
                style::color(color),
                (1.0, egui::Color32::GRAY),
                egui::StrokeKind::Inside,
            );
            ui.label(meaning);
        }
    });
}
