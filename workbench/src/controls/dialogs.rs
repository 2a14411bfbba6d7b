//! Help, problems, findings, and the questions that need an answer.

use egui::{Context, Grid, Id, Modal, RichText, ScrollArea, Ui};

use super::{Shell, drawings_list::DrawingsList, field::Field, learn_tab};
use crate::editor::commands::{Command, Group};
use crate::editor::{Dialog, Workbench, messages::Unsaved, saves::MAX_GIF_FRAMES};
use crate::settings::count::{grouped, parse_count};

/// A file can have more comments than could be laid out in a frame.
const MAX_COMMENT_LINES: usize = 2000;
const MOUSE: [(&str, &str); 6] = [
    ("Click", "Draw, or clear a live cell"),
    ("Right click", "Erase"),
    ("Shift+drag", "Select"),
    ("Middle drag", "Look around"),
    ("Wheel", "Zoom"),
    ("Two fingers", "Look around, and pinch to zoom"),
];
const TOUCH: [(&str, &str); 4] = [
    ("Tap or drag", "Draw, or clear a live cell"),
    ("Two fingers", "Look around, and pinch to zoom"),
    ("Why?", "Then tap a cell to learn its fate"),
    ("Patterns", "Tap one, and then tap the board"),
];
const HELP_COLUMN_WIDTH: f32 = 330.0;

pub struct Dialogs {
    gif_frames: Field,
    drawings: DrawingsList,
}

impl Default for Dialogs {
    fn default() -> Self {
        Self { gif_frames: Field::new("gif frames", "100"), drawings: DrawingsList::default() }
    }
}

impl Dialogs {
    pub fn show(
        &mut self,
        context: &Context,
        bench: &mut Workbench,
        shell: Shell,
        commands: &mut Vec<Command>,
    ) {
        let Some(dialog) = bench.messages.dialog() else {
            *self = Self::default();
            bench.saves.is_gif_length_wrong = false;
            return;
        };
        let room = context.content_rect().size() - egui::vec2(60.0, 130.0);
        let width = match dialog {
            Dialog::Help if !shell.is_touched => 3.0 * HELP_COLUMN_WIDTH,
            Dialog::Notes => 700.0,
            _ => 440.0,
        };
        let page = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
        let modal = Modal::new(Id::new(std::mem::discriminant(&dialog))).frame(frame);
        let mut answers = Answers { shell, commands };
        let modal = modal.show(context, |ui| {
            ui.set_width(room.x.min(width));
            match &dialog {
                Dialog::Help => {
                    page.show(ui, |ui| help(ui, bench, shell));
                }
                Dialog::Notes => {
                    let notes = &bench.universe().notes;
                    let lines = Vec::from_iter(notes.description().take(MAX_COMMENT_LINES));
                    page.show(ui, |ui| ui.label(lines.join("\n")));
                }
                Dialog::Drawings(list) => {
                    page.show(ui, |ui| self.drawings.show(ui, bench, list));
                }
                Dialog::Identified { rows, offers_plane } => {
                    page.show(ui, |ui| findings(ui, rows));
                    if *offers_plane {
                        return answers.offer(
                            ui,
                            &[("Move it to the plane", Command::Click)],
                            "Close",
                        );
                    }
                }
                Dialog::OfferToOpen { problem, .. } => {
                    ui.heading("It is too large to paste here");
                    ui.label(problem);
                    return answers.offer(ui, &[("Open it instead", Command::Click)], "Cancel");
                }
                Dialog::GifLength { period } => {
                    self.gif_length(ui, bench, *period);
                    return answers.offer(ui, &[("Export", Command::Click)], "Cancel");
                }
                Dialog::Problem(problem) => {
                    ui.heading("That did not work");
                    ui.label(problem);
                }
                Dialog::SavedInstead(words) => {
                    ui.heading("Saved, in another format");
                    ui.label(words);
                }
                Dialog::ConfirmQuit(unsaved) => {
                    ui.heading("Save your changes?");
                    let mut offers = Vec::new();
                    for what in unsaved {
                        let (words, offer) = match what {
                            Unsaved::Cells if bench.shows_wall() => {
                                ("Your drawing is not in any file.", None)
                            }
                            Unsaved::Cells => {
                                ("These cells are not in any file.", Some(("Save", Command::Save)))
                            }
                            Unsaved::EarlierDrawing => (
                                "An earlier drawing is not in any file. Undo brings it back.",
                                None,
                            ),
                            Unsaved::Wall => (
                                "Your wall is not in any file.",
                                Some(("Save the wall", Command::SaveConfig)),
                            ),
                        };
                        ui.label(words);
                        offers.extend(offer);
                    }
                    offers.push(("Quit anyway", Command::Quit));
                    return answers.offer(ui, &offers, "Stay");
                }
            }
            answers.offer(ui, &[], "Close")
        });
        if modal.inner || modal.should_close() {
            bench.messages.take_dialog();
        }
        if bench.messages.dialog() != Some(dialog) {
            context.request_repaint();
        }
    }

    fn gif_length(&mut self, ui: &mut Ui, bench: &mut Workbench, period: Option<u64>) {
        ui.heading("Export a GIF");
        ui.label(match bench.shows_wall() {
            true => "It shows the wall, from this frame on.",
            false => "It shows the selection, or else the view, from this generation on.",
        });
        let parse = |text: &str| {
            let frames =
                parse_count(text).ok().filter(|frames| (1..=MAX_GIF_FRAMES).contains(frames));
            frames.ok_or_else(|| {
                format!("expected a whole number from 1 to {} frames", grouped(MAX_GIF_FRAMES))
            })
        };
        let mut frames = bench.saves.gif_frames;
        ui.horizontal_wrapped(|ui| {
            frames = self.gif_frames.show(ui, grouped(frames), parse).unwrap_or(frames);
            ui.label("frames");
            if let Some(period) = period
                && ui
                    .selectable_value(
                        &mut frames,
                        period,
                        format!("One period of {period}, so that it loops"),
                    )
                    .clicked()
            {
                self.gif_frames.reset();
            }
        });
        self.gif_frames.show_fault(ui);
        bench.saves.gif_frames = frames;
        bench.saves.is_gif_length_wrong = self.gif_frames.fault().is_some();
    }
}

/// The buttons at the foot of a dialog.
struct Answers<'a> {
    shell: Shell,
    commands: &'a mut Vec<Command>,
}

impl Answers<'_> {
    /// Each offer is a command, which closes the dialog too. Returns whether `refusal` was chosen.
    fn offer(&mut self, ui: &mut Ui, offers: &[(&str, Command)], refusal: &str) -> bool {
        ui.add_space(6.0);
        let label = |text: &str, key: String| {
            if self.shell.is_touched || key.is_empty() {
                text.to_owned()
            } else {
                format!("{text}  ({key})")
            }
        };
        let buttons = ui.horizontal_wrapped(|ui| {
            for &(text, command) in offers {
                if ui.button(label(text, self.shell.key_of(command.entry()))).clicked() {
                    self.commands.push(command);
                }
            }
            ui.button(label(refusal, "Esc".to_owned())).clicked()
        });
        buttons.inner
    }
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
    let gestures = |list: &[(&str, &'static str)]| {
        Vec::from_iter(list.iter().map(|&(action, meaning)| (action.to_owned(), meaning)))
    };
    let for_keys = [
        ("Play", keys_of(Group::Play)),
        ("Edit", keys_of(Group::Edit)),
        ("View", keys_of(Group::View)),
        ("Mouse", gestures(&MOUSE)),
        ("Files", keys_of(Group::File)),
        ("With no mouse", keys_of(Group::Keyboard)),
    ];
    let sections = if shell.is_touched { &[("Touch", gestures(&TOUCH))] } else { &for_keys[..] };
    let count = ((ui.available_width() / HELP_COLUMN_WIDTH).round() as usize).clamp(1, 3);
    ui.spacing_mut().interact_size.y = 16.0;
    ui.columns(count, |columns| {
        for (index, (title, keys)) in sections.iter().enumerate() {
            let ui = &mut columns[index % count];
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
