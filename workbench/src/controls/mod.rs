//! The controls around the board, made with egui.

mod board_tab;
mod chooser;
mod dialogs;
mod graph;
mod learn_tab;
mod panel_tab;
mod patterns_tab;
mod sidebar;
mod style;
mod toolbar;

use std::path::PathBuf;

use egui::{Align, Context, Id, Layout, Panel, Popup, Rect, RichText, Ui};

use crate::settings::{count::grouped, start::Border};
use crate::workbench::{Workbench, commands::Command};
use {chooser::Chooser, sidebar::Sidebar};

/// A narrower window leaves the sidebar out, so that the board stays the largest thing in it.
const MIN_WIDTH_WITH_SIDEBAR: f32 = 760.0;
const SIDEBAR_WIDTH: f32 = 300.0;

/// What the controls want done once they have been drawn.
pub enum Wish {
    Run(Command),
    CopyText(String),
    Open(PathBuf),
    Save(PathBuf),
    QuitNow,
}

pub struct Controls {
    pub wishes: Vec<Wish>,
    pub chooser: Chooser,
    sidebar: Sidebar,
    generation: String,
}

impl Controls {
    pub fn new(context: &Context) -> Self {
        style::install(context);
        Self {
            wishes: Vec::new(),
            chooser: Chooser::new(),
            sidebar: Sidebar::default(),
            generation: String::new(),
        }
    }

    /// Whether a menu or the file chooser is open.
    pub fn is_busy(&self, context: &Context) -> bool {
        self.chooser.is_open() || Popup::is_any_open(context)
    }

    /// A field takes every key, and a button that was reached with Tab takes those that work it.
    pub fn wants_key(&self, context: &Context, command: Command) -> bool {
        let works_a_button =
            matches!(command, Command::Pause | Command::Click | Command::Cancel | Command::Pan(..));
        let has_focus = context.egui_wants_keyboard_input() || Popup::is_any_open(context);
        let is_typing =
            context.memory(|memory| memory.has_focus(Id::new(toolbar::GENERATION_FIELD)));
        self.chooser.is_open()
            || is_typing
            || context.text_edit_focused()
            || (has_focus && works_a_button)
    }

    pub fn ask_for_generation(&mut self, context: &Context) {
        context.memory_mut(|memory| memory.request_focus(Id::new(toolbar::GENERATION_FIELD)));
    }

    /// Returns the room that is left for the board.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) -> Rect {
        style::follow(ui.ctx(), bench);
        let is_wide = ui.available_width() >= MIN_WIDTH_WITH_SIDEBAR;
        Panel::top("toolbar")
            .show_inside(ui, |ui| toolbar::show(ui, bench, &mut self.generation, &mut self.wishes));
        Panel::bottom("status").show_inside(ui, |ui| status(ui, bench));
        bench.has_room_for_sidebar = is_wide;
        if bench.has_sidebar() {
            let panel = Panel::right("sidebar").resizable(false).exact_size(SIDEBAR_WIDTH);
            panel.show_inside(ui, |ui| self.sidebar.show(ui, bench, &mut self.wishes));
        }
        let room = ui.available_rect_before_wrap();
        explain_cell(ui, bench, room);
        dialogs::show(ui.ctx(), bench, &mut self.wishes);
        self.wishes.extend(self.chooser.show(ui.ctx()));
        room
    }
}

fn status(ui: &mut Ui, bench: &Workbench) {
    let universe = bench.game.universe();
    let board = universe
        .bounds()
        .map(|board| format!("{}x{}", board.width, board.height))
        .unwrap_or_default();
    let space = match universe.border() {
        Border::Wrap => format!("{board} torus"),
        Border::Dead => format!("{board}, dead edges"),
        Border::Open => "unbounded plane".to_owned(),
    };
    let seed = universe.seed.map_or(String::new(), |seed| format!("  ·  seed {seed}"));
    let (facts, hint) = (format!("{}  ·  {space}{seed}", universe.rule()), bench.hint());
    let is_crowded = hint.len() > 70 || ui.available_width() < 900.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(format!("Generation {}", grouped(universe.generation()))).strong());
        ui.separator();
        ui.label(
            RichText::new(format!("Population {}", grouped(bench.game.census.population))).strong(),
        );
        ui.separator();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !is_crowded {
                ui.label(facts);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(hint).truncate())
            });
        });
    });
}

/// Says in words what will become of the cell that is pointed at, just above it.
fn explain_cell(ui: &Ui, bench: &Workbench, room: Rect) {
    let Some(((x, y), fate)) = bench.pointed_fate() else {
        return;
    };
    let block =
        bench.view.pixels_of(embedded_life_plane::Area { x: x - 1, y: y - 1, width: 3, height: 3 });
    let (painter, visuals) = (ui.painter().with_clip_rect(room), ui.visuals());
    let text = painter.layout_no_wrap(
        fate.in_words(),
        egui::TextStyle::Body.resolve(ui.style()),
        visuals.strong_text_color(),
    );
    let point = |x: i32, y: i32| room.min + egui::vec2(x as f32, y as f32) / ui.pixels_per_point();
    let (above, below) =
        (point(block.center().x, block.top_left.y), point(block.center().x, block.rows().end));
    let size = text.size() + egui::vec2(16.0, 10.0);
    let top =
        if above.y - size.y - 6.0 < room.top() { below.y + 6.0 } else { above.y - size.y - 6.0 };
    let left = (above.x - size.x / 2.0).min(room.right() - size.x).max(room.left());
    let bubble = Rect::from_min_size(egui::pos2(left, top), size);
    painter.rect(
        bubble,
        6.0,
        visuals.window_fill,
        (1.0, style::color(crate::workbench::marks::NEIGHBOUR)),
        egui::StrokeKind::Inside,
    );
    painter.galley(bubble.min + egui::vec2(8.0, 5.0), text, visuals.text_color());
}
