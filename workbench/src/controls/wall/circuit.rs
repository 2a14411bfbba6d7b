//! The ready firmware's part of the Panel tab: its button, wiring, supply and steps.

use egui::{Align2, Color32, FontId, Rect, Sense, Ui, pos2, vec2};
use embedded_life_wall::pico::{HEADER, header_index};
use embedded_life_wall::{Family, Key, pico};

use crate::controls::toolbar::button;
use crate::editor::{Workbench, commands::Command};
use crate::firmware::CAVEAT;

const PITCH: f32 = 14.0;
const BOARD_WIDTH: f32 = 92.0;
const BOARD_GREEN: Color32 = Color32::from_rgb(20, 100, 60);
const USED: Color32 = Color32::from_rgb(255, 200, 60);

/// What to change if the wall's test picture is not the preview's.
fn test_advice(family: Family) -> &'static str {
    match family {
        Family::Strip => {
            "Other colours: change the color order. The red dot in another corner: change the first LED. Green and blue swapped, or dotted lines: change the wiring. A line that breaks at a tile: change the tiles or their turns."
        }
        Family::Max7219 => {
            "Lines that break at a module: change the tile turns, or the wiring to columns. A mirror image: change the first LED."
        }
        Family::Hub75 => {
            "Other colours: change the color order. Rows out of order: check the pins, and an outdoor panel's scan. A line that breaks at a panel: change the tiles or their turns. No light: try FM6126A."
        }
        Family::Oled | Family::GreyOled | Family::Microbit | Family::Epaper => {
            "Turned: change the rotation. Rows missing: check the panel's size. Noise at one side: try the other of ssd1306 and sh1106."
        }
        Family::Tft => {
            "Turned: change the rotation. Red and blue swapped: change the color order. A white ground: switch negative. A line of noise at an edge: change the offset."
        }
    }
}

pub fn show(ui: &mut Ui, bench: &Workbench, steps: &[String], commands: &mut Vec<Command>) {
    let config = bench.wall.config().config();
    if let Some(panel) = config.display.filter(|_| config.test_picture) {
        ui.label("Play the show to see the test picture, and compare the wall with it.");
        ui.label(test_advice(panel.family()));
    }
    button(ui, bench, Command::SaveFirmware, "Save the firmware", commands);
    ui.label(CAVEAT);
    for (number, step) in (1..).zip(steps) {
        ui.label(format!("{number}. {step}"));
    }
    if config.fitted_parts().is_none() {
        draw_pico(ui, &Vec::from_iter(pico::wires(config)));
    }
}

/// The board from above, with its USB socket at the top.
fn draw_pico(ui: &mut Ui, wires: &[(u8, &str, Key)]) {
    let rows = HEADER.len() / 2;
    let (area, _) = ui
        .allocate_exact_size(vec2(ui.available_width(), PITCH * (rows + 2) as f32), Sense::hover());
    let board = Rect::from_center_size(area.center(), vec2(BOARD_WIDTH, area.height() - PITCH));
    let painter = ui.painter();
    painter.rect_filled(board, 4.0, BOARD_GREEN);
    painter.rect_filled(
        Rect::from_center_size(board.center_top(), vec2(22.0, PITCH)),
        2.0,
        Color32::GRAY,
    );
    for (index, name) in HEADER.iter().enumerate() {
        let is_left = index < rows;
        let row = if is_left { index } else { HEADER.len() - 1 - index };
        let pad = pos2(
            if is_left { board.left() } else { board.right() },
            board.top() + PITCH * (row + 1) as f32,
        );
        let (inward, inner, outer) = match is_left {
            true => (vec2(7.0, 0.0), Align2::LEFT_CENTER, Align2::RIGHT_CENTER),
            false => (vec2(-7.0, 0.0), Align2::RIGHT_CENTER, Align2::LEFT_CENTER),
        };
        let wire = wires
            .iter()
            .find(|(gpio, ..)| header_index(*gpio) == Some(index))
            .map(|&(_, to, _)| to);
        let label = wire.or((index == HEADER.len() - 3).then_some("ground"));
        painter.circle_filled(pad, 4.0, if label.is_some() { USED } else { Color32::GRAY });
        painter.text(pad + inward, inner, name, FontId::proportional(10.0), Color32::WHITE);
        painter.text(
            pad - inward,
            outer,
            label.unwrap_or_default(),
            FontId::proportional(12.0),
            ui.visuals().strong_text_color(),
        );
    }
    for (gpio, to, _) in wires.iter().filter(|(gpio, ..)| header_index(*gpio).is_none()) {
        ui.label(format!("GP{gpio} goes to {to}. A Pico has no such pin, but other boards do."));
    }
}
