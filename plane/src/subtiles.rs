//! One more level of HashLife, below the tiles.
//!
//! A leaf costs several times as much under a table as under Life. And a sheet of oscillators has few
//! tiles, but meets them in ever new fours. Squares of half the side repeat far sooner, so there it
//! pays to remember their futures too.

use alloc::vec::Vec;
use core::array::from_fn;

use embedded_life::tile::{Stepper, Tile};
use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::id::Id;

pub const SIDE: usize = Tile::SIDE / 2;

/// Cell (x, y) is bit `x` of word `y`.
type Subtile = [u16; SIDE];
/// Subtiles in reading order, each by its index in [`Subtiles::cells`].
pub type Four = [u32; 4];

/// All of this can be worked out again, so the store drops it whenever it is cleared out.
#[derive(Default)]
pub(crate) struct Subtiles {
    pub cells: Vec<Subtile>,
    indices: HashMap<Subtile, u32, FixedState>,
    /// The middle of each four, half of a leaf's reach on.
    futures: HashMap<Four, u32, FixedState>,
    pub split_tiles: HashMap<Id, Four, FixedState>,
    pub joined_tiles: HashMap<Four, Id, FixedState>,
    /// What those take. The store asks too often to add it up each time.
    pub bytes: usize,
}

impl Subtiles {
    #[inline]
    pub fn future(&mut self, stepper: &Stepper, four: Four) -> u32 {
        self.futures.get(&four).copied().unwrap_or_else(|| self.work_out(stepper, four))
    }

    #[cold]
    fn work_out(&mut self, stepper: &Stepper, four: Four) -> u32 {
        // The four go in the middle of an empty square, whose other rows the stepper skips.
        let tiles: [Tile; 4] = from_fn(|corner| {
            let mut parts = [[0; SIDE]; 4];
            parts[3 - corner] = self.cells[four[corner] as usize];
            tile_of(parts)
        });
        let mut middle = [Tile::EMPTY];
        stepper.advance(&[tiles.each_ref()], Stepper::REACH / 2, &mut middle);
        let future = self.cut_out(&middle[0].rows(), SIDE / 2, SIDE / 2);
        self.futures.insert(four, future);
        future
    }

    /// The index of the subtile whose top-left cell is (`x`, `y`).
    pub fn cut_out(&mut self, rows: &[u32; Tile::SIDE], x: usize, y: usize) -> u32 {
        let subtile = from_fn(|row| (rows[y + row] >> x) as u16);
        *self.indices.entry(subtile).or_insert_with(|| {
            self.cells.push(subtile);
            self.cells.len() as u32 - 1
        })
    }

    pub fn count_bytes(&mut self) {
        self.bytes = self.cells.capacity() * size_of::<Subtile>()
            + self.indices.allocation_size()
            + self.futures.allocation_size()
            + self.split_tiles.allocation_size()
            + self.joined_tiles.allocation_size();
    }
}

pub fn tile_of([nw, ne, sw, se]: [Subtile; 4]) -> Tile {
    let row = |west: u16, east: u16| u32::from(west) | u32::from(east) << SIDE;
    Tile::from_rows(from_fn(|y| match y.checked_sub(SIDE) {
        None => row(nw[y], ne[y]),
        Some(y) => row(sw[y], se[y]),
    }))
}
