//! Putting cells on a plane, and taking them off.
//!
//! Stored squares never change. An edit builds new ones along the paths that it touches, and shares
//! the rest with the old tree. New cells are first gathered into tiles by a [`Draft`].

use core::ops::Range;

use embedded_life::{Board, Pattern, tile::Tile};
use hashbrown::HashMap;

use crate::area::Area;
use crate::error::Error;
use crate::plane::Plane;
use crate::store::{Id, Store};
use crate::tree::{CENTRE, Root, Square, TILE_LEVEL};

/// The cells along a tile's side.
const SIDE: i64 = Tile::SIDE as i64;
const REACH: i64 = 1 << 62;

impl Plane {
    /// Adds a pattern's live cells, with the top-left corner of their box at (`x`, `y`).
    ///
    /// # Errors
    ///
    /// If a limit is met. The plane is then unchanged.
    pub fn add_pattern(&mut self, pattern: &Pattern<'_>, x: i64, y: i64) -> Result<(), Error> {
        check_reach(x, y, pattern.width(), pattern.height())?;
        self.add(|draft| {
            let mut outcome = Ok(());
            pattern.for_each_run(|xs, row| {
                let xs = x + xs.start as i64..x + xs.end as i64;
                outcome = outcome.and_then(|()| draft.add_run(xs, y + row as i64));
            });
            outcome
        })
    }

    /// Adds a board's live cells, with its top-left corner at (`x`, `y`).
    ///
    /// # Errors
    ///
    /// If a limit is met. The plane is then unchanged.
    pub fn add_board(&mut self, board: &impl Board, x: i64, y: i64) -> Result<(), Error> {
        check_reach(x, y, board.width(), board.height())?;
        self.add(|draft| {
            for (row, y) in (0..board.height()).zip(y..) {
                let words = board.row(row).iter().zip((x..).step_by(Tile::SIDE));
                for (&word, x) in words.filter(|(word, _)| **word != 0) {
                    draft.add_word(word, x, y)?;
                }
            }
            Ok(())
        })
    }

    /// Makes a cell alive or dead.
    ///
    /// # Errors
    ///
    /// If a limit is met. The plane is then unchanged.
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), Error> {
        check_reach(x, y, 1, 1)?;
        if alive {
            self.add(|draft| draft.add_word(1, x, y))
        } else {
            self.clear(Area { x, y, width: 1, height: 1 })
        }
    }

    /// Kills the cells in `area`. It takes time for the life that lies along the area's sides.
    ///
    /// # Errors
    ///
    /// If memory runs out. The plane is then unchanged.
    pub fn clear(&mut self, area: Area) -> Result<(), Error> {
        self.edit(|store, root| {
            Root { id: without(store, root.square(), area)?, ..root }.trimmed(store)
        })
    }

    fn add(&mut self, fill: impl Fn(&mut Draft<'_>) -> Result<(), Error>) -> Result<(), Error> {
        self.edit(|store, mut root| {
            let mut draft = Draft { store, open: HashMap::new(), closed: HashMap::new() };
            fill(&mut draft)?;
            let mut added = draft.finish()?;
            while root.level < added.level {
                root = root.padded(store)?;
            }
            while added.level < root.level {
                added = added.padded(store)?;
            }
            Root { id: union(store, root.id, added.id, root.level)?, ..root }.trimmed(store)
        })
    }
}

fn check_reach(x: i64, y: i64, width: usize, height: usize) -> Result<(), Error> {
    let fits = |start: i64, len: usize| {
        start > -REACH && start.saturating_add_unsigned(len as u64) <= REACH
    };
    if fits(x, width) && fits(y, height) { Ok(()) } else { Err(Error::OutOfRange) }
}

/// Cells on their way into the store, as tiles by column and row from the centre.
struct Draft<'a> {
    store: &'a mut Store,
    open: HashMap<(i64, i64), [u32; Tile::SIDE]>,
    closed: HashMap<(i64, i64), Id>,
}

impl Draft<'_> {
    const MOST_OPEN: usize = 1 << 12;
    /// What an entry of `closed` may take, with the table's spare room and its growing.
    const CLOSED_BYTES: usize = 96;

    fn add_run(&mut self, mut xs: Range<i64>, y: i64) -> Result<(), Error> {
        while !xs.is_empty() {
            let len = (xs.end - xs.start).min(SIDE - xs.start.rem_euclid(SIDE));
            self.add_word(u32::MAX >> (SIDE - len), xs.start, y)?;
            xs.start += len;
        }
        Ok(())
    }

    /// Adds 32 cells from (`x`, `y`) rightwards.
    fn add_word(&mut self, word: u32, x: i64, y: i64) -> Result<(), Error> {
        let (x, y) = (x - CENTRE.0, y - CENTRE.1);
        let both = u64::from(word) << x.rem_euclid(SIDE);
        for (column, part) in (x >> TILE_LEVEL..).zip([both as u32, (both >> SIDE) as u32]) {
            if part != 0 {
                let rows = self.open.entry((column, y >> TILE_LEVEL)).or_default();
                rows[y.rem_euclid(SIDE) as usize] |= part;
            }
        }
        if self.open.len() > Self::MOST_OPEN { self.close() } else { Ok(()) }
    }

    fn close(&mut self) -> Result<(), Error> {
        for (place, rows) in self.open.drain() {
            let id = self.closed.entry(place).or_insert(Id::EMPTY);
            *id = with_rows(self.store, *id, rows)?;
        }
        let bytes = self.store.bytes() + self.closed.len() * Self::CLOSED_BYTES;
        if bytes > self.store.limit { Err(Error::OutOfMemory) } else { Ok(()) }
    }

    /// Joins squares in fours until only those around the centre are left.
    fn finish(mut self) -> Result<Root, Error> {
        self.close()?;
        let mut squares = self.closed;
        let mut level = TILE_LEVEL;
        let around_centre = [(-1, -1), (0, -1), (-1, 0), (0, 0)];
        while squares.keys().any(|place| !around_centre.contains(place)) {
            let mut groups = HashMap::<_, [Id; 4]>::new();
            for ((x, y), id) in squares.drain() {
                let group = groups.entry((x >> 1, y >> 1)).or_insert([Id::EMPTY; 4]);
                group[(y & 1) as usize * 2 + (x & 1) as usize] = id;
            }
            for (place, quarters) in groups {
                squares.insert(place, self.store.join(quarters)?);
            }
            level += 1;
        }
        let quarters = around_centre.map(|place| *squares.get(&place).unwrap_or(&Id::EMPTY));
        Ok(Root { id: self.store.join(quarters)?, level: level + 1 })
    }
}

fn with_rows(store: &mut Store, tile: Id, mut rows: [u32; Tile::SIDE]) -> Result<Id, Error> {
    rows.iter_mut().zip(store.tile(tile).rows()).for_each(|(row, old)| *row |= old);
    store.add_tile(Tile::from_rows(rows))
}

fn union(store: &mut Store, a: Id, b: Id, level: u32) -> Result<Id, Error> {
    if a == Id::EMPTY || b == Id::EMPTY {
        return Ok(if a == Id::EMPTY { b } else { a });
    }
    if level == TILE_LEVEL {
        return with_rows(store, a, store.tile(b).rows());
    }
    let mut quarters = store.quarters(a);
    for (quarter, other) in quarters.iter_mut().zip(store.quarters(b)) {
        *quarter = union(store, *quarter, other, level - 1)?;
    }
    store.join(quarters)
}

fn without(store: &mut Store, square: Square, area: Area) -> Result<Id, Error> {
    if square.id == Id::EMPTY || area.covers(square.area()) {
        return Ok(Id::EMPTY);
    }
    if !area.overlaps(square.area()) {
        return Ok(square.id);
    }
    if square.level == TILE_LEVEL {
        let is_cleared = |bit: &i64| (area.x..area.right()).contains(&(square.x + bit));
        let cleared = (0..SIDE).filter(is_cleared).fold(0, |bits, bit| bits | 1 << bit);
        let mut rows = store.tile(square.id).rows();
        for (row, y) in rows.iter_mut().zip(square.y..) {
            *row &= if (area.y..area.bottom()).contains(&y) { !cleared } else { u32::MAX };
        }
        return store.add_tile(Tile::from_rows(rows));
    }
    let mut quarters = [Id::EMPTY; 4];
    for (id, quarter) in quarters.iter_mut().zip(square.quarters(store)) {
        *id = without(store, quarter, area)?;
    }
    store.join(quarters)
}
