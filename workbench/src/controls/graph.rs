//! Population against time.

use std::collections::VecDeque;

use egui::{Align2, Pos2, Sense, Shape, TextStyle, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::style::ACCENT;
use crate::settings::count::grouped;

/// The first few generations do not stretch over the whole width.
const LEAST_SPAN: u64 = 30;

pub fn show(ui: &mut Ui, points: &VecDeque<(u64, u128)>, height: f32) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::click());
    painter.rect_filled(response.rect, 5.0, ui.visuals().extreme_bg_color);
    let (Some(&(first, _)), Some(&(last, _))) = (points.front(), points.back()) else {
        return;
    };
    let is_whole = points.len() as u64 - 1 == last - first;
    let peak = points.iter().map(|&(_, population)| population).max().unwrap_or(0);
    let span = (last - first).max(LEAST_SPAN);
    let font = TextStyle::Small.resolve(ui.style());
    let ink = ui.visuals().text_color();
    let label = |at, align, text: String| painter.text(at, align, text, font.clone(), ink);

    let mut plot = response.rect.shrink2(vec2(6.0, 3.0));
    let [title, top] =
        if is_whole { ["Population", "peak"] } else { ["Population, sampled", "highest sample"] };
    let heading = plot;
    plot.min.y += 22.0;
    plot.max.y -= 15.0;
    plot.min.x = label(plot.left_top(), Align2::LEFT_CENTER, short(peak)).right() + 4.0;
    label(plot.left_bottom() - vec2(4.0, 0.0), Align2::RIGHT_BOTTOM, "0".to_owned());
    label(plot.left_bottom(), Align2::LEFT_TOP, short(first.into()));
    label(plot.center_bottom(), Align2::CENTER_TOP, "generation".to_owned());
    label(plot.right_bottom(), Align2::RIGHT_TOP, short(u128::from(first) + u128::from(span)));
    painter.line(
        vec![plot.left_top(), plot.left_bottom(), plot.right_bottom()],
        (1.0, ui.visuals().weak_text_color()),
    );

    let place_of = |&(generation, population): &(u64, u128)| {
        let along = (generation - first) as f32 / span as f32;
        let up = population as f32 / peak.max(1) as f32;
        pos2(plot.left() + along * plot.width(), plot.bottom() - up * plot.height())
    };
    let places = thinned(Vec::from_iter(points.iter().map(place_of)));
    painter.circle_filled(places[places.len() - 1], 2.5, ACCENT);
    if is_whole {
        // The renderer drops rectangles of under a quarter of a pixel, which a thinner line's flat steps are.
        painter.add(Shape::line(places, (2.0, ACCENT)));
    } else {
        // A line would claim to know what lies between the samples.
        painter.extend(places.into_iter().map(|place| Shape::circle_filled(place, 1.3, ACCENT)));
    }

    // A finger cannot hover, so what it tapped is remembered until it touches something else.
    let pointer =
        ui.input(|input| input.pointer.latest_pos().filter(|_| !input.has_touch_screen()));
    let tapped = ui.data_mut(|data| data.get_temp::<Option<Pos2>>(response.id)).flatten();
    let tapped =
        response.interact_pointer_pos().or(tapped.filter(|_| !response.clicked_elsewhere()));
    let tapped = tapped.filter(|_| pointer.is_none());
    ui.data_mut(|data| data.insert_temp(response.id, tapped));
    let distance = |point, to: Pos2| (place_of(point).x - to.x).abs();
    let nearest = |to| points.iter().min_by(|a, b| distance(a, to).total_cmp(&distance(b, to)));
    let words = match response.hover_pos().or(tapped).and_then(nearest) {
        Some(point @ &(generation, population)) => {
            painter.vline(place_of(point).x, plot.y_range(), (1.0, ui.visuals().weak_text_color()));
            painter.circle_filled(place_of(point), 3.5, ink);
            format!("Generation {}, population {}", short(generation.into()), short(population))
        }
        None => {
            label(heading.right_top(), Align2::RIGHT_TOP, format!("{top} {}", short(peak)));
            title.to_owned()
        }
    };
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, &words));
    label(heading.left_top(), Align2::LEFT_TOP, words);
}

/// Of the points in each column of the screen, the highest and the lowest, in their order.
fn thinned(places: Vec<Pos2>) -> Vec<Pos2> {
    let extremes = |column: &[Pos2]| {
        let highest = column.iter().min_by(|a, b| a.y.total_cmp(&b.y)).copied().unwrap_or_default();
        let lowest = column.iter().max_by(|a, b| a.y.total_cmp(&b.y)).copied().unwrap_or_default();
        if highest.x < lowest.x { [highest, lowest] } else { [lowest, highest] }
    };
    let mut kept =
        Vec::from_iter(places.chunk_by(|a, b| a.x as i32 == b.x as i32).flat_map(extremes));
    kept.extend(places.last());
    kept.dedup();
    kept
}

fn short(number: u128) -> String {
    if number < 100_000_000 { grouped(number) } else { format!("{:.2e}", number as f64) }
}
