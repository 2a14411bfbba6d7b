//! Starting from a link, and answering the script's messages.

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use life_workbench::controls::{Controls, Shell};
use life_workbench::editor::{Options, Request, Workbench, commands::Command};
use life_workbench::read::bytes::read_text_within;
use life_workbench::read::link::{Field, Link};
use life_workbench::read::start::{self, Opened};
use life_workbench::settings::{DEFAULT_DELAY_MS, count::grouped, look::ThemeName};
use life_workbench::universe::threads::OneThread;
use serde_json::{Value, json};

use crate::{input, now, painter::Painter, place_of, saving::Saver};

/// A tab has 4 GiB at the very most, and a phone's has far less.
const MEMORY_MIB: u32 = 512;
/// Reading holds up the page, and this much takes a few seconds.
const MAX_TEXT_BYTES: u64 = 32 << 20;
/// The pattern text in a link, and in the browser's storage.
const MAX_LINK_BYTES: usize = 8000;
const MAX_KEPT_BYTES: usize = 1 << 20;

pub struct App {
    pub bench: Workbench,
    pub controls: Controls,
    pub context: egui::Context,
    /// For egui's next frame.
    pub input: egui::RawInput,
    painter: Painter,
    saver: Saver,
    /// What the script is to do, besides what the controls ask for.
    requests: Vec<Value>,
}

fn workbench(fields: &[Field], seed: u64, is_dark: bool) -> Result<Workbench> {
    let mut link = Link::parse(fields)?;
    link.start.memory.get_or_insert(MEMORY_MIB);
    if is_dark && link.look().panel.is_none() {
        link.theme.get_or_insert(ThemeName::Ocean);
    }
    let opened = link.open(seed)?;
    let options = Options {
        start: link.start.clone(),
        look: link.look(),
        generations: link.generations.filter(|_| link.show),
        delay: Duration::from_millis(link.delay_ms.unwrap_or(DEFAULT_DELAY_MS).into()),
        reseeds: false,
        plays_show: link.show,
        programme: link.programme,
        next_seed: opened.universe.seed.map_or(seed, |used| used.wrapping_add(1)),
        pool: Arc::new(OneThread),
        clock: Arc::new(now),
    };
    let goal = link
        .generations
        .filter(|_| !link.show)
        .map(|n| opened.universe.generation_after(n))
        .transpose()?;
    let mut bench = Workbench::new(opened, &options)?;
    if let Some(goal) = goal {
        bench.go_to(goal);
    }
    Ok(bench)
}

impl App {
    pub fn start(message: &Value) -> Self {
        let fields: Vec<Field> =
            serde_json::from_value(message["fields"].clone()).unwrap_or_default();
        let seed = message["seed"].as_u64().unwrap_or(1);
        let is_dark = message["isDark"] == true;
        let mut bench = workbench(&fields, seed, is_dark).unwrap_or_else(|error| {
            let mut bench = workbench(&[], seed, is_dark).expect("a random board needs nothing");
            bench.report(Err(error.context("cannot open the link")));
            bench
        });
        if message["isKept"] == true {
            bench.mark_as_drawn();
            bench.notify("This is the drawing that you left here");
        }
        let context = egui::Context::default();
        let shell = Shell { is_touched: message["isTouched"] == true, is_page: true };
        Self {
            bench,
            controls: Controls::new(context.clone(), shell),
            context,
            input: egui::RawInput::default(),
            painter: Painter::new(),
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
            "pointer" | "touch" | "wheel" | "text" => input::follow(self, message),
            "paste" if self.context.text_edit_focused() => {
                self.input.events.push(egui::Event::Paste(text.to_owned()))
            }
            "paste" => self.bench.paste(text_of(text.as_bytes())),
            "open" => self.open(file, message["name"].as_str()),
            "save" => self.saver.start(&mut self.bench, text),
            "copied" if message["thenDelete"] == true => {
                self.controls.run(&mut self.bench, Command::Delete)
            }
            "copied" => self.bench.notify("Copied"),
            "keep" => facts = self.keep(),
            _ => self.bench.report(Err(anyhow!("{text}"))),
        }
        let mut answer = self.take_requests();
        answer["facts"] = facts;
        answer
    }

    fn open(&mut self, file: &[u8], name: Option<&str>) {
        let (options, output) = self.bench.opening();
        let opened = text_of(file).and_then(|text| start::from_text(&text, &options, output));
        let opened = opened.map(|opened| Opened { path: name.map(Into::into), ..opened });
        self.bench.open(
            opened.with_context(|| format!("cannot open {}", name.unwrap_or("the clipboard"))),
        );
    }

    /// Whether there is work that leaving would lose, and the fields that would bring it back.
    fn keep(&self) -> Value {
        let is_unsaved = self.bench.is_unsaved();
        json!({"isUnsaved": is_unsaved, "fields": is_unsaved.then(|| self.bench.link(MAX_KEPT_BYTES).ok())})
    }

    fn frame(&mut self, message: &Value) -> Value {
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
        let due = self.bench.next_due().map(|due| due.saturating_sub(now()));
        let wait =
            [due, repaint.filter(|&delay| delay != Duration::MAX)].into_iter().flatten().min();
        let pixels = self.painter.paint(
            &self.context,
            &mut self.bench,
            self.controls.board_area(),
            size,
            output,
        );
        json!({
            "pixels": place_of(pixels),
            "wait": wait.map(|wait| wait.as_secs_f64() * 1000.0),
            "title": self.bench.title(),
            "status": status(&self.bench),
            "isRunning": self.bench.is_running(),
            "isTyping": self.context.text_edit_focused(),
        })
    }

    pub fn take_requests(&mut self) -> Value {
        let mut requests = std::mem::take(&mut self.requests);
        for request in self.controls.take_requests() {
            requests.extend(self.for_script(request));
        }
        json!({"requests": requests})
    }

    /// Carries out a request, or returns it in the script's terms.
    fn for_script(&mut self, request: Request) -> Option<Value> {
        let stem = self
            .bench
            .file_path()
            .and_then(|path| path.file_stem())
            .map_or("life".into(), |stem| stem.to_string_lossy());
        Some(match request {
            Request::Copy { text, then_delete } => {
                json!({"kind": "copy", "text": text, "thenDelete": then_delete})
            }
            Request::Paste | Request::PasteIntoField => json!({"kind": "paste"}),
            Request::OpenClipboard => json!({"kind": "openClipboard"}),
            Request::ChooseFile => json!({"kind": "choose"}),
            Request::SaveAs(format) => {
                json!({"kind": "save", "name": format!("{stem}.{}", format.extension()), "asks": format.holds_cells()})
            }
            Request::SaveNumbered(format) => {
                json!({"kind": "save", "name": format!("life.{}", format.extension())})
            }
            Request::SaveTo(path, _) => json!({"kind": "save", "name": path}),
            Request::SwitchFullScreen => json!({"kind": "fullScreen"}),
            Request::CopyLink => match self.bench.link(MAX_LINK_BYTES) {
                Ok(fields) => json!({"kind": "link", "fields": fields}),
                Err(error) => json!({"kind": "fail", "text": error.to_string()}),
            },
            Request::AskForGeneration | Request::Quit => return None,
        })
    }
}

fn text_of(bytes: impl Read) -> Result<String> {
    read_text_within(bytes, MAX_TEXT_BYTES)
}

/// For screen readers, which see nothing of a canvas.
fn status(bench: &Workbench) -> String {
    let counts = format!(
        "Generation {}, population {}",
        grouped(bench.universe().generation()),
        grouped(bench.census().population)
    );
    format!("{counts}. {}", bench.problem().map_or_else(|| bench.hint(), str::to_owned))
}
