//! Controls for a wall's options, made from their table. Each change goes straight into the config.

use egui::Ui;
use embedded_life_wall::{Config, Group, Key, Setting};

use super::review::{Review, Step};
use super::{colours, widgets};
use crate::config::written::{ACT, Typed, WALL, setting};
use crate::config::{Checked, Use};
use crate::controls::{Shell, text_box};
use crate::editor::{Workbench, commands::Command};

const FIELD_WIDTH: f32 = 220.0;

/// What each step works with.
pub struct Form<'a> {
    pub bench: &'a mut Workbench,
    pub commands: &'a mut Vec<Command>,
    /// Of the config as it was when this frame began.
    pub review: &'a Review,
    pub shell: Shell,
}

/// What tells an option's text box from every other.
pub fn box_name(key: Key) -> String {
    format!("{} {}", key.act.map_or("wall".to_owned(), |index| format!("act {index}")), key.name)
}

impl<'a> Form<'a> {
    pub fn checked(&self) -> &'a Checked {
        &self.review.checked
    }

    pub fn config(&self) -> &'a Config<'a> {
        self.review.checked.config()
    }

    fn typed(&self, act: Option<usize>) -> &'a Typed {
        let written = self.checked().written();
        act.map_or(&written.options, |index| &written.acts[index])
    }

    /// Changes one of the wall's own options, as a step of its history.
    pub fn set(&mut self, name: &'static str, text: Option<&str>) {
        self.bench.wall.adjust(|written| written.options.set(name, text));
    }

    /// An option that does not suit the panel has no field, unless it has been given.
    fn has_field(&self, setting: &Setting, act: Option<usize>) -> bool {
        self.typed(act).has(setting.key) || setting.applies_to(self.config().display)
    }

    /// One of the wall's own.
    pub fn field(&mut self, ui: &mut Ui, name: &'static str) {
        self.field_of(ui, Key::of_wall(name));
    }

    /// Its label, its control, its default, and what is wrong with it.
    pub fn field_of(&mut self, ui: &mut Ui, key: Key) {
        let table = if key.act.is_some() { ACT } else { WALL };
        let Some(setting) =
            setting(table, key.name).filter(|setting| self.has_field(setting, key.act))
        else {
            return;
        };
        let name = box_name(key);
        let control = ui.push_id(&name, |ui| {
            control(ui, &name, setting, self.typed(key.act).get(key.name).unwrap_or_default())
        });
        if let Some(text) = control.inner {
            // An act that lost the option which says what it is would turn into a soup.
            let is_kept =
                !text.is_empty() || (key.act.is_some() && setting.group == Group::Content);
            self.bench.wall.set(key, is_kept.then_some(&text));
            // Typing, or a drag in a colour picker, is one step.
            if !text_box::has_focus(ui.ctx(), &name) && !ui.input(|input| input.pointer.any_down())
            {
                self.bench.wall.end_step();
            }
        }
        self.remarks(ui, key);
    }

    /// The rest of the wall's options that belong to a step, folded away.
    pub fn more(&mut self, ui: &mut Ui, title: &str, step: Step, shown_above: &[&str]) {
        let is_here = |key: Key| {
            key.act.is_none() && Step::of(key) == step && !shown_above.contains(&key.name)
        };
        let keys = WALL
            .iter()
            .filter(|setting| self.has_field(setting, None))
            .map(|setting| Key::of_wall(setting.key));
        let keys = Vec::from_iter(keys.filter(|&key| is_here(key)));
        if !keys.is_empty() {
            widgets::fold(ui, title, self.review.has_problem(is_here), |ui| {
                keys.into_iter().for_each(|key| self.field_of(ui, key))
            });
        }
    }

    /// What is wrong with an option and the nearest thing that works, or why it does nothing.
    pub fn remarks(&mut self, ui: &mut Ui, key: Key) {
        for (problem, fix) in self.review.problems.iter().filter(|(problem, _)| problem.key == key)
        {
            match problem.stops {
                Use::Board | Use::Show => widgets::error(ui, &problem.why),
                Use::Firmware => widgets::warning(ui, &format!("For a Pico: {}", problem.why)),
            }
            if let Some(fix) = fix
                && ui.button(&fix.words).clicked()
            {
                self.bench.wall.replace(|written| written.clone_from(&fix.written));
            }
        }
        if let Some(idle) = self.checked().idle_key(key, true) {
            widgets::note(ui, &format!("It has no effect {}.", idle.when));
        }
    }
}

/// Returns the option's new text, which is empty for its default.
fn control(ui: &mut Ui, name: &str, setting: &Setting, text: &str) -> Option<String> {
    if setting.is_switch() {
        let mut is_on = !text.is_empty();
        let is_changed = ui.checkbox(&mut is_on, setting.label).changed();
        return is_changed.then(|| if is_on { "1" } else { "" }.to_owned());
    }
    ui.add_space(4.0);
    ui.label(setting.label);
    if setting.is_choice() {
        return picked(ui, name, setting, text);
    }
    let swatch = if setting.names.is_empty() { None } else { colours::pick(ui, setting, text) };
    let typed = typed(ui, name, setting, text);
    if let Some(words) = limits(setting) {
        widgets::note(ui, &words);
    }
    swatch.or(typed)
}

/// Its default and its range, in words.
fn limits(setting: &Setting) -> Option<String> {
    let default = Some(setting.default).filter(|default| !default.is_empty())?;
    let is_number = default.parse::<u32>().is_ok() && !setting.unit.is_empty();
    let default = if is_number && setting.range.is_some() {
        format!("{default} {}", setting.unit)
    } else {
        default.to_owned()
    };
    // A limit in the thousands only says what a number can hold.
    let range = setting.range.as_ref().filter(|range| *range.end() < 1000);
    let percentage = if setting.takes_percentage { ", or a percentage" } else { "" };
    let range =
        range.map(|range| format!(" From {} to {}{percentage}.", range.start(), range.end()));
    Some(format!("Default: {default}.{}", range.unwrap_or_default()))
}

/// Numbers are typed, since a swipe that began on a slider would move that and not the page.
fn typed(ui: &mut Ui, name: &str, setting: &Setting, text: &str) -> Option<String> {
    // A box has one line.
    let shown = text.replace('\n', "\\n");
    let mut now = shown.clone();
    let hint = Some(setting.default).filter(|default| default.len() <= 16).unwrap_or_default();
    let unit = Some(setting.unit).filter(|_| setting.range.is_some()).unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        text_box::show(ui, name, &mut now, hint, FIELD_WIDTH.min(ui.available_width() - 16.0));
        ui.add(egui::Label::new(unit).extend());
    });
    (now != shown).then(|| now.replace("\\n", "\n"))
}

fn picked(ui: &mut Ui, name: &str, setting: &Setting, text: &str) -> Option<String> {
    let title = |name: &str, meaning: &str| match (meaning, name.parse::<u32>()) {
        ("", Ok(degrees)) => format!("{degrees}°"),
        ("", Err(_)) => name.replace('-', " "),
        _ => meaning.to_owned(),
    };
    let default = setting.names.iter().find(|(name, _)| *name == setting.default);
    let default =
        default.map_or(setting.default.replace('-', " "), |(name, meaning)| title(name, meaning));
    let named =
        setting.names.iter().map(|&(name, meaning)| (name.to_owned(), title(name, meaning)));
    let default = Some((String::new(), format!("Default: {default}")))
        .filter(|_| !setting.default.is_empty());
    widgets::list(ui, name, &text.to_lowercase(), default.into_iter().chain(named).collect())
}
