//! Between winit and egui: events one way, and pixels the other, with no GPU.

use anyhow::Result;
use embedded_graphics::primitives::Rectangle;
use life_screen::PixelWindow;
use life_workbench::controls::canvas::{Canvas, Order};
use life_workbench::editor::Workbench;
use winit::event::WindowEvent;
use winit::window::Window;

/// The widest that egui may make its texture of glyphs.
const MAX_TEXTURE_SIDE: usize = 4096;

pub struct Painter {
    screen: PixelWindow,
    input: egui_winit::State,
    canvas: Canvas,
}

impl Painter {
    pub fn new(screen: PixelWindow, context: egui::Context) -> Self {
        let density = Some(screen.window.scale_factor() as f32);
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &*screen.window,
            density,
            None,
            Some(MAX_TEXTURE_SIDE),
        );
        Self { screen, input, canvas: Canvas::new(Order::Bgra) }
    }

    pub fn window(&self) -> &Window {
        &self.screen.window
    }

    /// A minimised window has no pixels.
    pub fn has_room(&self) -> bool {
        !self.screen.size().contains(&0)
    }

    /// Keeps an event for egui's next frame, and returns what it is in egui's terms.
    pub fn give_to_egui(&mut self, event: &WindowEvent) -> &[egui::Event] {
        let earlier = self.input.egui_input().events.len();
        let _ = self.input.on_window_event(&self.screen.window, event);
        &self.input.egui_input().events[earlier..]
    }

    pub fn add_event(&mut self, event: egui::Event) {
        self.input.egui_input_mut().events.push(event);
    }

    pub fn take_input(&mut self) -> egui::RawInput {
        self.input.take_egui_input(&self.screen.window)
    }

    /// Shows the board in `room`, and the controls that egui has just laid out.
    pub fn paint(
        &mut self,
        bench: &mut Workbench,
        room: Rectangle,
        mut output: egui::FullOutput,
    ) -> Result<()> {
        self.input.handle_platform_output(
            &self.screen.window,
            std::mem::take(&mut output.platform_output),
        );
        let size = self.screen.size();
        self.canvas.paint(self.input.egui_ctx(), bench, room, size.into(), output);
        self.screen.present(size, |pixels| self.canvas.copy_without_opacity(pixels))?;
        self.screen.window.set_title(&bench.title());
        Ok(())
    }
}
