//! Putting cells on a plane, and taking them off.
//!
//! Stored squares never change. An edit builds new ones along the paths that it touches, and shares
//! the rest with the old tree. New runs of cells are first gathered into tiles by a [`Draft`].

use core::ops::Range;

use embedded_life::rule::Family;
use embedded_life::{Board, Pattern, tile::Tile};
use hashbrown::HashMap;

use crate::area::Area;
use crate::draft::Draft;
use crate::error::Error;
use crate::id::Id;
use crate::leaf::{self, DIGITS, NO_ROWS};
use crate::overlay::{MIN_REMEMBERED_LEVEL, overlay_roots};
use crate::plane::Plane;
use crate::store::Store;
use crate::tree::{CENTRE, Root, Square, TILE_LEVEL};

const REACH: i64 = 1 << 62;

impl Plane {
    /// Adds a pattern's cells, with the top-left corner of their box at (`x`, `y`).
    ///
    /// # Errors
    ///
    /// If a limit is met, or the rule has too few states. The plane is then unchanged.
    pub fn add_pattern(
        &mut self,
        pattern: &Pattern<'_, impl Family>,
        x: i64,
        y: i64,
    ) -> Result<(), Error> {
        check_reach(x, y, pattern.width() as u64, pattern.height() as u64)?;
        self.add_runs(|add| {
            pattern.for_each_run(|xs, row, state| {
                add(x + xs.start as i64..x + xs.end as i64, y + row as i64, state)
            });
        })
    }

    /// Adds cells a run at a time. `source` is given a function to call with the columns, the row
    /// and the state of each. If memory has to be freed, `source` is called a second time.
    ///
    /// # Errors
    ///
    /// If a limit is met, or the rule has too few states. The plane is then unchanged.
    pub fn add_runs(
        &mut self,
        mut source: impl FnMut(&mut dyn FnMut(Range<i64>, i64, u8)),
    ) -> Result<(), Error> {
        let states = self.rule().states();
        self.edit(|store, root| {
            let mut draft = Draft::new(store, states);
            let mut outcome = Ok(());
            source(&mut |xs, y, state| {
                if outcome.is_ok() && !xs.is_empty() {
                    outcome = check_reach(xs.start, y, xs.end.abs_diff(xs.start), 1)
                        .and_then(|()| draft.add_run(xs, y, state));
                }
            });
            outcome?;
            let added = draft.finish()?;
            overlay_roots(store, root, added)
        })
    }

    /// Adds a board's cells, with its top-left corner at (`x`, `y`). Those in states that the rule
    /// does not have are left out.
    ///
    /// # Errors
    ///
    /// If a limit is met. The plane is then unchanged.
    pub fn add_board(&mut self, board: &impl Board, x: i64, y: i64) -> Result<(), Error> {
        check_reach(x, y, board.width() as u64, board.height() as u64)?;
        let states = self.rule().states();
        self.edit(|store, root| {
            let added = root_of_board(store, board, x, y, states)?;
            overlay_roots(store, root, added)
        })
    }

    /// Adds the cells of another plane, each where `place` puts its (x, y). Those in states that
    /// the rule does not have are left out. It takes time for each cell.
    ///
    /// # Errors
    ///
    /// If a limit is met. The plane is then unchanged.
    pub fn add_plane(
        &mut self,
        other: &Self,
        place: impl Fn(i64, i64) -> (i64, i64),
    ) -> Result<(), Error> {
        let states = self.rule().states();
        self.add_runs(|add| {
            for (x, y, state) in other.cells().filter(|&(.., state)| u16::from(state) < states) {
                let (x, y) = place(x, y);
                add(x..x.saturating_add(1), y, state);
            }
        })
    }

    /// Gives a cell a state: 0 is dead, 1 is alive, and the rest are dying.
    ///
    /// # Errors
    ///
    /// If a limit is met, or the rule has no such state. The plane is then unchanged.
    pub fn set_state(&mut self, x: i64, y: i64, state: u8) -> Result<(), Error> {
        check_reach(x, y, 1, 1)?;
        match state {
            0 => self.clear(Area { x, y, width: 1, height: 1 }),
            _ => self.add_runs(|add| add(x..x + 1, y, state)),
        }
    }

    /// Kills the cells in `area`. It takes time for the distinct squares along the area's sides.
    ///
    /// # Errors
    ///
    /// If memory runs out. The plane is then unchanged.
    pub fn clear(&mut self, area: Area) -> Result<(), Error> {
        self.edit(|store, root| {
            Root { id: without(store, root.square(), area, &mut HashMap::new())?, ..root }
                .trimmed(store)
        })
    }

    /// Kills the cells outside `area`, as quickly as [`clear`](Self::clear).
    ///
    /// # Errors
    ///
    /// If memory runs out. Some of those cells may then be left.
    pub fn crop(&mut self, area: Area) -> Result<(), Error> {
        let all = Area { x: i64::MIN, y: i64::MIN, width: u64::MAX, height: u64::MAX };
        self.clear(Area { width: area.x.abs_diff(all.x), ..all })?;
        self.clear(Area { height: area.y.abs_diff(all.y), ..all })?;
        self.clear(Area { x: area.right(), ..all })?;
        self.clear(Area { y: area.bottom(), ..all })
    }

    pub(crate) fn keep_states_below(&mut self, states: u16) -> Result<(), Error> {
        self.edit(|store, root| {
            let id = with_states_below(store, root.id, root.level, states, &mut HashMap::new())?;
            Root { id, ..root }.trimmed(store)
        })
    }
}

pub(crate) fn check_reach(x: i64, y: i64, width: u64, height: u64) -> Result<(), Error> {
    // The largest root reaches equally far each way from its centre.
    let fits = |start: i64, len: u64, centre: i64| {
        start >= centre - REACH && start.saturating_add_unsigned(len) <= centre + REACH
    };
    if fits(x, width, CENTRE.0) && fits(y, height, CENTRE.1) {
        Ok(())
    } else {
        Err(Error::OutOfRange)
    }
}

/// `known` goes by a square and the part of it that is cleared, which repeats along a side.
fn without(
    store: &mut Store,
    square: Square,
    area: Area,
    known: &mut HashMap<(Id, Area), Id>,
) -> Result<Id, Error> {
    if square.id == Id::EMPTY || area.covers(square.area()) {
        return Ok(Id::EMPTY);
    }
    if !area.overlaps(square.area()) {
        return Ok(square.id);
    }
    let cleared = area.intersection(square.area());
    let cleared = Area { x: cleared.x - square.x, y: cleared.y - square.y, ..cleared };
    if square.level == TILE_LEVEL {
        let columns = u32::MAX >> (u64::from(u32::BITS) - cleared.width) << cleared.x;
        let mut kept = [u32::MAX; Tile::SIDE];
        kept[cleared.y as usize..cleared.bottom() as usize].fill(!columns);
        let mut digits = store.digits(square.id);
        leaf::keep(&mut digits, kept);
        return store.add_leaf(&digits);
    }
    if let Some(&id) = known.get(&(square.id, cleared)) {
        return Ok(id);
    }
    let mut quarters = [Id::EMPTY; 4];
    for (id, quarter) in quarters.iter_mut().zip(square.quarters(store)) {
        *id = without(store, quarter, area, known)?;
    }
    let id = store.join(quarters)?;
    if square.level >= MIN_REMEMBERED_LEVEL {
        known.insert((square.id, cleared), id);
    }
    Ok(id)
}

fn with_states_below(
    store: &mut Store,
    id: Id,
    level: u32,
    states: u16,
    known: &mut HashMap<Id, Id>,
) -> Result<Id, Error> {
    if id == Id::EMPTY || id.is_tile() {
        return Ok(id);
    }
    if let Some(&kept) = known.get(&id) {
        return Ok(kept);
    }
    let kept = if level == TILE_LEVEL {
        let mut digits = store.digits(id);
        let mut kept = NO_ROWS;
        for (y, row) in kept.iter_mut().enumerate() {
            let is_kept = |&x: &usize| u16::from(leaf::state_at(&digits, x, y)) < states;
            *row = (0..Tile::SIDE).filter(is_kept).fold(0, |bits, x| bits | 1 << x);
        }
        leaf::keep(&mut digits, kept);
        store.add_leaf(&digits)?
    } else {
        let mut quarters = store.quarters(id);
        for quarter in &mut quarters {
            *quarter = with_states_below(store, *quarter, level - 1, states, known)?;
        }
        store.join(quarters)?
    };
    known.insert(id, kept);
    Ok(kept)
}

/// A board's cells alone, with its top-left corner at (`x`, `y`).
pub(crate) fn root_of_board(
    store: &mut Store,
    board: &impl Board,
    x: i64,
    y: i64,
    states: u16,
) -> Result<Root, Error> {
    let area = Area { x, y, width: board.width() as u64, height: board.height() as u64 };
    let mut root = Root::EMPTY;
    while !root.square().area().covers(area) {
        root.level += 1;
    }
    root.id = square_of_board(store, board, area, root.square())?;
    if board.max_states() > states {
        root.id = with_states_below(store, root.id, root.level, states, &mut HashMap::new())?;
    }
    Ok(root)
}

/// The cells in `square` of a board that lies on `area`.
fn square_of_board(
    store: &mut Store,
    board: &impl Board,
    area: Area,
    square: Square,
) -> Result<Id, Error> {
    if !area.overlaps(square.area()) {
        return Ok(Id::EMPTY);
    }
    if square.level > TILE_LEVEL {
        let mut quarters = [Id::EMPTY; 4];
        for (id, quarter) in quarters.iter_mut().zip(square.quarters(store)) {
            *id = square_of_board(store, board, area, quarter)?;
        }
        return store.join(quarters);
    }
    let row_words = board.row(0).len();
    let rows_of = |words| leaf::cut_from(words, row_words, square.x - area.x, square.y - area.y);
    let mut digits = [NO_ROWS; DIGITS];
    for (rows, words) in digits.iter_mut().zip(board.dying_planes()) {
        *rows = rows_of(words);
    }
    // The live cells are those of state 1.
    digits[0].iter_mut().zip(rows_of(board.words())).for_each(|(row, live)| *row |= live);
    store.add_leaf(&digits)
}
