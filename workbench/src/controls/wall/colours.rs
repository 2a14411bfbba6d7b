//! Picking the colours of a wall or an act: a swatch for each name, or colours of one's own.

use egui::{Color32, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use embedded_life::draw::Spectrum;
use embedded_life_wall::{Coloring, Rgb, Setting, SpectrumName, ThemeName, value::Value};

use super::widgets::chip;
use crate::controls::style;

/// Each new colour differs from the one before, so that adding it shows.
const FIRST_COLORS: [Rgb; 4] =
    [Rgb(255, 105, 180), Rgb(255, 160, 0), Rgb(0, 170, 255), Rgb(60, 220, 90)];

/// Returns the option's new text.
pub fn pick(ui: &mut Ui, setting: &Setting, text: &str) -> Option<String> {
    let is_named = setting.names.iter().any(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    let mut picked = None;
    ui.horizontal_wrapped(|ui| {
        if chip(ui, "Default", text.is_empty()) {
            picked = Some(String::new());
        }
        for &(name, _) in setting.names {
            if swatch(ui, name, name.eq_ignore_ascii_case(text.trim())) {
                picked = Some(name.to_owned());
            }
        }
    });
    let own = match Coloring::<ThemeName>::parse(text.trim()) {
        Some(Coloring::Own(colors)) if !is_named => colors.to_vec(),
        _ => Vec::new(),
    };
    let edited = ui.horizontal_wrapped(|ui| edit(ui, own.clone())).inner;
    picked.or((edited != own).then(|| Vec::from_iter(edited.iter().map(Rgb::to_string)).join(",")))
}

fn edit(ui: &mut Ui, mut colors: Vec<Rgb>) -> Vec<Rgb> {
    for Rgb(red, green, blue) in &mut colors {
        let mut channels = [*red, *green, *blue];
        ui.spacing_mut().slider_width = 200.0;
        if ui.color_edit_button_srgb(&mut channels).changed() {
            [*red, *green, *blue] = channels;
        }
    }
    if colors.len() < Spectrum::MAX_COLORS
        && chip(ui, if colors.is_empty() { "Pick my own" } else { "Add a colour" }, false)
    {
        colors.push(FIRST_COLORS[colors.len() % FIRST_COLORS.len()]);
    }
    if colors.len() > 1 && chip(ui, "Drop the last", false) {
        colors.pop();
    }
    colors
}

fn swatch(ui: &mut Ui, name: &str, is_chosen: bool) -> bool {
    let (area, response) =
        ui.allocate_exact_size(vec2(38.0, ui.spacing().interact_size.y), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let stripes = stripes_of(name);
    let (inside, width) = (area.shrink(3.0), (area.width() - 6.0) / stripes.len() as f32);
    for (index, &color) in stripes.iter().enumerate() {
        let stripe = Rect::from_min_max(inside.min + vec2(index as f32 * width, 0.0), inside.max);
        ui.painter().rect_filled(stripe, 0.0, color);
    }
    let outline = if is_chosen { (3.0, style::ACCENT) } else { (1.0, Color32::GRAY) };
    ui.painter().rect_stroke(area, 4.0, outline, StrokeKind::Inside);
    response.on_hover_text(name).clicked()
}

fn stripes_of(name: &str) -> Vec<Color32> {
    let of_theme = ThemeName::parse(name)
        .map(ThemeName::theme)
        .map(|theme| vec![theme.newborn, theme.alive, theme.trail, theme.dead]);
    let of_spectrum = || {
        SpectrumName::parse(name)
            .map(|name| Vec::from_iter((0..8).map(|hue| name.spectrum().color(hue, 8))))
    };
    of_theme.or_else(of_spectrum).unwrap_or_default().into_iter().map(style::color).collect()
}
