//! What is drawn over the cells: fates, neighbours, the selection and the pattern in hand.

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_life::{Board, Edges};
use embedded_life_plane::Area;

use super::editor::Editor;
use super::pointer::Drag;
use crate::editor::board_image::BoardImage;
use crate::editor::commands::Tool;
use crate::editor::learn::Fate;
use crate::editor::view::{Cell, area_of};
use crate::universe::clip::Clip;

pub const BIRTH: Rgb888 = Rgb888::new(30, 190, 90);
pub const DEATH: Rgb888 = Rgb888::new(245, 70, 60);
pub const NEIGHBOUR: Rgb888 = Rgb888::new(255, 160, 0);
const SELECTION: Rgb888 = Rgb888::new(40, 130, 255);
const HELD: Rgb888 = Rgb888::new(255, 60, 160);
/// Smaller cells have no room for a mark.
const MIN_MARKED_PITCH: u32 = 5;
/// A larger pattern in hand is shown by its outline alone.
const MAX_HELD_CELLS: u64 = 100_000;

impl Editor {
    /// Whether cells are large enough to be marked.
    pub fn has_room_for_marks(&self) -> bool {
        self.view.cell_pitch() >= MIN_MARKED_PITCH
    }

    pub(crate) fn render(&mut self, image: &mut BoardImage) {
        if !self.pointer.is_editing() {
            self.view.update(self.document.shown());
        }
        image.draw(self.document.universe(), self.document.swaps, None, &self.view);

        self.mark_stroke(image);
        self.mark_floating(image);
        if let Some(selection) = self.selection() {
            let pixels = self.view.pixels_of(selection);
            image.fill(pixels, SELECTION, 0.18);
            image.outline(pixels.offset(1), SELECTION, 2);
        }
        self.mark_held(image);
        self.mark_pointed_cell(image);
        // These come last, so that nothing tints them.
        if self.marks_fates && self.has_room_for_marks() {
            self.mark_fates(image);
        }
    }

    /// The cell that is being pointed at, if it is to be explained.
    pub fn pointed_fate(&self) -> Option<(Cell, Fate)> {
        let is_free = self.pointer.held.is_none()
            && self.pointer.floating.is_none()
            && matches!(self.pointer.tool, Tool::Draw | Tool::Ask)
            && !self.pointer.is_editing();
        let is_wanted = is_free
            && (self.pointer.tool == Tool::Ask
                || (self.explains_cells && self.has_room_for_marks()));
        let cell = self.pointed_cell().filter(|&cell| is_wanted && self.is_on_board(cell))?;
        Some((cell, Fate::of(self.document.universe(), cell)))
    }

    fn mark_pointed_cell(&self, image: &mut BoardImage) {
        if let Some((cell, fate)) = self.pointed_fate() {
            for (neighbour, is_alive) in fate.neighbours {
                let Some(pixels) = self.pixels_of_cell(neighbour) else { continue };
                image.fill(pixels, NEIGHBOUR, if is_alive { 0.6 } else { 0.2 });
            }
            image.outline(self.view.pixels_of(area_of(cell)), SELECTION, 2);
        } else if let Some(cell) = self.pointer.cursor {
            image.outline(self.view.pixels_of(area_of(cell)).offset(1), SELECTION, 2);
        }
    }

    fn mark_fates(&self, image: &mut BoardImage) {
        let universe = self.document.universe();
        let Area { x, y, width, height } = universe.clipped(self.view.visible_cells());
        // With a ring of neighbours around them, the cells in view step as they really will.
        let Ok(now) =
            universe.copy(Area { x: x - 1, y: y - 1, width: width + 2, height: height + 2 })
        else {
            return;
        };
        let mut next = now.clone();
        next.step(&universe.rule(), Edges::Dead);
        let (now, next) = (now.live(), next.live());
        let dot = Size::new_equal((self.view.cell_pitch() * 2 / 5).max(2));
        for (row, y) in (1..=height as usize).zip(y..) {
            for (column, x) in (1..=width as usize).zip(x..) {
                if now.get(column, row) != next.get(column, row) {
                    let middle = self.view.pixels_of(area_of((x, y))).center();
                    let color = if next.get(column, row) { BIRTH } else { DEATH };
                    image.fill(Rectangle::with_center(middle, dot), color, 1.0);
                }
            }
        }
    }

    fn mark_stroke(&self, image: &mut BoardImage) {
        let Some(Drag::Stroke { cells, is_alive }) = &self.pointer.drag else { return };
        if self.view.cell_pitch() == 0 {
            return;
        }
        let theme = self.view.look.theme();
        for &cell in cells {
            if self.is_on_board(cell) {
                let pixels = self.view.pixels_within_lines(cell);
                image.fill(pixels, if *is_alive { theme.alive } else { theme.dead }, 1.0);
            }
        }
    }

    fn mark_floating(&self, image: &mut BoardImage) {
        let (Some(floating), Some(area)) = (&self.pointer.floating, self.floating_area()) else {
            return;
        };
        let theme = self.view.look.theme();
        let cells = self.pixels_of_clip(&floating.clip, area);
        // The cells that it will leave are still faintly to be seen.
        image.fill(self.view.pixels_of(floating.source), theme.dead, 0.85);
        self.mark_loose_cells(image, cells);
    }

    fn mark_held(&self, image: &mut BoardImage) {
        let (Some(held), Some(area)) = (&self.pointer.held, self.held_area()) else {
            return;
        };
        self.mark_loose_cells(image, self.pixels_of_clip(&held.clip, area));
        image.outline(self.view.pixels_of(area).offset(1), HELD, 1);
    }

    fn mark_loose_cells(&self, image: &mut BoardImage, cells: Vec<(Rectangle, u8)>) {
        for (pixels, state) in cells {
            image.fill(pixels, HELD, if state == 1 { 0.85 } else { 0.4 });
        }
    }

    /// Where each cell of `clip` shows if that lies in `area`, with its state.
    fn pixels_of_clip(&self, clip: &Clip, area: Area) -> Vec<(Rectangle, u8)> {
        let mut cells = Vec::new();
        clip.for_each_cell(MAX_HELD_CELLS, |right, down, state| {
            let cell = (area.x.saturating_add(right), area.y.saturating_add(down));
            cells.extend(self.pixels_of_cell(cell).map(|pixels| (pixels, state)));
        });
        cells
    }

    /// Beyond a torus's border a cell shows on the other side, and beyond a dead one not at all.
    fn pixels_of_cell(&self, (x, y): Cell) -> Option<Rectangle> {
        self.document.universe().wrapped(x, y).map(|cell| self.view.pixels_of(area_of(cell)))
    }
}
