//! The simulator window. This file knows winit's events, [`ui`] has the controls, and the
//! workbench does the rest.

mod errands;
mod keys;
mod painter;
mod requests;
mod ui;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use embedded_graphics::prelude::Point;
use life_screen::Screen;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use crate::preview::open;
use crate::settings::start::WindowOptions;
use crate::universe::start::{Venue, fresh_seed};
use crate::workbench::{Workbench, commands::Command, pointer::Button};
use {errands::Errands, painter::Painter, ui::Controls};

/// Generations that fall due within one frame share it.
const FRAME_TIME: Duration = Duration::from_millis(16);
/// How far a touchpad scrolls for one step of zoom.
const PIXELS_PER_NOTCH: f64 = 50.0;
/// In logical pixels. It shrinks to fit a smaller monitor.
const START_SIZE: [u32; 2] = [1120, 820];

pub fn open(options: WindowOptions) -> Result<()> {
    let universe = open::start(&options.start, Venue::of(options.look.display))?;
    let next_seed = universe.seed.map(|seed| seed.wrapping_add(1)).or(options.start.seed);
    let bench = Workbench::new(universe, &options, next_seed.map_or_else(fresh_seed, Ok)?)?;
    let (event_loop, context) = (life_screen::event_loop()?, egui::Context::default());
    let mut app = App {
        bench,
        controls: Controls::new(&context),
        errands: Errands::new(event_loop.create_proxy()),
        context,
        painter: None,
        scale: options.look.scale,
        opened: Instant::now(),
        next_frame: Duration::ZERO,
        next_repaint: None,
        modifiers: ModifiersState::empty(),
        notches: 0.0,
        is_quitting: false,
        result: Ok(()),
    };
    event_loop.run_app(&mut app).context("the window failed")?;
    app.result
}

struct App {
    bench: Workbench,
    controls: Controls,
    errands: Errands,
    context: egui::Context,
    painter: Option<Painter>,
    scale: Option<u32>,
    opened: Instant,
    next_frame: Duration,
    /// When the controls next change by themselves, as for a tooltip.
    next_repaint: Option<Duration>,
    modifiers: ModifiersState,
    /// Scrolling that does not yet add up to a step.
    notches: f64,
    is_quitting: bool,
    result: Result<()>,
}

impl App {
    fn redraw(&mut self) -> Result<()> {
        let Some(painter) = &mut self.painter else {
            return Ok(());
        };
        let delay = painter.paint(&mut self.bench, |ui, bench| self.controls.show(ui, bench))?;
        self.next_repaint =
            self.opened.elapsed().checked_add(delay).filter(|_| delay != Duration::MAX);
        for wish in std::mem::take(&mut self.controls.wishes) {
            self.grant(wish);
            self.request_redraw();
        }
        Ok(())
    }

    fn request_redraw(&self) {
        self.painter.iter().for_each(|painter| painter.screen.window.request_redraw());
    }

    /// Returns whether the key was a command, and so is nothing to the controls.
    fn key(&mut self, event: &KeyEvent) -> bool {
        let with_control = self.modifiers.control_key() || self.modifiers.super_key();
        let name = keys::name_of(&event.logical_key, event.physical_key)
            .filter(|_| event.state.is_pressed());
        let command = name.and_then(|name| {
            Command::for_key(&name, with_control, self.modifiers.shift_key(), event.repeat)
        });
        match command {
            Some(Command::Paste) if self.context.text_edit_focused() => {
                let text = self.errands.paste().unwrap_or_default();
                self.painter.iter_mut().for_each(|painter| {
                    painter.input.egui_input_mut().events.push(egui::Event::Paste(text.clone()))
                });
            }
            Some(command) if !self.controls.wants_key(&self.context, command) => self.run(command),
            _ => return false,
        }
        true
    }

    /// The pointer goes to the board unless a control lies over it there.
    fn point_at(&mut self, x: f64, y: f64) {
        let Some(board) = self.painter.as_ref().map(|painter| painter.board) else { return };
        let (pixel, point) = (
            Point::new(x as i32, y as i32),
            egui::pos2(x as f32, y as f32) / self.context.pixels_per_point(),
        );
        let is_covered = self
            .context
            .layer_id_at(point)
            .is_some_and(|layer| layer.order != egui::Order::Background);
        let is_free = board.contains(pixel) && !is_covered && !self.controls.is_busy(&self.context);
        let is_ours = self.bench.hand.is_dragging() || (is_free && self.bench.dialog.is_none());
        self.bench.point_at(is_ours.then(|| pixel - board.top_left));
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        self.notches += match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
        };
        if self.notches.abs() >= 1.0 {
            self.run(if self.notches > 0.0 { Command::ZoomIn } else { Command::ZoomOut });
            self.notches = 0.0;
        }
    }

    fn stop_on_error(&mut self, result: Result<()>) {
        if result.is_err() {
            (self.result, self.is_quitting) = (result, true);
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened = Screen::open(event_loop, &self.bench.title(), START_SIZE).map(|screen| {
            let pixels =
                |scale| (f64::from(scale) * screen.window.scale_factor()).round().max(1.0) as u32;
            self.bench.view.fixed_pitch = self.scale.map(pixels);
            self.painter = Some(Painter::new(screen, self.context.clone()));
        });
        self.opened = Instant::now();
        self.stop_on_error(opened.map_err(Into::into));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let is_on_board = self.bench.hand.pointer.is_some();
        match &event {
            WindowEvent::RedrawRequested => {
                let result = self.redraw();
                return self.stop_on_error(result);
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if self.key(event) => {
                return self.request_redraw();
            }
            WindowEvent::CloseRequested => self.run(Command::Quit),
            WindowEvent::Destroyed => self.is_quitting = true,
            WindowEvent::ModifiersChanged(keys) => self.modifiers = keys.state(),
            WindowEvent::CursorMoved { position, .. } => self.point_at(position.x, position.y),
            WindowEvent::CursorLeft { .. } => self.bench.point_at(None),
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() && is_on_board => {
                let button = match button {
                    MouseButton::Left => Button::Left,
                    MouseButton::Right => Button::Right,
                    _ => Button::Middle,
                };
                self.bench.press(button, self.modifiers.shift_key());
            }
            WindowEvent::MouseInput { .. } | WindowEvent::Focused(false) => self.bench.release(),
            WindowEvent::MouseWheel { delta, .. } if is_on_board => self.scroll(*delta),
            WindowEvent::DroppedFile(path) => self.open_file(path),
            _ => {}
        }
        if let Some(painter) = &mut self.painter {
            let _ = painter.input.on_window_event(&painter.screen.window, &event);
        }
        self.request_redraw();
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.take_saved();
        self.request_redraw();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_quitting {
            return event_loop.exit();
        }
        let (opened, now) = (self.opened, self.opened.elapsed());
        if now >= self.next_frame {
            let has_stepped = self.bench.tick(&|| opened.elapsed());
            if self.next_repaint.take_if(|due| *due <= now).is_some() || has_stepped {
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
        self.errands.let_go_of_clipboard();
        self.painter = None;
        self.errands.finish_saves();
    }
}
