//! The menus and buttons above the board.

use egui::{Button, Id, Response, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::field::{is_entered, text_margin};
use super::{Shell, style};
use crate::editor::Workbench;
use crate::editor::commands::{Command, Group, Tool};
use crate::settings::count::parse_count;

pub const GENERATION_FIELD: &str = "generation";
/// A narrower toolbar shows icons without their words.
const MIN_WIDTH_WITH_WORDS: f32 = 1000.0;
/// On a phone, only the main buttons show, and one menu holds the rest.
const MIN_WIDTH_WITH_ALL: f32 = 720.0;
/// Room for the longest speed, so that no button moves as it changes.
const SPEED_WIDTH: f32 = 96.0;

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

/// Two rows of buttons.
pub struct Toolbar<'a> {
    pub bench: &'a mut Workbench,
    pub commands: &'a mut Vec<Command>,
    shell: Shell,
    has_words: bool,
    has_all: bool,
}

impl<'a> Toolbar<'a> {
    pub fn new(
        ui: &Ui,
        bench: &'a mut Workbench,
        shell: Shell,
        commands: &'a mut Vec<Command>,
    ) -> Self {
        let width = ui.available_width();
        let has_words = width >= MIN_WIDTH_WITH_WORDS * if shell.is_touched { 1.2 } else { 1.0 };
        Self { bench, commands, shell, has_words, has_all: width >= MIN_WIDTH_WITH_ALL }
    }

    pub fn editing(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            if self.has_all {
                for (title, group) in
                    [("File", Group::File), ("Edit", Group::Edit), ("View", Group::View)]
                {
                    ui.menu_button(title, |ui| self.menu(ui, &[group]));
                }
                ui.separator();
            } else {
                ui.menu_button("☰", |ui| {
                    self.menu(ui, &[Group::File, Group::Play, Group::Edit, Group::View])
                });
            }
            self.with_icon(ui, Command::Use(Tool::Draw), "✏", "Draw");
            self.with_icon(ui, Command::Use(Tool::Select), "⛶", "Select");
            if self.shell.is_touched {
                self.plain(ui, Command::Use(Tool::Ask), "Why?");
            } else {
                self.with_icon(ui, Command::Use(Tool::Pan), "✋", "Pan");
            }
            self.separator(ui);
            self.with_icon(ui, Command::Undo, "⟲", "Undo");
            self.with_icon(ui, Command::Redo, "⟳", "Redo");
            self.separator(ui);
            if self.has_all {
                self.plain(ui, Command::ZoomOut, "➖");
                self.plain(ui, Command::ZoomIn, "➕");
            }
            self.plain(ui, Command::Fit, "Fit");
            if self.has_all {
                self.plain(ui, Command::SwitchFollow, "Follow");
                ui.separator();
                self.with_icon(ui, Command::Help, "❓", "Help");
            }
        });
    }

    pub fn playing(&mut self, ui: &mut Ui, generation: &mut String) {
        if !self.has_words {
            ui.add_space(3.0);
        }
        ui.horizontal_wrapped(|ui| {
            let text = if self.bench.is_running() { "⏸ Pause" } else { "⏵ Play" };
            let play = Button::new(RichText::new(text).color(egui::Color32::WHITE));
            let play = ui.add(play.fill(style::ACCENT).min_size(vec2(88.0, 0.0)));
            act_on(play, Command::Pause, self.commands);
            if self.has_all {
                self.with_icon(ui, Command::Rewind, "⏮", "Start");
            }
            self.with_icon(ui, Command::StepBack, "⏴", "Back");
            self.with_icon(ui, Command::Step, "⏭", "Step");
            self.separator(ui);
            self.plain(ui, Command::Slower, "⏪");
            self.plain(ui, Command::Faster, "⏩");
            if self.has_all {
                ui.add_sized(
                    [SPEED_WIDTH, 26.0],
                    egui::Label::new(self.bench.speed_in_words()).truncate(),
                );
            }
            self.separator(ui);
            self.with_icon(ui, Command::Random, "🎲", "Random");
            if self.has_all {
                self.with_icon(ui, Command::Clear, "🗑", "Clear");
                ui.separator();
            }
            let is_asked = ui.memory(|memory| memory.has_focus(Id::new(GENERATION_FIELD)));
            if self.has_all || is_asked || !generation.is_empty() {
                go_to(ui, self.bench, generation);
            }
            self.extras(ui);
        });
        ui.add_space(2.0);
    }

    /// The buttons that show only while they have something to act on.
    fn extras(&mut self, ui: &mut Ui) {
        if self.bench.is_busy() {
            self.plain(ui, Command::Cancel, "Stop");
        } else if self.bench.can(Command::Rotate) && (self.has_words || self.shell.is_touched) {
            self.separator(ui);
            self.plain(ui, Command::Rotate, "Rotate");
            self.plain(ui, Command::Flip, "Flip");
            self.plain(ui, Command::StepPart, "Phase");
            self.plain(ui, Command::Cancel, "Done");
        }
    }

    fn separator(&self, ui: &mut Ui) {
        if self.has_all {
            ui.separator();
        }
    }

    fn menu(&mut self, ui: &mut Ui, groups: &[Group]) {
        let height = ui.ctx().content_rect().height() * 0.8;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for entry in groups.iter().flat_map(|&group| self.shell.entries(group)) {
                let keys =
                    if self.shell.is_touched { String::new() } else { self.shell.key_of(entry) };
                let item = Button::new(entry.label)
                    .shortcut_text(keys)
                    .selected(self.bench.is_on(entry.command) == Some(true));
                if ui.add_enabled(self.bench.can(entry.command), item).clicked() {
                    self.commands.push(entry.command);
                }
            }
        });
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

fn go_to(ui: &mut Ui, bench: &mut Workbench, generation: &mut String) {
    let field = TextEdit::singleline(generation)
        .id(Id::new(GENERATION_FIELD))
        .hint_text("generation")
        .margin(text_margin(ui));
    let field = ui.add(field.desired_width(96.0)).on_hover_text("Such as 500, 1e6 or 2^20  (G)");
    let go = ui.button("Go").on_hover_text("Go to a generation  (G)");
    if go.clicked() || is_entered(ui, &field) {
        match parse_count(generation) {
            Ok(goal) => bench.go_to(goal),
            Err(why) => bench.notify(format!("Go to which generation? {why}")),
        }
        generation.clear();
    }
}
