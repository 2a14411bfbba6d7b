//! Changing the rule, the board and the panel, without losing the pattern.

use anyhow::{Error, Result, anyhow};
use embedded_life::board::{Density, SizeError};
use embedded_life::rule::AnyRule;

use super::{Dialog, Workbench};
use crate::read::start::{self, Opened, Output};
use crate::settings::look::ThemeName;
use crate::settings::panel::Panel;
use crate::settings::size::BoardSize;
use crate::settings::start::{Border, StartOptions};
use crate::universe::Universe;

impl Workbench {
    pub fn set_theme(&mut self, theme_name: ThemeName) {
        self.view.look.chosen_theme = Some(theme_name);
    }

    /// The colours follow this until the user chooses a theme.
    pub fn set_dark_mode(&mut self, is_dark: bool) {
        self.view.look.prefers_dark = is_dark;
    }

    /// Hints then speak of taps, and not of keys.
    pub fn set_touched(&mut self, is_touched: bool) {
        self.is_touched = is_touched;
    }

    pub fn set_reseeding(&mut self, reseeds: bool) {
        self.document.reseeds = reseeds;
    }

    pub fn set_step_size(&mut self, generations: u64) {
        self.step_size = generations.max(1);
    }

    /// Starts a random board from this seed. Later ones have the seeds after it.
    pub fn start_from_seed(&mut self, seed: u64) {
        self.finish_editing();
        self.pause();
        self.document.next_seed = seed;
        let outcome = self.document.randomize();
        self.report(outcome);
    }

    /// An untouched soup is made again at this density. Any other cells stay.
    pub fn set_density(&mut self, density: Density) {
        self.document.start.density = Some(density);
        match self.universe().seed {
            Some(seed) => self.start_from_seed(seed),
            None if self.plays_show() => self.restart_show(),
            None => self.notify("The next random board will have that density"),
        }
    }

    /// In MiB, for the plane.
    pub fn set_memory_limit(&mut self, mebibytes: u32) {
        self.document.start.memory = Some(mebibytes.max(1));
        self.document.version.universe.set_memory_limit(self.document.start.memory_bytes());
    }

    pub fn show_notes(&mut self) {
        self.dialog = Some(Dialog::Notes);
    }

    pub fn set_explaining(&mut self, explains_cells: bool) {
        self.explains_cells = explains_cells;
    }

    /// What the user chose for one layout does not hold for the other.
    pub fn set_room_for_sidebar(&mut self, has_room: bool) {
        if has_room != self.has_room_for_sidebar {
            self.wants_sidebar = None;
        }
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
        match self.view.look.panel.map_or(Ok(()), |panel| panel.check_holds(size)) {
            Ok(()) => drop(self.resize(size)),
            Err(why) => self.report(Err(Error::msg(why))),
        }
    }

    /// Moves to the panel's own board. A pattern that does not fit is kept, and the panel refused.
    pub fn set_panel(&mut self, panel: Option<Panel>) {
        let before = std::mem::replace(&mut self.view.look.panel, panel);
        let wall = self.wall.clone();
        if panel != before {
            self.wall.forget_wiring();
        }
        let Some(panel) = panel else {
            return self.restart_show();
        };
        let is_soup = self.universe().seed.is_some() || self.plays_show();
        let live = self.document.census.area.filter(|_| !is_soup).unwrap_or_default();
        if !self.resize(panel.board_for(live.width as usize, live.height as usize)) {
            self.view.look.panel = before;
            self.wall = wall;
        }
    }

    /// A pattern keeps its cells, and an untouched soup its seed. Returns whether it was done.
    fn resize(&mut self, size: BoardSize) -> bool {
        self.finish_editing();
        let now = self.universe();
        let edges = now.border().edges().unwrap_or_default();
        let fresh = match now.seed {
            _ if self.plays_show() => {
                let (rule, border) = self.document.own_rule_and_border();
                Universe::from_cells(size.empty_board(), rule, border, now.memory_limit())
            }
            Some(seed) if size != now.home_size() => {
                now.with_soup(size, edges.into(), seed, now.density)
            }
            _ => return self.change_setting(|universe| universe.enclose(size, edges)),
        };
        self.change_universe(|universe| fresh.map(|fresh| *universe = fresh))
    }

    /// Changes something other than the cells. Returns whether that was done.
    pub(super) fn change_setting(
        &mut self,
        change: impl FnOnce(&mut Universe) -> Result<()>,
    ) -> bool {
        self.change_universe(|universe| {
            // The seed, with the new setting, gives these cells only if they have not been run.
            let seed = universe.seed.filter(|_| universe.generation() == 0);
            let size = universe.home_size();
            change(universe)?;
            universe.seed = seed.filter(|_| universe.home_size() == size);
            Ok(())
        })
    }

    /// A show that was playing starts again after the change.
    fn change_universe(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> bool {
        self.finish_editing();
        self.drop_goal();
        self.pointer.cursor = None;
        let was_showing = self.plays_show();
        let population = self.census().population;
        let (rule, border) = self.document.own_rule_and_border();
        let mut outcome = self.document.edit(|universe| {
            if was_showing {
                // The change is to the show's own settings, and not to those of the act on stage.
                *universe = Universe::from_cells(
                    universe.home_size().empty_board(),
                    rule,
                    border,
                    universe.memory_limit(),
                )?;
            }
            change(universe)
        });
        let is_made = outcome.is_ok();
        self.document.before_show.take_if(|_| is_made);
        if is_made && was_showing {
            outcome = self.start_show(self.document.next_seed);
        } else if is_made && self.document.version.drawing.is_some() {
            // A rule with fewer states loses cells, so the drawing that had them stays as it is.
            if self.document.census.population != population {
                self.document.version.drawing = None;
            }
            self.document.mark_as_drawn(true);
            self.keep_drawing();
        }
        self.document.version.selection = None;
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
        start::from_bytes(
            text.as_bytes(),
            crate::read::MAX_TEXT_BYTES,
            Some(self.universe().rule()),
            &options,
            Output::Anywhere,
        )
    }

    pub(super) fn open_on_its_own_board(&mut self, text: &str) {
        self.view.look.panel = None;
        self.open(self.read_on_its_own_board(text));
    }

    /// Swaps the universe for one that was read from a file or the clipboard.
    pub fn open(&mut self, opened: Result<Opened>) {
        let Opened { universe, warning, extra, path, .. } = match opened {
            Ok(opened) => opened,
            Err(error) if error.is::<SizeError>() => {
                let advice = "under Board, choose a larger size or unbounded edges first";
                return self.report(Err(anyhow!("{error:#}; {advice}")));
            }
            Err(error) => return self.report(Err(error)),
        };
        self.finish_editing();
        self.pause();
        self.document.replace(universe);
        if let Some(path) = path {
            self.adopt_file(path, extra);
        }
        self.view.go_home(&self.document);
        self.pointer.held = None;
        match warning {
            Some(warning) => self.warn(warning),
            None => self.notify("Opened; Play runs it"),
        }
    }
}
