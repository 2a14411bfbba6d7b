//! Changing the rule, the board and the panel, without losing the pattern.

use anyhow::{Error, Result, anyhow};
use embedded_life::rule::AnyRule;
use embedded_life::{board::Density, pattern::FitError};

use super::{Dialog, Workbench};
use crate::panels::show::{PreviewShow, ShowPlan};
use crate::read::start::{self, Opened, Output};
use crate::settings::look::{Light, ThemeName};
use crate::settings::panel::Panel;
use crate::settings::size::BoardSize;
use crate::settings::start::{Border, Programme, StartOptions};
use crate::universe::{Universe, soup};

impl Workbench {
    pub fn set_theme(&mut self, theme_name: ThemeName) {
        self.view.look.theme_name = theme_name;
    }

    pub fn set_light(&mut self, light: Option<Light>) {
        self.view.look.light = light;
    }

    pub fn set_reseeding(&mut self, reseeds: bool) {
        self.document.reseeds = reseeds;
    }

    pub fn set_step_size(&mut self, generations: u64) {
        self.step_size = generations.max(1);
    }

    /// Starts a random board from this seed. Later ones have the seeds after it.
    pub fn start_from_seed(&mut self, seed: u64, density: Option<Density>) {
        self.pause();
        self.document.next_seed = seed;
        self.document.start.density = density;
        let outcome = self.document.randomize();
        self.report(outcome);
    }

    /// In MiB, for the plane.
    pub fn set_memory_limit(&mut self, mebibytes: u32) {
        self.document.start.memory = Some(mebibytes.max(1));
        self.document.sheet.universe.set_memory_limit(self.document.start.memory_bytes());
    }

    pub fn show_notes(&mut self) {
        self.dialog = Some(Dialog::Notes);
    }

    pub fn set_explaining(&mut self, explains_cells: bool) {
        self.explains_cells = explains_cells;
    }

    pub fn set_room_for_sidebar(&mut self, has_room: bool) {
        self.has_room_for_sidebar = has_room;
    }

    /// Shows each cell at this many pixels, until the user asks for a fit.
    pub fn set_pitch(&mut self, pixels: Option<u32>) {
        self.view.fixed_pitch = pixels;
    }

    pub fn set_rule(&mut self, rule: AnyRule) {
        self.change_setting(|universe| universe.set_rule(rule));
    }

    pub(super) fn switch_inheriting(&mut self) {
        if self.document.is_plane() {
            return self.notify("Inherited colour needs a board; under Board, choose other edges");
        }
        self.document.set_inheriting(!self.document.inherits_colour());
        self.restart_show();
    }

    /// The board's size, or on the plane that of a board that would hold the pattern.
    pub fn board_size(&self) -> Result<BoardSize> {
        let universe = self.document.universe();
        let live = self.document.census.area;
        let frame = universe.frame_for(live);
        let size = if Some(frame) == universe.home() {
            BoardSize::of_area(frame)
        } else {
            BoardSize::of_area(frame)
                .and_then(|_| BoardSize::around(frame.width as usize, frame.height as usize))
        };
        size.map_err(|why| Error::msg(why).context("the pattern is too large for a board"))
    }

    pub fn set_border(&mut self, border: Border) {
        match (border.edges(), self.board_size()) {
            (None, _) => {
                self.document.show = None;
                let has_opened = self.change_setting(Universe::open_up);
                if has_opened {
                    self.view.look.panel = None;
                }
            }
            (Some(edges), Ok(size)) => {
                self.change_setting(|universe| universe.enclose(size, edges));
            }
            (_, Err(error)) => self.report(Err(error)),
        }
    }

    pub fn set_size(&mut self, size: BoardSize) {
        let edges = self.document.universe().border().edges().unwrap_or_default();
        let fits = self.view.look.panel.map_or(Ok(()), |panel| panel.check_holds(size));
        self.change_setting(|universe| {
            fits.map_err(Error::msg).and_then(|()| universe.enclose(size, edges))
        });
    }

    /// Moves to the panel's own board. A soup that does not fit gives way to a new one, but a
    /// pattern that does not fit is kept, and the panel refused.
    pub fn set_panel(&mut self, panel: Option<Panel>) {
        self.drop_goal();
        let before = self.view.look;
        if before.theme_name == ThemeName::suiting(before.panel) {
            self.view.look.theme_name = ThemeName::suiting(panel);
        }
        self.view.look.panel = panel;
        let Some(panel) = panel else {
            return self.restart_show();
        };
        let universe = self.document.universe();
        let live = self.document.census.area.unwrap_or_default();
        let (width, height) = (live.width as usize, live.height as usize);
        let size = panel.board_for(width, height);
        let edges = universe.border().edges().unwrap_or_default();
        let is_soup = universe.seed.is_some() || self.document.show.is_some();
        let has_moved = self.change_setting(|universe| {
            if is_soup && !size.holds(width, height) {
                let seed = universe.seed.unwrap_or_default();
                let cells = soup(panel.usual_board(), None, seed);
                *universe = universe.with_cells(cells, edges.into())?;
                universe.seed = Some(seed);
                return Ok(());
            }
            universe.enclose(size, edges)
        });
        if !has_moved {
            self.view.look = before;
        }
    }

    pub fn set_programme(&mut self, programme: Programme) {
        self.programme = programme;
        self.restart_show();
    }

    /// What the show would play from this seed.
    pub fn show_plan(&self, seed: u64) -> ShowPlan {
        ShowPlan { programme: self.programme, density: self.document.start.density, seed }
    }

    pub(super) fn start_show(&mut self, seed: u64) -> Result<()> {
        let plan = self.show_plan(seed);
        self.document.start_show(PreviewShow::new(self.document.universe(), self.view.look, plan)?)
    }

    fn restart_show(&mut self) {
        if self.document.show.is_some() {
            let seed = self.document.take_seed();
            let started = self.start_show(seed);
            self.report(started);
        }
    }

    /// A show that was playing starts again with the new setting. Returns whether it was made.
    fn change_setting(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> bool {
        self.drop_goal();
        self.hand.cursor = None;
        let was_showing = self.document.show.is_some();
        let seed = self.document.next_seed;
        let mut outcome = self.document.edit(change);
        let is_made = outcome.is_ok();
        if is_made && was_showing {
            outcome = self.start_show(seed);
        }
        self.document.sheet.selection = None;
        self.report(outcome);
        is_made
    }

    /// The flags that a pattern is opened with, and where it will be shown.
    pub fn opening(&self) -> (StartOptions, Output) {
        let edges = self.document.start.edges.filter(|&edges| edges != Border::Open);
        // A size from the flags holds for as long as the board has it.
        let now = self.document.universe().board().map(BoardSize::of);
        let size = self.document.start.size.filter(|&size| Some(size) == now);
        (
            StartOptions { edges, size, ..self.document.start.clone() },
            Output::of(self.view.look.panel),
        )
    }

    /// Reads pattern text as if no board or panel had been chosen.
    pub(super) fn read_on_its_own_board(&self, text: &str) -> Result<Opened> {
        let options = StartOptions { memory: self.document.start.memory, ..Default::default() };
        start::from_text(text, &options, Output::Anywhere)
    }

    pub(super) fn open_on_its_own_board(&mut self, text: &str) {
        self.view.look.panel = None;
        self.open(self.read_on_its_own_board(text));
    }

    /// Swaps the universe for one that was read from a file or the clipboard.
    pub fn open(&mut self, opened: Result<Opened>) {
        let Opened { universe, warning, plain_format, path } = match opened {
            Ok(opened) => opened,
            Err(error) if error.is::<FitError>() => {
                let advice = "under Board, choose a larger size or unbounded edges first";
                return self.report(Err(anyhow!("{error:#}; {advice}")));
            }
            Err(error) => return self.report(Err(error)),
        };
        self.pause();
        self.document.replace(universe);
        self.task = None;
        if let Some(path) = path {
            self.adopt_file(path, plain_format);
        }
        self.view.go_home(&self.document);
        self.hand.held = None;
        match warning {
            Some(warning) => self.warn(warning),
            None => self.notify("Opened; Play runs it"),
        }
    }
}
