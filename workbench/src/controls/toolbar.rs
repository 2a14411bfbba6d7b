//! The menus and buttons above the board.

use egui::{
    Atom, Button, Id, PopupCloseBehavior, Response, RichText, ScrollArea, TextWrapMode, Ui,
    containers::menu, vec2,
};

use super::field::Field;
use super::{Shell, style};
use crate::editor::Workbench;
use crate::editor::commands::{Command, Group, Tool};
use crate::settings::count::parse_count;

pub const GENERATION_FIELD: &str = "generation";
/// A narrower toolbar shows icons without their words.
const MIN_WIDTH_WITH_WORDS: f32 = 1100.0;
/// On a phone, only the main buttons show, and one menu holds the rest.
const MIN_WIDTH_WITH_ALL: f32 = 720.0;
/// What six buttons need beside Play.
const MIN_ROOM_WITH_START: f32 = 276.0;
/// Room for the longest speed, so that no button moves as it changes.
const SPEED_WIDTH: f32 = 96.0;

const MENUS: [(&str, Group); 4] =
    [("File", Group::File), ("Play", Group::Play), ("Edit", Group::Edit), ("View", Group::View)];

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

/// Buttons that share the width evenly. One whose title needs more takes another line.
/// Returns the one that has been clicked.
pub fn segments(ui: &mut Ui, titles: &[impl AsRef<str>], chosen: Option<usize>) -> Option<usize> {
    let (gap, count) = (ui.spacing().item_spacing.x, titles.len() as f32);
    let share = ((ui.available_width() + gap) / count - gap).floor();
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        for (index, title) in titles.iter().enumerate() {
            let button = Button::new((Atom::grow(), title.as_ref(), Atom::grow()))
                .gap(0.0)
                .selected(chosen == Some(index));
            if ui.add(button.wrap_mode(TextWrapMode::Extend).min_size(vec2(share, 0.0))).clicked() {
                clicked = Some(index);
            }
        }
    });
    clicked
}

/// The second click of a double click would land on whatever the first has moved under the pointer.
pub fn is_single_click(response: &Response) -> bool {
    response.clicked() && !response.double_clicked() && !response.triple_clicked()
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
    let text = if bench.layout.is_touched { text.to_owned() } else { with_key(text, command) };
    if ui.checkbox(&mut is_on, text).changed() {
        commands.push(command);
    }
}

fn with_key(text: &str, command: Command) -> String {
    command.entry().keys.first().map_or(text.to_owned(), |key| format!("{text}  ({key})"))
}

fn act_on(response: Response, command: Command, commands: &mut Vec<Command>) {
    let tooltip = with_key(command.entry().label, command);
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

    /// With `offers_tabs`, it has a button for the sidebar.
    pub fn editing(&mut self, ui: &mut Ui, offers_tabs: bool) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            self.switch(ui);
            if self.has_all {
                for (title, group) in MENUS {
                    ui.menu_button(title, |ui| self.menu(ui, group));
                }
                ui.separator();
            } else {
                let config =
                    menu::MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                menu::MenuButton::new("☰").config(config).ui(ui, |ui| self.all_menus(ui));
            }
            if self.bench.shows_wall() {
                self.with_icon(ui, Command::Undo, "⟲", "Undo");
                return self.with_icon(ui, Command::Redo, "⟳", "Redo");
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
            if offers_tabs {
                self.plain(ui, Command::SwitchSidebar, "Tabs");
            }
        });
    }

    /// Between the two screens.
    fn switch(&mut self, ui: &mut Ui) {
        for (title, is_wall) in [("Life", false), ("LED wall", true)] {
            let is_shown = self.bench.shows_wall() == is_wall;
            let response =
                ui.add(Button::new(title).selected(is_shown).stroke((1.0, style::ACCENT)));
            if !is_shown {
                act_on(response, Command::SwitchShow, self.commands);
            }
        }
        self.separator(ui);
    }

    fn play_button(&mut self, ui: &mut Ui) {
        let text = if self.bench.is_running() { "⏸ Pause" } else { "⏵ Play" };
        let play = Button::new(RichText::new(text).color(egui::Color32::WHITE));
        let play = ui.add(play.fill(style::ACCENT).min_size(vec2(88.0, 0.0)));
        act_on(play, Command::Pause, self.commands);
    }

    /// The row under a wall's preview. It never wraps, so that it never moves.
    pub fn playing_wall(&mut self, ui: &mut Ui) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            self.play_button(ui);
            self.with_icon(ui, Command::Rewind, "⏮", "Start");
            self.plain(ui, Command::Random, "Next game");
            if self.bench.is_busy() {
                self.plain(ui, Command::Cancel, "Stop");
            }
        });
        ui.add_space(2.0);
    }

    /// Whether [`passing`](Self::passing) has anything to show.
    pub fn has_passing(&self, ui: &Ui, generation: &Field) -> bool {
        self.bench.is_busy() || self.can_turn() || (!self.has_all && generation.is_in_use(ui))
    }

    /// What shows only while it is in use.
    pub fn passing(&mut self, ui: &mut Ui, generation: &mut Field) {
        if !self.has_all && generation.is_in_use(ui) {
            go_to(ui, self.bench, generation);
        }
        self.extras(ui);
    }

    fn can_turn(&self) -> bool {
        self.bench.can(Command::Rotate) && (self.has_words || self.shell.is_touched)
    }

    /// With `has_passing`, the row ends with [`passing`](Self::passing).
    pub fn playing(&mut self, ui: &mut Ui, generation: &mut Field, has_passing: bool) {
        if !self.has_words {
            ui.add_space(3.0);
        }
        ui.horizontal_wrapped(|ui| {
            self.play_button(ui);
            if self.has_all || ui.available_width() >= MIN_ROOM_WITH_START {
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
                go_to(ui, self.bench, generation);
            }
            if has_passing {
                self.passing(ui, generation);
            }
        });
        ui.add_space(2.0);
    }

    fn extras(&mut self, ui: &mut Ui) {
        if self.bench.is_busy() {
            self.plain(ui, Command::Cancel, "Stop");
        } else if self.can_turn() {
            self.separator(ui);
            self.plain(ui, Command::Rotate, "Rotate");
            self.plain(ui, Command::Flip, "Flip");
            self.plain(ui, Command::StepPart, "Phase");
            if self.bench.can(Command::PutDown) {
                self.plain(ui, Command::PutDown, "Put down");
                self.plain(ui, Command::Cancel, "Cancel");
            } else {
                self.plain(ui, Command::Cancel, "Done");
            }
        }
    }

    fn separator(&self, ui: &mut Ui) {
        if self.has_all {
            ui.separator();
        }
    }

    /// On a phone: the groups side by side, over the commands of the chosen one.
    fn all_menus(&mut self, ui: &mut Ui) {
        let id = Id::new("menu group");
        let mut chosen = ui.data(|data| data.get_temp(id)).unwrap_or(Group::File);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 18.0;
            for (title, group) in MENUS {
                ui.selectable_value(&mut chosen, group, title);
            }
        });
        ui.data_mut(|data| data.insert_temp(id, chosen));
        ui.separator();
        self.menu(ui, chosen);
    }

    fn menu(&mut self, ui: &mut Ui, group: Group) {
        let height = style::list_height(ui);
        let list = ScrollArea::vertical()
            .id_salt(group as u8)
            .max_height(height)
            .min_scrolled_height(height);
        list.show(ui, |ui| {
            for entry in self.shell.entries(group) {
                let keys =
                    if self.shell.is_touched { String::new() } else { self.shell.key_of(entry) };
                let item = Button::new(entry.label)
                    .shortcut_text(keys)
                    .selected(self.bench.is_on(entry.command) == Some(true));
                if ui.add_enabled(self.bench.can(entry.command), item).clicked() {
                    self.commands.push(entry.command);
                    ui.close();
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

fn go_to(ui: &mut Ui, bench: &mut Workbench, generation: &mut Field) {
    if let Some(goal) = generation.show(ui, String::new(), parse_count) {
        bench.shown_drawing().go_to(goal);
    }
    // A toolbar has no room for a fault.
    if let Some(why) = generation.fault() {
        bench.messages.notify(format!("Go to which generation? {why}"));
        generation.reset();
    }
    // Pressing this leaves the field, which is all that it takes.
    ui.button("Go").on_hover_text("Go to a generation, such as 500, 1e6 or 2^20  (G)");
}
