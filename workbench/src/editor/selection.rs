//! The selection, and the pattern in hand.

use anyhow::{Context, Result, anyhow};
use embedded_life::rule::Family;
use embedded_life::{Board, Edges};
use embedded_life_plane::Area;

use super::view::Cell;
use super::{Dialog, Workbench};
use crate::read::builtin;
use crate::read::start::Opened;
use crate::settings::size::{BoardSize, States, occupied, occupied_cells, with_room_for};
use crate::settings::start::Border;
use crate::universe::{Universe, advice, notes::Notes, soup};
use crate::write::{Text, write_runs};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// By its place in the list. It stays in hand, to be stamped again.
    BuiltIn(usize),
    Clipboard,
    /// Lifting it and putting it down are one edit.
    Selection,
}

/// Cells that float under the pointer until they are placed.
pub struct Held {
    pub cells: States,
    pub origin: Origin,
    /// Which of its cells is under the pointer.
    grip: Cell,
    /// The corner of the selection that it was lifted from.
    pub home: Option<Cell>,
}

impl Held {
    fn new(cells: States, origin: Origin) -> Self {
        Self {
            grip: (cells.live().width() as i64 / 2, cells.live().height() as i64 / 2),
            cells,
            origin,
            home: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Rotate,
    Flip,
}

fn turned(cells: &States, turn: Turn) -> Result<States> {
    let (width, height) = (cells.live().width(), cells.live().height());
    let size = if turn == Turn::Rotate {
        BoardSize::new(height, width)
    } else {
        BoardSize::new(width, height)
    };
    let empty = size.map_err(anyhow::Error::msg)?.empty_board();
    let mut turned = States::new(empty.clone(), vec![empty; cells.planes().len()]);
    for (x, y, state) in occupied_cells(cells) {
        let (x, y) = if turn == Turn::Rotate { (height - 1 - y, x) } else { (width - 1 - x, y) };
        turned.set_state(x, y, state);
    }
    Ok(turned)
}

/// The next generation of some cells in empty space, and how far the corner of their box has moved.
fn stepped_alone(cells: &States, rule: &impl Family) -> Result<(States, Cell)> {
    let blank = |width, height| {
        BoardSize::new(width, height)
            .map(|size| with_room_for(rule, size.empty_board()))
            .map_err(anyhow::Error::msg)
    };
    let mut roomy = blank(cells.live().width() + 2, cells.live().height() + 2)?;
    for (x, y, state) in occupied_cells(cells).filter(|cell| u16::from(cell.2) < rule.states()) {
        roomy.set_state(x + 1, y + 1, state);
    }
    roomy.step(rule, Edges::Dead);
    let (xs, ys) = occupied(&roomy).live_box().unwrap_or((1..2, 1..2));
    let mut next = blank(xs.len(), ys.len())?;
    for (x, y, state) in occupied_cells(&roomy) {
        next.set_state(x - xs.start, y - ys.start, state);
    }
    Ok((next, (xs.start as i64 - 1, ys.start as i64 - 1)))
}

impl Workbench {
    pub fn pick_stamp(&mut self, place: usize) {
        let place = place % builtin::all().len();
        let pattern = builtin::all()[place].pattern;
        let rule = pattern.rule().unwrap_or(self.universe().rule());
        let size =
            BoardSize::new(pattern.shape().width(), pattern.shape().height()).expect("it is small");
        let mut cells = with_room_for(&rule, size.empty_board());
        pattern.load(&mut cells).expect("the board is its size");
        self.hand.held = Some(Held::new(cells, Origin::BuiltIn(place)));
        self.notice = (rule != self.universe().rule())
            .then(|| format!("It is for {rule}; choose that rule in the Board tab"));
    }

    pub(super) fn pick_next_stamp(&mut self) {
        self.pick_stamp(self.stamp_in_hand().map_or(0, |place| place + 1));
    }

    pub(super) fn pick_previous_stamp(&mut self) {
        self.pick_stamp(self.stamp_in_hand().unwrap_or(0) + builtin::all().len() - 1);
    }

    /// The place in the list of the built-in pattern that is held.
    pub fn stamp_in_hand(&self) -> Option<usize> {
        if let Origin::BuiltIn(place) = self.hand.held.as_ref()?.origin {
            Some(place)
        } else {
            None
        }
    }

    /// Takes pattern text in hand.
    pub fn paste(&mut self, text: Result<String>) {
        let outcome = text.and_then(|text| self.take_in_hand(text));
        self.report(outcome.context("cannot paste"));
    }

    fn take_in_hand(&mut self, text: String) -> Result<()> {
        let rule = self.universe().rule();
        let Opened { universe: pasted, warning, .. } = self.read_on_its_own_board(&text)?;
        let live = pasted.census().area.context("the pattern has no live cells")?;
        let fitting = |cells: States| {
            self.universe().check_holds(BoardSize::of(cells.live())).map(|()| cells)
        };
        match pasted.copy(live).and_then(fitting) {
            Ok(cells) => self.hand.held = Some(Held::new(cells, Origin::Clipboard)),
            Err(error) => {
                self.dialog = Some(Dialog::OfferToOpen { problem: advice::in_window(&error), text })
            }
        }
        if let Some(warning) = warning {
            self.notify(warning.to_string());
        } else if pasted.rule() != rule && self.dialog.is_none() {
            self.notify(format!("It is for {}, and will run under {rule}", pasted.rule()));
        }
        Ok(())
    }

    /// The selection as RLE, or with none the whole universe.
    pub(super) fn copied_text(&self) -> Result<String> {
        let universe = self.document.universe();
        let Some(area) = self.document.sheet.selection else {
            let mut text = Vec::new();
            universe.write(Text::Rle, &Notes::default(), &mut text)?;
            return Ok(String::from_utf8(text)?);
        };
        let cells = self.selected_cells(area)?;
        // A part of a board has no place, generation or bounds of its own.
        let (xs, ys) = occupied(&cells).live_box().unwrap_or_default();
        let mut text = format!("x = {}, y = {}, rule = {}\n", xs.len(), ys.len(), universe.rule());
        write_runs(&cells, universe.rule(), (xs.start, ys.start), &mut text)?;
        Ok(text)
    }

    fn selected_cells(&self, area: Area) -> Result<States> {
        self.document.universe().copy(area).context("the selection is too large")
    }

    pub(super) fn delete_selection(&mut self) -> Result<()> {
        let area = self.selected_area()?;
        self.edit_cells(|universe| universe.clear(area))
    }

    fn selected_area(&self) -> Result<Area> {
        self.document
            .sheet
            .selection
            .ok_or_else(|| anyhow!("nothing is selected; choose Select, then drag"))
    }

    pub(super) fn fill_selection(&mut self) -> Result<()> {
        let area = self.selected_area()?;
        let size = BoardSize::of_area(area)
            .map_err(anyhow::Error::msg)
            .context("the selection is too large")?;
        let cells = States::new(
            soup(size, self.document.start.density, self.document.take_seed()),
            Vec::new(),
        );
        self.replace_cells(area, &cells, area)
    }

    /// Clears `old` and puts `cells` at the corner of `new`, as one edit.
    fn replace_cells(&mut self, old: Area, cells: &States, new: Area) -> Result<()> {
        self.edit_cells(|universe| {
            universe.clear(old)?;
            universe.add(cells, new.x, new.y)
        })
    }

    /// Steps what is in hand, or else the selection, as if nothing else were there.
    pub(super) fn step_part(&mut self) -> Result<()> {
        let rule = self.universe().rule();
        if let Some(held) = &mut self.hand.held {
            let (cells, (right, down)) = stepped_alone(&held.cells, &rule)?;
            *held = Held { cells, grip: (held.grip.0 - right, held.grip.1 - down), ..*held };
            return Ok(());
        }
        let old = self.selected_area()?;
        let (cells, (right, down)) = stepped_alone(&self.selected_cells(old)?, &rule)?;
        let new =
            Area { x: old.x + right, y: old.y + down, ..BoardSize::of(cells.live()).centred() };
        self.replace_cells(old, &cells, new)?;
        self.document.sheet.selection = Some(self.universe().clipped(old.union(new)));
        Ok(())
    }

    pub(super) fn lift_selection(&mut self, (x, y): Cell) -> Result<()> {
        let Some(area) = self.document.sheet.selection else { return Ok(()) };
        let cells = self.selected_cells(area)?;
        self.delete_selection()?;
        self.hand.held = Some(Held {
            cells,
            origin: Origin::Selection,
            grip: (x - area.x, y - area.y),
            home: Some((area.x, area.y)),
        });
        self.document.sheet.selection = None;
        Ok(())
    }

    /// Turns what is in hand, or else the selection where it lies.
    pub(super) fn turn(&mut self, turn: Turn) -> Result<()> {
        if let Some(held) = &mut self.hand.held {
            *held = Held { home: held.home, ..Held::new(turned(&held.cells, turn)?, held.origin) };
        } else if let Some(old) = self.document.sheet.selection {
            let cells = turned(&self.selected_cells(old)?, turn)?;
            let width = cells.live().width() as u64;
            let height = cells.live().height() as u64;
            let shift = |old: u64, new: u64| (old as i64 - new as i64) / 2;
            let new = self.within_board(Area {
                x: old.x + shift(old.width, width),
                y: old.y + shift(old.height, height),
                width,
                height,
            });
            self.replace_cells(old, &cells, new)?;
            self.document.sheet.selection = Some(new);
        } else {
            self.notify("Select something, or pick up a pattern, first");
        }
        Ok(())
    }

    /// Where the pattern in hand would go: it wraps round a torus, and stops at a dead edge.
    pub(super) fn held_area(&self) -> Option<Area> {
        let Held { cells, grip, origin, .. } = self.hand.held.as_ref()?;
        let (x, y) = self.pointed_cell().unwrap_or(self.view.cell_at(self.view.pixels().center()));
        let area = Area {
            x: x - grip.0,
            y: y - grip.1,
            width: cells.live().width() as u64,
            height: cells.live().height() as u64,
        };
        let wraps =
            self.document.universe().border() == Border::Wrap && *origin != Origin::Selection;
        Some(if wraps { area } else { self.within_board(area) })
    }

    fn within_board(&self, area: Area) -> Area {
        let Some(board) = self.document.universe().bounds() else { return area };
        let x = area.x.min(board.right() - area.width as i64).max(board.x);
        let y = area.y.min(board.bottom() - area.height as i64).max(board.y);
        Area { x, y, ..area }
    }

    pub(super) fn place_held(&mut self) -> Result<()> {
        let (Some(area), Some(held)) = (self.held_area(), self.hand.held.take()) else {
            return Ok(());
        };
        let add = |universe: &mut Universe| universe.add(&held.cells, area.x, area.y);
        let placed = if held.origin == Origin::Selection {
            self.document.amend(add)
        } else {
            self.edit_cells(add)
        };
        match held.origin {
            Origin::BuiltIn(_) if placed.is_ok() => self.hand.held = Some(held),
            Origin::Selection if placed.is_ok() => self.document.sheet.selection = Some(area),
            // The cells were lifted off the board, and this puts them back.
            Origin::Selection => {
                self.document.withdraw();
            }
            _ => {}
        }
        placed
    }
}
