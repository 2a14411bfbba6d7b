//! The acts of a config: adding, ordering, removing and editing them.

use anyhow::Result;
use egui::{Button, Ui};

use super::options_form::OptionsForm;
use crate::config::{ActConfig, Config};
use crate::editor::Workbench;
use crate::settings::start::Programme;

pub struct ActList {
    /// The act whose options are shown.
    open: Option<usize>,
    pub form: OptionsForm,
}

impl ActList {
    pub fn new() -> Self {
        Self { open: None, form: OptionsForm::new("act ") }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, config: &mut Config) -> Result<()> {
        let mut place = 0;
        while place < config.acts.len() {
            self.show_row(ui, &mut config.acts, place);
            if self.open == Some(place) {
                self.show_options(ui, config, place);
            }
            place += 1;
        }
        let blank = ActConfig::default;
        let added = ui.horizontal_wrapped(|ui| {
            let offers = [
                ("+ Text", ActConfig { text: Some("HELLO".to_owned()), ..blank() }),
                ("+ Soup", ActConfig { soup: Some(Default::default()), ..blank() }),
                ("+ Pattern", ActConfig { pattern: Some("glider".to_owned()), ..blank() }),
                ("+ Programme", ActConfig { programme: Some(Programme::Gallery), ..blank() }),
            ];
            let mut added = None;
            for (label, act) in offers {
                if ui.button(label).clicked() {
                    added = Some(Ok(act));
                }
            }
            ui.button("+ This drawing")
                .clicked()
                .then(|| ActConfig::of_drawing(bench.universe()))
                .or(added)
        });
        if let Some(act) = added.inner {
            let act = act?;
            // The programme that was chosen goes on playing, as the first act.
            let chosen = config.programme.take();
            config.acts.extend(
                chosen.map(|programme| ActConfig { programme: Some(programme), ..blank() }),
            );
            self.open = Some(config.acts.len());
            config.acts.push(act);
        }
        Ok(())
    }

    fn show_row(&mut self, ui: &mut Ui, acts: &mut Vec<ActConfig>, place: usize) {
        ui.horizontal(|ui| {
            let is_open = self.open == Some(place);
            let is_raised = ui.add_enabled(place > 0, Button::new("Up")).clicked();
            let is_removed = ui.button("Remove").clicked();
            let title = format!("{}. {}", place + 1, acts[place].title());
            if ui.add(Button::selectable(is_open, title).truncate()).clicked() {
                self.open = (!is_open).then_some(place);
            }
            if is_raised {
                acts.swap(place - 1, place);
            } else if is_removed {
                acts.remove(place);
            }
            self.open.take_if(|_| is_raised || is_removed);
        });
    }

    fn show_options(&mut self, ui: &mut Ui, config: &mut Config, place: usize) {
        let mut act = config.acts[place].clone();
        let own: &[&str] = match act {
            ActConfig { text: Some(_), .. } => &["text"],
            ActConfig { pattern: Some(_), .. } => &["pattern"],
            ActConfig { programme: Some(_), .. } => &["programme"],
            _ => &["soup", "symmetry"],
        };
        let keys = [own, &["rule", "edges", "theme", "spectrum", "length", "opening"]].concat();
        self.form.show(ui, &keys, &mut act, &|act| {
            let mut changed = Config { edges: None, ..config.clone() };
            changed.acts[place] = act.clone();
            changed.check_acts()
        });
        config.acts[place] = act;
    }
}
