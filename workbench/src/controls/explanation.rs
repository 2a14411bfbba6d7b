//! The bubble that explains the fate of the cell that is pointed at.

use egui::{Rect, Ui};
use embedded_life_plane::Area;

use super::style;
use crate::editor::Workbench;
use crate::editor::drawing::marks::NEIGHBOUR;

/// Says in words what will become of the cell that is pointed at, just above it.
pub fn show(ui: &Ui, bench: &Workbench, room: Rect) {
    let Some(((x, y), fate)) = bench.drawing.pointed_fate().filter(|_| !bench.shows_wall()) else {
        return;
    };
    let block = bench.view().pixels_of(Area { x: x - 1, y: y - 1, width: 3, height: 3 });
    let painter = ui.painter().with_clip_rect(room);
    let visuals = ui.visuals();
    let text = painter.layout(
        fate.in_words(),
        egui::TextStyle::Body.resolve(ui.style()),
        visuals.strong_text_color(),
        room.width() - 24.0,
    );
    let point = |x: i32, y: i32| room.min + egui::vec2(x as f32, y as f32) / ui.pixels_per_point();
    let above = point(block.center().x, block.top_left.y);
    let below = point(block.center().x, block.rows().end);
    let size = text.size() + egui::vec2(16.0, 10.0);
    let top =
        if above.y - size.y - 6.0 < room.top() { below.y + 6.0 } else { above.y - size.y - 6.0 };
    // At full zoom the neighbours fill the view, and the bubble must lie over them.
    let top = top.min(room.bottom() - size.y - 6.0).max(room.top());
    let left = (above.x - size.x / 2.0).min(room.right() - size.x).max(room.left());
    let bubble = Rect::from_min_size(egui::pos2(left, top), size);
    painter.rect(
        bubble,
        6.0,
        visuals.window_fill,
        (1.0, style::color(NEIGHBOUR)),
        egui::StrokeKind::Inside,
    );
    painter.galley(bubble.min + egui::vec2(8.0, 5.0), text, visuals.text_color());
}
