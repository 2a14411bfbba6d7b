//! The small parts that the steps are made of.

use egui::{
    Button, ComboBox, Rect, RichText, Sense, StrokeKind, TextStyle, Ui, WidgetInfo, WidgetType,
    vec2,
};

use super::review::in_screen_words;
use crate::controls::style::list_height;

const MIN_CARD_WIDTH: f32 = 100.0;
const PICTURE_HEIGHT: f32 = 52.0;
const CARD_MARGIN: f32 = 5.0;

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).size(16.5).strong());
}

pub fn note(ui: &mut Ui, words: &str) {
    ui.label(RichText::new(in_screen_words(words)).size(13.0).weak());
}

pub fn warning(ui: &mut Ui, words: &str) {
    ui.colored_label(ui.visuals().warn_fg_color, in_screen_words(words));
}

pub fn error(ui: &mut Ui, words: &str) {
    ui.colored_label(ui.visuals().error_fg_color, in_screen_words(words));
}

/// Rare settings, out of the way until they are asked for or `must_open`.
pub fn fold(ui: &mut Ui, title: &str, must_open: bool, add: impl FnOnce(&mut Ui)) {
    let id = ui.id().with(title);
    let mut is_open = must_open || ui.data(|data| data.get_temp(id)).unwrap_or(false);
    ui.add_space(4.0);
    let header = Button::new(format!("{} {title}", if is_open { "⏷" } else { "⏵" })).frame(false);
    is_open ^= ui.add(header.wrap().min_size(vec2(0.0, ui.spacing().interact_size.y))).clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    if is_open {
        add(ui);
    }
}

/// A button in a row that wraps. It moves to the next line whole.
pub fn chip(ui: &mut Ui, title: &str, is_chosen: bool) -> bool {
    ui.add(Button::new(title).selected(is_chosen).wrap_mode(egui::TextWrapMode::Extend)).clicked()
}

/// A drop-down list. Returns the value that has just been picked.
pub fn list<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    now: &T,
    choices: Vec<(T, String)>,
) -> Option<T> {
    let shown =
        choices.iter().find(|(value, _)| value == now).map_or("Choose…", |(_, title)| title);
    let width = (ui.available_width() - 8.0).min(300.0);
    let list = ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(width)
        .truncate()
        .height(list_height(ui));
    let mut picked = None;
    list.show_ui(ui, |ui| {
        for (value, title) in choices {
            if ui.selectable_label(value == *now, title).clicked() && value != *now {
                picked = Some(value);
            }
        }
    });
    picked
}

/// A number between a minus and a plus. Returns it if it has just been changed.
pub fn counter(ui: &mut Ui, what: &str, count: u32, can_rise: bool) -> Option<u32> {
    let mut changed = None;
    ui.horizontal_wrapped(|ui| {
        for (sign, verb, is_enabled, next) in
            [("➖", "Fewer", count > 1, count - 1), ("➕", "More", can_rise, count + 1)]
        {
            let response = ui.add_enabled(is_enabled, Button::new(sign));
            response.widget_info(|| {
                WidgetInfo::labeled(WidgetType::Button, is_enabled, format!("{verb} {what}"))
            });
            changed = changed.or(response.clicked().then_some(next));
        }
        ui.add(egui::Label::new(RichText::new(format!("{count} {what}")).strong()).extend());
    });
    changed
}

/// Pictures with titles, of which one can be chosen. Returns the one that has been clicked.
pub fn cards(
    ui: &mut Ui,
    titles: &[&str],
    chosen: Option<usize>,
    paint: &mut dyn FnMut(&Ui, usize, Rect),
) -> Option<usize> {
    let gap = ui.spacing().item_spacing.x;
    let columns =
        (((ui.available_width() + gap) / (MIN_CARD_WIDTH + gap)) as usize).clamp(1, titles.len());
    let columns = titles.len().div_ceil(titles.len().div_ceil(columns));
    let width = ((ui.available_width() + gap) / columns as f32 - gap).floor();
    let mut clicked = None;
    for (row, titles) in titles.chunks(columns).enumerate() {
        let font = TextStyle::Small.resolve(ui.style());
        let lay_out = |title: &&str| {
            ui.painter().layout(
                title.to_string(),
                font.clone(),
                egui::Color32::PLACEHOLDER,
                width - 2.0 * CARD_MARGIN,
            )
        };
        let texts = Vec::from_iter(titles.iter().map(lay_out));
        let height = PICTURE_HEIGHT
            + 3.0 * CARD_MARGIN
            + texts.iter().map(|text| text.size().y).fold(0.0, f32::max);
        ui.horizontal(|ui| {
            for (index, text) in (row * columns..).zip(texts) {
                let (card, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, text.text()));
                clicked = clicked.or(response.clicked().then_some(index));
                if ui.is_rect_visible(card) {
                    let look = ui.style().interact_selectable(&response, chosen == Some(index));
                    ui.painter().rect(
                        card,
                        5.0,
                        look.weak_bg_fill,
                        look.bg_stroke,
                        StrokeKind::Inside,
                    );
                    let picture = card
                        .shrink(CARD_MARGIN)
                        .with_max_y(card.top() + CARD_MARGIN + PICTURE_HEIGHT);
                    paint(ui, index, picture);
                    ui.painter().galley(
                        picture.left_bottom() + vec2(0.0, CARD_MARGIN),
                        text,
                        look.text_color(),
                    );
                }
            }
        });
    }
    clicked
}
