//! A selection that is being turned, flipped or moved.
//!
//! It floats over the board, which does not change until it is put down. So it swallows nothing on
//! the way, and to cancel it is only to forget it.

use anyhow::{Context, Result};
use embedded_life_plane::Area;

use super::editor::Editor;
use crate::editor::view::Cell;
use crate::storage::Edit;
use crate::universe::clip::{Clip, Turn};

pub(crate) struct Floating {
    pub clip: Clip,
    /// Where the cells still are on the board.
    pub source: Area,
    /// Where its top left would be if the board had no border.
    pub corner: Cell,
}

impl Floating {
    pub fn shift(&mut self, right: i64, down: i64) {
        self.corner = (self.corner.0.saturating_add(right), self.corner.1.saturating_add(down));
    }

    /// It turns about its middle, so four turns bring it back.
    pub fn turn(&mut self, turn: Turn) -> Result<()> {
        let old = self.clip.area;
        self.clip = self.clip.turned(turn)?;
        let shift = |old: u64, new: u64| ((i128::from(old) - i128::from(new)) / 2) as i64;
        self.shift(
            shift(old.width, self.clip.area.width),
            shift(old.height, self.clip.area.height),
        );
        Ok(())
    }
}

impl Editor {
    /// The selection, which floats from now on.
    pub(crate) fn lift(&mut self) -> Result<&mut Floating> {
        let floating = match self.pointer.floating.take() {
            Some(floating) => floating,
            None => {
                let source = self.selected_area()?;
                let clip = self.universe().clip(source)?;
                clip.check_movable().context("cannot move the selection")?;
                Floating { clip, source, corner: (source.x, source.y) }
            }
        };
        Ok(self.pointer.floating.insert(floating))
    }

    /// Where it would be put down.
    pub(crate) fn floating_area(&self) -> Option<Area> {
        let Floating { clip, corner: (x, y), .. } = self.pointer.floating.as_ref()?;
        Some(self.within_board(Area { x: *x, y: *y, ..clip.area }))
    }

    /// `from` is where it was floating before the drag, if it was.
    pub(crate) fn end_move(&mut self, from: Option<Cell>) {
        let (Some(area), Some(floating)) = (self.floating_area(), &mut self.pointer.floating)
        else {
            return;
        };
        floating.corner = (area.x, area.y);
        // A mere click lifts nothing.
        if from.is_none() && area == floating.source && area == floating.clip.area {
            self.pointer.floating = None;
        } else {
            self.pause();
        }
    }

    /// Moves the cells, as one edit. If that fails, they stay where they were.
    pub(crate) fn put_down(&mut self) {
        let (Some(area), Some(Floating { clip, source, .. })) =
            (self.floating_area(), self.pointer.floating.take())
        else {
            return;
        };
        let outcome = self.edit_cells(Edit::Other, |universe| {
            universe.clear(source)?;
            universe.add(&clip, area.x, area.y)
        });
        if outcome.is_ok() {
            self.document.version.selection = Some(area);
        }
        self.messages.report(outcome.context("cannot put the selection down"));
    }

    /// Ends whatever the hand has begun, before the cells are run, changed or replaced.
    pub(crate) fn finish_editing(&mut self) {
        self.release();
        self.put_down();
    }

    pub(crate) fn within_board(&self, area: Area) -> Area {
        let Some(board) = self.document.universe().bounds() else { return area };
        let x = area.x.min(board.right().saturating_sub_unsigned(area.width)).max(board.x);
        let y = area.y.min(board.bottom().saturating_sub_unsigned(area.height)).max(board.y);
        Area { x, y, ..area }
    }
}
