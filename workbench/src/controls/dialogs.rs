//! Help, problems, and the question before quitting.

use egui::{Context, Grid, Id, Modal, RichText, ScrollArea, Ui};

use super::learn_tab;
use crate::editor::commands::{Command, Group, TABLE};
use crate::editor::{Dialog, Workbench};

const MOUSE: [(&str, &str); 5] = [
    ("Click", "Draw, or clear a live cell"),
    ("Right click", "Erase"),
    ("Shift+drag", "Select"),
    ("Middle drag", "Look around"),
    ("Wheel", "Zoom"),
];
const HELP_COLUMN_WIDTH: f32 = 330.0;

pub fn show(context: &Context, bench: &mut Workbench, commands: &mut Vec<Command>) {
    let Some(dialog) = bench.dialog() else {
        return;
    };
    let room = context.content_rect().size() - egui::vec2(60.0, 110.0);
    let width = if *dialog == Dialog::Help { 3.0 * HELP_COLUMN_WIDTH } else { 420.0 };
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let modal = Modal::new(Id::new(std::mem::discriminant(dialog))).frame(frame);
    let modal = modal.show(context, |ui| {
        ui.set_width(room.x.min(width));
        match dialog {
            Dialog::Help => {
                let page = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
                page.show(ui, |ui| help(ui, bench));
            }
            Dialog::Problem(problem) => {
                ui.heading("That did not work");
                ui.label(problem);
            }
            Dialog::ConfirmQuit => return confirm_quit(ui, commands),
        }
        ui.add_space(6.0);
        ui.button("Close  (Esc)").clicked()
    });
    let is_dismissed = modal.inner || modal.should_close();
    if is_dismissed {
        bench.close_dialog();
        context.request_repaint();
    }
}

/// Returns whether the user chose to stay. The other answers are commands, which close it too.
fn confirm_quit(ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
    ui.heading("Save your changes?");
    ui.label("You have changed cells since the last save.");
    ui.add_space(6.0);
    let answers = ui.horizontal(|ui| {
        if ui.button("Save as…").clicked() {
            commands.push(Command::Save);
        }
        if ui.button("Quit anyway  (Q)").clicked() {
            commands.push(Command::Quit);
        }
        ui.button("Stay  (Esc)").clicked()
    });
    answers.inner
}

fn help(ui: &mut Ui, bench: &Workbench) {
    ui.heading("The Game of Life");
    learn_tab::rules(ui, bench);
    ui.separator();
    let keys_of = |group| {
        let entries = TABLE.iter().filter(|entry| entry.group == group);
        entries.map(|entry| (entry.keys[0].to_string(), entry.label)).collect::<Vec<_>>()
    };
    let sections = [
        ("Play", keys_of(Group::Play)),
        ("Edit", keys_of(Group::Edit)),
        ("View", keys_of(Group::View)),
        ("Mouse", MOUSE.map(|(action, meaning)| (action.to_owned(), meaning)).to_vec()),
        ("Files", keys_of(Group::File)),
        ("With no mouse", keys_of(Group::Keyboard)),
    ];
    let count = ((ui.available_width() / HELP_COLUMN_WIDTH).round() as usize).clamp(1, 3);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.columns(count, |columns| {
        for (place, (title, keys)) in sections.iter().enumerate() {
            let ui = &mut columns[place % count];
            ui.label(RichText::new(*title).heading());
            Grid::new(title).spacing([10.0, 2.0]).min_col_width(84.0).show(ui, |ui| {
                for (key, meaning) in keys {
                    ui.label(RichText::new(key).color(ui.visuals().hyperlink_color));
                    ui.label(*meaning);
                    ui.end_row();
                }
            });
            ui.add_space(8.0);
        }
    });
}
