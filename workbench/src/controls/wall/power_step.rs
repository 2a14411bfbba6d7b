//! Step 3: the supply, the circuit, and the steps for wiring it.

use egui::Ui;
use embedded_life_wall::{Cap, Fitting, Panel, Pin, pico};

use super::widgets::{self, chip, heading, note};
use super::{circuit, form::Form, review::Step, review::in_screen_words};
use crate::config::Checked;
use crate::firmware::steps::{Guide, guide};
use crate::panels::supply::{advised_milliamps, in_amps};

const COMMON_MILLIAMPS: [u32; 4] = [2000, 3000, 4000, 10_000];

/// All of this takes a run of the show to work out.
#[derive(Default)]
pub struct PowerStep {
    /// The config that the rest is for.
    checked: Checked,
    advised: Option<u32>,
    guide: Option<Guide>,
}

impl PowerStep {
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let Some(panel) = form.config().display.map(|_| form.config().panel()) else {
            return note(ui, "Choose a panel in step 1 first.");
        };
        // It would take too long to follow each key that is typed.
        if !form.review.is_of(&self.checked) && !ui.text_edit_focused() {
            let checked = form.checked().clone();
            *self = Self {
                advised: advised_milliamps(&checked).ok().flatten(),
                guide: guide(&checked).ok(),
                checked,
            };
        }
        if panel.least_milliamps().is_some() {
            self.supply(ui, form, panel);
        }
        form.field(ui, "milliamps");
        form.field(ui, "brightness");
        if let Some(darkness) = form.checked().darkness() {
            widgets::warning(ui, &darkness);
        }
        if pico::drives(panel)
            && form.config().fitted_parts().is_none_or(|parts| parts.fitting == Fitting::Wires)
        {
            extras(ui, form);
        }
        form.more(ui, "Pins, and a timer", Step::Power, &["milliamps", "brightness"]);

        let Some(guide) = &self.guide else {
            return note(
                ui,
                "The circuit appears here once a Pico can play this wall. Step 4 says what is in the way.",
            );
        };
        if let Some(schematic) = circuit::of(&self.checked, guide.power) {
            heading(ui, "The circuit");
            schematic.show(ui);
            note(ui, "Wires are joined only where there is a dot.");
        }
        heading(ui, "Step by step");
        for (number, step) in (1..).zip(&guide.steps) {
            ui.label(format!("{number}. {}", in_screen_words(step)));
        }
    }

    fn supply(&self, ui: &mut Ui, form: &mut Form<'_>, panel: Panel) {
        heading(ui, "What does your supply's label say?");
        let cap = form.config().milliamps;
        ui.horizontal_wrapped(|ui| {
            if !panel.needs_own_supply()
                && chip(ui, "I use USB", !form.checked().written().options.has("milliamps"))
            {
                form.set("milliamps", None);
            }
            for milliamps in COMMON_MILLIAMPS {
                if chip(
                    ui,
                    &format!("5 V, {}", in_amps(milliamps)),
                    cap == Cap::Milliamps(milliamps),
                ) {
                    form.set("milliamps", Some(&in_amps(milliamps)));
                }
            }
        });
        if let Some(advised) = self.advised {
            let supply = form.config().light().supply_milliamps(panel);
            let (advised, verdict) = match supply {
                // Until it is told otherwise, the wall may draw all of that.
                Some(assumed) if cap == Cap::Safe => (advised.max(assumed), ""),
                Some(supply) if supply < advised => {
                    (advised, " Yours is safe, but the wall is dimmer.")
                }
                Some(_) | None => (advised, " Yours is enough."),
            };
            ui.label(format!(
                "For all of this show's light, we advise 5 V and {}.{verdict}",
                in_amps(advised)
            ));
        }
        note(
            ui,
            if form.bench.is_capped() { "The supply limits the light just now." } else { " " },
        );
    }
}

/// Each gets a pin that is free.
fn extras(ui: &mut Ui, form: &mut Form<'_>) {
    let config = form.config();
    heading(ui, "Extras");
    for (name, label, now, pins) in [
        ("button", "A button, for the next game and for dimming", config.button, [15, 14, 22]),
        ("sensor", "A light sensor, to dim it in the dark", config.sensor, [26, 27, 28]),
    ] {
        let mut has_one = now.and_then(Pin::gpio).is_some();
        if ui.checkbox(&mut has_one, label).changed() {
            let free =
                pins.into_iter().find(|&pin| pico::wires(config).all(|(used, ..)| used != pin));
            form.set(name, has_one.then(|| format!("GP{}", free.unwrap_or(pins[0]))).as_deref());
        }
    }
}
