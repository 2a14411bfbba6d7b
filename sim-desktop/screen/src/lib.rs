//! A window that shows pixels, with no GPU. It is a crate of its own so that neither winit nor
//! softbuffer becomes part of `sim_desktop`'s interface.

use std::error::Error;
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::{fmt, io};

use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

pub fn event_loop() -> io::Result<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    // The usual menu's Cmd+Q ends the program at once, with no chance to ask about saving.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    explained(|| Ok(builder.build()?))
}

pub struct PixelWindow {
    pub window: Rc<Window>,
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
}

impl PixelWindow {
    /// `size` is in logical pixels, which are larger on a dense screen. It shrinks to fit the
    /// monitor.
    pub fn open(event_loop: &ActiveEventLoop, title: &str, size: [u32; 2]) -> io::Result<Self> {
        let mut size = LogicalSize::<u32>::from(size);
        let monitor =
            event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        if let Some(monitor) = monitor.filter(|monitor| monitor.size().height > 0) {
            let room = monitor.size().to_logical::<u32>(monitor.scale_factor());
            size.width = size.width.min(room.width * 19 / 20);
            // The title bar and the desktop's own bars take the rest.
            size.height = size.height.min(room.height * 7 / 8);
        }
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        explained(|| {
            let window = Rc::new(event_loop.create_window(attributes)?);
            let surface = softbuffer::Surface::new(
                &softbuffer::Context::new(window.clone())?,
                window.clone(),
            )?;
            Ok(Self { window, surface })
        })
    }

    /// In the screen's own pixels.
    pub fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    /// Lets `paint` fill a picture of `size`, row by row as `0x00RRGGBB`, and shows it.
    pub fn present(&mut self, size: [u32; 2], paint: impl FnOnce(&mut [u32])) -> io::Result<()> {
        let [Some(width), Some(height)] = size.map(NonZeroU32::new) else {
            return Ok(());
        };
        let failed = |error: softbuffer::SoftBufferError| {
            io::Error::other(format!("cannot draw in the window: {error}"))
        };
        self.surface.resize(width, height).map_err(failed)?;
        let mut buffer = self.surface.buffer_mut().map_err(failed)?;
        paint(&mut buffer);
        buffer.present().map_err(failed)
    }
}

/// Says why there can be no window. winit panics when a keyboard library is missing, so that
/// panic is caught and becomes an error like any other.
fn explained<T>(open: impl FnOnce() -> Result<T, Box<dyn Error>>) -> io::Result<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(open));
    panic::set_hook(hook);
    match result {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(error)) => Err(no_window(error)),
        Err(panic) => Err(no_window(
            panic.downcast_ref::<String>().map_or("a window library is missing", |cause| cause),
        )),
    }
}

fn no_window(cause: impl fmt::Display) -> io::Error {
    // winit starts with the place in its own source, which tells a user nothing.
    let cause = cause.to_string();
    let cause = cause
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(&*cause, |(_, cause)| cause);
    let libraries =
        if cause.contains("xlib") { " (libX11, libX11-xcb, libXcursor or libXi)" } else { "" };
    io::Error::other(format!(
        "cannot open a window: {cause}{libraries}\nWith no screen, use `life run` to print or save a board, or `life console` to watch it in the terminal."
    ))
}
