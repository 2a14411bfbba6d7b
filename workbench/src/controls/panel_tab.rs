//! For makers: a wall's config, what it costs, and the code for it.

use egui::{CollapsingHeader, ComboBox, RichText, Ui};
use embedded_life_wall::Model;

use super::{
    act_list::ActList, field::Field, options_form::OptionsForm, style::list_height, toolbar::button,
};
use crate::config::Config;
use crate::config::warnings::{drives, options_for};
use crate::editor::{Workbench, commands::Command};
use crate::firmware::steps::steps;
use crate::panels::{budget::Trial, report, snippet::rust_for};
use crate::settings::panel::{PANELS, Panel};

/// Few enough pixels drawn that measuring does not hold up the window.
const MEASURED_PIXELS: u64 = 1 << 21;
/// As many as `life budget` plays.
const MOST_FRAMES: u64 = 1000;

/// What a budget was measured for: the config, whether it is of the show, and which cells.
type Basis = (Config, bool, u64, Option<u64>);

pub struct PanelTab {
    own_size: Field,
    form: OptionsForm,
    acts: ActList,
    basis: Option<Basis>,
    rows: Vec<report::Row>,
    code: String,
    steps: Vec<String>,
}

impl Default for PanelTab {
    fn default() -> Self {
        Self {
            own_size: Field::new("panel size", "or oled:128x32"),
            form: OptionsForm::new("wall "),
            acts: ActList::new(),
            basis: None,
            rows: Vec::new(),
            code: String::new(),
            steps: Vec::new(),
        }
    }
}

impl PanelTab {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        [&self.own_size].into_iter().chain(self.form.fields()).chain(self.acts.form.fields())
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
        ui.label(RichText::new("Preview on a real display").strong());
        ui.horizontal(|ui| self.choose(ui, bench));
        self.own_size.show_fault(ui);
        button(ui, bench, Command::SwitchShow, "Play the show", commands);
        self.edit_config(ui, bench, commands);
        ui.horizontal(|ui| {
            button(ui, bench, Command::Open, "Open a config", commands);
            button(ui, bench, Command::SaveConfig, "Save it", commands);
        });
        let Some(panel) = bench.look().panel.filter(|_| bench.universe().board().is_some()) else {
            ui.label("Choose a display to see its budget, and the Rust for it.");
            return;
        };
        self.measure(bench, panel);
        let copy = ui.button("Copy the Rust for this look");
        if copy.on_hover_text(RichText::new(&self.code).monospace()).clicked() {
            ui.copy_text(self.code.clone());
        }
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

    fn edit_config(&mut self, ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
        let before = bench.config();
        let mut config = before.clone();
        let model = config.display.map(|panel| panel.model);
        let mut form = |ui: &mut Ui, keys: &[&str], config: &mut Config| {
            self.form.show(ui, keys, config, &Config::check)
        };
        if config.acts.is_empty() {
            form(ui, &["programme"], &mut config);
        }
        if model.is_some_and(|model| !model.is_mono() || drives(model)) {
            form(ui, &["brightness"], &mut config);
        }
        if model.is_some_and(|model| model.has_color_leds() || model == Model::Max7219) {
            form(ui, &["milliamps"], &mut config);
            ui.small(if bench.is_capped() { "The cap is limiting the light now." } else { " " });
        }
        if let Some(warning) = config.darkness() {
            ui.colored_label(ui.visuals().warn_fg_color, format!("Warning: {warning}"));
        }
        let mut outcome = Ok(());
        CollapsingHeader::new("Acts")
            .show_unindented(ui, |ui| outcome = self.acts.show(ui, bench, &mut config));
        CollapsingHeader::new("Colours and pace").show_unindented(ui, |ui| {
            form(ui, &["theme", "spectrum", "delay", "frames-per-generation"], &mut config);
            form(ui, &["hold", "change-over", "seed", "allow-flashes"], &mut config);
        });
        if let Some(model) = model.filter(|&model| drives(model)) {
            CollapsingHeader::new("Wiring").show_unindented(ui, |ui| {
                form(ui, &options_for(model), &mut config);
            });
            CollapsingHeader::new("Firmware for a Pico").show_unindented(ui, |ui| {
                form(ui, &["pins", "button", "sensor", "test-picture"], &mut config);
                super::firmware_section::show(ui, bench, &config, &self.steps, commands);
            });
        }
        if config != before {
            outcome = outcome.and_then(|()| bench.set_config(config));
        }
        bench.report(outcome);
    }

    fn choose(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let current = bench.look().panel;
        let mut chosen = None;
        let name = current.map_or("None".to_owned(), |panel| panel.to_string());
        ComboBox::from_id_salt("panel").selected_text(name).height(list_height(ui)).show_ui(
            ui,
            |ui| {
                let panels = PANELS.iter().map(|entry| (entry.to_string(), Some(entry.panel)));
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (title, panel) in [("None".to_owned(), None)].into_iter().chain(panels) {
                    if ui.selectable_label(current == panel, title).clicked() {
                        chosen = Some(panel);
                    }
                }
            },
        );
        let typed = self.own_size.show(ui, String::new(), str::parse);
        if typed.is_some() {
            chosen = Some(typed);
        }
        if let Some(panel) = chosen
            && panel != current
        {
            bench.set_panel(panel);
        }
    }

    fn measure(&mut self, bench: &Workbench, panel: Panel) {
        let (universe, is_show) = (bench.universe(), bench.plays_show());
        let config = bench.playing_config();
        let basis = Some((config.clone(), is_show, bench.swaps(), bench.still_changes()));
        if self.basis != basis {
            self.basis = basis;
            let pixels = u64::from(panel.size.width) * u64::from(panel.size.height);
            let generations = (MEASURED_PIXELS / pixels).clamp(1, MOST_FRAMES);
            let trial =
                Trial { universe, panel, config: &config, generations, bus_hz: None, is_show };
            let fault = |error: anyhow::Error| vec![("Problem", format!("{error:#}"))];
            self.rows = trial.measure().map_or_else(fault, |budget| report::rows(&budget));
            self.steps = steps(&config).unwrap_or_default();
            self.code = rust_for(panel, &config, universe, is_show)
                .unwrap_or_else(|error| format!("// {error:#}"));
        }
    }
}
