//! The simulator's native window.
//!
//! winit calls [`App`] with each event. The app passes it to the workbench's controls, and then
//! carries out whatever they ask for: the clipboard, a file, or quitting. Between events it lets
//! the workbench run the generations that are due, and otherwise sleeps.

mod chooser;
mod clipboard;
mod keys;
mod painter;
mod requests;
mod saver;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use life_screen::PixelWindow;
use life_workbench::config::Use;
use life_workbench::controls::{Controls, Shell};
use life_workbench::editor::{self, Workbench, commands::Command};
use life_workbench::read::start::Output;
use life_workbench::settings::count::parse_count;
use life_workbench::universe::pace::Clock;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use crate::files::{open, report};
use crate::threads::Cores;
use crate::{options::StartFlags, wall_flags::WallFlags};
use {chooser::Chooser, clipboard::Clipboard, painter::Painter, saver::Saver};

/// Generations that fall due within one frame share it.
const FRAME_TIME: Duration = Duration::from_millis(16);
/// In logical pixels. It shrinks to fit a smaller monitor.
const START_SIZE: [u32; 2] = [1120, 820];

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub start: StartFlags,
    /// Pause after this many generations, and leave the picture up
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub generations: Option<u64>,
    /// Start a new random board whenever this one has finished, as a bare player does
    #[arg(long)]
    pub reseed: bool,
    #[command(flatten)]
    pub wall: WallFlags,
}

pub fn open(mut options: Options) -> Result<()> {
    options.wall.complete(&mut options.start, options.wall.show)?;
    match options.wall.ensure(Use::Board) {
        // The wall's screen is where a file's problems can be mended.
        Err(error) if options.wall.file.is_some() => report(format_args!("error: {error:#}")),
        outcome => outcome?,
    }
    options.wall.warn_of_supply();
    let opened = Arc::new(OnceLock::new());
    let bench = workbench(&options, clock_from(&opened))?;
    let event_loop = life_screen::event_loop()?;
    let context = egui::Context::default();
    let mut app = App {
        bench,
        controls: Controls::new(context.clone(), Shell::default()),
        context,
        chooser: Chooser::new(),
        clipboard: Clipboard::default(),
        saver: Saver::new(event_loop.create_proxy()),
        painter: None,
        scale: options.wall.config.config().scale,
        opened,
        next_frame: Duration::ZERO,
        next_repaint: None,
        modifiers: ModifiersState::empty(),
        is_quitting: false,
        result: Ok(()),
    };
    event_loop.run_app(&mut app).context("the window failed")?;
    app.result
}

/// It stands at zero until the window has opened.
fn clock_from(opened: &Arc<OnceLock<Instant>>) -> Clock {
    let opened = opened.clone();
    Arc::new(move || opened.get().map_or(Duration::ZERO, Instant::elapsed))
}

fn workbench(options: &Options, clock: Clock) -> Result<Workbench> {
    let config = options.wall.config.config();
    // A show's options are all the wall's, so the drawing takes only its seed.
    let mut opened = match options.wall.show {
        true => open::start(
            &StartFlags { seed: options.start.seed, ..StartFlags::default() },
            Output::Anywhere,
        )?,
        false => open::start(&options.start, Output::of(config.display))?,
    };
    if config.inherit && !options.wall.show {
        open::inherit_colour(&mut opened.universe);
    }
    let next_seed = match (opened.universe.seed, options.start.seed) {
        (Some(used), _) => used.wrapping_add(1),
        (None, Some(given)) => given,
        (None, None) => open::fresh_seed()?,
    };
    let options = editor::Options {
        config: options.wall.config.clone(),
        generations: options.generations,
        reseeds: options.reseed,
        plays_show: options.wall.show,
        has_fixed_seed: options.wall.file.is_some(),
        next_seed,
        pool: Arc::new(Cores::default()),
        clock,
    };
    Ok(Workbench::new(opened, &options))
}

struct App {
    bench: Workbench,
    controls: Controls,
    context: egui::Context,
    chooser: Chooser,
    clipboard: Clipboard,
    saver: Saver,
    /// `None` until the window system lets a window be made.
    painter: Option<Painter>,
    scale: Option<u32>,
    opened: Arc<OnceLock<Instant>>,
    next_frame: Duration,
    /// When the controls next change by themselves, as for a tooltip.
    next_repaint: Option<Duration>,
    modifiers: ModifiersState,
    is_quitting: bool,
    result: Result<()>,
}

impl App {
    fn now(&self) -> Duration {
        clock_from(&self.opened)()
    }

    fn run(&mut self, command: Command) {
        self.controls.run(&mut self.bench, command);
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(painter) = self.painter.as_mut().filter(|painter| painter.has_room()) else {
            return Ok(());
        };
        let mut output = self.context.run_ui(painter.take_input(), |ui| {
            self.controls.show(ui, &mut self.bench);
            self.chooser.show(ui.ctx());
        });
        let root = output.viewport_output.get(&egui::ViewportId::ROOT);
        let delay = root.map(|root| root.repaint_delay).filter(|&delay| delay != Duration::MAX);
        let egui_commands = std::mem::take(&mut output.platform_output.commands);
        painter.paint(&mut self.bench, self.controls.board_area(), output)?;
        self.next_repaint = delay.and_then(|delay| self.now().checked_add(delay));

        for command in egui_commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.copy(text, false);
                self.request_redraw();
            }
        }
        if let Some(choice) = self.chooser.take_choice() {
            self.act_on(choice);
            self.request_redraw();
        }
        Ok(())
    }

    fn request_redraw(&self) {
        if let Some(painter) = &self.painter {
            painter.window().request_redraw();
        }
    }

    /// Returns whether the key was a command, and so is nothing to egui.
    fn press_key(&mut self, event: &KeyEvent) -> bool {
        let Some(pressed) = keys::shortcut_of(event, self.modifiers) else {
            return false;
        };
        // The chooser takes every key. Pasting is an exception, since egui has no clipboard.
        let is_paste = Command::for_key(pressed, event.repeat) == Some(Command::Paste);
        if self.chooser.is_open() && !(is_paste && self.context.text_edit_focused()) {
            return false;
        }
        self.controls.press_key(&mut self.bench, pressed, event.repeat)
    }

    fn take_input(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let is_command = self.press_key(event);
                if is_command {
                    return;
                }
            }
            WindowEvent::CloseRequested => self.run(Command::Quit),
            WindowEvent::Destroyed => self.is_quitting = true,
            WindowEvent::ModifiersChanged(keys) => self.modifiers = keys.state(),
            WindowEvent::DroppedFile(path) => self.open_file(path),
            _ => {}
        }
        let Some(painter) = &mut self.painter else { return };
        for event in painter.give_to_egui(event) {
            if self.chooser.is_open() {
                self.bench.point_at(None);
            } else {
                self.controls.follow_pointer(&mut self.bench, event);
            }
        }
    }

    fn stop(&mut self, error: anyhow::Error) {
        self.result = Err(error);
        self.is_quitting = true;
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match PixelWindow::open(event_loop, &self.bench.title(), START_SIZE) {
            Ok(screen) => {
                let density = screen.window.scale_factor();
                let pixels = |scale| (f64::from(scale) * density).round().max(1.0) as u32;
                self.bench.view_mut().fixed_pitch = self.scale.map(pixels);
                self.painter = Some(Painter::new(screen, self.context.clone()));
            }
            Err(error) => self.stop(error.into()),
        }
        self.opened.get_or_init(Instant::now);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event != WindowEvent::RedrawRequested {
            self.take_input(&event);
            self.request_redraw();
        } else if let Err(error) = self.redraw() {
            self.stop(error);
        }
        for request in self.controls.take_requests() {
            self.fulfil(request);
            self.request_redraw();
        }
    }

    /// A save has ended.
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.report_saves();
        self.request_redraw();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_quitting {
            return event_loop.exit();
        }
        let opened = *self.opened.get_or_init(Instant::now);
        let now = opened.elapsed();
        if now >= self.next_frame {
            let has_stepped = self.bench.tick();
            let is_repaint_due = self.next_repaint.is_some_and(|due| due <= now);
            if is_repaint_due {
                self.next_repaint = None;
            }
            if has_stepped || is_repaint_due {
                self.next_frame = now + FRAME_TIME;
                self.request_redraw();
            }
        }
        // While paused there is no timer at all, so the process sleeps until an event comes.
        let due = [self.bench.next_due(), self.next_repaint].into_iter().flatten().min();
        let wake = due.and_then(|due| opened.checked_add(due.max(self.next_frame)));
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.clipboard = Clipboard::default();
        self.painter = None;
        self.saver.finish();
    }
}
