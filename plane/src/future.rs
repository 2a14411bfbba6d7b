//! HashLife: the future of a square's middle, from the futures of smaller squares.
//!
//! Nothing travels faster than a cell a generation, so a square decides its own middle half for as
//! many generations as a quarter of its side. Nine overlapping squares of half the side give the
//! first half of that time. Their answers make up four more, which give the second half.

use embedded_life::tile::Stepper;

use crate::error::Error;
use crate::store::{Id, Quarters, Store};
use crate::tree::{Root, TILE_LEVEL};

/// Squares that are worked out between two polls.
const POLL_INTERVAL: u64 = 1 << 13;

/// Why a stride was not finished.
pub(crate) enum Halt {
    Limit(Error),
    Asked,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

/// One jump of some generations.
pub(crate) struct Stride<'a> {
    pub store: &'a mut Store,
    pub stepper: &'a Stepper,
    /// Strides of the same length in a row share a number, and so share their near futures.
    pub number: u32,
    /// How many futures had to be worked out.
    pub work: u64,
    pub should_stop: &'a mut dyn FnMut() -> bool,
}

impl Stride<'_> {
    pub fn take(&mut self, root: Root, generations: u64) -> Result<Root, Halt> {
        // The cells must start far enough inside that they cannot grow out of the middle.
        let mut root = root.padded(self.store)?.padded(self.store)?;
        while u128::from(generations) > 1 << (root.level - 3) {
            root = root.padded(self.store)?;
        }
        let id = self.future(root.id, root.level, generations)?;
        Ok(Root { id, level: root.level - 1 }.trimmed(self.store)?)
    }

    /// Within a stride, each level is asked for only two times ahead: its most, and one other.
    #[inline]
    fn future(&mut self, id: Id, level: u32, generations: u64) -> Result<Id, Halt> {
        if id == Id::EMPTY {
            return Ok(Id::EMPTY);
        }
        let node = self.store.node(id);
        let is_far = Some(generations) == 1u64.checked_shl(level - 2);
        if is_far && node.far_future != Id::UNKNOWN {
            return Ok(node.far_future);
        }
        if !is_far && node.near_stride == self.number {
            return Ok(node.near_future);
        }
        let quarters = node.quarters;
        let future = self.work_out(quarters, level, generations)?;
        let node = self.store.node(id);
        if is_far {
            node.far_future = future;
        } else {
            node.near_future = future;
            node.near_stride = self.number;
        }
        Ok(future)
    }

    fn work_out(&mut self, quarters: Quarters, level: u32, generations: u64) -> Result<Id, Halt> {
        self.work += 1;
        if self.work.is_multiple_of(POLL_INTERVAL) && (self.should_stop)() {
            return Err(Halt::Asked);
        }
        if level == TILE_LEVEL + 1 {
            return self.step_tiles(quarters, generations as u8);
        }
        let first_half = generations.min(1u64.checked_shl(level - 3).unwrap_or(u64::MAX));
        let second_half = generations - first_half;

        let [nw, ne, sw, se] = quarters;
        let [a, b, c, d] = quarters.map(|quarter| self.store.quarters(quarter));
        let north = self.store.join([a[1], b[0], a[3], b[2]])?;
        let west = self.store.join([a[2], a[3], c[0], c[1]])?;
        let middle = self.store.join([a[3], b[2], c[1], d[0]])?;
        let east = self.store.join([b[2], b[3], d[0], d[1]])?;
        let south = self.store.join([c[1], d[0], c[3], d[2]])?;
        let mut nine = [nw, north, ne, west, middle, east, sw, south, se];
        for square in &mut nine {
            *square = self.future(*square, level - 1, first_half)?;
        }

        let mut four = [Id::EMPTY; 4];
        for (square, at) in four.iter_mut().zip([0, 1, 3, 4]) {
            let parts = [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
            *square = if second_half == 0 {
                self.middle_of(parts, level - 1)?
            } else {
                let joined = self.store.join(parts)?;
                self.future(joined, level - 1, second_half)?
            };
        }
        Ok(self.store.join(four)?)
    }

    fn middle_of(&mut self, quarters: Quarters, level: u32) -> Result<Id, Halt> {
        if quarters == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        if level == TILE_LEVEL + 1 {
            return self.step_tiles(quarters, 0);
        }
        let inner = [0, 1, 2, 3].map(|corner| self.store.quarters(quarters[corner])[3 - corner]);
        Ok(self.store.join(inner)?)
    }

    fn step_tiles(&mut self, tiles: Quarters, generations: u8) -> Result<Id, Halt> {
        let middle = self.stepper.advance(tiles.map(|id| self.store.tile(id)), generations);
        Ok(self.store.add_tile(middle)?)
    }
}
