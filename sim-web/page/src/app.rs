//! Starting from a link, and answering the script's messages.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use embedded_graphics::prelude::Size;
use life_workbench::config::{file::is_config, link::fragment_of};
use life_workbench::controls::canvas::{Canvas, Order};
use life_workbench::controls::{Controls, Shell, Typing};
use life_workbench::editor::visit::{MAX_TEXT_BYTES, Visit};
use life_workbench::editor::{Request, Workbench, commands::Command};
use life_workbench::export::{Format, saving::Saved};
use life_workbench::settings::count::grouped;
use serde_json::{Value, json};

use crate::{input, now, place_of, saving::Saver, storage::LocalStorage};

/// The pattern text in a link.
const MAX_LINK_BYTES: usize = 8000;

pub struct App {
    pub bench: Workbench,
    pub controls: Controls,
    pub context: egui::Context,
    /// For egui's next frame.
    pub input: egui::RawInput,
    canvas: Canvas,
    saver: Saver,
    /// What the script is to do, besides what the controls ask for.
    requests: Vec<Value>,
}

impl App {
    pub fn start(message: &Value) -> Self {
        let visit = Visit {
            fragment: message["fragment"].as_str().unwrap_or_default().to_owned(),
            tab: serde_json::from_value(message["tab"].clone()).ok(),
            seed: message["seed"].as_u64().unwrap_or(1),
            storage: Rc::new(LocalStorage),
            clock: Arc::new(now),
        };
        let context = egui::Context::default();
        let shell = Shell { is_touched: message["isTouched"] == true, is_page: true };
        Self {
            bench: visit.start(),
            controls: Controls::new(context.clone(), shell),
            context,
            input: egui::RawInput::default(),
            canvas: Canvas::new(Order::Rgba),
            saver: Saver::default(),
            requests: Vec::new(),
        }
    }

    pub fn answer(&mut self, message: &Value, file: &[u8]) -> Value {
        let text = message["text"].as_str().unwrap_or_default();
        let mut facts = Value::Null;
        match message["kind"].as_str().unwrap_or_default() {
            "frame" => facts = self.frame(message),
            "key" => facts = json!(input::key(self, message)),
            "pointer" | "touch" | "wheel" => input::follow(self, message),
            "typed" => self.controls.set_typed_text(text.to_owned()),
            "leave" => self.controls.leave_text_box(),
            "paste" => self.bench.shown_drawing().paste(match text.len() as u64 {
                ..=MAX_TEXT_BYTES => Ok(text.to_owned()),
                _ => {
                    Err(embedded_life_formats::ReadError::TooLong { limit: MAX_TEXT_BYTES }.into())
                }
            }),
            "open" => self.open(file, message["name"].as_str()),
            "save" => self.saver.save_as(&mut self.bench, text),
            "copied" if message["thenDelete"] == true => {
                self.controls.run(&mut self.bench, Command::Delete)
            }
            "copied" => self.bench.messages.notify(text),
            "keep" => facts = json!({"isSafe": self.bench.keep_all(), "tab": self.bench.tab()}),
            _ => self.bench.messages.refuse(text),
        }
        self.answer_with(facts)
    }

    fn open(&mut self, file: &[u8], name: Option<&str>) {
        let has_ending =
            name.and_then(|name| Format::of_path(name.as_ref())).is_some_and(Format::holds_config);
        if has_ending || is_config(file) {
            let name = name.unwrap_or("the clipboard");
            let opened = self.bench.open_config(file, &|_| None);
            return self
                .bench
                .messages
                .report(opened.with_context(|| format!("cannot open {name}")));
        }
        self.bench.open_in_turns(file.to_vec(), name.map(str::to_owned));
    }

    fn frame(&mut self, message: &Value) -> Value {
        self.bench.set_dark_mode(message["isDark"] == true);
        self.bench.tick();
        if let Some((name, bytes)) = self.saver.work(&mut self.bench) {
            self.requests.push(json!({"kind": "download", "name": name, "bytes": place_of(bytes)}));
        }
        let size = [&message["width"], &message["height"]]
            .map(|side| side.as_u64().unwrap_or(1).max(1) as u32);
        let density = message["density"].as_f64().unwrap_or(1.0) as f32;
        let mut input = self.input.take();
        let points =
            egui::vec2(size[0] as f32, size[1] as f32) / (density * self.context.zoom_factor());
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        input.time = Some(now().as_secs_f64());
        input.max_texture_side = Some(4096);
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(density);
        let mut output = self.context.run_ui(input, |ui| self.controls.show(ui, &mut self.bench));
        for command in output.platform_output.commands.drain(..) {
            if let egui::OutputCommand::CopyText(text) = command {
                self.requests.push(json!({"kind": "copy", "text": text}));
            }
        }

        let repaint =
            output.viewport_output.get(&egui::ViewportId::ROOT).map(|root| root.repaint_delay);
        // What the controls have just asked for may be work that needs frames.
        self.take_requests();
        let due = self.bench.next_due().map(|due| due.saturating_sub(now()));
        let wait =
            [due, repaint.filter(|&delay| delay != Duration::MAX)].into_iter().flatten().min();
        let room = self.controls.board_area();
        let changes =
            self.canvas.paint(&self.context, &mut self.bench, room, Size::from(size), output);
        let changes = changes.iter().map(|part| {
            json!([part.top_left.x, part.top_left.y, part.size.width, part.size.height])
        });
        let changes = Vec::from_iter(changes);
        let typing = self.controls.typing().map(|Typing { id, rect, text, hint }| {
            let rect = *rect * self.context.zoom_factor();
            let place = json!({"left": rect.left(), "top": rect.top(), "width": rect.width(), "height": rect.height()});
            json!({"id": id.value().to_string(), "place": place, "text": text, "hint": hint})
        });
        json!({
            "pixels": place_of(bytemuck::cast_slice(self.canvas.pixels())),
            "changes": changes,
            "wait": wait.map(|wait| wait.as_secs_f64() * 1000.0),
            "title": self.bench.title(),
            "status": self.status(),
            "isRunning": self.bench.is_running(),
            "isDark": self.bench.look().is_dark(),
            "typing": typing,
            "tab": self.bench.tab(),
        })
    }

    /// For screen readers, which see nothing of a canvas.
    fn status(&self) -> String {
        let Self { bench, controls, .. } = self;
        let display = bench.look().panel.filter(|_| bench.shows_wall());
        format!(
            "Generation {}, population {}{}. {}",
            grouped(bench.universe().generation()),
            grouped(bench.census().population),
            display.map(|panel| format!(", on {panel}")).unwrap_or_default(),
            bench
                .messages
                .problem()
                .or(controls.fault().map(str::to_owned))
                .unwrap_or_else(|| bench.hint())
        )
    }

    pub fn answer_with(&mut self, facts: Value) -> Value {
        self.take_requests();
        let requests = std::mem::take(&mut self.requests);
        json!({"facts": facts, "requests": requests})
    }

    fn take_requests(&mut self) {
        for request in self.controls.take_requests() {
            let request = self.for_script(request);
            self.requests.extend(request);
        }
    }

    /// Carries out a request, or returns it in the script's terms.
    fn for_script(&mut self, request: Request) -> Option<Value> {
        Some(match request {
            Request::Copy { text, then_delete } => {
                json!({"kind": "copy", "text": text, "thenDelete": then_delete})
            }
            Request::Paste => json!({"kind": "paste"}),
            Request::OpenClipboard => json!({"kind": "openClipboard"}),
            Request::ChooseFile => json!({"kind": "choose"}),
            Request::SaveAs(format @ Format::Text(_)) => {
                json!({"kind": "askForName", "name": self.bench.suggested_name(format)})
            }
            Request::SaveAs(format) => {
                let name = self.bench.suggested_name(format);
                self.saver.start(&mut self.bench, name.into(), format, Saved::Copy);
                return None;
            }
            Request::SaveNumbered(format) => {
                let name = format!("life.{}", format.extension());
                self.saver.start(&mut self.bench, name.into(), format, Saved::Copy);
                return None;
            }
            Request::SaveTo(path, format) => {
                self.saver.start(&mut self.bench, path, format, Saved::As);
                return None;
            }
            Request::SwitchFullScreen => json!({"kind": "fullScreen"}),
            Request::CopyLink { of_wall: true } => {
                json!({"kind": "link", "fragment": fragment_of(&self.bench.wall.link())})
            }
            Request::CopyLink { of_wall: false } => match self.bench.drawing.link(MAX_LINK_BYTES) {
                Ok(fields) => json!({"kind": "link", "fragment": fragment_of(&fields)}),
                Err(error) => json!({"kind": "fail", "text": error.to_string()}),
            },
            Request::AskForGeneration | Request::PasteIntoField | Request::Quit => return None,
        })
    }
}
