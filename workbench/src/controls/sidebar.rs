//! Beside the board: what the pattern is and has become, and a few tabs.

use egui::{RichText, ScrollArea, Sides, Ui};

use super::toolbar::{button, segments};
use super::{board_tab::BoardTab, field::Field, graph, learn_tab, patterns_tab};
use crate::editor::{Dialog, Workbench, commands::Command};

/// With less height, the graph has a tab of its own, so that it does not crowd out the others.
const MIN_HEIGHT_WITH_GRAPH: f32 = 600.0;
/// The least that the graph takes.
const GRAPH_HEIGHT: f32 = 96.0;
/// A fixed height keeps the tabs from jumping as the words change.
const STATE_HEIGHT: f32 = 36.0;
const SHOWN_COMMENT_CHARS: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Patterns,
    Board,
    Learn,
    Graph,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Patterns, "Patterns"),
    (Tab::Board, "Board"),
    (Tab::Learn, "Learn"),
    (Tab::Graph, "Graph"),
];

#[derive(Default)]
pub struct Sidebar {
    tab: Tab,
    /// The tab that was last drawn. It is drawn once more, so that its fields see that they were left.
    shown: Tab,
    search: String,
    board: BoardTab,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
        ui.add_space(6.0);
        let has_room = ui.available_height() >= MIN_HEIGHT_WITH_GRAPH;
        if has_room {
            about(ui, bench, commands, Some(ui.available_height() / 6.0));
            if self.tab == Tab::Graph {
                self.tab = Tab::Patterns;
            }
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = if has_room { 8.0 } else { 5.0 };
            for (tab, title) in TABS.into_iter().filter(|&(tab, _)| tab != Tab::Graph || !has_room)
            {
                ui.selectable_value(&mut self.tab, tab, title);
            }
        });
        ui.separator();
        self.page(ui, bench, commands);
    }

    /// The tabs alone, across an upright screen. Choosing the open one closes it.
    pub fn strip(&mut self, ui: &mut Ui, bench: &Workbench, commands: &mut Vec<Command>) {
        ui.add_space(3.0);
        let open = Some(self.tab as usize).filter(|_| bench.layout.has_sidebar());
        if let Some(chosen) = segments(ui, &TABS.map(|(_, title)| title), open) {
            self.tab = TABS[chosen].0;
            commands
                .extend(open.is_none_or(|open| open == chosen).then_some(Command::SwitchSidebar));
        }
    }

    /// What is wrong with the text of a field in the open tab.
    pub fn fault(&self) -> Option<&str> {
        match self.tab {
            Tab::Board => self.board.fields().into_iter().find_map(Field::fault),
            Tab::Patterns | Tab::Learn | Tab::Graph => None,
        }
    }

    /// What the chosen tab holds.
    pub fn page(&mut self, ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
        let tab = std::mem::replace(&mut self.shown, self.tab);
        if tab != self.tab {
            ui.request_repaint();
        }
        ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| match tab {
            Tab::Patterns => patterns_tab::show(ui, bench, &mut self.search, commands),
            Tab::Board => self.board.show(ui, bench, commands),
            Tab::Learn => learn_tab::show(ui, bench, commands),
            Tab::Graph => about(ui, bench, commands, None),
        });
    }
}

/// With no `graph_height`, the graph takes the room that is left.
fn about(
    ui: &mut Ui,
    bench: &mut Workbench,
    commands: &mut Vec<Command>,
    graph_height: Option<f32>,
) {
    let universe = bench.universe();
    let notes = universe.notes.clone();
    let unnamed = match universe.seed {
        Some(_) => "Random soup",
        None if notes.comments.is_empty() => "Your pattern",
        None => "Unnamed pattern",
    };
    let title = RichText::new(notes.name.as_deref().unwrap_or(unnamed)).heading().strong();
    Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.label(title),
        |ui| {
            button(ui, bench, Command::Identify, "Identify", commands);
            button(ui, bench, Command::ExportCsv, "CSV", commands);
        },
    );
    let height = graph_height.unwrap_or(ui.available_height() - STATE_HEIGHT - 8.0);
    graph::show(ui, bench.graph(), height.max(GRAPH_HEIGHT));
    let state = match bench.verdict() {
        Some(verdict) => verdict[..1].to_uppercase() + &verdict[1..],
        None if bench.census().population == 0 => "Empty: draw, or pick a pattern".to_owned(),
        None if bench.is_watching() => "No repeat seen yet".to_owned(),
        None => "Not every generation was watched; Identify looks at them".to_owned(),
    };
    ui.allocate_ui(egui::vec2(ui.available_width(), STATE_HEIGHT), |ui| {
        ui.set_min_height(STATE_HEIGHT);
        ui.label(state);
    });
    let mut words = notes.description().flat_map(|line| line.chars().chain([' ']));
    let start = String::from_iter(words.by_ref().take(SHOWN_COMMENT_CHARS));
    if !start.is_empty() {
        ui.label(RichText::new(start).small());
    }
    if words.next().is_some() && ui.link("Read all the comments").clicked() {
        bench.messages.ask(Dialog::Notes);
    }
}
