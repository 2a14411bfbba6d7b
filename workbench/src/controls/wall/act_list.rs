//! The acts of a wall: listing, adding and editing them.

use egui::{Button, Ui};
use embedded_life_wall::Group;

use super::form;
use crate::config::{Use, patterns::act_of_drawing, written::Typed};
use crate::controls::toolbar::is_single_click;
use crate::editor::Workbench;
use crate::settings::words::printable;

#[derive(Default)]
pub struct ActList {
    /// The act whose options are shown.
    open: Option<usize>,
}

impl ActList {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let checked = bench.wall.config().clone();
        for (index, act) in checked.written().acts.iter().enumerate() {
            ui.horizontal(|ui| self.show_row(ui, bench, act, index));
            let problem = checked
                .problems()
                .iter()
                .find(|problem| problem.key.act == Some(index) && problem.stops <= Use::Show);
            if self.open == Some(index) {
                let is_soup =
                    !["pattern", "text", "picture", "programme"].iter().any(|key| act.has(key));
                form::show(ui, bench, Some(index), |setting| match (setting.key, setting.group) {
                    (key, _) if act.has(key) => true,
                    ("soup" | "symmetry", _) => is_soup,
                    (_, group) => group != Group::Content,
                });
            } else if let Some(problem) = problem {
                ui.colored_label(ui.visuals().error_fg_color, &problem.why);
            }
        }
        ui.horizontal_wrapped(|ui| self.offer_acts(ui, bench));
    }

    fn offer_acts(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let offers = [
            ("+ Text", ("text", "HELLO")),
            ("+ Soup", ("soup", "50%")),
            ("+ Pattern", ("pattern", "glider")),
            ("+ Programme", ("programme", "gallery")),
        ];
        let mut added = None;
        for (label, option) in offers {
            if ui.button(label).clicked() {
                added = Some(Ok(Typed::of(&[option])));
            }
        }
        if ui.button("+ This drawing").clicked() {
            added = Some(act_of_drawing(bench.drawing.universe()));
        }
        match added {
            Some(Ok(act)) => {
                bench.shown_wall().add_act(act);
                self.open = Some(bench.wall.config().written().acts.len() - 1);
            }
            Some(Err(error)) => bench.messages.report(Err(error.context("cannot add the drawing"))),
            None => {}
        }
    }

    fn show_row(&mut self, ui: &mut Ui, bench: &mut Workbench, act: &Typed, index: usize) {
        let is_open = self.open == Some(index);
        let is_raised = is_single_click(&ui.add_enabled(index > 0, Button::new("Up")));
        let is_removed = is_single_click(&ui.button("Remove"));
        if ui
            .add(Button::selectable(is_open, format!("{}. {}", index + 1, title(act))).truncate())
            .clicked()
        {
            self.open = (!is_open).then_some(index);
        }
        if is_raised {
            bench.shown_wall().raise_act(index);
        } else if is_removed {
            bench.shown_wall().remove_act(index);
        }
        self.open.take_if(|_| is_raised || is_removed);
    }
}

/// A few words for the list.
fn title(act: &Typed) -> String {
    match (act.get("text"), act.get("pattern").or(act.get("programme"))) {
        (Some(text), _) => printable(&format!("text: {text:.16}")),
        (_, Some(cells)) if cells.contains(['\n', '!']) => "a drawing".to_owned(),
        (_, Some(name)) => printable(&format!("{name:.16}")),
        (None, None) if act.has("picture") => "a picture".to_owned(),
        (None, None) => "a soup".to_owned(),
    }
}
