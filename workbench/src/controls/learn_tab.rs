//! The rule in words, and what the marks and colours mean.

use egui::{RichText, Sense, Ui, vec2};
use embedded_graphics::pixelcolor::Rgb888;

use super::style;
use crate::workbench::marks::{BIRTH, DEATH, MIN_MARKED_PITCH, NEIGHBOUR};
use crate::workbench::{Workbench, learn::rule_in_words};

pub fn rules(ui: &mut Ui, bench: &Workbench) {
    ui.label("Each cell has 8 neighbours. In every generation, all at once:");
    for sentence in rule_in_words(bench.game.universe().rule()) {
        ui.label(RichText::new(format!("•  {sentence}")).strong());
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench) {
    rules(ui, bench);
    ui.separator();
    ui.checkbox(&mut bench.explains_cells, "Explain the cell that I point at");
    legend(ui, &[(NEIGHBOUR, "its neighbours")]);
    ui.checkbox(&mut bench.marks_fates, "Mark births and deaths  (M)");
    legend(ui, &[(BIRTH, "will be born"), (DEATH, "will die")]);
    if bench.view.cell_pitch() < MIN_MARKED_PITCH {
        ui.label("Zoom in to see these marks.");
    }
    ui.checkbox(&mut bench.view.look.ages, "Colour by age  (A)");
    let theme = bench.view.look.theme();
    legend(ui, &[(theme.newborn, "just born"), (theme.alive, "alive a while")]);
    legend(ui, &[(theme.trail, "just died"), (theme.dead, "long dead")]);
}

fn legend(ui: &mut Ui, entries: &[(Rgb888, &str)]) {
    ui.horizontal(|ui| {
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
