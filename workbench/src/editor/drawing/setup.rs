//! Changing the rule, the board and the panel, without losing the pattern.

use anyhow::{Error, Result, anyhow};
use embedded_life::board::{Density, SizeError};
use embedded_life::rule::AnyRule;
use embedded_life_wall::{Coloring, Panel, ThemeName};

use super::editor::Editor;
use crate::read::start::{self, Opened, Output};
use crate::settings::start::{Border, StartOptions};
use crate::settings::{count::grouped, size::BoardSize};
use crate::storage::Edit;
use crate::universe::Universe;

impl Editor {
    pub fn set_theme(&mut self, theme_name: ThemeName) {
        self.view.look.chosen_theme = Some(Coloring::Named(theme_name));
    }

    pub fn reseeds(&mut self) -> &mut bool {
        &mut self.document.reseeds
    }

    /// That of the soup on the board, or else of the next.
    pub fn density(&self) -> Option<Density> {
        let universe = self.universe();
        if universe.seed.is_some() { universe.density } else { self.document.start.density }
    }

    /// Starts a random board from this seed. Later ones have the seeds after it.
    pub fn start_from_seed(&mut self, seed: u64) {
        self.finish_editing();
        self.pause();
        self.document.next_seed = seed;
        let outcome = self.document.randomize();
        self.messages.report(outcome);
    }

    /// An untouched soup is made again at this density. Any other cells stay.
    pub fn set_density(&mut self, density: Density) {
        self.document.start.density = Some(density);
        match self.universe().seed {
            Some(seed) => self.start_from_seed(seed),
            None => self.messages.notify("The next random board will have that density"),
        }
    }

    /// In MiB, for the plane.
    pub fn set_memory_limit(&mut self, mebibytes: u32) {
        self.document.start.memory = Some(mebibytes.max(1));
        self.document.version.universe.set_memory_limit(self.document.start.memory_bytes());
    }

    pub fn set_rule(&mut self, rule: AnyRule) {
        self.finish_editing();
        let before = self.universe().population();
        self.change_setting(|universe| universe.set_rule(rule));
        if let lost @ 1.. = before.saturating_sub(self.universe().population()) {
            self.messages.notify(format!(
                "Removed the dying cells that {rule} has no state for: {}. Undo brings them back",
                grouped(lost)
            ));
        }
    }

    pub(crate) fn reset_generation(&mut self) {
        self.change_setting(|universe| {
            universe.set_generation(0);
            Ok(())
        });
    }

    pub(crate) fn switch_inheriting(&mut self) {
        if self.document.is_plane() {
            return self
                .messages
                .notify("Inherited colour needs a board; under Board, choose other edges");
        }
        self.document.set_inheriting(!self.document.inherits_colour());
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
                let has_opened = self.change_setting(Universe::unroll);
                if has_opened {
                    self.view.look.panel = None;
                }
            }
            (Some(edges), Ok(size)) => {
                self.change_setting(|universe| universe.enclose(size, edges));
            }
            (_, Err(error)) => self.messages.report(Err(error)),
        }
    }

    pub fn set_size(&mut self, size: BoardSize) {
        match self.view.look.panel.map_or(Ok(()), |panel| size.check_fits(panel)) {
            Ok(()) => drop(self.resize(size)),
            Err(why) => self.messages.report(Err(Error::msg(why))),
        }
    }

    /// Moves to the panel's own board. A pattern that does not fit is kept, and the panel refused.
    pub fn set_panel(&mut self, panel: Option<Panel>) {
        let live = self
            .document
            .census
            .area
            .filter(|_| self.universe().seed.is_none())
            .unwrap_or_default();
        if panel.is_none_or(|panel| {
            self.resize(BoardSize::on_panel(panel, live.width as usize, live.height as usize))
        }) {
            self.view.look.panel = panel;
        }
    }

    /// A pattern keeps its cells, and an untouched soup its seed. Returns whether it was done.
    fn resize(&mut self, size: BoardSize) -> bool {
        self.finish_editing();
        let now = self.universe();
        let edges = now.border().edges().unwrap_or_default();
        let Some(seed) = now.seed.filter(|_| size != now.home_size()) else {
            return self.change_setting(|universe| universe.enclose(size, edges));
        };
        let fresh = now.with_soup(size, edges.into(), seed, now.density);
        self.change_universe(|universe| fresh.map(|fresh| *universe = fresh))
    }

    /// Changes something other than the cells. Returns whether that was done.
    fn change_setting(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> bool {
        self.change_universe(|universe| {
            // The seed, with the new setting, gives these cells only if they have not been run.
            let seed = universe.seed.filter(|_| universe.generation() == 0);
            let size = universe.home_size();
            change(universe)?;
            universe.seed = seed.filter(|_| universe.home_size() == size);
            Ok(())
        })
    }

    fn change_universe(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> bool {
        self.finish_editing();
        self.drop_goal();
        self.pointer.cursor = None;
        let outcome = self.document.edit(change);
        let is_made = outcome.is_ok();
        if is_made && self.is_drawn() {
            self.document.mark_as_drawn(false);
            self.keep(Edit::Other);
        }
        self.document.version.selection = None;
        self.messages.report(outcome);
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
    pub(crate) fn read_on_its_own_board(&self, text: &str) -> Result<Opened> {
        let options = StartOptions { memory: self.document.start.memory, ..Default::default() };
        start::from_bytes(
            &mut text.as_bytes(),
            crate::read::MAX_TEXT_BYTES,
            Some(self.universe().rule()),
            &options,
            Output::Anywhere,
        )
    }

    pub(crate) fn open_on_its_own_board(&mut self, text: &str) {
        self.view.look.panel = None;
        self.open(self.read_on_its_own_board(text));
    }

    /// Swaps the universe for one that was read from a file or the clipboard.
    pub fn open(&mut self, opened: Result<Opened>) {
        let Opened { universe, warning, extra, path, .. } = match opened {
            Ok(opened) => opened,
            Err(error) if error.is::<SizeError>() => {
                let advice = "under Board, choose a larger size or unbounded edges first";
                return self.messages.report(Err(anyhow!("{error:#}; {advice}")));
            }
            Err(error) => return self.messages.report(Err(error)),
        };
        self.finish_editing();
        self.pause();
        self.document.replace(universe);
        if let Some(path) = path {
            self.adopt_file(path, extra);
        }
        self.view.go_home(self.document.shown());
        self.pointer.held = None;
        match warning {
            Some(warning) => self.messages.warn(warning),
            None => self.messages.notify("Opened; Play runs it"),
        }
    }
}
