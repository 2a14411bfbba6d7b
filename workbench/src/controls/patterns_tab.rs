//! The built-in patterns, with thumbnails and a search.

use egui::{Align2, Rect, Response, RichText, Sense, TextStyle, Ui, WidgetInfo, WidgetType, vec2};

use super::{style, text_box};
use crate::editor::{Workbench, commands::Command};
use crate::read::builtin::{self, BuiltIn};

const CARD: egui::Vec2 = vec2(86.0, 84.0);

pub fn show(ui: &mut Ui, bench: &mut Workbench, search: &mut String, commands: &mut Vec<Command>) {
    let field =
        text_box::show(ui, "search", search, "Search: ship, oscillator, gun…", f32::INFINITY);
    let found = Vec::from_iter(
        builtin::search(search).into_iter().map(|index| (index, &builtin::all()[index])),
    );
    if found.is_empty() {
        ui.label("No built-in pattern matches. File, Open reads any other.");
    } else if text_box::is_entered(ui, &field) {
        let (index, _) = found[0];
        bench.shown_drawing().pick_stamp(index);
    }
    for (group, title) in builtin::GROUPS {
        let members =
            Vec::from_iter(found.iter().copied().filter(|(_, named)| named.group == group));
        if !members.is_empty() {
            ui.label(RichText::new(title).strong());
            cards(ui, bench, members, commands);
        }
    }
}

fn cards(
    ui: &mut Ui,
    bench: &mut Workbench,
    members: Vec<(usize, &BuiltIn)>,
    commands: &mut Vec<Command>,
) {
    ui.horizontal_wrapped(|ui| {
        for (index, named) in members {
            let is_held = bench.drawing.stamp_in_hand() == Some(index);
            let response = card(ui, bench, named, is_held);
            if response
                .on_hover_text(format!("{}\nClick to pick it up  (P)", named.description))
                .clicked()
            {
                if is_held {
                    commands.push(Command::Cancel)
                } else {
                    bench.shown_drawing().pick_stamp(index)
                }
            }
        }
    });
}

fn card(ui: &mut Ui, bench: &Workbench, named: &BuiltIn, is_held: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, named.name));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let look = ui.style().interact_selectable(&response, is_held);
    let painter = ui.painter();
    painter.rect(rect, 5.0, look.weak_bg_fill, look.bg_stroke, egui::StrokeKind::Inside);
    let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(CARD.x - 8.0, 58.0));
    let theme = bench.look().theme();
    painter.rect_filled(picture, 3.0, style::color(theme.dead));

    // Whole pixels of the screen keep the cells sharp.
    let size = vec2(named.width as f32, named.height as f32);
    let density = ui.pixels_per_point();
    let pitch = (((picture.size() - vec2(6.0, 6.0)) / size).min_elem().min(10.0) * density).floor()
        / density;
    let corner = ((picture.center() - size * pitch / 2.0) * density).round() / density;
    let side = if pitch >= 4.0 { pitch - 1.0 / density } else { pitch };
    let mut cells = egui::Mesh::default();
    for &(x, y, _) in &named.cells {
        let cell = Rect::from_min_size(corner + vec2(x as f32, y as f32) * pitch, vec2(side, side));
        cells.add_colored_rect(cell, style::color(theme.alive));
    }
    painter.add(cells);
    let font = TextStyle::Small.resolve(ui.style());
    painter.text(
        rect.center_bottom() - vec2(0.0, 4.0),
        Align2::CENTER_BOTTOM,
        named.name,
        font,
        look.text_color(),
    );
    response
}
