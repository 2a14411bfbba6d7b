//! Changing the rule, the board and the panel, without losing the pattern.

use anyhow::{Error, Result, anyhow};
use embedded_life::{FitError, Rule};

use super::Workbench;
use crate::preview::show::{Billing, DesktopShow};
use crate::settings::look::ThemeName;
use crate::settings::panel::Panel;
use crate::settings::size::BoardSize;
use crate::settings::start::{Border, Programme, StartOptions};
use crate::universe::{Universe, size_of_area, start::Venue};

impl Workbench {
    pub fn set_rule(&mut self, rule: Rule) {
        self.change_setting(|universe| universe.set_rule(rule));
    }

    /// The board's size, or on the plane that of a board that would hold the pattern.
    pub fn board_size(&self) -> Result<BoardSize> {
        let (universe, live) = (self.game.universe(), self.game.census.area);
        let frame = universe.frame_for(live);
        let size = if Some(frame) == universe.home() {
            size_of_area(frame)
        } else {
            size_of_area(frame)
                .and_then(|_| BoardSize::around(frame.width as usize, frame.height as usize))
        };
        size.map_err(|why| Error::msg(why).context("the pattern is too large for a board"))
    }

    pub fn set_border(&mut self, border: Border) {
        match (border.edges(), self.board_size()) {
            (None, _) => {
                self.game.show = None;
                if self.change_setting(Universe::open_up) {
                    (self.game.start.edges, self.view.look.panel) = (Some(border), None);
                }
            }
            (Some(edges), Ok(size)) => {
                self.change_setting(|universe| universe.enclose(size, edges));
            }
            (_, Err(error)) => self.report(Err(error)),
        }
    }

    pub fn set_size(&mut self, size: BoardSize) {
        let edges = self.game.universe().border().edges().unwrap_or_default();
        let fits = self.view.look.panel.map_or(Ok(()), |panel| panel.check_holds(size));
        self.change_setting(|universe| {
            fits.map_err(Error::msg).and_then(|()| universe.enclose(size, edges))
        });
    }

    /// Moves to the panel's own board. A soup that does not fit gives way to a new one, but a
    /// pattern that does not fit is kept, and the panel refused.
    pub fn set_panel(&mut self, panel: Option<Panel>) {
        let before = self.view.look;
        if before.theme_name == ThemeName::suiting(before.panel) {
            self.view.look.theme_name = ThemeName::suiting(panel);
        }
        self.view.look.panel = panel;
        let Some(panel) = panel else {
            return self.restart_show();
        };
        let (universe, live) = (self.game.universe(), self.game.census.area.unwrap_or_default());
        let (width, height) = (live.width as usize, live.height as usize);
        let (size, edges) =
            (panel.board_for(width, height), universe.border().edges().unwrap_or_default());
        let is_soup = universe.seed.is_some() || self.game.show.is_some();
        let has_moved = self.change_setting(|universe| {
            if is_soup && !size.holds(width, height) {
                let seed = universe.seed.unwrap_or_default();
                let cells = crate::universe::start::soup(panel.usual_board(), None, seed);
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

    pub(super) fn start_show(&mut self, seed: u64) -> Result<()> {
        let billing = Billing { programme: self.programme, density: self.game.start.density, seed };
        self.game.start_show(DesktopShow::new(self.game.universe(), self.view.look, billing)?)
    }

    fn restart_show(&mut self) {
        if self.game.show.is_some() {
            let seed = self.game.take_seed();
            let started = self.start_show(seed);
            self.report(started);
        }
    }

    /// A show that was playing starts again with the new setting. Returns whether it was made.
    fn change_setting(&mut self, change: impl FnOnce(&mut Universe) -> Result<()>) -> bool {
        let (was_showing, seed) = (self.game.show.is_some(), self.game.next_seed);
        let mut outcome = self.game.edit(change);
        let is_made = outcome.is_ok();
        if is_made && was_showing {
            outcome = self.start_show(seed);
        }
        self.hand.selection = None;
        self.report(outcome);
        is_made
    }

    /// The flags that a pattern is opened with, and where it will be shown.
    pub fn opening(&self) -> (StartOptions, Venue) {
        let edges = self.game.start.edges.filter(|&edges| edges != Border::Open);
        // A size from the flags holds for as long as the board has it.
        let now = self.game.universe().board().map(BoardSize::of);
        let size = self.game.start.size.filter(|&size| Some(size) == now);
        (StartOptions { edges, size, ..self.game.start.clone() }, Venue::of(self.view.look.panel))
    }

    /// Swaps the universe for one that was read from a file or the clipboard.
    pub fn open(&mut self, opened: Result<Universe>) {
        let outcome = opened.map(|universe| {
            self.pause();
            self.game.replace(universe);
            self.view.go_home(&self.game);
            (self.hand.selection, self.hand.held) = (None, None);
            self.notify("Opened; Space runs it");
        });
        let is_cramped = |error: &Error| error.is::<FitError>();
        self.report(outcome.map_err(|error| match is_cramped(&error) {
            true => {
                anyhow!("{error:#}; under Board, choose a larger size or unbounded edges first")
            }
            false => error,
        }));
    }
}
