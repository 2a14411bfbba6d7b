//! Putting the workbench's canvas and egui's controls on the screen, with no GPU.

use std::time::Duration;

use anyhow::Result;
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use life_screen::Screen;

use crate::workbench::Workbench;

pub struct Painter {
    pub screen: Screen,
    pub input: egui_winit::State,
    renderer: EguiSoftwareRender,
    /// Where the board was last drawn, in the screen's pixels.
    pub board: Rectangle,
}

impl Painter {
    pub fn new(screen: Screen, context: egui::Context) -> Self {
        let density = Some(screen.window.scale_factor() as f32);
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &*screen.window,
            density,
            None,
            Some(4096),
        );
        Self {
            screen,
            input,
            renderer: EguiSoftwareRender::new(ColorFieldOrder::Bgra),
            board: Rectangle::zero(),
        }
    }

    /// `controls` lays the controls out, and returns the room that they leave for the board.
    /// The answer is how soon they need drawing again.
    pub fn paint(
        &mut self,
        bench: &mut Workbench,
        mut controls: impl FnMut(&mut egui::Ui, &mut Workbench) -> egui::Rect,
    ) -> Result<Duration> {
        let size @ [width, height] = self.screen.size();
        if width == 0 || height == 0 {
            return Ok(Duration::MAX);
        }
        let (context, mut room) = (self.input.egui_ctx().clone(), egui::Rect::ZERO);
        let output = context.run_ui(self.input.take_egui_input(&self.screen.window), |ui| {
            room = controls(ui, bench)
        });
        self.input.handle_platform_output(&self.screen.window, output.platform_output);
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);

        let room = room * output.pixels_per_point;
        let corner = Point::new(room.left().floor() as i32, room.top().floor() as i32);
        let room = Rectangle::new(
            corner,
            Size::new(room.width().ceil() as u32, room.height().ceil() as u32),
        );
        self.board = room.intersection(&Rectangle::new(Point::zero(), size.into()));
        bench.render(self.board.size);

        let (board, renderer) = (self.board, &mut self.renderer);
        self.screen.present(size, |pixels| {
            pixels.fill(crate::workbench::canvas::BACKDROP.into_storage());
            for (y, row) in
                board.rows().zip(bench.canvas.pixels.chunks(board.size.width.max(1) as usize))
            {
                pixels[y as usize * width as usize + board.top_left.x as usize..][..row.len()]
                    .copy_from_slice(row);
            }
            let mut buffer = BufferMutRef::new(
                bytemuck::cast_slice_mut(pixels),
                width as usize,
                height as usize,
            );
            renderer.render(&mut buffer, &shapes, &output.textures_delta, output.pixels_per_point);
        })?;
        self.screen.window.set_title(&bench.title());
        Ok(output
            .viewport_output
            .get(&egui::ViewportId::ROOT)
            .map_or(Duration::MAX, |root| root.repaint_delay))
    }
}
