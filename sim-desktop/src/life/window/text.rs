//! The status lines and the message box, in a bitmap font enlarged to suit the screen.

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, ascii::FONT_7X14};
use embedded_graphics::text::{Baseline, Text};
use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;

const FONT: &MonoFont<'_> = &FONT_7X14;
const MARGIN: Size = Size::new(7, 5);
const INK: Rgb888 = Rgb888::new(235, 237, 240);
const PAPER: Rgb888 = Rgb888::new(32, 35, 42);

/// The size of a box for this much text, before enlarging.
pub fn box_size(columns: usize, lines: usize) -> Size {
    FONT.character_size.component_mul(Size::new(columns as u32, lines as u32)) + MARGIN * 2
}

/// Fills `area` with a box of text, enlarged `zoom` times.
pub fn draw_box(text: &str, area: Rectangle, zoom: u32, canvas: &mut SimulatorDisplay<Rgb888>) {
    let mut small = SimulatorDisplay::with_default_color(area.size / zoom + Size::new(1, 1), PAPER);
    let Ok(_) = Text::with_baseline(
        text,
        Point::zero() + MARGIN,
        MonoTextStyle::new(FONT, INK),
        Baseline::Top,
    )
    .draw(&mut small);
    let colors = area.points().map(|point| small.get_pixel((point - area.top_left) / zoom as i32));
    let Ok(()) = canvas.fill_contiguous(&area, colors);
}

/// Shows `text` in the middle of `view`, wrapped to fit.
pub fn draw_dialog(text: &str, view: Rectangle, zoom: u32, canvas: &mut SimulatorDisplay<Rgb888>) {
    let columns =
        ((view.size.width / zoom / FONT.character_size.width) as usize).saturating_sub(4).max(1);
    let lines: Vec<String> = text.lines().flat_map(|line| wrap(line, columns)).collect();
    let widest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let area = Rectangle::with_center(view.center(), box_size(widest, lines.len()) * zoom);
    draw_box(&lines.join("\n"), area, zoom, canvas);
}

fn wrap(line: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in line.split_inclusive(' ') {
        match lines.last_mut() {
            Some(last) if last.len() + word.len() <= columns => last.push_str(word),
            _ => lines
                .extend(word.chars().collect::<Vec<_>>().chunks(columns).map(String::from_iter)),
        }
    }
    lines
}
