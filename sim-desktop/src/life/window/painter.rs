//! Between winit and egui: events one way, and pixels the other, with no GPU.
//!
//! A frame is the workbench's image of the board, with egui's controls drawn over it in software.

use anyhow::Result;
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use life_screen::PixelWindow;
use life_workbench::editor::{Workbench, board_image::BACKDROP};
use winit::event::WindowEvent;
use winit::window::Window;

/// The widest that egui may make its texture of glyphs.
const MAX_TEXTURE_SIDE: usize = 4096;

pub struct Painter {
    screen: PixelWindow,
    input: egui_winit::State,
    renderer: EguiSoftwareRender,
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
        Self { screen, input, renderer: EguiSoftwareRender::new(ColorFieldOrder::Bgra) }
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
        output: egui::FullOutput,
    ) -> Result<()> {
        self.input.handle_platform_output(&self.screen.window, output.platform_output);
        let shapes = self.input.egui_ctx().tessellate(output.shapes, output.pixels_per_point);
        let size = self.screen.size();
        let [width, height] = size.map(|side| side as usize);
        let board = room.intersection(&Rectangle::new(Point::zero(), size.into()));
        bench.render(board.size);

        self.screen.present(size, |pixels| {
            pixels.fill(BACKDROP.into_storage());
            let rows = bench.image().pixels.chunks(board.size.width.max(1) as usize);
            for (y, row) in board.rows().zip(rows) {
                let start = y as usize * width + board.top_left.x as usize;
                pixels[start..][..row.len()].copy_from_slice(row);
            }
            let mut buffer = BufferMutRef::new(bytemuck::cast_slice_mut(pixels), width, height);
            self.renderer.render(
                &mut buffer,
                &shapes,
                &output.textures_delta,
                output.pixels_per_point,
            );
        })?;
        self.screen.window.set_title(&bench.title());
        Ok(())
    }
}
