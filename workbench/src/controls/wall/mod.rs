//! The wall's screen: its preview, and beside that the four steps from a panel to a file.

mod act_list;
mod circuit;
mod colours;
mod form;
mod get_step;
mod overlay;
mod panel_step;
mod pictures;
mod power_step;
mod review;
mod schematic;
mod show_step;
mod thumbnails;
mod widgets;

use egui::{Label, Panel, RichText, ScrollArea, Ui};

use super::Shell;
use super::toolbar::{Toolbar, segments};
use crate::editor::{Workbench, commands::Command};
use form::Form;
use review::{Review, Step, in_screen_words};
use {
    get_step::GetStep, overlay::Overlay, panel_step::PanelStep, power_step::PowerStep,
    thumbnails::Thumbnails,
};

const STEPS_WIDTH: f32 = 460.0;
/// The share of an upright screen's height that the steps take.
const STEPS_SHARE: f32 = 0.57;
/// Room for two lines, so that nothing moves as the hint changes.
const HINT_HEIGHT: f32 = 38.0;

#[derive(Default)]
pub struct WallScreen {
    step: Step,
    /// The step that was last drawn. It is drawn once more, so that its fields see that they were left.
    shown: Step,
    review: Review,
    overlay: Overlay,
    thumbnails: Thumbnails,
    panel: PanelStep,
    power: PowerStep,
    get: GetStep,
}

impl WallScreen {
    /// Leaves the rest of `ui` to the preview.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut Workbench,
        shell: Shell,
        is_upright: bool,
        commands: &mut Vec<Command>,
    ) {
        let size = ui.available_size();
        self.review.follow(bench.wall.config());
        let mut toolbar = Toolbar::new(ui, bench, shell, commands);
        Panel::top("wall's menus").show_inside(ui, |ui| toolbar.editing(ui, false));
        let has_steps = !toolbar.bench.layout.hides_steps;
        if has_steps {
            let panel = match is_upright {
                true => Panel::bottom("steps below").exact_size(STEPS_SHARE * size.y),
                false => Panel::right("steps").exact_size(STEPS_WIDTH.min(size.x / 2.0)),
            };
            let form = &mut Form {
                bench: toolbar.bench,
                commands: toolbar.commands,
                review: &self.review.clone(),
                shell,
            };
            panel.resizable(false).show_inside(ui, |ui| self.steps(ui, form));
        }
        Panel::bottom("wall's hint").resizable(false).exact_size(HINT_HEIGHT).show_inside(
            ui,
            |ui| {
                ui.add(
                    Label::new(RichText::new(in_screen_words(&toolbar.bench.hint())).size(13.0))
                        .wrap(),
                );
            },
        );
        Panel::bottom("wall's play row").show_inside(ui, |ui| toolbar.playing_wall(ui));
        if has_steps && self.step == Step::Panel {
            self.overlay.show(ui, bench);
        }
        // The preview, and what is said of the config, catch up with an edit in the next frame.
        if !self.review.is_of(bench.wall.config()) {
            ui.request_repaint();
        }
    }

    fn steps(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        ui.add_space(6.0);
        let titles = Step::ALL.map(|step| {
            format!("{}{}", step.title(), if form.review.has_problem_in(step) { " ⚠" } else { "" })
        });
        if let Some(chosen) = segments(ui, &titles, Some(self.step as usize)) {
            self.step = Step::ALL[chosen];
        }
        ui.separator();
        let step = std::mem::replace(&mut self.shown, self.step);
        ScrollArea::vertical().id_salt(step as u8).auto_shrink(false).show(ui, |ui| {
            match step {
                Step::Panel => self.panel.show(ui, form),
                Step::Show => show_step::show(ui, form, &mut self.thumbnails),
                Step::Power => self.power.show(ui, form),
                Step::Get => self.step = self.get.show(ui, form).unwrap_or(self.step),
            }
            ui.add_space(8.0);
            if let Some(&next) = Step::ALL.get(step as usize + 1)
                && ui.button(format!("Next: {}", next.title())).clicked()
            {
                self.step = next;
            }
            ui.add_space(8.0);
        });
        if step != self.step {
            ui.request_repaint();
        }
    }
}
