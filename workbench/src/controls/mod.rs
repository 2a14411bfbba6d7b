//! The controls around the board, made with egui.
//!
//! egui keeps no widgets: [`Controls::show`] describes them afresh in every frame, from what the
//! workbench says. A button that is clicked adds its command to a list, which is run once all of
//! them have been drawn. Keys and the pointer on the board go through `input`.

mod board_tab;
pub mod canvas;
mod dialogs;
mod drawings_list;
mod explanation;
mod field;
mod fingers;
mod graph;
mod input;
mod learn_tab;
mod patterns_tab;
mod sidebar;
mod status_bar;
mod style;
#[cfg(test)]
mod tests;
mod text_box;
mod toolbar;
mod wall;

use egui::{Context, Id, Key, Panel, Rect, Ui, Vec2};
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::editor::commands::{Command, Entry, Group, TABLE};
use crate::editor::{Request, Workbench, shortcut::Shortcut};
pub use text_box::Typing;
use {dialogs::Dialogs, field::Field, fingers::Fingers, sidebar::Sidebar, wall::WallScreen};

/// A narrower window has the tabs below the board, so that it stays the largest thing there.
const MIN_WIDTH_WITH_SIDEBAR: f32 = 760.0;
/// So does a tablet that is held upright.
const MAX_HEIGHT_FOR_WIDTH: f32 = 1.25;
/// The share of the height that an open tab takes there.
const SHEET_SHARE: f32 = 0.42;
const SIDEBAR_WIDTH: f32 = 300.0;

pub struct Controls {
    context: Context,
    sidebar: Sidebar,
    wall: WallScreen,
    dialogs: Dialogs,
    /// The field for going to a generation.
    generation: Field,
    typing: Option<Typing>,
    /// In egui's points.
    size: Vec2,
    /// The room that is left for the board, in the screen's pixels.
    board: Rectangle,
    /// Scrolling that does not yet add up to a step of zoom.
    notches: f32,
    /// As the Play button showed it when the pointer last came down.
    was_running: bool,
    requests: Vec<Request>,
    fingers: Fingers,
    shell: Shell,
}

/// What the controls need to know of where they are shown.
#[derive(Clone, Copy, Default)]
pub struct Shell {
    /// The user has fingers and no mouse, so controls are larger.
    pub is_touched: bool,
    /// It is a web page, which has links and cannot quit.
    pub is_page: bool,
}

impl Shell {
    /// The commands of a group that make sense here.
    fn entries(self, group: Group) -> impl Iterator<Item = &'static Entry> {
        TABLE.iter().filter(move |entry| entry.group == group && self.has(entry.command))
    }

    fn has(self, command: Command) -> bool {
        match command {
            Command::Quit => !self.is_page,
            Command::CopyLink | Command::CopyWallLink | Command::Drawings => self.is_page,
            _ => true,
        }
    }

    /// A page leaves the browser its own shortcuts, but for those that an editor is expected to
    /// have.
    pub fn takes(self, keys: Shortcut) -> bool {
        let is_editors = match keys.key {
            Key::S | Key::Z => true,
            Key::A | Key::C | Key::O | Key::V | Key::X | Key::Y => !keys.with_shift,
            _ => false,
        };
        !self.is_page
            || if keys.with_control { is_editors } else { !matches!(keys.key, Key::F1 | Key::F11) }
    }

    /// The key to show for a command, if it has one here.
    fn key_of(self, entry: &Entry) -> String {
        let keys = entry.keys.iter().find(|&&keys| self.takes(keys));
        keys.map(Shortcut::to_string).unwrap_or_default()
    }
}

impl Controls {
    pub fn new(context: Context, shell: Shell) -> Self {
        style::install(&context, shell.is_touched);
        Self {
            context,
            sidebar: Sidebar::default(),
            wall: WallScreen::default(),
            dialogs: Dialogs::default(),
            generation: Field::new(toolbar::GENERATION_FIELD, "generation"),
            typing: None,
            size: Vec2::ZERO,
            board: Rectangle::zero(),
            notches: 0.0,
            was_running: false,
            requests: Vec::new(),
            fingers: Fingers::default(),
            shell,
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

    /// The text box that has the focus, over which a page lays an input element.
    pub fn typing(&self) -> Option<&Typing> {
        self.typing.as_ref()
    }

    /// Gives that box the text of the element.
    pub fn set_typed_text(&mut self, text: String) {
        if let Some(typing) = &self.typing {
            text_box::set_text(&self.context, typing.id, text);
        }
    }

    /// Takes the focus from that box.
    pub fn leave_text_box(&mut self) {
        if let Some(typing) = &self.typing {
            self.context.memory_mut(|memory| memory.surrender_focus(typing.id));
        }
    }

    /// What is wrong with the text that a field was left with.
    pub fn fault(&self) -> Option<&str> {
        self.sidebar.fault()
    }

    /// Lays out the controls.
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let mut commands = Vec::new();
        let size = ui.available_size();
        if std::mem::replace(&mut self.size, size) != size {
            ui.ctx().request_discard("panels learn their heights in the first pass");
        }
        if ui.input(|input| {
            input.pointer.any_pressed()
                || !(input.pointer.any_down() || input.pointer.any_released())
        }) {
            self.was_running = bench.is_running();
        }
        style::follow(ui.ctx(), bench);
        bench.layout.is_touched = self.shell.is_touched;
        let is_upright = size.x < MIN_WIDTH_WITH_SIDEBAR && size.x < 1.5 * size.y
            || size.y > MAX_HEIGHT_FOR_WIDTH * size.x;
        bench.layout.set_room_for_sidebar(size.x >= MIN_WIDTH_WITH_SIDEBAR && !is_upright);
        if bench.shows_wall() {
            self.wall.show(ui, bench, self.shell, is_upright, &mut commands);
        } else {
            self.show_life(ui, bench, is_upright, &mut commands);
        }
        let room = ui.available_rect_before_wrap();
        let board = whole_pixels(room * ui.pixels_per_point());
        // A panel that has grown or shrunk is right only in the next frame, even while paused.
        if std::mem::replace(&mut self.board, board) != board {
            ui.request_repaint();
        }
        explanation::show(ui, bench, room);
        self.dialogs.show(ui.ctx(), bench, self.shell, &mut commands);
        self.typing = text_box::take_typing(ui.ctx());
        // Pressing Pause leaves a field, which may have paused the game already.
        commands
            .retain(|&command| command != Command::Pause || bench.is_running() == self.was_running);
        for command in commands {
            self.run(bench, command);
        }
    }

    /// All that lies around the drawing.
    fn show_life(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        is_upright: bool,
        commands: &mut Vec<Command>,
    ) {
        let size = self.size;
        let mut toolbar = toolbar::Toolbar::new(ui, bench, self.shell, commands);
        if is_upright {
            Panel::top("menus").show_inside(ui, |ui| toolbar.editing(ui, false));
            Panel::bottom("tabs")
                .show_inside(ui, |ui| self.sidebar.strip(ui, toolbar.bench, toolbar.commands));
            Panel::bottom("playing")
                .show_inside(ui, |ui| toolbar.playing(ui, &mut self.generation, false));
            // In a row of their own, these cannot push Play from under a finger.
            if toolbar.has_passing(ui, &self.generation) {
                Panel::bottom("passing").show_inside(ui, |ui| {
                    ui.horizontal_wrapped(|ui| toolbar.passing(ui, &mut self.generation))
                });
            }
        } else {
            Panel::top("toolbar").show_inside(ui, |ui| {
                let offers_tabs =
                    size.x < MIN_WIDTH_WITH_SIDEBAR || !toolbar.bench.layout.has_sidebar();
                toolbar.editing(ui, offers_tabs);
                toolbar.playing(ui, &mut self.generation, true);
            });
        }
        Panel::bottom("status").show_inside(ui, |ui| status_bar::show(ui, bench));
        if bench.layout.has_sidebar() && is_upright {
            let panel = Panel::bottom("sheet").resizable(false).exact_size(SHEET_SHARE * size.y);
            panel.show_inside(ui, |ui| {
                ui.add_space(6.0);
                self.sidebar.page(ui, bench, commands);
            });
        } else if bench.layout.has_sidebar() {
            let panel = Panel::right("sidebar").resizable(false).exact_size(SIDEBAR_WIDTH);
            panel.show_inside(ui, |ui| self.sidebar.show(ui, bench, commands));
        }
    }

    pub fn run(&mut self, bench: &mut Workbench, command: Command) {
        match bench.run(command) {
            Some(Request::AskForGeneration) => {
                bench.shown_drawing();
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
