//! The pointer on the board: drawing, selecting, dragging and placing.
//!
//! A press changes nothing. It begins a `Drag`, which is shown over the board and takes effect
//! on release. So when a second finger comes down, the first one's drag is simply dropped.

use anyhow::Result;
use embedded_graphics::{prelude::*, primitives::Line};
use embedded_life_plane::Area;

use super::editor::Editor;
use super::floating::Floating;
use super::held::Held;
use crate::editor::commands::Tool;
use crate::editor::view::{Cell, area_of};
use crate::storage::Edit;

/// As far as the plane goes.
const REACH: i64 = 1 << 62;

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

pub(crate) enum Drag {
    Stroke {
        cells: Vec<Cell>,
        is_alive: bool,
    },
    Select {
        anchor: Cell,
    },
    /// `from` is where the selection was floating, if it was.
    Move {
        from: Option<Cell>,
    },
    Place,
    PutDown,
    Ask,
    Pan,
}

/// The user's tool, and all that they are pointing at or hold.
pub(crate) struct Pointer {
    pub tool: Tool,
    pub held: Option<Held>,
    pub floating: Option<Floating>,
    pub pointer: Option<Point>,
    /// The cell that the keys point at, until the mouse moves.
    pub cursor: Option<Cell>,
    pub drag: Option<Drag>,
}

impl Pointer {
    pub fn new() -> Self {
        Self {
            tool: Tool::Draw,
            held: None,
            floating: None,
            pointer: None,
            cursor: None,
            drag: None,
        }
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// While it is, the cells and the view stand still.
    pub fn is_editing(&self) -> bool {
        self.drag.as_ref().is_some_and(|drag| !matches!(drag, Drag::Pan | Drag::Ask))
    }
}

impl Editor {
    pub fn pointed_cell(&self) -> Option<Cell> {
        self.pointer.cursor.or(self.pointer.pointer.map(|pointer| self.view.cell_at(pointer)))
    }

    /// The pointed cell, or where the pattern in hand would go.
    pub(crate) fn position_in_words(&self) -> Option<String> {
        Some(match (self.held_area().or(self.floating_area()), &self.pointer.floating) {
            (Some(area), Some(Floating { source: Area { x, y, .. }, .. })) => {
                format!("moved by {:+}, {:+}", area.x.saturating_sub(*x), area.y.saturating_sub(*y))
            }
            (Some(area), None) => format!("corner at {}, {}", area.x, area.y),
            (None, _) => {
                let (x, y) = self.pointed_cell().filter(|&cell| self.is_on_board(cell))?;
                format!("x {x}, y {y}")
            }
        })
    }

    pub(crate) fn is_on_board(&self, cell: Cell) -> bool {
        self.document.universe().bounds().is_none_or(|board| board.covers(area_of(cell)))
    }

    pub(crate) fn point_at(&mut self, pointer: Option<Point>) {
        let from = self.pointed_cell();
        let before = self.pointer.pointer;
        self.pointer.pointer = pointer.or(before.filter(|_| self.pointer.is_dragging()));
        self.pointer.cursor = self.pointer.cursor.filter(|_| pointer.is_none());
        match (&self.pointer.drag, before.zip(pointer)) {
            (Some(Drag::Pan), Some((before, now))) => self.view.pan(now - before),
            _ => self.drag_from(from),
        }
    }

    pub(crate) fn move_cursor(&mut self, right: i8, down: i8) {
        let from = self.pointed_cell();
        let (x, y) = from.unwrap_or(self.view.cell_at(self.view.pixels().center()));
        let cell = (
            (x + i64::from(right)).clamp(-REACH, REACH),
            (y + i64::from(down)).clamp(-REACH, REACH),
        );
        self.pointer.cursor =
            Some(if self.is_on_board(cell) || !self.is_on_board((x, y)) { cell } else { (x, y) });
        self.drag_from(from);
    }

    /// A key has no drag, so a selection or a move lasts from one press to the next.
    pub(crate) fn click_by_key(&mut self) {
        if self.pointer.is_dragging() {
            return self.release();
        }
        if self.pointer.floating.is_some() {
            return self.put_down();
        }
        self.move_cursor(0, 0);
        self.press(Button::Left, false);
        if !matches!(self.pointer.drag, Some(Drag::Select { .. } | Drag::Move { .. })) {
            self.release();
        }
    }

    pub(crate) fn press(&mut self, button: Button, with_shift: bool) {
        let Some(cell) = self.pointed_cell().filter(|_| !self.pointer.is_dragging()) else {
            return;
        };
        let is_selected = self.selection().is_some_and(|area| area.covers(area_of(cell)));
        let is_floating = self.pointer.floating.is_some();
        let tool = if with_shift { Tool::Select } else { self.pointer.tool };
        self.pointer.drag = match (button, tool) {
            (Button::Middle, _) => Some(Drag::Pan),
            (Button::Right, _) if self.pointer.held.is_some() => {
                self.pointer.held = None;
                None
            }
            (Button::Left, _) if self.pointer.held.is_some() => Some(Drag::Place),
            (Button::Left, Tool::Ask) => Some(Drag::Ask),
            (Button::Left, Tool::Pan) => Some(Drag::Pan),
            (Button::Left, _) if is_selected && (is_floating || tool == Tool::Select) => {
                let from = self.pointer.floating.as_ref().map(|floating| floating.corner);
                let lifted = self.lift().map(drop);
                self.messages.report(lifted);
                self.pointer.floating.is_some().then_some(Drag::Move { from })
            }
            (Button::Left, Tool::Select) => Some(Drag::Select { anchor: cell }),
            _ if is_floating => Some(Drag::PutDown),
            _ if !self.is_on_board(cell) => None,
            // A stroke that starts on a live cell erases.
            _ => {
                let is_alive = button == Button::Left && self.universe().state(cell.0, cell.1) != 1;
                Some(Drag::Stroke { cells: vec![cell], is_alive })
            }
        };
    }

    pub(crate) fn release(&mut self) {
        let selection = self.selection();
        let Some(drag) = self.pointer.drag.take() else { return };
        if !matches!(drag, Drag::Pan) {
            self.messages.take_notice();
        }
        let mut outcome = Ok(());
        match drag {
            Drag::Stroke { cells, is_alive } => outcome = self.draw_stroke(&cells, is_alive),
            Drag::Select { anchor } => {
                self.put_down();
                // A mere click selects nothing.
                self.document.version.selection = selection.filter(|&area| area != area_of(anchor));
            }
            Drag::Move { from } => self.end_move(from),
            Drag::Place => outcome = self.place_held(),
            Drag::PutDown => self.put_down(),
            Drag::Ask => self.pointer.cursor = self.pointed_cell(),
            Drag::Pan => {}
        }
        self.messages.report(outcome);
    }

    pub(crate) fn abandon_drag(&mut self) {
        match (self.pointer.drag.take(), &mut self.pointer.floating) {
            (Some(Drag::Move { from: Some(corner) }), Some(floating)) => floating.corner = corner,
            (Some(Drag::Move { from: None }), floating) => *floating = None,
            _ => {}
        }
    }

    /// What is selected, as it is shown: it may be being dragged out, or floating.
    pub(crate) fn selection(&self) -> Option<Area> {
        if let (Some(Drag::Select { anchor }), Some(cell)) =
            (&self.pointer.drag, self.pointed_cell())
        {
            let area = self.universe().clipped(area_of(*anchor).union(area_of(cell)));
            return Some(area).filter(|area| area.width > 0 && area.height > 0);
        }
        self.floating_area().or(self.document.version.selection)
    }

    fn draw_stroke(&mut self, cells: &[Cell], is_alive: bool) -> Result<()> {
        if self.view.cell_pitch() == 0 {
            self.messages.notify("Zoom in to draw");
        } else {
            self.edit_cells(Edit::Stroke, |universe| {
                cells.iter().try_for_each(|&(x, y)| universe.set(x, y, is_alive))
            })?;
        }
        Ok(())
    }

    fn drag_from(&mut self, from: Option<Cell>) {
        let (Some(from), Some(to)) = (from, self.pointed_cell()) else {
            return;
        };
        let (right, down) = (to.0.saturating_sub(from.0), to.1.saturating_sub(from.1));
        match (&mut self.pointer.drag, &mut self.pointer.floating) {
            // The pointer reports only now and then, so the cells between its reports are joined
            // up.
            (Some(Drag::Stroke { cells, .. }), _) if self.view.cell_pitch() > 0 => {
                let line = Line::new(Point::zero(), Point::new(right as i32, down as i32));
                let steps = line.points().skip(1);
                cells.extend(
                    steps.map(|step| (from.0 + i64::from(step.x), from.1 + i64::from(step.y))),
                );
            }
            (Some(Drag::Move { .. }), Some(floating)) => floating.shift(right, down),
            _ => {}
        }
    }
}
