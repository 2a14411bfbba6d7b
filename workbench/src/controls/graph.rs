//! Population against time.

use std::collections::VecDeque;

use egui::{Align2, Sense, Shape, TextStyle, Ui, pos2, vec2};

use super::style::ACCENT;
use crate::settings::count::grouped;

const HEIGHT: f32 = 76.0;
/// The first few generations do not stretch over the whole width.
const LEAST_SPAN: u64 = 30;

pub fn show(ui: &mut Ui, points: &VecDeque<(u64, u128)>) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
    painter.rect_filled(response.rect, 5.0, ui.visuals().extreme_bg_color);
    let (Some(&(first, _)), Some(&(last, _))) = (points.front(), points.back()) else {
        return;
    };
    let peak = points.iter().map(|&(_, population)| population).max().unwrap_or(0);
    let span = (last - first).max(LEAST_SPAN);
    let mut plot = response.rect.shrink(6.0);
    let font = TextStyle::Small.resolve(ui.style());
    let ink = ui.visuals().text_color();
    painter.text(plot.left_top(), Align2::LEFT_TOP, "Population", font.clone(), ink);
    painter.text(plot.right_top(), Align2::RIGHT_TOP, format!("peak {}", grouped(peak)), font, ink);
    plot.min.y += 18.0;
    let line = points.iter().map(|&(generation, population)| {
        let along = (generation - first) as f32 / span as f32;
        let up = population as f32 / peak.max(1) as f32;
        pos2(plot.left() + along * plot.width(), plot.bottom() - up * plot.height())
    });
    let line: Vec<_> = line.collect();
    painter.circle_filled(line[line.len() - 1], 2.5, ACCENT);
    painter.add(Shape::line(line, (1.5, ACCENT)));
}
