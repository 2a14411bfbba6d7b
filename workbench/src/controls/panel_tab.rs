//! For makers: a panel's preview, what Life costs on it, and the code for it.

use egui::{ComboBox, Grid, RichText, Ui};
use embedded_life::rule::AnyRule;
use embedded_life_plane::Area;

use super::{field::Field, style::list_height, toolbar::button};
use crate::editor::{Workbench, commands::Command};
use crate::panels::{budget::Trial, report, snippet::rust_for};
use crate::settings::panel::{PANELS, Panel};
use crate::settings::start::{Border, Programme};
use crate::settings::{
    Choice,
    count::{grouped, parse_number},
    look::{Light, Look},
};

/// Few enough cells stepped that measuring does not hold up the window.
const MEASURED_CELLS: u64 = 2_000_000;

/// What a budget was measured for.
type Basis = (Look, Option<Area>, AnyRule, Border, u64);

pub struct PanelTab {
    own_size: Field,
    brightness: Field,
    milliamps: Field,
    basis: Option<Basis>,
    rows: Vec<report::Row>,
}

impl Default for PanelTab {
    fn default() -> Self {
        Self {
            own_size: Field::new("panel size", "or oled:128x32"),
            brightness: Field::new("brightness", "0 to 255"),
            milliamps: Field::new("milliamps", "no cap"),
            basis: None,
            rows: Vec::new(),
        }
    }
}

impl PanelTab {
    pub fn fields(&self) -> [&Field; 3] {
        [&self.own_size, &self.brightness, &self.milliamps]
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
        ui.label(RichText::new("Preview on a real display").strong());
        ui.horizontal(|ui| self.choose(ui, bench));
        self.own_size.show_fault(ui);
        ui.horizontal(|ui| {
            button(ui, bench, Command::SwitchShow, "Play the show", commands);
            choose_programme(ui, bench);
        });
        if bench.look().panel.is_some_and(|panel| !panel.is_mono()) {
            self.choose_light(ui, bench);
        }
        let universe = bench.universe();
        let look = bench.look();
        let Some(panel) = look.panel.filter(|_| universe.board().is_some()) else {
            ui.label("Choose a display to see its budget, and the Rust for it.");
            return;
        };
        let programme = bench.plays_show().then_some(bench.programme());
        let code = rust_for(panel, look, universe, programme);
        if ui
            .button("Copy the Rust for this look")
            .on_hover_text(RichText::new(&code).monospace())
            .clicked()
        {
            ui.copy_text(code);
        }
        ui.separator();
        self.measure(bench, panel);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (label, text) in &self.rows {
            if !label.is_empty() {
                ui.label(RichText::new(*label).small().strong());
            }
            ui.label(RichText::new(text).size(13.0));
            ui.add_space(3.0);
        }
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

    /// These are typed, since a swipe that began on a slider would move it and not the tab.
    fn choose_light(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        /// What is left of USB's 500 mA, once a Pico and 256 dark LEDs have had theirs.
        const USUAL: Light = Light { brightness: 110, milliamps: Some(200) };
        let current = bench.look().light;
        let mut is_lit = current.is_some();
        let mut light = current.unwrap_or(USUAL);
        ui.checkbox(&mut is_lit, "Dim it, and cap its current");
        if is_lit {
            Grid::new("light").num_columns(2).show(ui, |ui| {
                ui.label("Brightness");
                let typed = self.brightness.show(ui, light.brightness.to_string(), parse_number);
                light.brightness = typed.unwrap_or(light.brightness);
                ui.end_row();
                ui.label("Cap, mA");
                let cap = light.milliamps.map(grouped).unwrap_or_default();
                light.milliamps = self.milliamps.show(ui, cap, parse_number).or(light.milliamps);
            });
            self.brightness.show_fault(ui);
            self.milliamps.show_fault(ui);
        }
        bench.set_light(is_lit.then_some(light));
    }

    fn measure(&mut self, bench: &Workbench, panel: Panel) {
        let universe = bench.universe();
        let look = bench.look();
        let basis =
            Some((look, universe.bounds(), universe.rule(), universe.border(), bench.swaps()));
        if self.basis != basis {
            self.basis = basis;
            let pixels = u64::from(panel.size.width) * u64::from(panel.size.height);
            let show = bench.plays_show().then(|| bench.show_plan(0));
            let generations = (MEASURED_CELLS / pixels).clamp(1, 200);
            let budget = Trial { universe, panel, look, generations, bus_hz: None, show }.measure();
            self.rows = budget.map(|budget| report::rows(&budget)).unwrap_or_default();
        }
    }
}

fn choose_programme(ui: &mut Ui, bench: &mut Workbench) {
    let current = bench.programme();
    ComboBox::from_id_salt("programme")
        .selected_text(current.name())
        .height(list_height(ui))
        .show_ui(ui, |ui| {
            for &programme in Programme::ALL {
                if ui.selectable_label(programme == current, programme.name()).clicked() {
                    bench.set_programme(programme);
                }
            }
        });
}
