//! For makers: the wall's config, what it costs, and the code for it.

mod act_list;
mod circuit;
mod form;

use egui::{CollapsingHeader, ComboBox, RichText, Ui};
use embedded_life_wall::{Group, Key, Model, Panel, Setting, pico};

use super::{Shell, style::list_height, toolbar::button};
use crate::config::{Use, Written, rust, written::WALL};
use crate::editor::{Workbench, commands::Command};
use crate::firmware::steps::steps;
use crate::panels::{budget::Trial, report};
use act_list::ActList;

/// Few enough pixels drawn that measuring does not hold up the window.
const MEASURED_PIXELS: u64 = 1 << 21;
/// As many as `life budget` plays.
const MAX_FRAMES: u64 = 1000;

#[derive(Default)]
pub struct PanelTab {
    acts: ActList,
    /// The config that the rest was worked out for.
    measured: Option<Written>,
    rows: Vec<report::Row>,
    steps: Vec<String>,
}

/// A list of the panels that can be bought. Returns the one that has just been picked, or none.
pub fn choose_panel(ui: &mut Ui, current: Option<Panel>) -> Option<Option<Panel>> {
    let mut chosen = None;
    let name = current.map_or("None".to_owned(), |panel| panel.to_string());
    ComboBox::from_id_salt("panel").selected_text(name).height(list_height(ui)).show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for panel in
            [None].into_iter().chain(Model::ALL.iter().map(|&model| Some(Panel::usual(model))))
        {
            let title = panel.map_or("None".to_owned(), report::catalogue_line);
            if ui.selectable_label(current == panel, title).clicked() && current != panel {
                chosen = Some(panel);
            }
        }
    });
    chosen
}

impl PanelTab {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        shell: Shell,
        commands: &mut Vec<Command>,
    ) {
        ui.label(RichText::new("Your wall of LEDs, or a screen").strong());
        let checked = bench.wall.config().clone();
        let display = checked.config().display;
        ui.horizontal(|ui| {
            if let Some(panel) = choose_panel(ui, display) {
                bench
                    .shown_wall()
                    .set(Key::of_wall("display"), panel.map(|panel| panel.to_string()).as_deref());
                bench.wall.end_step();
            }
            button(ui, bench, Command::SwitchShow, "Play the show", commands);
        });
        let has_programme =
            checked.written().acts.is_empty() || checked.written().options.has("programme");
        form::show(ui, bench, None, |setting| {
            setting.group == Group::Panel || (setting.group == Group::Content && has_programme)
        });
        if display.is_some_and(|panel| panel.least_milliamps().is_some()) {
            ui.small(if bench.is_capped() { "The cap is limiting the light now." } else { " " });
        }
        if let Some(warning) = checked.darkness() {
            ui.colored_label(ui.visuals().warn_fg_color, format!("Warning: {warning}"));
        }
        // Measuring takes too long to follow each key that is typed.
        if !ui.ctx().text_edit_focused() && self.measured.as_ref() != Some(checked.written()) {
            self.measure(bench);
        }
        let has_wrong_act = checked.problems().iter().any(|problem| problem.key.act.is_some());
        CollapsingHeader::new("Acts")
            .open(has_wrong_act.then_some(true))
            .show_unindented(ui, |ui| self.acts.show(ui, bench));
        section(ui, bench, "Colours and pace", &[Group::Colours, Group::Pace], |_, _| {});
        section(ui, bench, "Board and rule", &[Group::Board, Group::Computer], |_, _| {});
        section(ui, bench, "Wiring", &[Group::Wiring], |_, _| {});
        section(ui, bench, "Firmware for a Pico", &[Group::Firmware], |ui, bench| {
            if display.is_some_and(pico::drives) {
                circuit::show(ui, bench, &self.steps, commands);
            }
        });
        ui.horizontal_wrapped(|ui| {
            button(ui, bench, Command::Open, "Open a config", commands);
            button(ui, bench, Command::SaveConfig, "Save it", commands);
            if shell.is_page {
                button(ui, bench, Command::CopyWallLink, "Copy its link", commands);
            }
            if ui.button("Copy the Rust").clicked() {
                bench.messages.report(rust::module(&checked).map(|code| ui.copy_text(code)));
            }
        });
        ui.separator();
        ui.spacing_mut().item_spacing.y = 2.0;
        for (label, text) in &self.rows {
            if !label.is_empty() {
                ui.label(RichText::new(*label).small().strong());
            }
            ui.label(RichText::new(text).size(13.0));
            ui.add_space(3.0);
        }
    }

    fn measure(&mut self, bench: &Workbench) {
        let config = bench.wall.config();
        self.measured = Some(config.written().clone());
        self.steps = steps(config).unwrap_or_default();
        self.rows = match config.config().display.filter(|_| config.ensure(Use::Show).is_ok()) {
            Some(panel) => {
                let generations =
                    (MEASURED_PIXELS / u64::from(panel.pixels())).clamp(1, MAX_FRAMES);
                let trial = Trial {
                    universe: None,
                    config,
                    seed: Some(bench.wall.seed()),
                    generations,
                    bus_hz: None,
                };
                trial.measure().map_or_else(
                    |error| vec![("Problem", format!("{error:#}"))],
                    |budget| report::rows(&budget),
                )
            }
            None => {
                vec![("", "A wall that has a display, and plays, has its budget here.".to_owned())]
            }
        };
    }
}

/// Some groups of options, folded away unless one of them keeps the wall from playing.
fn section(
    ui: &mut Ui,
    bench: &mut Workbench,
    title: &str,
    groups: &[Group],
    more: impl FnOnce(&mut Ui, &mut Workbench),
) {
    let checked = bench.wall.config().clone();
    let is_shown = |setting: &&Setting| {
        setting.applies_to(checked.config().display) || checked.written().options.has(setting.key)
    };
    let mut settings =
        WALL.iter().filter(|setting| groups.contains(&setting.group)).filter(is_shown).peekable();
    if settings.peek().is_none() {
        return;
    }
    let is_wrong = |key| {
        checked
            .problems()
            .iter()
            .any(|problem| problem.key == Key::of_wall(key) && problem.stops <= Use::Show)
    };
    let must_open = settings.any(|setting| is_wrong(setting.key)).then_some(true);
    CollapsingHeader::new(title).open(must_open).show_unindented(ui, |ui| {
        form::show(ui, bench, None, |setting| groups.contains(&setting.group));
        more(ui, bench);
    });
}
