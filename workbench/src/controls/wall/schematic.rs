//! A circuit's drawing: boxes, wires and small parts, on a sheet that is scaled to fit.

use egui::{
    Align2, Color32, FontId, Pos2, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

pub const SHEET_WIDTH: f32 = 400.0;
pub const INK: Color32 = Color32::from_gray(25);
const PAPER: Color32 = Color32::from_rgb(250, 250, 246);
const MARGIN: f32 = 6.0;

pub enum Mark {
    Box(Rect, Color32),
    Wire(Vec<Pos2>, Color32),
    Joint(Pos2, Color32),
    Text(Pos2, Align2, String),
    /// A resistor or the like, lying on a wire.
    Part(Pos2),
    /// With its band on the left.
    Diode(Pos2),
}

#[derive(Default)]
pub struct Schematic {
    pub marks: Vec<Mark>,
    pub height: f32,
}

impl Schematic {
    pub fn show(&self, ui: &mut Ui) {
        let scale = ui.available_width() / (SHEET_WIDTH + 2.0 * MARGIN);
        let (sheet, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), (self.height + 2.0 * MARGIN) * scale),
            Sense::hover(),
        );
        response.widget_info(|| {
            WidgetInfo::labeled(
                WidgetType::Image,
                true,
                "The circuit, which the steps below give in words",
            )
        });
        let place = |point: Pos2| sheet.min + (point.to_vec2() + vec2(MARGIN, MARGIN)) * scale;
        let painter = ui.painter();
        let body = |centre: Pos2, fill| {
            let body = Rect::from_center_size(place(centre), vec2(22.0, 9.0) * scale);
            painter.rect(body, 1.0, fill, (1.0, INK), StrokeKind::Outside);
            body
        };
        painter.rect_filled(sheet, 4.0, PAPER);
        // A box is known only once all that is in it has been placed, and must lie under that.
        for mark in &self.marks {
            if let Mark::Box(area, fill) = mark {
                painter.rect(
                    Rect::from_min_max(place(area.min), place(area.max)),
                    3.0,
                    *fill,
                    (1.0, INK),
                    StrokeKind::Inside,
                );
            }
        }
        for mark in &self.marks {
            match mark {
                Mark::Box(..) => {}
                Mark::Wire(points, color) => {
                    painter.line(points.iter().copied().map(place).collect(), (2.0, *color));
                }
                Mark::Joint(point, color) => {
                    painter.circle_filled(place(*point), 3.5, *color);
                }
                Mark::Text(point, align, text) => {
                    _ = painter.text(
                        place(*point),
                        *align,
                        text,
                        FontId::proportional(11.5 * scale),
                        INK,
                    )
                }
                Mark::Part(centre) => _ = body(*centre, PAPER),
                Mark::Diode(centre) => {
                    let body = body(*centre, INK);
                    painter.rect_filled(body.with_max_x(body.left() + 5.0 * scale), 0.0, PAPER);
                }
            }
        }
    }
}
