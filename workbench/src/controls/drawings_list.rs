//! The drawings and walls that the browser keeps, to open or delete.

use egui::{Mesh, Rect, Sense, Ui, vec2};

use super::{style, toolbar::is_single_click};
use crate::editor::{Workbench, messages::Listed};

const PICTURE_SIDE: f32 = 72.0;

#[derive(Default)]
pub struct DrawingsList {
    /// The key of the drawing whose Delete has been pressed once.
    to_delete: Option<String>,
}

impl DrawingsList {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, list: &[Listed]) {
        ui.heading("Your drawings and walls");
        ui.label(match list {
            [] => "There are none yet. This browser keeps whatever you draw, and any wall that you set up.",
            _ => "They are kept in this browser only.",
        });
        for drawing in list {
            ui.separator();
            ui.horizontal_top(|ui| {
                picture(ui, bench, drawing);
                ui.vertical(|ui| {
                    ui.label(format!("{}, {}", drawing.title, drawing.age));
                    ui.horizontal_wrapped(|ui| self.buttons(ui, bench, drawing));
                });
            });
        }
    }

    fn buttons(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        Listed { key, is_drawing, .. }: &Listed,
    ) {
        if self.to_delete.as_deref() == Some(key) {
            if is_single_click(&ui.button("Delete for good")) {
                bench.delete_kept(key);
            }
            if is_single_click(&ui.button("Keep")) {
                self.to_delete = None;
            }
        } else {
            if *is_drawing && bench.shows_wall() && is_single_click(&ui.button("Add to the wall")) {
                bench.add_kept_as_act(key);
            }
            if is_single_click(&ui.button("Open")) {
                bench.open_kept(key);
            }
            if is_single_click(&ui.button("Delete")) {
                self.to_delete = Some(key.to_owned());
            }
        }
    }
}

fn picture(ui: &mut Ui, bench: &Workbench, Listed { picture, picture_width, .. }: &Listed) {
    let (room, _) = ui.allocate_exact_size(vec2(PICTURE_SIDE, PICTURE_SIDE), Sense::hover());
    if !ui.is_rect_visible(room) || picture.is_empty() {
        return;
    }
    let theme = bench.look().theme();
    ui.painter().rect_filled(room, 3.0, style::color(theme.dead));
    let size = vec2(*picture_width as f32, (picture.len() / picture_width) as f32);
    let pitch = ((PICTURE_SIDE - 6.0) / size.max_elem()).min(8.0);
    let corner = room.center() - size * pitch / 2.0;
    let mut squares = Mesh::default();
    for (i, _) in picture.iter().enumerate().filter(|(_, fullness)| **fullness > 0) {
        let place = vec2((i % picture_width) as f32, (i / picture_width) as f32);
        squares.add_colored_rect(
            Rect::from_min_size(corner + place * pitch, vec2(pitch, pitch)),
            style::color(theme.alive),
        );
    }
    ui.painter().add(squares);
}
