//! A frame as a canvas takes it: the board, with egui's controls drawn over it in software.

use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use life_workbench::editor::Workbench;

/// Red, green, blue and opacity, in the order of memory.
const OPAQUE_BLACK: u32 = u32::from_le_bytes([0, 0, 0, 0xff]);

pub struct Painter {
    renderer: EguiSoftwareRender,
    pixels: Vec<u32>,
}

impl Painter {
    pub fn new() -> Self {
        Self { renderer: EguiSoftwareRender::new(ColorFieldOrder::Rgba), pixels: Vec::new() }
    }

    pub fn paint(
        &mut self,
        context: &egui::Context,
        bench: &mut Workbench,
        room: Rectangle,
        size: [u32; 2],
        output: egui::FullOutput,
    ) -> &[u8] {
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let [width, height] = size.map(|side| side as usize);
        let board = room.intersection(&Rectangle::new(Point::zero(), size.into()));
        bench.render(board.size);

        self.pixels.clear();
        self.pixels.resize(width * height, OPAQUE_BLACK);
        let rows = bench.image().pixels.chunks(board.size.width.max(1) as usize);
        for (y, row) in board.rows().zip(rows) {
            let start = y as usize * width + board.top_left.x as usize;
            for (pixel, color) in self.pixels[start..].iter_mut().zip(row) {
                *pixel = color.swap_bytes() >> 8 | OPAQUE_BLACK;
            }
        }
        let mut buffer =
            BufferMutRef::new(bytemuck::cast_slice_mut(&mut self.pixels), width, height);
        self.renderer.render(&mut buffer, &shapes, &output.textures_delta, output.pixels_per_point);
        bytemuck::cast_slice(&self.pixels)
    }
}
