//! The commands that act on the selection, or on the pattern in hand.

use std::io::Write;

use anyhow::{Context, Result};
use embedded_life_plane::Area;

use super::editor::Editor;
use crate::settings::count::grouped;
use crate::settings::size::{BoardSize, States};
use crate::storage::Edit;
use crate::universe::clip::{Clip, Turn};
use crate::universe::soup;
use crate::write::text_within;
use embedded_life_formats::FileFormat;
use embedded_life_formats::Notes;

/// Filling more would keep the window waiting.
const MAX_FILLED_CELLS: u64 = 1 << 22;

impl Editor {
    pub(crate) fn selected_area(&self) -> Result<Area> {
        self.document.version.selection.context("nothing is selected; choose Select, then drag")
    }

    /// The selection as RLE, or with none the whole universe.
    pub(crate) fn copied_text(&self, max_bytes: u64) -> Result<String> {
        let universe = self.universe();
        let write =
            |out: &mut dyn Write| match (&self.pointer.floating, self.document.version.selection) {
                (Some(floating), _) => floating.clip.write(universe.rule(), out),
                (None, Some(area)) => universe.clip(area)?.write(universe.rule(), out),
                (None, None) => universe.write(FileFormat::Rle, &Notes::default(), out),
            };
        text_within(max_bytes, write)
    }

    pub(crate) fn delete_selection(&mut self) -> Result<()> {
        // A floating selection's cells are still where it was lifted from.
        self.pointer.floating = None;
        let area = self.selected_area()?;
        self.edit_cells(Edit::Other, |universe| universe.clear(area))
    }

    pub(crate) fn fill_selection(&mut self) -> Result<()> {
        let area = self.selected_area()?;
        let is_small = u128::from(area.width) * u128::from(area.height) <= MAX_FILLED_CELLS.into();
        let size = BoardSize::of_area(area).ok().filter(|_| is_small).with_context(|| {
            format!(
                "the selection is too large; up to {} cells can be filled at once",
                grouped(MAX_FILLED_CELLS)
            )
        })?;
        let cells = soup(size, self.document.start.density, self.document.take_seed());
        let clip = Clip::of_board(&States::new(cells, Vec::new()), self.universe().rule(), area)?;
        self.edit_cells(Edit::Other, |universe| {
            universe.clear(area)?;
            universe.add(&clip, area.x, area.y)
        })
    }

    /// Steps what is in hand, or else the selection, as if nothing else were there.
    pub(crate) fn step_part(&mut self) -> Result<()> {
        let rule = self.universe().rule();
        // Returns how far the corner of the cells' box has moved.
        let step = |clip: &mut Clip| -> Result<(i64, i64)> {
            let old = clip.area;
            *clip = clip.stepped(rule)?;
            Ok((clip.area.x.saturating_sub(old.x), clip.area.y.saturating_sub(old.y)))
        };
        if let Some(held) = &mut self.pointer.held {
            let (right, down) = step(&mut held.clip)?;
            held.grip = (held.grip.0 - right, held.grip.1 - down);
        } else {
            self.pause();
            let floating = self.lift()?;
            let (right, down) = step(&mut floating.clip)?;
            floating.shift(right, down);
        }
        Ok(())
    }

    /// Turns what is in hand, or else the selection.
    pub(crate) fn turn(&mut self, turn: Turn) -> Result<()> {
        if let Some(held) = &mut self.pointer.held {
            held.clip = held.clip.turned(turn)?;
            held.grip_middle();
        } else if self.document.version.selection.is_some() {
            self.pause();
            self.lift()?.turn(turn)?;
        } else {
            self.messages.notify("Select something, or pick up a pattern, first");
        }
        Ok(())
    }
}
