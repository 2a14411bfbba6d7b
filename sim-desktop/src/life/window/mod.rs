//! The simulator window. This file is all that knows winit's events; [`workbench`] does the rest.

mod camera;
mod game;
mod history;
mod keys;
mod overview;
mod pace;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod workbench;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use arboard::Clipboard;
use embedded_graphics::prelude::*;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use crate::cli::WindowOptions;
use crate::screen::{self, Screen};
use keys::{Action, Request};
use workbench::{Tool, Workbench};

/// Generations that fall due within one frame share it.
const FRAME_TIME: Duration = Duration::from_millis(16);
/// How far a touchpad scrolls for one step of zoom.
const PIXELS_PER_NOTCH: f64 = 50.0;

pub fn open(options: &WindowOptions) -> Result<()> {
    let now = Instant::now();
    let workbench = Workbench::new(options, now)?;
    let mut app = App {
        workbench,
        screen: None,
        clipboard: None,
        with_control: false,
        notches: 0.0,
        next_frame: now,
        result: Ok(()),
    };
    screen::event_loop()?.run_app(&mut app).context("the window failed")?;
    app.result
}

struct App {
    workbench: Workbench,
    screen: Option<Screen>,
    /// Kept, because on X11 copied text lasts only as long as its owner.
    clipboard: Option<Clipboard>,
    with_control: bool,
    /// Scrolling that does not yet add up to a step.
    notches: f64,
    next_frame: Instant,
    result: Result<()>,
}

impl App {
    fn redraw(&mut self) -> Result<()> {
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        self.workbench.view.resize(screen.size(), screen.window.scale_factor());
        self.workbench.render();
        let canvas = &self.workbench.view.canvas;
        screen.present(canvas.size(), |point| canvas.get_pixel(point))?;
        screen.window.set_title(&self.workbench.title());
        Ok(())
    }

    fn request_redraw(&self) {
        if let Some(screen) = &self.screen {
            screen.window.request_redraw();
        }
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok)?;
        Ok(self.clipboard.insert(clipboard))
    }

    fn fulfil(&mut self, request: Request, event_loop: &ActiveEventLoop) {
        match request {
            Request::Act(action) => self.workbench.act(action, Instant::now()),
            Request::Copy => {
                let rle = self.workbench.rle();
                match self.clipboard().and_then(|clipboard| Ok(clipboard.set_text(rle)?)) {
                    Ok(()) => self.workbench.notify("Copied the board as RLE"),
                    Err(error) => self.workbench.complain(&error.context("cannot copy")),
                }
            }
            Request::Paste => {
                let text = self.clipboard().and_then(|clipboard| Ok(clipboard.get_text()?));
                self.workbench.paste(text);
            }
            Request::Quit => event_loop.exit(),
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta) {
        self.notches += match delta {
            MouseScrollDelta::LineDelta(_, lines) => lines.into(),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
        };
        if self.notches.abs() >= 1.0 {
            self.workbench.act(Action::Zoom { closer: self.notches > 0.0 }, Instant::now());
            self.notches = 0.0;
        }
    }

    fn stop_on_error(&mut self, result: Result<()>, event_loop: &ActiveEventLoop) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let opened =
            Screen::open(event_loop, &self.workbench.title(), self.workbench.view.canvas.size());
        let result = opened.map(|screen| self.screen = Some(screen));
        self.stop_on_error(result.map_err(Into::into), event_loop);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => {
                let result = self.redraw();
                return self.stop_on_error(result, event_loop);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::ModifiersChanged(keys) => {
                self.with_control = keys.state().control_key() || keys.state().super_key()
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                if let Some(request) = keys::request_for(&event.logical_key, self.with_control) {
                    self.fulfil(request, event_loop);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                if !self.workbench.point_at(Some(Point::new(position.x as i32, position.y as i32)))
                {
                    return;
                }
            }
            WindowEvent::CursorLeft { .. } => drop(self.workbench.point_at(None)),
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => match button {
                MouseButton::Left => self.workbench.press(Tool::Draw),
                MouseButton::Right => self.workbench.press(Tool::Erase),
                _ => self.workbench.press(Tool::Pan),
            },
            WindowEvent::MouseInput { .. } | WindowEvent::Focused(false) => {
                self.workbench.release()
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta),
            WindowEvent::DroppedFile(path) => self.workbench.open_file(&path),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {}
            _ => return,
        }
        self.request_redraw();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        if now >= self.next_frame && self.workbench.tick(now) {
            self.next_frame = now + FRAME_TIME;
            self.request_redraw();
        }
        // While paused there is no timer at all, so the process sleeps until an event comes.
        let wake = self.workbench.next_due().map(|due| due.max(self.next_frame));
        event_loop.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.clipboard, self.screen) = (None, None);
    }
}
