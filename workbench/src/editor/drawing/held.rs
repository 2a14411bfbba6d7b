//! The pattern in hand: a built-in one or a paste, which follows the pointer until it is placed.

use anyhow::{Context, Result};
use embedded_life::{patterns::Kind, rule::AnyRule};
use embedded_life_plane::Area;

use super::editor::Editor;
use crate::editor::messages::Dialog;
use crate::editor::view::Cell;
use crate::read::builtin;
use crate::read::start::{self, Opened, Output};
use crate::settings::count::grouped;
use crate::settings::start::{Border, StartOptions};
use crate::storage::Edit;
use crate::universe::{Universe, advice, border::BorderReason, clip::Clip};

pub(crate) struct Held {
    pub clip: Clip,
    /// Its index in the list of built-in patterns. Those stay in hand, to be stamped again.
    stamp: Option<usize>,
    /// Which of its cells is under the pointer.
    pub grip: Cell,
}

impl Held {
    pub fn grip_middle(&mut self) {
        self.grip = ((self.clip.area.width / 2) as i64, (self.clip.area.height / 2) as i64);
    }
}

impl Editor {
    pub fn pick_stamp(&mut self, index: usize) {
        let index = index % builtin::all().len();
        let named = &builtin::all()[index];
        // Most name no rule, and then no warning is due under another.
        let rule = named.rule.unwrap_or(self.universe().rule());
        let picked = start::built_in(named, &StartOptions::default(), Output::Anywhere)
            .and_then(|pattern| self.take_in_hand(&pattern, rule, Some(index)));
        self.messages.report(picked);
    }

    pub(crate) fn pick_next_stamp(&mut self) {
        self.pick_stamp(self.stamp_in_hand().map_or(0, |index| index + 1));
    }

    pub(crate) fn pick_previous_stamp(&mut self) {
        self.pick_stamp(self.stamp_in_hand().unwrap_or(0) + builtin::all().len() - 1);
    }

    /// The index in the list of the built-in pattern that is held.
    pub fn stamp_in_hand(&self) -> Option<usize> {
        self.pointer.held.as_ref()?.stamp
    }

    /// Takes pattern text in hand.
    pub fn paste(&mut self, text: Result<String>) {
        self.messages.clear();
        let outcome = text.and_then(|text| self.paste_text(text));
        self.messages.report(outcome.context("cannot paste"));
    }

    fn paste_text(&mut self, text: String) -> Result<()> {
        let Opened { universe: pasted, warning, .. } = self.read_on_its_own_board(&text)?;
        self.take_in_hand(&pasted, pasted.rule(), None)?;
        if let Some(Err(error)) =
            self.pointer.held.as_ref().map(|held| self.universe().check_holds(&held.clip))
        {
            self.pointer.held = None;
            self.messages.ask(Dialog::OfferToOpen { problem: advice::in_window(&error), text });
        } else if let Some(warning) = warning {
            self.messages.warn(warning);
        }
        Ok(())
    }

    /// `own_rule` is the one that the pattern is meant for.
    fn take_in_hand(
        &mut self,
        pattern: &Universe,
        own_rule: AnyRule,
        stamp: Option<usize>,
    ) -> Result<()> {
        self.finish_editing();
        let live = pattern.census().area.context("the pattern has no live cells")?;
        let mut held = Held { clip: pattern.clip(live)?, stamp, grip: (0, 0) };
        held.grip_middle();
        let rule = self.universe().rule();
        self.messages.take_notice();
        let notice = match held.clip.cells_outside(rule)? {
            0 if own_rule == rule => None,
            0 => Some(format!("It is for {own_rule}, and will run under {rule}")),
            lost => Some(format!(
                "{} of its cells will be lost, since it is for {own_rule} and the rule here is {rule}",
                grouped(lost)
            )),
        };
        notice.into_iter().for_each(|notice| self.messages.notify(notice));
        self.pointer.held = Some(held);
        Ok(())
    }

    /// Where it would go: it wraps round a torus, and stops at a dead edge.
    pub(crate) fn held_area(&self) -> Option<Area> {
        let Held { clip, grip, .. } = self.pointer.held.as_ref()?;
        let (x, y) = self.pointed_cell().unwrap_or(self.view.cell_at(self.view.pixels().center()));
        let area = Area { x: x.saturating_sub(grip.0), y: y.saturating_sub(grip.1), ..clip.area };
        Some(if self.universe().border() == Border::Wrap { area } else { self.within_board(area) })
    }

    pub(crate) fn place_held(&mut self) -> Result<()> {
        let (Some(area), Some(held)) = (self.held_area(), self.pointer.held.take()) else {
            return Ok(());
        };
        let is_methuselah =
            held.stamp.is_some_and(|index| builtin::all()[index].group == Some(Kind::Methuselah));
        self.edit_cells(Edit::Stroke, |universe| {
            // Among other cells it has no famous result to lose.
            if is_methuselah && universe.population() == 0 && universe.rule() == AnyRule::LIFE {
                universe.set_border_reason(Some(BorderReason::Methuselah));
            }
            universe.add(&held.clip, area.x, area.y)
        })?;
        self.pointer.held = Some(held).filter(|held| held.stamp.is_some());
        Ok(())
    }
}
