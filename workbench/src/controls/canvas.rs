//! A frame as pixels: the board, with egui's controls drawn over it in software.
//!
//! The last frame is kept, with the shapes that it was made of. Only the tiles in which those or
//! the board have changed are painted again.

use egui::epaint::{ClippedShape, Primitive};
use egui::{Context, FullOutput, Rect, TexturesDelta, pos2, vec2};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::editor::{Workbench, board_image::BACKDROP};

/// The pixels along a tile's side.
const TILE: u32 = 32;
/// A shape's soft edge reaches this many pixels beyond its outline.
const FEATHER: f32 = 2.0;

/// The order of a pixel's bytes in memory.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// As a web canvas takes them.
    Rgba,
    /// As a native window does.
    Bgra,
}

pub struct Canvas {
    order: Order,
    renderer: EguiSoftwareRender,
    /// Row by row.
    pixels: Vec<u32>,
    layout: Layout,
    shapes: Vec<ClippedShape>,
}

/// When any of this changes, all is painted again.
#[derive(Clone, Copy, Default, PartialEq)]
struct Layout {
    screen: Rectangle,
    board: Rectangle,
    pixels_per_point: f32,
}

impl Canvas {
    pub fn new(order: Order) -> Self {
        let fields =
            if order == Order::Rgba { ColorFieldOrder::Rgba } else { ColorFieldOrder::Bgra };
        let renderer = EguiSoftwareRender::new(fields).with_caching(false);
        Self { order, renderer, pixels: Vec::new(), layout: Layout::default(), shapes: Vec::new() }
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// A window's pixels have no opacity, and some systems want those bits to be zero.
    pub fn copy_without_opacity(&self, pixels: &mut [u32]) {
        pixels.iter_mut().zip(&self.pixels).for_each(|(pixel, color)| *pixel = color & 0xff_ffff);
    }

    /// Shows the board in `room`, and the controls that egui has just laid out. Returns the parts
    /// that have changed.
    pub fn paint(
        &mut self,
        context: &Context,
        bench: &mut Workbench,
        room: Rectangle,
        size: Size,
        output: FullOutput,
    ) -> Vec<Rectangle> {
        let FullOutput { shapes, textures_delta, pixels_per_point, .. } = output;
        let screen = Rectangle::new(Point::zero(), size);
        let layout = Layout { screen, board: room.intersection(&screen), pixels_per_point };
        bench.render(layout.board.size);

        let mut damage = Damage::new(size);
        let has_new_font = textures_delta.set.iter().any(|(_, change)| change.is_whole());
        if std::mem::replace(&mut self.layout, layout) != layout || has_new_font {
            self.pixels.resize(size.width as usize * size.height as usize, 0);
            damage.add(screen);
        } else {
            bench
                .image()
                .changes
                .iter()
                .for_each(|part| damage.add(part.translate(layout.board.top_left)));
            changed_shapes(&self.shapes, &shapes)
                .for_each(|shape| damage.add(self.pixels_of(shape)));
        }
        self.shapes = shapes;
        self.update_textures(&TexturesDelta { set: textures_delta.set, free: Vec::new() });
        let parts = damage.rectangles();
        let outlines = Vec::from_iter(self.shapes.iter().map(|shape| self.pixels_of(shape)));
        for &part in &parts {
            self.paint_part(context, part, &bench.image().pixels, &outlines);
        }
        self.update_textures(&TexturesDelta { set: Vec::new(), free: textures_delta.free });
        parts
    }

    fn update_textures(&mut self, changes: &TexturesDelta) {
        self.renderer.render(&mut BufferMutRef::new(&mut [[0; 4]], 1, 1), &[], changes, 1.0);
    }

    /// The pixels that a shape may touch.
    fn pixels_of(&self, ClippedShape { clip_rect, shape }: &ClippedShape) -> Rectangle {
        let Size { width, height } = self.layout.screen.size;
        let screen = Rect::from_min_size(pos2(0.0, 0.0), vec2(width as f32, height as f32));
        let points = shape.visual_bounding_rect().intersect(*clip_rect);
        let pixels = (points * self.layout.pixels_per_point).expand(FEATHER).intersect(screen);
        if !pixels.is_positive() {
            return Rectangle::zero();
        }
        let corner = |point: egui::Pos2| Point::new(point.x as i32, point.y as i32);
        Rectangle::with_corners(corner(pixels.min), corner(pixels.max))
    }

    /// `image` is the board's, and `outlines` are the pixels of each shape.
    fn paint_part(
        &mut self,
        context: &Context,
        part: Rectangle,
        image: &[u32],
        outlines: &[Rectangle],
    ) {
        let Layout { screen, board, pixels_per_point } = self.layout;
        let (width, height) = (part.size.width as usize, part.size.height as usize);
        let order = self.order;
        let stored = |color: u32| {
            0xff << 24 | if order == Order::Rgba { color.swap_bytes() >> 8 } else { color }
        };
        let shared = part.intersection(&board);
        if shared != part {
            rows_of(part, screen)
                .for_each(|row| self.pixels[row].fill(stored(BACKDROP.into_storage())));
        }
        for (row, cells) in rows_of(shared, screen).zip(rows_of(shared, board)) {
            self.pixels[row]
                .iter_mut()
                .zip(&image[cells])
                .for_each(|(pixel, &color)| *pixel = stored(color));
        }

        let touches = |(_, outline): &(_, &Rectangle)| !outline.intersection(&part).is_zero_sized();
        let shapes = Vec::from_iter(
            self.shapes.iter().zip(outlines).filter(touches).map(|(shape, _)| shape.clone()),
        );
        if shapes.is_empty() {
            return;
        }
        let mut meshes = context.tessellate(shapes, pixels_per_point);
        // The renderer is given pixels from the part's corner, in place of points.
        let corner = vec2(part.top_left.x as f32, part.top_left.y as f32);
        for clipped in &mut meshes {
            clipped.clip_rect = (clipped.clip_rect * pixels_per_point).translate(-corner);
            if let Primitive::Mesh(mesh) = &mut clipped.primitive {
                mesh.vertices
                    .iter_mut()
                    .for_each(|vertex| vertex.pos = vertex.pos * pixels_per_point - corner);
            }
        }
        let mut pixels = Vec::with_capacity(width * height);
        rows_of(part, screen).for_each(|row| pixels.extend_from_slice(&self.pixels[row]));
        let mut buffer = BufferMutRef::new(bytemuck::cast_slice_mut(&mut pixels), width, height);
        self.renderer.render(&mut buffer, &meshes, &TexturesDelta::default(), 1.0);
        for (row, painted) in rows_of(part, screen).zip(pixels.chunks(width)) {
            self.pixels[row].copy_from_slice(painted);
        }
    }
}

/// Where each row of `part` lies among the pixels of `whole`.
fn rows_of(part: Rectangle, whole: Rectangle) -> impl Iterator<Item = std::ops::Range<usize>> {
    let corner = part.top_left - whole.top_left;
    (0..part.size.height as usize).filter(move |_| part.size.width > 0).map(move |row| {
        let start = (corner.y as usize + row) * whole.size.width as usize + corner.x as usize;
        start..start + part.size.width as usize
    })
}

/// The shapes of either frame that the other does not have in the same place in its order.
fn changed_shapes<'a>(
    old: &'a [ClippedShape],
    new: &'a [ClippedShape],
) -> impl Iterator<Item = &'a ClippedShape> {
    // Shapes that come or go shift all that follow, so the lists are compared from the end too.
    let same_end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[..old.len() - same_end], &new[..new.len() - same_end]);
    let pairs = (0..old.len().max(new.len())).map(|index| [old.get(index), new.get(index)]);
    pairs.filter(|[old, new]| old != new).flatten().flatten()
}

/// Which tiles must be painted again.
struct Damage {
    size: Size,
    columns: usize,
    tiles: Vec<bool>,
}

impl Damage {
    fn new(size: Size) -> Self {
        let columns = size.width.div_ceil(TILE).max(1) as usize;
        Self { size, columns, tiles: vec![false; columns * size.height.div_ceil(TILE) as usize] }
    }

    fn add(&mut self, pixels: Rectangle) {
        let pixels = pixels.intersection(&Rectangle::new(Point::zero(), self.size));
        let Some(last) = pixels.bottom_right() else { return };
        let (first, last) = (pixels.top_left / TILE as i32, last / TILE as i32);
        for row in first.y as usize..=last.y as usize {
            self.tiles[row * self.columns..][first.x as usize..=last.x as usize].fill(true);
        }
    }

    /// Each run of tiles in a row, joined to the one above if that is as wide.
    fn rectangles(&self) -> Vec<Rectangle> {
        let mut parts: Vec<Rectangle> = Vec::new();
        for (y, row) in (0..).step_by(TILE as usize).zip(self.tiles.chunks(self.columns)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let size = Size::new(run.len() as u32 * TILE, TILE);
                let is_above = |part: &&mut Rectangle| {
                    (part.top_left.x, part.rows().end, part.size.width) == (x, y, size.width)
                };
                match parts.iter_mut().rfind(is_above) {
                    _ if !run[0] => {}
                    Some(above) => above.size.height += TILE,
                    None => parts.push(Rectangle::new(Point::new(x, y), size)),
                }
                x += size.width as i32;
            }
        }
        let screen = Rectangle::new(Point::zero(), self.size);
        parts.iter().map(|part| part.intersection(&screen)).collect()
    }
}
