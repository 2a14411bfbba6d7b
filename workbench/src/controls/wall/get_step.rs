//! Step 4: the wall as a file, as code, as a command or as a link.

use anyhow::Result;
use egui::{Button, RichText, Ui};

use super::widgets::{self, heading, note};
use super::{form::Form, review::Step};
use crate::config::{Checked, Problem, Use, Written, rust, stream_command};
use crate::editor::commands::Command;
use crate::firmware::{self, CAVEAT};
use crate::panels::{budget::Trial, report};

/// Few enough pixels drawn that measuring does not hold up the window.
const MEASURED_PIXELS: u64 = 1 << 21;
/// As many as `life budget` plays.
const MAX_FRAMES: u64 = 1000;

#[derive(Default)]
pub struct GetStep {
    outcomes: Option<Outcomes>,
    /// It is measured only once it is asked for.
    budget: Option<Vec<report::Row>>,
}

/// Each way to get one config, or why that cannot be had.
struct Outcomes {
    written: Written,
    firmware: Result<()>,
    header: Result<()>,
    rust: Result<String>,
    stream: Result<String>,
}

impl GetStep {
    /// Returns the step that the user asks to go to.
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_>) -> Option<Step> {
        let checked = form.checked();
        if self.outcomes.take_if(|outcomes| outcomes.written != *checked.written()).is_some() {
            self.budget = None;
        }
        let outcomes = self.outcomes.get_or_insert_with(|| Outcomes {
            written: checked.written().clone(),
            firmware: firmware::uf2(checked).map(drop),
            header: checked.c_header().map(drop),
            rust: rust::module(checked),
            stream: stream_command::of(checked),
        });
        if checked.config().test_picture {
            widgets::warning(
                ui,
                "The test picture is on, so the wall will show only that. Switch it off in step 1.",
            );
        }
        let mut page = Page { form, step: None };
        page.offers(ui, outcomes);
        let step = page.step;
        widgets::fold(ui, "Its memory, speed and current", false, |ui| {
            for (label, text) in
                self.budget.get_or_insert_with(|| budget(checked, form.bench.wall.seed()))
            {
                note(ui, &if label.is_empty() { text.clone() } else { format!("{label}: {text}") });
            }
        });
        form.more(ui, "More", Step::Get, &[]);
        step
    }
}

struct Page<'a, 'b> {
    form: &'a mut Form<'b>,
    step: Option<Step>,
}

impl Page<'_, '_> {
    fn offers(&mut self, ui: &mut Ui, outcomes: &Outcomes) {
        heading(ui, "On a Raspberry Pi Pico");
        if self.offer(ui, "Save the firmware (UF2)", &outcomes.firmware) {
            self.form.commands.push(Command::SaveFirmware);
        }
        note(
            ui,
            &format!("Step 3 says how to put it on the board, and how to wire that. {CAVEAT}"),
        );

        heading(ui, "On a WLED that you already own");
        if let Ok(line) = &outcomes.stream {
            ui.label(RichText::new(line).code().size(14.0));
        }
        if self.offer(ui, "Copy the command", &outcomes.stream) {
            outcomes.stream.iter().for_each(|line| ui.copy_text(line.clone()));
        }
        let has_acts = !outcomes.written.acts.is_empty();
        let file = format!(" First save the settings below, as {}.", stream_command::FILE_NAME);
        note(
            ui,
            &format!(
                "A computer that has the `life` program sends the frames. Put in your own WLED's name.{}",
                if has_acts { &file } else { "" }
            ),
        );

        heading(ui, "In a program of your own");
        if self.offer(ui, "Save the Arduino header", &outcomes.header) {
            self.form.commands.push(Command::SaveHeader);
        }
        note(ui, "Put it beside a sketch that uses the EmbeddedLife library.");
        if self.offer(ui, "Copy the Rust", &outcomes.rust) {
            outcomes.rust.iter().for_each(|code| ui.copy_text(code.clone()));
        }

        heading(ui, "To keep, or to share");
        ui.horizontal_wrapped(|ui| {
            for (title, command) in [
                ("Save the settings (TOML)", Command::SaveConfig),
                ("Copy a link", Command::CopyWallLink),
                ("Save a GIF…", Command::ExportGif),
                ("Open settings or a UF2…", Command::Open),
            ] {
                if self.form.shell.has(command) && widgets::chip(ui, title, false) {
                    self.form.commands.push(command);
                }
            }
        });
    }

    /// A button, and under it what keeps it from working. Returns whether it was clicked.
    fn offer<T>(&mut self, ui: &mut Ui, title: &str, outcome: &Result<T>) -> bool {
        let is_clicked = ui.add_enabled(outcome.is_ok(), Button::new(title).wrap()).clicked();
        let Err(error) = outcome else { return is_clicked };
        let Some(problem) = error.downcast_ref::<Problem>() else {
            widgets::error(ui, &format!("{error:#}"));
            return false;
        };
        widgets::error(ui, &problem.to_string());
        let step = Step::of(problem.key);
        if ui.button(format!("Mend it in step {}", step as u8 + 1)).clicked() {
            self.step = Some(step);
        }
        false
    }
}

fn budget(config: &Checked, seed: u64) -> Vec<report::Row> {
    let Some(panel) = config.config().display.filter(|_| config.ensure(Use::Show).is_ok()) else {
        return vec![("", "These are measured once the wall has a panel, and plays.".to_owned())];
    };
    let generations = (MEASURED_PIXELS / u64::from(panel.pixels())).clamp(1, MAX_FRAMES);
    let trial = Trial { universe: None, config, seed: Some(seed), generations, bus_hz: None };
    trial.measure().map_or_else(
        |error| vec![("Problem", format!("{error:#}"))],
        |budget| report::rows(&budget),
    )
}
