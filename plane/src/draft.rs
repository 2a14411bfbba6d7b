//! New cells on their way into the store.
//!
//! They are gathered into words, the words into leaves, and at the end the leaves into a tree. A
//! very long run skips all that, and is made straight from a few large squares.

use core::ops::Range;

use embedded_life::tile::Tile;
use hashbrown::HashMap;

use crate::error::Error;
use crate::id::Id;
use crate::leaf::{self, DIGITS, NO_ROWS};
use crate::overlay::overlay_roots;
use crate::store::Store;
use crate::tree::{CENTRE, MAX_LEVEL, Root, Square, TILE_LEVEL};

/// The cells along a tile's side.
const SIDE: i64 = Tile::SIDE as i64;
/// From this length, a run is quicker as squares than as words.
const LONG_RUN: i64 = 1 << 12;
/// Leaves that are still being filled take 4 MiB at most.
const MAX_OPEN_BYTES: usize = 4 << 20;
/// What an entry of `closed` may take, with the table's spare room and its growing.
const CLOSED_BYTES: usize = 96;

/// A leaf's column and row, from the centre.
type Place = (i64, i64);

pub(crate) struct Draft<'a> {
    store: &'a mut Store,
    states: u16,
    /// The word that is being filled: its column of leaves, its row of cells, and each digit.
    word: (i64, i64, [u32; DIGITS]),
    /// By place and digit.
    open: HashMap<(Place, usize), leaf::Rows>,
    closed: HashMap<Place, Id>,
    long_runs: Root,
}

impl<'a> Draft<'a> {
    pub fn new(store: &'a mut Store, states: u16) -> Self {
        Self {
            store,
            states,
            word: (0, 0, [0; DIGITS]),
            open: HashMap::new(),
            closed: HashMap::new(),
            long_runs: Root::EMPTY,
        }
    }

    #[inline]
    pub fn add_run(&mut self, mut xs: Range<i64>, y: i64, state: u8) -> Result<(), Error> {
        if u16::from(state) >= self.states {
            return Err(Error::StateOutsideRule);
        }
        if xs.end - xs.start >= LONG_RUN {
            let whole = Root { id: Id::EMPTY, level: MAX_LEVEL };
            let run = Root { id: self.line(whole.square(), &xs, y, state)?, ..whole }
                .trimmed(self.store)?;
            self.long_runs = overlay_roots(self.store, self.long_runs, run)?;
            return Ok(());
        }
        while !xs.is_empty() {
            let offset = xs.start.rem_euclid(SIDE);
            let len = (xs.end - xs.start).min(SIDE - offset);
            self.add_bits(u32::MAX >> (SIDE - len) << offset, xs.start >> TILE_LEVEL, y, state)?;
            xs.start += len;
        }
        Ok(())
    }

    #[inline]
    fn add_bits(&mut self, bits: u32, column: i64, y: i64, mut state: u8) -> Result<(), Error> {
        if (column, y) != (self.word.0, self.word.1) {
            self.begin_word(column, y)?;
        }
        while state != 0 {
            self.word.2[state.trailing_zeros() as usize] |= bits;
            state &= state - 1;
        }
        Ok(())
    }

    fn begin_word(&mut self, column: i64, y: i64) -> Result<(), Error> {
        let (column, y, digits) = core::mem::replace(&mut self.word, (column, y, [0; DIGITS]));
        let y = y - CENTRE.1;
        for (digit, bits) in digits.into_iter().enumerate().filter(|&(_, bits)| bits != 0) {
            let rows = self.open.entry(((column, y >> TILE_LEVEL), digit)).or_default();
            rows[y.rem_euclid(SIDE) as usize] |= bits;
        }
        let is_full =
            self.open.len() * 2 * size_of::<(Place, usize, leaf::Rows)>() > MAX_OPEN_BYTES;
        if is_full { self.close() } else { Ok(()) }
    }

    fn close(&mut self) -> Result<(), Error> {
        for ((place, digit), mut rows) in self.open.drain() {
            let leaf = self.closed.entry(place).or_insert(Id::EMPTY);
            let mut tiles = self.store.digit_tiles(*leaf);
            let old = self.store.tile(tiles[digit]).rows();
            rows.iter_mut().zip(old).for_each(|(row, old)| *row |= old);
            tiles[digit] = self.store.add_tile(Tile::from_rows(rows))?;
            *leaf = self.store.stack(tiles)?;
        }
        let bytes = self.store.bytes() + self.closed.len() * CLOSED_BYTES;
        if bytes > self.store.limit { Err(Error::OutOfMemory) } else { Ok(()) }
    }

    /// The part of a run that lies in `square`, which is empty and has the run's row.
    fn line(&mut self, square: Square, xs: &Range<i64>, y: i64, state: u8) -> Result<Id, Error> {
        let right = square.area().right();
        if xs.end <= square.x || right <= xs.start {
            return Ok(Id::EMPTY);
        }
        if square.level == TILE_LEVEL {
            let bits = (0..SIDE)
                .filter(|bit| xs.contains(&(square.x + bit)))
                .fold(0, |bits, bit| bits | 1 << bit);
            let mut digits = [NO_ROWS; DIGITS];
            leaf::paint(&mut digits, bits, (y - square.y) as usize, state);
            return self.store.add_leaf(&digits);
        }
        let parts = square.quarters(self.store);
        let west = if y < parts[2].y { 0 } else { 2 };
        let mut quarters = [Id::EMPTY; 4];
        quarters[west] = self.line(parts[west], xs, y, state)?;
        let is_crossed = xs.start <= square.x && right <= xs.end;
        quarters[west + 1] =
            if is_crossed { quarters[west] } else { self.line(parts[west + 1], xs, y, state)? };
        self.store.join(quarters)
    }

    /// Joins squares in fours until only those around the centre are left.
    pub fn finish(mut self) -> Result<Root, Error> {
        self.begin_word(0, 0)?;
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
        let root = Root { id: self.store.join(quarters)?, level: level + 1 };
        overlay_roots(self.store, root, self.long_runs)
    }
}
