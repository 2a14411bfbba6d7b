//! HashLife: the future of a square's middle, from the futures of smaller squares.
//!
//! Nothing travels faster than a cell a generation, so a square decides its own middle half for as
//! many generations as a quarter of its side. Nine overlapping squares of half the side give the
//! first half of that time. Their answers make up four more, which give the second half.

use embedded_life::rule::Family;
use embedded_life::tile::AnyStepper;

use crate::error::Error;
use crate::leaf::DIGITS;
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
    pub stepper: &'a AnyStepper,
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
        let quarters = self.store.quarters(id);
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
        let [north, west, middle, east, south] = self.store.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ])?;
        let mut nine = [nw, north, ne, west, middle, east, sw, south, se];
        for square in &mut nine {
            *square = self.future(*square, level - 1, first_half)?;
        }

        let groups = [0, 1, 3, 4].map(|at| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]]);
        let mut four = [Id::EMPTY; 4];
        if second_half == 0 {
            for (square, parts) in four.iter_mut().zip(groups) {
                *square = self.middle_of(parts, level - 1)?;
            }
        } else {
            four = self.store.join_all(groups)?;
            for square in &mut four {
                *square = self.future(*square, level - 1, second_half)?;
            }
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
        let bits = self.stepper.rule().state_bits();
        if bits == 0 {
            let middle = self.stepper.advance(tiles.map(|id| self.store.tile(id)), generations);
            return Ok(self.store.add_tile(middle)?);
        }
        let leaves = tiles.map(|leaf| self.store.digit_tiles(leaf));
        let digits: [_; DIGITS] =
            core::array::from_fn(|digit| leaves.map(|leaf| self.store.tile(leaf[digit])));
        let middle = self.stepper.advance_states(&digits[..bits], generations);
        let mut stack = [Id::EMPTY; DIGITS];
        for (id, tile) in stack.iter_mut().zip(&middle[..bits]) {
            *id = self.store.add_tile(*tile)?;
        }
        Ok(self.store.stack(stack)?)
    }
}
