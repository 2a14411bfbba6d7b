//! Beside the board: what the pattern is and has become, and a few tabs.

use egui::{RichText, ScrollArea, Ui};

use super::{board_tab::BoardTab, graph, learn_tab, panel_tab::PanelTab, patterns_tab};
use crate::editor::{Workbench, commands::Command};

/// A file can have more comments than could be laid out in a frame.
const MOST_COMMENT_LINES: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Patterns,
    Board,
    Learn,
    Panel,
}

#[derive(Default)]
pub struct Sidebar {
    tab: Tab,
    search: String,
    board: BoardTab,
    panel: PanelTab,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
        ui.add_space(6.0);
        about(ui, bench);
        graph::show(ui, bench.graph());
        ui.horizontal(|ui| {
            for (tab, title) in [
                (Tab::Patterns, "Patterns"),
                (Tab::Board, "Board"),
                (Tab::Learn, "Learn"),
                (Tab::Panel, "Panel"),
            ] {
                ui.selectable_value(&mut self.tab, tab, title);
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self
            .tab
        {
            Tab::Patterns => patterns_tab::show(ui, bench, &mut self.search, commands),
            Tab::Board => self.board.show(ui, bench, commands),
            Tab::Learn => learn_tab::show(ui, bench, commands),
            Tab::Panel => self.panel.show(ui, bench, commands),
        });
    }
}

fn about(ui: &mut Ui, bench: &Workbench) {
    let universe = bench.universe();
    let notes = &bench.universe().notes;
    let unnamed = match universe.seed {
        _ if bench.plays_show() => "The show",
        Some(_) => "Random soup",
        None if notes.comments.is_empty() => "Your pattern",
        None => "Unnamed pattern",
    };
    ui.add(
        egui::Label::new(
            RichText::new(notes.name.as_deref().unwrap_or(unnamed)).heading().strong(),
        )
        .truncate(),
    );
    if notes.discoverer.is_some() || !notes.comments.is_empty() {
        let comments = notes.comments.lines().take(MOST_COMMENT_LINES);
        let lines: Vec<_> = notes.discoverer.as_deref().into_iter().chain(comments).collect();
        ScrollArea::vertical().id_salt("notes").max_height(64.0).auto_shrink([false, true]).show(
            ui,
            |ui| {
                ui.label(RichText::new(lines.join("\n")).small());
            },
        );
    }
    let state = match bench.verdict() {
        Some(verdict) => verdict[..1].to_uppercase() + &verdict[1..],
        None if bench.plays_show() => "The first game; the next is being auditioned".to_owned(),
        None if bench.census().population == 0 => "Empty: draw, or pick a pattern".to_owned(),
        None => "No repeat seen yet".to_owned(),
    };
    // A fixed height keeps the tabs from jumping as the words change.
    ui.allocate_ui(egui::vec2(ui.available_width(), 36.0), |ui| {
        ui.set_min_height(36.0);
        ui.label(state);
    });
}
