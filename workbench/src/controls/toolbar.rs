//! The menus and buttons above the board.

use egui::{Button, Id, Key, Response, RichText, TextEdit, Ui, vec2};

use super::style;
use crate::editor::Workbench;
use crate::editor::commands::{Command, Group, TABLE, Tool};
use crate::settings::count::parse_count;

pub const GENERATION_FIELD: &str = "generation";
/// A narrower toolbar shows icons without their words.
const MIN_WIDTH_WITH_WORDS: f32 = 880.0;

/// A button for a command, with a tooltip that names its key.
pub fn button(
    ui: &mut Ui,
    bench: &Workbench,
    command: Command,
    text: &str,
    commands: &mut Vec<Command>,
) {
    let button = Button::new(text).selected(bench.is_on(command) == Some(true));
    act_on(ui.add_enabled(bench.can(command), button), command, commands);
}

/// A checkbox for a command that switches something, with its key after the text.
pub fn checkbox(
    ui: &mut Ui,
    bench: &Workbench,
    command: Command,
    text: &str,
    commands: &mut Vec<Command>,
) {
    let mut is_on = bench.is_on(command) == Some(true);
    if ui.checkbox(&mut is_on, format!("{text}  ({})", command.entry().keys[0])).changed() {
        commands.push(command);
    }
}

fn act_on(response: Response, command: Command, commands: &mut Vec<Command>) {
    let tooltip = format!("{}  ({})", command.entry().label, command.entry().keys[0]);
    if response.on_hover_text(&tooltip).on_disabled_hover_text(&tooltip).clicked() {
        commands.push(command);
    }
}

pub fn show(
    ui: &mut Ui,
    bench: &mut Workbench,
    generation: &mut String,
    commands: &mut Vec<Command>,
) {
    let has_words = ui.available_width() >= MIN_WIDTH_WITH_WORDS;
    let mut row = Row { bench, has_words, commands };
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| row.editing(ui));
    ui.horizontal_wrapped(|ui| row.playing(ui, generation));
    ui.add_space(2.0);
}

/// What a row of buttons needs.
struct Row<'a> {
    bench: &'a mut Workbench,
    has_words: bool,
    commands: &'a mut Vec<Command>,
}

impl Row<'_> {
    fn editing(&mut self, ui: &mut Ui) {
        for (title, group) in [("File", Group::File), ("Edit", Group::Edit), ("View", Group::View)]
        {
            ui.menu_button(title, |ui| menu(ui, self.bench, group, self.commands));
        }
        ui.separator();
        self.with_icon(ui, Command::Use(Tool::Draw), "✏", "Draw");
        self.with_icon(ui, Command::Use(Tool::Select), "⛶", "Select");
        self.with_icon(ui, Command::Use(Tool::Pan), "✋", "Pan");
        ui.separator();
        self.with_icon(ui, Command::Undo, "⟲", "Undo");
        self.with_icon(ui, Command::Redo, "⟳", "Redo");
        ui.separator();
        self.plain(ui, Command::ZoomOut, "➖");
        self.plain(ui, Command::ZoomIn, "➕");
        self.plain(ui, Command::Fit, "Fit");
        self.plain(ui, Command::SwitchFollow, "Follow");
        ui.separator();
        self.with_icon(ui, Command::Help, "❓", "Help");
    }

    fn playing(&mut self, ui: &mut Ui, generation: &mut String) {
        let text = if self.bench.is_running() { "⏸ Pause" } else { "⏵ Play" };
        let play = Button::new(RichText::new(text).color(egui::Color32::WHITE));
        let play = ui.add(play.fill(style::ACCENT).min_size(vec2(88.0, 0.0)));
        act_on(play, Command::Pause, self.commands);
        self.with_icon(ui, Command::Rewind, "⏮", "Start");
        self.with_icon(ui, Command::StepBack, "⏴", "Back");
        self.with_icon(ui, Command::Step, "⏭", "Step");
        ui.separator();
        self.plain(ui, Command::Slower, "⏪");
        ui.add_sized([84.0, 26.0], egui::Label::new(self.bench.speed_in_words()).extend());
        self.plain(ui, Command::Faster, "⏩");
        ui.separator();
        self.with_icon(ui, Command::Random, "🎲", "Random");
        self.with_icon(ui, Command::Clear, "🗑", "Clear");
        ui.separator();
        go_to(ui, self.bench, generation);
        if self.bench.can(Command::Rotate) && self.has_words {
            ui.separator();
            self.plain(ui, Command::Rotate, "Rotate");
            self.plain(ui, Command::Flip, "Flip");
            self.plain(ui, Command::Cancel, "Done");
        }
    }

    fn plain(&mut self, ui: &mut Ui, command: Command, text: &str) {
        button(ui, self.bench, command, text, self.commands);
    }

    /// The word is left out of a narrow toolbar.
    fn with_icon(&mut self, ui: &mut Ui, command: Command, icon: &str, word: &str) {
        let text = if self.has_words { format!("{icon} {word}") } else { icon.to_owned() };
        self.plain(ui, command, &text);
    }
}

fn menu(ui: &mut Ui, bench: &Workbench, group: Group, commands: &mut Vec<Command>) {
    for entry in TABLE.iter().filter(|entry| entry.group == group) {
        let item = Button::new(entry.label)
            .shortcut_text(entry.keys[0].to_string())
            .selected(bench.is_on(entry.command) == Some(true));
        if ui.add_enabled(bench.can(entry.command), item).clicked() {
            commands.push(entry.command);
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
