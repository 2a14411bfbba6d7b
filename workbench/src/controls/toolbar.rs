//! The menus and buttons above the board.

use egui::{Button, Id, Key, Response, RichText, TextEdit, Ui, vec2};

use super::{Wish, style};
use crate::settings::count::parse_count;
use crate::workbench::Workbench;
use crate::workbench::commands::{Command, Group, TABLE, Tool};

pub const GENERATION_FIELD: &str = "generation";
/// A narrower toolbar shows icons without their words.
const MIN_WIDTH_WITH_WORDS: f32 = 880.0;

/// A button for a command, with a tooltip that names its key.
pub fn button(
    ui: &mut Ui,
    bench: &Workbench,
    command: Command,
    text: &str,
    wishes: &mut Vec<Wish>,
) {
    let button = Button::new(text).selected(bench.is_on(command) == Some(true));
    act_on(ui.add_enabled(bench.can(command), button), command, wishes);
}

fn act_on(response: Response, command: Command, wishes: &mut Vec<Wish>) {
    let tooltip = format!("{}  ({})", command.entry().label, command.entry().keys[0]);
    if response.on_hover_text(&tooltip).on_disabled_hover_text(&tooltip).clicked() {
        wishes.push(Wish::Run(command));
    }
}

pub fn show(ui: &mut Ui, bench: &mut Workbench, generation: &mut String, wishes: &mut Vec<Wish>) {
    let has_words = ui.available_width() >= MIN_WIDTH_WITH_WORDS;
    let buttons =
        |ui: &mut Ui, bench: &Workbench, wishes: &mut Vec<Wish>, list: &[(Command, &str, &str)]| {
            for &(command, icon, word) in list {
                let text = if has_words && !word.is_empty() {
                    format!("{icon} {word}")
                } else {
                    icon.to_owned()
                };
                button(ui, bench, command, text.trim(), wishes);
            }
        };
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        for (title, group) in [("File", Group::File), ("Edit", Group::Edit), ("View", Group::View)]
        {
            ui.menu_button(title, |ui| menu(ui, bench, group, wishes));
        }
        ui.separator();
        let tools =
            [(Tool::Draw, "✏", "Draw"), (Tool::Select, "⛶", "Select"), (Tool::Pan, "✋", "Pan")];
        buttons(
            ui,
            bench,
            wishes,
            &tools.map(|(tool, icon, word)| (Command::Use(tool), icon, word)),
        );
        ui.separator();
        buttons(ui, bench, wishes, &[(Command::Undo, "⟲", "Undo"), (Command::Redo, "⟳", "Redo")]);
        ui.separator();
        buttons(
            ui,
            bench,
            wishes,
            &[(Command::ZoomOut, "➖", ""), (Command::ZoomIn, "➕", ""), (Command::Fit, "Fit", "")],
        );
        buttons(ui, bench, wishes, &[(Command::SwitchFollow, "Follow", "")]);
        ui.separator();
        buttons(ui, bench, wishes, &[(Command::Help, "❓", "Help")]);
    });
    ui.horizontal_wrapped(|ui| {
        let text = RichText::new(if bench.is_running() { "⏸ Pause" } else { "⏵ Play" })
            .color(egui::Color32::WHITE);
        act_on(
            ui.add(Button::new(text).fill(style::ACCENT).min_size(vec2(88.0, 0.0))),
            Command::Pause,
            wishes,
        );
        buttons(
            ui,
            bench,
            wishes,
            &[
                (Command::Rewind, "⏮", "Start"),
                (Command::StepBack, "⏴", "Back"),
                (Command::Step, "⏭", "Step"),
            ],
        );
        ui.separator();
        buttons(ui, bench, wishes, &[(Command::Slower, "⏪", "")]);
        ui.add_sized(
            [84.0, 26.0],
            egui::Label::new(bench.pace.describe(bench.game.is_plane())).extend(),
        );
        buttons(ui, bench, wishes, &[(Command::Faster, "⏩", "")]);
        ui.separator();
        buttons(
            ui,
            bench,
            wishes,
            &[(Command::Random, "🎲", "Random"), (Command::Clear, "🗑", "Clear")],
        );
        ui.separator();
        go_to(ui, bench, generation);
        if bench.can(Command::Rotate) && has_words {
            ui.separator();
            buttons(
                ui,
                bench,
                wishes,
                &[
                    (Command::Rotate, "Rotate", ""),
                    (Command::Flip, "Flip", ""),
                    (Command::Cancel, "Done", ""),
                ],
            );
        }
    });
    ui.add_space(2.0);
}

fn menu(ui: &mut Ui, bench: &Workbench, group: Group, wishes: &mut Vec<Wish>) {
    for entry in TABLE.iter().filter(|entry| entry.group == group) {
        let item = Button::new(entry.label)
            .shortcut_text(entry.keys[0])
            .selected(bench.is_on(entry.command) == Some(true));
        if ui.add_enabled(bench.can(entry.command), item).clicked() {
            wishes.push(Wish::Run(entry.command));
        }
    }
}

fn go_to(ui: &mut Ui, bench: &mut Workbench, generation: &mut String) {
    let field = TextEdit::singleline(generation)
        .id(Id::new(GENERATION_FIELD))
        .hint_text("generation")
        .margin(vec2(6.0, 4.0));
    let field = ui.add(field.desired_width(96.0)).on_hover_text("Such as 500, 1e6 or 2^20  (G)");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.button("Go").on_hover_text("Go to a generation  (G)").clicked() || is_entered {
        match parse_count(generation) {
            Ok(goal) => bench.go_to(goal),
            Err(why) => bench.notify(format!("Go to which generation? {why}")),
        }
        generation.clear();
    }
}
