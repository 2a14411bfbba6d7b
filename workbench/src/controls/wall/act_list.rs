//! The acts of a wall: listing, adding, ordering and editing them.

use egui::{Button, Sense, Sides, Ui, WidgetInfo, WidgetType, vec2};
use embedded_life_wall::{Group, Key, MAX_ACTS};

use super::form::{Form, box_name};
use super::thumbnails::{Thumbnails, plain_options};
use super::widgets::{self, chip};
use crate::config::written::{ACT, Typed};
use crate::config::{Written, patterns::act_of_drawing};
use crate::controls::{text_box, toolbar::is_single_click};
use crate::editor::commands::Command;
use crate::read::builtin;
use crate::settings::words::printable;

const THUMBNAIL: egui::Vec2 = vec2(72.0, 44.0);
/// Narrower than this, an act's buttons go below its title.
const MIN_WIDTH_FOR_ONE_ROW: f32 = 330.0;

pub fn show(ui: &mut Ui, form: &mut Form<'_>, thumbnails: &mut Thumbnails) {
    let (acts, options) = (&form.checked().written().acts, plain_options(form.checked()));
    for (index, act) in acts.iter().enumerate() {
        let is_chosen = form.bench.wall.chosen_act() == Some(index);
        egui::Frame::group(ui.style()).show(ui, |ui| {
            ui.push_id(index, |ui| {
                let alone = || Written { options: options.clone(), acts: vec![act.clone()] };
                let title = |ui: &mut Ui| {
                    let (room, picture) = ui.allocate_exact_size(THUMBNAIL, Sense::CLICK);
                    if ui.is_rect_visible(room) {
                        thumbnails.paint(ui, room, alone());
                    }
                    let title =
                        Button::selectable(is_chosen, format!("{}. {}", index + 1, title(act)));
                    ui.add(title.truncate()).clicked() || picture.clicked()
                };
                let is_clicked = if ui.available_width() >= MIN_WIDTH_FOR_ONE_ROW {
                    Sides::new()
                        .height(THUMBNAIL.y)
                        .shrink_left()
                        .show(ui, title, |ui| buttons(ui, form, index))
                        .0
                } else {
                    let is_clicked = ui.horizontal(title).inner;
                    Sides::new().show(ui, |_| (), |ui| buttons(ui, form, index));
                    is_clicked
                };
                if is_clicked {
                    form.bench.wall.choose_act(index);
                }
                if is_chosen || form.review.has_problem(|key| key.act == Some(index)) {
                    fields(ui, form, act, index);
                }
            })
        });
    }
    if acts.len() < MAX_ACTS {
        ui.horizontal_wrapped(|ui| offer_acts(ui, form));
    }
}

/// They are laid out from the right.
fn buttons(ui: &mut Ui, form: &mut Form<'_>, index: usize) {
    let mut is_clicked = |icon: &str, name: &str, is_enabled: bool| {
        let response = ui.add_enabled(is_enabled, Button::new(icon)).on_hover_text(name);
        response.widget_info(|| {
            WidgetInfo::labeled(
                WidgetType::Button,
                is_enabled,
                format!("{name}: act {}", index + 1),
            )
        });
        is_single_click(&response)
    };
    if is_clicked("🗑", "Remove", true) {
        form.bench.wall.remove_act(index);
    }
    if is_clicked("⏷", "Play it later", index + 1 < form.checked().written().acts.len()) {
        form.bench.wall.swap_acts(index, index + 1);
    }
    if is_clicked("⏶", "Play it earlier", index > 0) {
        form.bench.wall.swap_acts(index, index - 1);
    }
}

fn fields(ui: &mut Ui, form: &mut Form<'_>, act: &Typed, index: usize) {
    let key = |name| Key { name, act: Some(index) };
    let is_soup = !["pattern", "text", "picture", "programme"].iter().any(|name| act.has(name));
    let (mut usual, mut rare) = (Vec::new(), Vec::new());
    for setting in ACT {
        match (setting.key, setting.group) {
            ("pattern" | "picture", _) => {}
            ("theme", _) => usual.push(key(setting.key)),
            ("soup" | "symmetry", _) if is_soup => usual.push(key(setting.key)),
            (name, Group::Content) | (name @ "symmetry", _) => {
                usual.extend(act.has(name).then_some(key(name)))
            }
            (name, _) => rare.push(key(name)),
        }
    }
    if let Some(pattern) = act.get("pattern") {
        choose_pattern(ui, form, key("pattern"), pattern);
    }
    form.remarks(ui, key("pattern"));
    form.remarks(ui, key("picture"));
    usual.into_iter().for_each(|key| form.field_of(ui, key));
    let must_open = form.review.has_problem(|key| rare.contains(&key));
    widgets::fold(ui, "More about this act", must_open, |ui| {
        rare.into_iter().for_each(|key| form.field_of(ui, key))
    });
}

/// Of those that fit the board. A drawing has no list, so that no slip of a finger replaces it.
fn choose_pattern(ui: &mut Ui, form: &mut Form<'_>, key: Key, text: &str) {
    if is_drawing(text) {
        return;
    }
    let board = form.checked().board();
    let fits = |named: &&builtin::BuiltIn| {
        named.width <= board.width()
            && named.height <= board.height()
            && named.cells.iter().all(|&(.., state)| state == 1)
    };
    let choices = builtin::all()
        .iter()
        .filter(fits)
        .map(|named| (named.name, named.name.replace('-', " ")))
        .collect();
    if let Some(name) =
        widgets::list(ui, "pattern", &builtin::find(text).map_or("", |named| named.name), choices)
    {
        form.bench.wall.set(key, Some(name));
        form.bench.wall.end_step();
    }
}

fn offer_acts(ui: &mut Ui, form: &mut Form<'_>) {
    let offers = [
        ("+ Words", ("text", "HELLO")),
        ("+ Random cells", ("soup", "50%")),
        ("+ A famous pattern", ("pattern", "glider")),
        ("+ A ready-made show", ("programme", "gallery")),
    ];
    let bench = &mut *form.bench;
    for (label, option) in offers {
        if chip(ui, label, false) {
            bench.wall.add_act(Typed::of(&[option]));
            if option.0 == "text" {
                text_box::focus(
                    ui.ctx(),
                    &box_name(Key { name: "text", act: bench.wall.chosen_act() }),
                );
                ui.request_discard("the new act's box has the focus");
            }
        }
    }
    if chip(ui, "+ A picture…", false) {
        form.commands.push(Command::Open);
    }
    if chip(ui, "+ The cells in Life", false) {
        let added = act_of_drawing(bench.drawing.universe()).map(|act| bench.wall.add_act(act));
        bench.messages.report(added.map_err(|error| error.context("cannot add the drawing")));
    }
    if form.shell.is_page && chip(ui, "+ A kept drawing…", false) {
        form.commands.push(Command::Drawings);
    }
}

fn is_drawing(pattern: &str) -> bool {
    pattern.contains(['\n', '!'])
}

/// A few words for the list.
fn title(act: &Typed) -> String {
    match (act.get("text"), act.get("pattern").or(act.get("programme"))) {
        (Some(text), _) => printable(&format!("“{:.24}”", text.replace('\n', " "))),
        (_, Some(cells)) if is_drawing(cells) => "A drawing".to_owned(),
        (_, Some(name)) => printable(&format!("{name:.24}")),
        (None, None) if act.has("picture") => "A picture".to_owned(),
        (None, None) => "Random cells".to_owned(),
    }
}
