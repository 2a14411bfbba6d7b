//! For makers: a panel's preview, what Life costs on it, and the code for it.

use egui::{ComboBox, RichText, Ui};
use embedded_life::Rule;
use embedded_life_plane::Area;

use super::{Wish, board_tab::Field, toolbar::button};
use crate::preview::{budget::Trial, snippet::rust_for};
use crate::settings::panel::{PANELS, Panel};
use crate::settings::start::{Border, Programme};
use crate::settings::{choices, look::Look, name_of, size::BoardSize};
use crate::workbench::{Workbench, commands::Command};

/// Few enough cells stepped that measuring does not hold up the window.
const MEASURED_CELLS: u64 = 2_000_000;

/// What a budget was measured for.
type Basis = (Look, Option<Area>, Rule, Border, u64);

#[derive(Default)]
pub struct PanelTab {
    own_size: Field,
    basis: Option<Basis>,
    budget: Vec<(String, String)>,
}

impl PanelTab {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench, wishes: &mut Vec<Wish>) {
        ui.label(RichText::new("Preview on a real display").strong());
        ui.horizontal(|ui| self.choose(ui, bench));
        self.own_size.show_fault(ui);
        ui.horizontal(|ui| {
            button(ui, bench, Command::SwitchShow, "Play the show", wishes);
            ComboBox::from_id_salt("programme").selected_text(name_of(&bench.programme)).show_ui(
                ui,
                |ui| {
                    for &programme in choices::<Programme>() {
                        if ui
                            .selectable_label(bench.programme == programme, name_of(&programme))
                            .clicked()
                        {
                            bench.set_programme(programme);
                        }
                    }
                },
            );
        });
        let (universe, look) = (bench.game.universe(), bench.view.look);
        let (Some(panel), Some(cells)) = (look.panel, universe.board()) else {
            ui.label("Choose a display to see its budget, and the Rust for it.");
            return;
        };
        let programme = bench.game.show.is_some().then_some(bench.programme);
        let code = rust_for(
            panel,
            look,
            BoardSize::of(cells),
            universe.rule(),
            universe.border(),
            programme,
        );
        if ui
            .button("Copy the Rust for this look")
            .on_hover_text(RichText::new(&code).monospace())
            .clicked()
        {
            wishes.push(Wish::CopyText(code));
        }
        ui.separator();
        self.measure(bench, panel);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (label, text) in self.budget.iter().skip(1) {
            if !label.is_empty() {
                ui.label(RichText::new(label).small().strong());
            }
            ui.label(RichText::new(text).size(13.0));
            ui.add_space(3.0);
        }
    }

    fn choose(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (current, mut chosen) = (bench.view.look.panel, None);
        let name = current.map_or("None".to_owned(), |panel| panel.to_string());
        ComboBox::from_id_salt("panel").selected_text(name).height(420.0).show_ui(ui, |ui| {
            let panels = PANELS.iter().map(|&(name, panel, what)| {
                (format!("{name}: {}x{} {what}", panel.size.width, panel.size.height), Some(panel))
            });
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            for (title, panel) in [("None".to_owned(), None)].into_iter().chain(panels) {
                if ui.selectable_label(current == panel, title).clicked() {
                    chosen = Some(panel);
                }
            }
        });
        let typed = self.own_size.show(ui, String::new(), "or oled:128x32");
        chosen
            .or(typed.map(Some))
            .filter(|&panel| panel != current)
            .into_iter()
            .for_each(|panel| bench.set_panel(panel));
    }

    fn measure(&mut self, bench: &Workbench, panel: Panel) {
        let (universe, look) = (bench.game.universe(), bench.view.look);
        let basis =
            Some((look, universe.bounds(), universe.rule(), universe.border(), bench.game.swaps));
        if std::mem::replace(&mut self.basis, basis) != basis {
            let pixels = u64::from(panel.size.width) * u64::from(panel.size.height);
            let generations = (MEASURED_CELLS / pixels).clamp(1, 200);
            let budget = Trial { universe, panel, look, generations, bus_hz: None }.measure();
            self.budget = budget.map(|budget| budget.lines).unwrap_or_default();
        }
    }
}
