//! The controls around the board, made with egui.
//!
//! egui keeps no widgets: [`Controls::show`] describes them afresh in every frame, from what the
//! workbench says. A button that is clicked adds its command to a list, which is run once all of
//! them have been drawn. Keys and the pointer on the board go through `input`.

mod board_tab;
mod dialogs;
mod explanation;
mod field;
mod graph;
mod input;
mod learn_tab;
mod panel_tab;
mod patterns_tab;
mod sidebar;
mod status_bar;
mod style;
mod toolbar;

use std::time::Duration;

use egui::{Context, Id, Panel, Rect, Ui};
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::editor::{Request, Workbench, commands::Command};
use sidebar::Sidebar;

/// A narrower window leaves the sidebar out, so that the board stays the largest thing in it.
const MIN_WIDTH_WITH_SIDEBAR: f32 = 760.0;
const SIDEBAR_WIDTH: f32 = 300.0;

pub struct Controls {
    context: Context,
    sidebar: Sidebar,
    /// What has been typed into the field for going to a generation.
    generation: String,
    /// The room that is left for the board, in the screen's pixels.
    board: Rectangle,
    /// Scrolling that does not yet add up to a step of zoom.
    notches: f32,
    requests: Vec<Request>,
}

impl Controls {
    pub fn new(context: Context) -> Self {
        style::install(&context);
        Self {
            context,
            sidebar: Sidebar::default(),
            generation: String::new(),
            board: Rectangle::zero(),
            notches: 0.0,
            requests: Vec::new(),
        }
    }

    /// Where the shell should put the workbench's image, in the screen's pixels.
    pub fn board_area(&self) -> Rectangle {
        self.board
    }

    /// What the shell has been asked to do since it last looked.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Lays out the controls. `now` is the time since the window opened.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, now: Duration) {
        let mut commands = Vec::new();
        style::follow(ui.ctx(), bench);
        bench.set_room_for_sidebar(ui.available_width() >= MIN_WIDTH_WITH_SIDEBAR);
        Panel::top("toolbar")
            .show_inside(ui, |ui| toolbar::show(ui, bench, &mut self.generation, &mut commands));
        Panel::bottom("status").show_inside(ui, |ui| status_bar::show(ui, bench));
        if bench.has_sidebar() {
            let panel = Panel::right("sidebar").resizable(false).exact_size(SIDEBAR_WIDTH);
            panel.show_inside(ui, |ui| self.sidebar.show(ui, bench, &mut commands));
        }
        let room = ui.available_rect_before_wrap();
        self.board = whole_pixels(room * ui.pixels_per_point());
        explanation::show(ui, bench, room);
        dialogs::show(ui.ctx(), bench, &mut commands);
        for command in commands {
            self.run(bench, command, now);
        }
    }

    pub fn run(&mut self, bench: &mut Workbench, command: Command, now: Duration) {
        match bench.run(command, now) {
            Some(Request::AskForGeneration) => {
                let field = Id::new(toolbar::GENERATION_FIELD);
                self.context.memory_mut(|memory| memory.request_focus(field));
            }
            Some(request) => self.requests.push(request),
            None => {}
        }
        self.context.request_repaint();
    }
}

fn whole_pixels(area: Rect) -> Rectangle {
    let corner = Point::new(area.left().floor() as i32, area.top().floor() as i32);
    Rectangle::new(corner, Size::new(area.width().ceil() as u32, area.height().ceil() as u32))
}
