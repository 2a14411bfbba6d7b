//! Help, problems, findings, and the questions that need an answer.

use egui::{Context, DragValue, Grid, Id, Modal, RichText, ScrollArea, Ui};

use super::{Shell, learn_tab};
use crate::editor::commands::{Command, Group};
use crate::editor::files::MAX_GIF_FRAMES;
use crate::editor::{Dialog, Workbench};

/// A file can have more comments than could be laid out in a frame.
const MOST_COMMENT_LINES: usize = 2000;
const MOUSE: [(&str, &str); 6] = [
    ("Click", "Draw, or clear a live cell"),
    ("Right click", "Erase"),
    ("Shift+drag", "Select"),
    ("Middle drag", "Look around"),
    ("Wheel", "Zoom"),
    ("Two fingers", "Look around, and pinch to zoom"),
];
const HELP_COLUMN_WIDTH: f32 = 330.0;

pub fn show(context: &Context, bench: &mut Workbench, shell: Shell, commands: &mut Vec<Command>) {
    let Some(dialog) = bench.dialog() else {
        return;
    };
    let room = context.content_rect().size() - egui::vec2(60.0, 110.0);
    let width = match dialog {
        Dialog::Help => 3.0 * HELP_COLUMN_WIDTH,
        Dialog::Notes => 700.0,
        _ => 420.0,
    };
    let mut gif_frames = bench.gif_frames();
    let page = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
    let modal = Modal::new(Id::new(std::mem::discriminant(dialog))).frame(frame);
    let modal = modal.show(context, |ui| {
        ui.set_width(room.x.min(width));
        match dialog {
            Dialog::Help => drop(page.show(ui, |ui| help(ui, bench, shell))),
            Dialog::Notes => {
                let notes = &bench.universe().notes;
                let lines = Vec::from_iter(notes.description().take(MOST_COMMENT_LINES));
                page.show(ui, |ui| ui.label(lines.join("\n")));
            }
            Dialog::Identified(rows) => drop(page.show(ui, |ui| findings(ui, rows))),
            Dialog::OfferToOpen { problem, .. } => {
                ui.heading("It is too large to paste here");
                ui.label(problem);
                return offer(ui, "Open it instead", commands);
            }
            Dialog::GifLength { period } => {
                gif_length(ui, &mut gif_frames, *period);
                return offer(ui, "Export", commands);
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
    bench.set_gif_frames(gif_frames);
    let is_dismissed = modal.inner || modal.should_close();
    if is_dismissed {
        bench.close_dialog();
        context.request_repaint();
    }
}

/// Enter takes the offer. Returns whether it was declined.
fn offer(ui: &mut Ui, text: &str, commands: &mut Vec<Command>) -> bool {
    ui.add_space(6.0);
    let answers = ui.horizontal(|ui| {
        if ui.button(format!("{text}  (Enter)")).clicked() {
            commands.push(Command::Click);
        }
        ui.button("Cancel  (Esc)").clicked()
    });
    answers.inner
}

fn gif_length(ui: &mut Ui, frames: &mut u64, period: Option<u64>) {
    ui.heading("Export a GIF");
    ui.label("It shows the selection, or else the view, from this generation on.");
    ui.horizontal_wrapped(|ui| {
        ui.add(DragValue::new(frames).range(1..=MAX_GIF_FRAMES).suffix(" generations"));
        if let Some(period) = period {
            ui.selectable_value(
                frames,
                period,
                format!("One period of {period}, so that it loops"),
            );
        }
    });
}

fn findings(ui: &mut Ui, rows: &[(&str, String)]) {
    ui.heading("What it is");
    ui.spacing_mut().interact_size.y = 18.0;
    Grid::new("findings").num_columns(2).show(ui, |ui| {
        for (label, text) in rows {
            ui.label(RichText::new(*label).strong());
            ui.add(egui::Label::new(text).wrap());
            ui.end_row();
        }
    });
}

/// Returns whether the user chose to stay. The other answers are commands, which close it too.
fn confirm_quit(ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
    ui.heading("Save your changes?");
    ui.label("These cells are not in any file.");
    ui.add_space(6.0);
    let answers = ui.horizontal(|ui| {
        if ui.button("Save").clicked() {
            commands.push(Command::Save);
        }
        if ui.button("Quit anyway  (Q)").clicked() {
            commands.push(Command::Quit);
        }
        ui.button("Stay  (Esc)").clicked()
    });
    answers.inner
}

fn help(ui: &mut Ui, bench: &Workbench, shell: Shell) {
    ui.heading("The Game of Life");
    learn_tab::rules(ui, bench);
    ui.separator();
    let keys_of = |group| {
        let entries = shell.entries(group);
        entries
            .map(|entry| (shell.key_of(entry), entry.label))
            .filter(|(keys, _)| !keys.is_empty())
            .collect::<Vec<_>>()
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
