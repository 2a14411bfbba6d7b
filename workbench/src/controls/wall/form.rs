//! Controls for a wall's options, made from their table. Each change goes straight into the config.

use egui::{Align, ComboBox, Label, Layout, Ui, vec2};
use embedded_life_wall::{Group, Key, Setting};

use crate::config::written::{ACT, WALL};
use crate::config::{Checked, Use};
use crate::controls::{style::list_height, text_box};
use crate::editor::Workbench;

const LABEL_WIDTH: f32 = 104.0;
const FIELD_WIDTH: f32 = 140.0;

/// Shows the options that `is_wanted` picks, of the wall or of one act. Those that do not suit the
/// panel are left out, unless they have been given.
pub fn show(
    ui: &mut Ui,
    bench: &mut Workbench,
    act: Option<usize>,
    is_wanted: impl Fn(&Setting) -> bool,
) {
    let checked = bench.wall.config().clone();
    let Some(typed) =
        act.map_or(Some(&checked.written().options), |index| checked.written().acts.get(index))
    else {
        return;
    };
    for setting in if act.is_some() { ACT } else { WALL } {
        let (key, text) = (Key { name: setting.key, act }, typed.get(setting.key));
        if is_wanted(setting) && (text.is_some() || setting.applies_to(checked.config().display)) {
            row(ui, bench, setting, key, text.unwrap_or_default());
            remarks(ui, &checked, key);
        }
    }
}

fn row(ui: &mut Ui, bench: &mut Workbench, setting: &Setting, key: Key, text: &str) {
    let label = match setting.key {
        "rgbw" | "fm6126a" => setting.key.to_uppercase(),
        name => name[..1].to_uppercase() + &name[1..].replace('-', " "),
    };
    let name = format!(
        "{} {}",
        key.act.map_or("wall".to_owned(), |index| format!("act {index}")),
        key.name
    );
    let changed = if setting.is_switch() {
        let mut is_on = !text.is_empty();
        let is_changed = ui.checkbox(&mut is_on, label).on_hover_text(setting.help).changed();
        is_changed.then(|| if is_on { "1" } else { "" }.to_owned())
    } else {
        let row = ui.horizontal(|ui| {
            let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_size(size);
                ui.add(Label::new(label).wrap()).on_hover_text(setting.help);
            });
            if !setting.is_choice() {
                typed(ui, &name, setting, text)
            } else {
                picked(ui, &name, setting, text)
            }
        });
        row.inner
    };
    if let Some(text) = changed {
        // An act that lost the option which says what it is would turn into a soup.
        let is_kept = !text.is_empty() || (key.act.is_some() && setting.group == Group::Content);
        bench.shown_wall().set(key, is_kept.then_some(&text));
        if !text_box::has_focus(ui.ctx(), &name) {
            bench.wall.end_step();
        }
    }
}

/// Numbers are typed, since a swipe that began on a slider would move that and not the tab.
fn typed(ui: &mut Ui, name: &str, setting: &Setting, text: &str) -> Option<String> {
    // A box has one line, and would lose the breaks in a pattern's text.
    if text.contains('\n') {
        ui.label(format!("{} lines", text.lines().count()));
        return None;
    }
    let mut now = text.to_owned();
    text_box::show(ui, name, &mut now, default_of(setting), FIELD_WIDTH);
    (now != text).then_some(now)
}

fn picked(ui: &mut Ui, name: &str, setting: &Setting, text: &str) -> Option<String> {
    let title = |name: &str| if name.is_empty() { "default".to_owned() } else { name.to_owned() };
    let mut chosen = None;
    ComboBox::from_id_salt(name).selected_text(title(text)).height(list_height(ui)).show_ui(
        ui,
        |ui| {
            for name in [""].into_iter().chain(setting.names.iter().map(|&(name, _)| name)) {
                if ui.selectable_label(name == text, title(name)).clicked() && name != text {
                    chosen = Some(name.to_owned());
                }
            }
        },
    );
    chosen
}

fn default_of(setting: &Setting) -> &'static str {
    if (1..=12).contains(&setting.default.len()) { setting.default } else { "default" }
}

/// What is wrong with an option, or why it does nothing.
fn remarks(ui: &mut Ui, checked: &Checked, key: Key) {
    let has_panel = checked.config().display.is_some();
    for problem in checked.problems().iter().filter(|problem| problem.key == key) {
        match problem.stops {
            Use::Board | Use::Show => {
                drop(ui.colored_label(ui.visuals().error_fg_color, &problem.why))
            }
            Use::Firmware if has_panel => {
                drop(ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("For a Pico: {}", problem.why),
                ))
            }
            Use::Firmware => {}
        }
    }
    if let Some(idle) = checked.idle_key(key, true) {
        ui.small(format!("It has no effect {}.", idle.when));
    }
}
