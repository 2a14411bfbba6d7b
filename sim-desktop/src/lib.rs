//! A window for an embedded-graphics [`SimulatorDisplay`], to preview drawing code on the desktop.
//! It builds without any system package.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
//! use sim_desktop::{SimulatorDisplay, Window};
//!
//! let mut display = SimulatorDisplay::<Rgb565>::new(Size::new(128, 64));
//! let mut window = Window::open("Preview", display.size() * 4)?;
//! while window.is_open() {
//!     let Ok(()) = display.clear(Rgb565::BLUE);
//!     window.show(&display)?;
//!     window.sleep(Duration::from_millis(125))?;
//! }
//! # Ok::<(), std::io::Error>(())
//! ```
#![deny(missing_docs, unsafe_code)]

use std::time::{Duration, Instant};
use std::{fmt, io};

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
pub use embedded_graphics_simulator::SimulatorDisplay;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::window::WindowId;

use life_screen::PixelWindow;

/// A window that shows a display. A program can open one, from its main thread.
pub struct Window {
    event_loop: EventLoop<()>,
    state: State,
}

struct State {
    title: String,
    size: Size,
    screen: Option<PixelWindow>,
    picture: SimulatorDisplay<Rgb888>,
    is_open: bool,
    error: Option<io::Error>,
}

impl Window {
    /// Opens a window of about `size` pixels.
    ///
    /// # Errors
    ///
    /// If there is no screen, or a window library is missing. The error says which.
    pub fn open(title: &str, size: Size) -> io::Result<Self> {
        let picture = SimulatorDisplay::new(Size::zero());
        let state = State {
            title: title.to_owned(),
            size,
            screen: None,
            picture,
            is_open: true,
            error: None,
        };
        let mut window = Self { event_loop: life_screen::event_loop()?, state };
        while window.state.screen.is_none() && window.is_open() {
            window.sleep(Duration::from_millis(1))?;
        }
        Ok(window)
    }

    /// False once the user has closed the window or pressed `q`.
    pub fn is_open(&self) -> bool {
        self.state.is_open
    }

    /// Changes the title.
    pub fn set_title(&mut self, title: &str) {
        if let Some(screen) = &self.state.screen {
            screen.window.set_title(title);
        }
    }

    /// Shows `display`, enlarged by the greatest whole number that fits.
    ///
    /// # Errors
    ///
    /// If the window system refuses the picture.
    pub fn show<C: PixelColor + Into<Rgb888>>(
        &mut self,
        display: &SimulatorDisplay<C>,
    ) -> io::Result<()> {
        let area = display.bounding_box();
        self.state.picture = SimulatorDisplay::new(area.size);
        let Ok(()) = self
            .state
            .picture
            .fill_contiguous(&area, area.points().map(|point| display.get_pixel(point).into()));
        self.state.redraw()?;
        self.sleep(Duration::ZERO)
    }

    /// Waits, and meanwhile keeps the window responding. Returns early if it is closed.
    ///
    /// # Errors
    ///
    /// As for [`show`](Self::show).
    pub fn sleep(&mut self, duration: Duration) -> io::Result<()> {
        let start = Instant::now();
        while self.is_open() {
            let timeout = duration.saturating_sub(start.elapsed()).min(Duration::from_secs(60));
            if let PumpStatus::Exit(_) =
                self.event_loop.pump_app_events(Some(timeout), &mut self.state)
            {
                self.state.is_open = false;
            }
            if let Some(error) = self.state.error.take() {
                return Err(error);
            }
            if start.elapsed() >= duration {
                break;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("is_open", &self.is_open()).finish_non_exhaustive()
    }
}

impl State {
    fn redraw(&mut self) -> io::Result<()> {
        let Some(screen) = &mut self.screen else {
            return Ok(());
        };
        let size = Size::from(screen.size());
        let area = self.picture.bounding_box();
        let fits = size.component_div(area.size.component_max(Size::new(1, 1)));
        let scale = fits.width.min(fits.height).max(1);
        let margin = size.saturating_sub(area.size * scale) / 2;
        let color_at = |point: Point| {
            let offset = point - margin;
            let source =
                Point::new(offset.x.div_euclid(scale as i32), offset.y.div_euclid(scale as i32));
            if area.contains(source) { self.picture.get_pixel(source) } else { Rgb888::BLACK }
        };
        screen.present(size.into(), |pixels| {
            for (pixel, point) in
                pixels.iter_mut().zip(Rectangle::new(Point::zero(), size).points())
            {
                *pixel = color_at(point).into_storage();
            }
        })
    }
}

impl ApplicationHandler for State {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match PixelWindow::open(event_loop, &self.title, self.size.into()) {
            Ok(screen) => self.screen = Some(screen),
            Err(error) => self.error = Some(error),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => self.is_open = false,
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == "q" => {
                self.is_open = false
            }
            WindowEvent::RedrawRequested => self.error = self.redraw().err(),
            _ => {}
        }
    }
}
