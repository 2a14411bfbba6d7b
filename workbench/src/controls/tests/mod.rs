//! The controls, used as a person would. A control is found by what a screen reader would call it.

mod drawings;
mod fields;
mod outcomes;
mod painting;
mod sequences;
mod touch;
mod wall;
mod wall_steps;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use egui::{Event, Modifiers, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase, pos2, vec2};
use embedded_life_plane::Area;

use super::*;
use crate::config::link::Link;
use crate::editor::visit::Visit;
use crate::storage::Storage;
use crate::universe::Universe;
use embedded_life_formats::FileFormat;
use embedded_life_formats::Notes;

const LAPTOP: Vec2 = vec2(1366.0, 768.0);
const PHONE: Vec2 = vec2(390.0, 844.0);
/// A phone's width, with the height for the whole of a wall's step.
const TALL: Vec2 = vec2(390.0, 9000.0);
const BLANK: &str = "density=0&n=0";

/// What the tabs of a browser share.
#[derive(Default)]
struct Browser {
    entries: RefCell<BTreeMap<String, String>>,
    is_full: Cell<bool>,
    date: Cell<u64>,
    /// How far a tab's clock moves each time that it is read.
    millis_a_reading: Arc<AtomicU64>,
}

impl Storage for Browser {
    fn keys(&self) -> Vec<String> {
        self.entries.borrow().keys().cloned().collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.entries.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        if !self.is_full.get() {
            self.entries.borrow_mut().insert(key.to_owned(), value.to_owned());
        }
        !self.is_full.get()
    }

    fn remove(&self, key: &str) {
        self.entries.borrow_mut().remove(key);
    }

    fn date(&self) -> u64 {
        self.date.update(|date| date + 1);
        self.date.get()
    }
}

/// The page in one tab.
struct Tab {
    browser: Rc<Browser>,
    fragment: String,
    bench: Workbench,
    controls: Controls,
    size: Vec2,
    events: Vec<Event>,
    /// egui's time, by which it tells a double click.
    seconds: f64,
    /// The words on the screen, and where they are.
    labels: Vec<(String, Rect)>,
}

impl Tab {
    fn new(fragment: &str, size: Vec2) -> Self {
        Self::visit(&Rc::default(), fragment, None, size)
    }

    fn visit(
        browser: &Rc<Browser>,
        fragment: &str,
        before: Option<crate::storage::Tab>,
        size: Vec2,
    ) -> Self {
        let fragment = fragment.to_owned();
        let (now, step) = (AtomicU64::new(0), browser.millis_a_reading.clone());
        let clock =
            Arc::new(move || Duration::from_millis(now.fetch_add(step.load(Relaxed), Relaxed)));
        let visit = Visit {
            fragment: fragment.clone(),
            tab: before,
            seed: 1,
            storage: browser.clone(),
            clock,
        };
        let context = Context::default();
        context.enable_accesskit();
        let controls = Controls::new(context, Shell { is_touched: size == PHONE, is_page: true });
        let (events, labels) = Default::default();
        let mut tab = Self {
            browser: browser.clone(),
            fragment,
            bench: visit.start(),
            controls,
            size,
            events,
            seconds: 0.0,
            labels,
        };
        tab.settle();
        tab
    }

    fn reload(&mut self) {
        self.bench.keep_all();
        let own = self.bench.tab().cloned();
        let fragment = if own.is_some() { "" } else { &self.fragment };
        *self = Self::visit(&self.browser, fragment, own, self.size);
    }

    fn frame(&mut self) -> egui::FullOutput {
        self.seconds += 0.01;
        self.bench.tick();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let input = egui::RawInput {
            screen_rect,
            time: Some(self.seconds),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        let mut output = self
            .controls
            .context
            .clone()
            .run_ui(input, |ui| self.controls.show(ui, &mut self.bench));
        self.bench.tab();
        let nodes = output.platform_output.accesskit_update.take().unwrap().nodes;
        let labelled = nodes.iter().filter_map(|(_, node)| {
            let place = node.bounds()?;
            let corner = |x: f64, y: f64| pos2(x as f32, y as f32);
            let rect = Rect::from_min_max(corner(place.x0, place.y0), corner(place.x1, place.y1));
            Some((node.label().or(node.value())?.to_owned(), rect))
        });
        self.labels = labelled.collect();
        self.labels.sort_by(|a, b| a.1.top().total_cmp(&b.1.top()));
        output
    }

    /// Draws only the frames that the controls ask for, as a paused page does.
    fn settle(&mut self) {
        for _ in 0..100 {
            let output = self.frame();
            self.bench.render(self.controls.board_area().size);
            if !output.viewport_output[&egui::ViewportId::ROOT].repaint_delay.is_zero()
                && !self.bench.is_busy()
            {
                return;
            }
        }
    }

    fn send(&mut self, event: Event) {
        self.controls.follow_pointer(&mut self.bench, &event);
        self.events.push(event);
    }

    /// Finger 0 is also the pointer. On a laptop it is the mouse.
    fn finger(&mut self, id: u64, phase: TouchPhase, pos: Pos2) {
        if self.controls.shell.is_touched || id > 0 {
            self.send(Event::Touch {
                device_id: TouchDeviceId(0),
                id: TouchId(id),
                phase,
                pos,
                force: None,
            });
        }
        if id == 0 {
            self.send(Event::PointerMoved(pos));
        }
        if id == 0 && phase != TouchPhase::Move {
            let pressed = phase == TouchPhase::Start;
            self.send(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.frame();
        if id == 0 && phase == TouchPhase::End && self.controls.shell.is_touched {
            self.send(Event::PointerGone);
        }
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.seconds += 1.0;
        self.finger(0, TouchPhase::Start, from);
        if from != to {
            (1..=4).for_each(|step| {
                self.finger(0, TouchPhase::Move, from.lerp(to, step as f32 / 4.0))
            });
        }
        self.finger(0, TouchPhase::End, to);
        self.settle();
    }

    /// The first finger slides a little before the second comes down.
    fn pinch(&mut self, at: Pos2) {
        let (near, far) = (vec2(30.0, 30.0), vec2(50.0, 50.0));
        self.finger(0, TouchPhase::Start, at);
        self.finger(0, TouchPhase::Move, at - near);
        self.finger(1, TouchPhase::Start, at + near);
        self.finger(1, TouchPhase::Move, at + far + near);
        self.finger(0, TouchPhase::End, at - near);
        self.finger(1, TouchPhase::End, at + far + near);
        self.settle();
    }

    fn find(&self, words: &str) -> Option<Rect> {
        let exact = self.labels.iter().find(|(label, _)| label == words);
        exact
            .or_else(|| self.labels.iter().find(|(label, _)| label.contains(words)))
            .map(|found| found.1)
    }

    #[track_caller]
    fn press(&mut self, words: &str) {
        let place = self
            .find(words)
            .unwrap_or_else(|| panic!("no {words:?} in {:?}", self.labels))
            .center();
        self.drag(place, place);
    }

    fn double_click(&mut self, words: &str) {
        let place = self.find(words).unwrap().center();
        self.press(words);
        self.finger(0, TouchPhase::Start, place);
        self.finger(0, TouchPhase::End, place);
        self.settle();
    }

    /// Types over a field, and leaves it.
    fn set(&mut self, name: &'static str, text: &str) {
        self.type_in(name, text);
        self.key(Key::Enter);
    }

    /// Presses each of these in turn.
    #[track_caller]
    fn press_all(&mut self, all: &[&str]) {
        for words in all {
            self.press(words);
        }
    }

    /// Each piece of text that a frame paints.
    fn texts(&mut self) -> Vec<egui::epaint::TextShape> {
        let text_of = |clipped: egui::epaint::ClippedShape| match clipped.shape {
            egui::Shape::Text(text) => Some(text),
            _ => None,
        };
        self.frame().shapes.into_iter().filter_map(text_of).collect()
    }

    fn toml(&self) -> String {
        self.bench.wall.config().written().to_toml().unwrap()
    }

    /// Each kept wall, the latest first.
    fn kept_walls(&self) -> Vec<String> {
        let walls =
            crate::storage::list(&*self.browser).into_iter().filter_map(|(_, entry)| entry.wall);
        walls.map(|fields| Link::parse(&fields).unwrap().written.to_toml().unwrap()).collect()
    }

    fn field(&self, name: &'static str) -> Rect {
        self.controls.context.read_response(Id::new(name)).unwrap().rect
    }

    /// Types over a field's text, and stays in it.
    fn type_in(&mut self, name: &'static str, text: &str) {
        let place = self.field(name).center();
        self.drag(place, place);
        assert_eq!(self.controls.typing().map(|typing| typing.id), Some(Id::new(name)));
        self.controls.set_typed_text(text.to_owned());
        self.settle();
    }

    fn key(&mut self, key: Key) {
        if !self.controls.press_key(&mut self.bench, crate::editor::shortcut::key(key), false) {
            let event = |pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            };
            self.events.extend([true, false].map(event));
        }
        self.settle();
    }

    fn run(&mut self, commands: &[Command]) {
        for &command in commands {
            self.controls.run(&mut self.bench, command);
            self.settle();
        }
    }

    fn cell(&self, x: i64, y: i64) -> Pos2 {
        let pixel = self.bench.view().pixels_of(Area { x, y, width: 1, height: 1 }).center()
            + self.controls.board_area().top_left;
        pos2(pixel.x as f32, pixel.y as f32)
    }

    /// Draws `len` cells in row `y`.
    fn draw_row(&mut self, y: i64, len: i64) {
        self.drag(self.cell(0, y), self.cell(len - 1, y));
    }

    /// Of the drawing.
    fn cells(&self) -> String {
        cells_of(self.bench.drawing.universe())
    }

    /// The cells of each kept drawing, the latest first.
    fn kept(&self) -> Vec<String> {
        let cells = |(_, entry): (_, crate::storage::Entry)| {
            cells_of(&Link::parse(&entry.cells).unwrap().open(0).unwrap().universe)
        };
        crate::storage::list(&*self.browser)
            .into_iter()
            .filter(|(_, entry)| entry.wall.is_none())
            .map(cells)
            .collect()
    }
}

/// As the body of RLE.
fn cells_of(universe: &Universe) -> String {
    let mut text = Vec::new();
    universe.write(FileFormat::Rle, &Notes::default(), &mut text).unwrap();
    String::from_utf8(text).unwrap().lines().skip(2).collect()
}
