//! The pointer on the board: drawing, selecting, dragging and placing.

use anyhow::Result;
use embedded_graphics::{prelude::*, primitives::Line};

use super::Workbench;
use super::commands::Tool;
use super::selection::Held;
use super::view::{Cell, area_of};

/// As far as the plane goes.
const REACH: i64 = 1 << 62;

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Stroke { is_alive: bool },
    Select { anchor: Cell },
    Move,
    Pan,
}

/// The user's tool, and all that they are pointing at or hold.
pub(super) struct Hand {
    pub tool: Tool,
    pub held: Option<Held>,
    pub pointer: Option<Point>,
    /// The cell that the keys point at, until the mouse moves.
    pub cursor: Option<Cell>,
    drag: Option<Drag>,
}

impl Hand {
    pub fn new() -> Self {
        Self { tool: Tool::Draw, held: None, pointer: None, cursor: None, drag: None }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn is_editing(&self) -> bool {
        self.drag.is_some_and(|drag| drag != Drag::Pan)
    }
}

impl Workbench {
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.hand.cursor.or(self.hand.pointer.map(|pointer| self.view.cell_at(pointer)))
    }

    pub(super) fn is_on_board(&self, cell: Cell) -> bool {
        self.document.universe().bounds().is_none_or(|board| board.covers(area_of(cell)))
    }

    /// `pointer` is in the view's pixels, or `None` if it is elsewhere.
    pub fn point_at(&mut self, pointer: Option<Point>) {
        let from = self.pointed_cell();
        let before = self.hand.pointer;
        self.hand.pointer = pointer.or(before.filter(|_| self.hand.is_dragging()));
        self.hand.cursor = self.hand.cursor.filter(|_| pointer.is_none());
        match (self.hand.drag, before.zip(pointer)) {
            (Some(Drag::Pan), Some((before, now))) => self.view.pan(now - before),
            _ => self.drag_from(from),
        }
    }

    pub(super) fn move_cursor(&mut self, right: i8, down: i8) {
        let from = self.pointed_cell();
        let (x, y) = from.unwrap_or(self.view.cell_at(self.view.pixels().center()));
        let cell = (
            (x + i64::from(right)).clamp(-REACH, REACH),
            (y + i64::from(down)).clamp(-REACH, REACH),
        );
        self.hand.cursor =
            Some(if self.is_on_board(cell) || !self.is_on_board((x, y)) { cell } else { (x, y) });
        self.drag_from(from);
    }

    /// A key has no drag, so a selection or a move lasts from one press to the next.
    pub(super) fn click_by_key(&mut self) {
        if self.hand.is_dragging() {
            return self.release();
        }
        self.move_cursor(0, 0);
        self.press(Button::Left, false);
        if !matches!(self.hand.drag, Some(Drag::Select { .. } | Drag::Move)) {
            self.release();
        }
    }

    pub fn press(&mut self, button: Button, with_shift: bool) {
        let Some(cell) = self.pointed_cell().filter(|_| !self.hand.is_dragging()) else {
            return;
        };
        self.notice = None;
        self.task = None;
        let is_selected =
            self.document.sheet.selection.is_some_and(|area| area.covers(area_of(cell)));
        let tool = if with_shift { Tool::Select } else { self.hand.tool };
        let outcome = match (button, tool) {
            (Button::Middle, _) => self.begin(Drag::Pan),
            (Button::Right, _) if self.hand.held.is_some() => {
                self.hand.held = None;
                Ok(())
            }
            (Button::Left, _) if self.hand.held.is_some() => self.place_held(),
            (Button::Left, Tool::Ask) => {
                self.hand.cursor = Some(cell);
                Ok(())
            }
            (Button::Left, Tool::Pan) => self.begin(Drag::Pan),
            (Button::Left, Tool::Select) if is_selected => {
                self.lift_selection(cell).and_then(|()| self.begin(Drag::Move))
            }
            (Button::Left, Tool::Select) => self.begin(Drag::Select { anchor: cell }),
            _ => self.begin_stroke(cell, button),
        };
        self.report(outcome);
        self.drag_from(Some(cell));
    }

    pub fn release(&mut self) {
        match self.hand.drag.take() {
            Some(Drag::Move) => {
                let placed = self.place_held();
                self.report(placed);
            }
            // A mere click selects nothing.
            Some(Drag::Select { anchor })
                if self.document.sheet.selection == Some(area_of(anchor)) =>
            {
                self.document.sheet.selection = None;
            }
            _ => {}
        }
    }

    /// A second finger has come down, so what the first began was not meant.
    pub fn abandon_drag(&mut self) {
        match self.hand.drag.take() {
            Some(Drag::Stroke { .. }) => self.document.withdraw(),
            Some(Drag::Move) => {
                self.hand.held = None;
                self.document.withdraw();
            }
            Some(Drag::Select { .. }) => self.document.sheet.selection = None,
            Some(Drag::Pan) | None => {}
        }
        self.hand.pointer = None;
    }

    /// Drags the view by some pixels.
    pub fn pan(&mut self, by: Point) {
        self.view.pan(by);
    }

    /// One step of zoom, which keeps still whatever is at `anchor`.
    pub fn zoom(&mut self, is_closer: bool, anchor: Point) {
        self.view.zoom(is_closer, Some(anchor));
    }

    fn begin(&mut self, drag: Drag) -> Result<()> {
        self.hand.drag = Some(drag);
        Ok(())
    }

    /// A stroke that starts on a live cell erases.
    fn begin_stroke(&mut self, cell: Cell, button: Button) -> Result<()> {
        if self.view.cell_pitch() == 0 {
            self.notify("Zoom in to draw");
        } else if self.is_on_board(cell) {
            let is_alive = button == Button::Left && self.universe().state(cell.0, cell.1) != 1;
            // An empty edit opens an entry in the history, and the stroke then adds to it.
            self.edit_cells(|_| Ok(()))?;
            self.hand.drag = Some(Drag::Stroke { is_alive });
        }
        Ok(())
    }

    fn drag_from(&mut self, from: Option<Cell>) {
        let (Some(from), Some(to)) = (from, self.pointed_cell()) else {
            return;
        };
        match self.hand.drag {
            // The pointer reports only now and then, so the cells between its reports are joined
            // up.
            Some(Drag::Stroke { is_alive }) if self.view.cell_pitch() > 0 => {
                let line = Line::new(
                    Point::zero(),
                    Point::new((to.0 - from.0) as i32, (to.1 - from.1) as i32),
                );
                let mut cells = line
                    .points()
                    .map(|step| (from.0 + i64::from(step.x), from.1 + i64::from(step.y)));
                let drawn = self
                    .document
                    .amend(|universe| cells.try_for_each(|(x, y)| universe.set(x, y, is_alive)));
                self.report(drawn);
            }
            Some(Drag::Select { anchor }) => {
                let area = self.universe().clipped(area_of(anchor).union(area_of(to)));
                self.document.sheet.selection =
                    Some(area).filter(|area| area.width > 0 && area.height > 0);
            }
            _ => {}
        }
    }
}
