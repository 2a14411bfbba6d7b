//! Step 2: what the wall plays, in which colours and how fast.

use egui::Ui;
use embedded_life_wall::Key;

use super::form::{Form, box_name};
use super::thumbnails::{Thumbnails, plain_options};
use super::widgets::{self, heading};
use super::{act_list, review::Step};
use crate::config::{Checked, Written, starters::STARTERS, starters::Starter};
use crate::controls::text_box;
use crate::firmware::{self, nearest::nearest};

pub fn show(ui: &mut Ui, form: &mut Form<'_>, thumbnails: &mut Thumbnails) {
    let written = form.checked().written();
    heading(ui, "Start from one of these");
    let plain = Written { options: plain_options(form.checked()), acts: Vec::new() };
    let now = STARTERS.iter().position(|starter| starter.on(written) == *written);
    let paint = &mut |ui: &Ui, index: usize, room| {
        thumbnails.paint(
            ui,
            room,
            STARTERS[index].on(&plain).without(&["delay", "frames-per-generation"]),
        );
    };
    if let Some(chosen) = widgets::cards(ui, &STARTERS.map(|starter| starter.title), now, paint) {
        start_from(ui, form, &STARTERS[chosen]);
        // The acts below are those of the config that has just been replaced.
        return ui.request_discard("another show was chosen");
    }

    heading(ui, "The acts, which play in turn");
    if written.acts.is_empty() || written.options.has("programme") {
        form.field(ui, "programme");
    }
    act_list::show(ui, form, thumbnails);
    form.remarks(ui, Key::of_wall("act"));

    heading(ui, "For the whole show");
    form.field(ui, "theme");
    form.field(ui, "delay");
    form.more(ui, "More about the show", Step::Show, &["programme", "theme", "delay"]);
}

fn start_from(ui: &Ui, form: &mut Form<'_>, starter: &Starter) {
    let mut started = starter.on(form.checked().written());
    // A slow panel gets fewer frames in each fade.
    let checked = Checked::new(started.clone());
    let pace = firmware::problems(&checked)
        .into_iter()
        .find(|problem| problem.key == Key::of_wall("delay"));
    if let Some(fix) = pace.and_then(|problem| nearest(&checked, &problem)) {
        started = fix.written;
    }
    let has_words = started.acts.first().is_some_and(|act| act.has("text"));
    if !form.checked().written().acts.is_empty() {
        form.bench.messages.notify("Replaced the show; Undo brings yours back");
    }
    form.bench.wall.replace(|written| *written = started);
    if has_words {
        form.bench.wall.choose_act(0);
        text_box::focus(ui.ctx(), &box_name(Key { name: "text", act: Some(0) }));
    }
}
