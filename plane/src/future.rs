//! HashLife: the future of a square's middle, from the futures of smaller squares.
//!
//! Nothing travels faster than a cell a generation, so a square decides its own middle half for as
//! many generations as a quarter of its side. Nine overlapping squares of half the side give the
//! first half of that time. Their answers make up four more, which give the second half.

use core::hint::select_unpredictable;

use embedded_life::rule::Family;
use embedded_life::tile::{Stepper, Tile};

use crate::error::Error;
use crate::leaf::DIGITS;
use crate::store::{Id, Quarters, Store, places_where};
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

/// Within a stride, each level is asked for only two times ahead: its most, and one other.
fn is_far(level: u32, generations: u64) -> bool {
    Some(generations) == 1u64.checked_shl(level - 2)
}

impl Stride<'_> {
    pub fn take(&mut self, root: Root, generations: u64) -> Result<Root, Halt> {
        // The cells must start far enough inside that they cannot grow out of the middle.
        let mut root = root.padded(self.store)?.padded(self.store)?;
        while u128::from(generations) > 1 << (root.level - 3) {
            root = root.padded(self.store)?;
        }
        let [id] = self.futures([root.id], root.level, generations)?;
        Ok(Root { id, level: root.level - 1 }.trimmed(self.store)?)
    }

    /// Looks all the futures up at once, and then works out those that are not known.
    #[inline(always)]
    fn futures<const N: usize>(
        &mut self,
        squares: [Id; N],
        level: u32,
        generations: u64,
    ) -> Result<[Id; N], Halt> {
        let is_far = is_far(level, generations);
        let mut futures = [Id::EMPTY; N];
        for i in 0..N {
            futures[i] = self.known_future(squares[i], is_far);
        }
        for i in places_where::<N>(|i| futures[i] == Id::UNKNOWN) {
            futures[i] = self.learn_future(squares[i], level, generations)?;
        }
        Ok(futures)
    }

    /// [`Id::UNKNOWN`] if it has not been worked out.
    #[inline(always)]
    fn known_future(&mut self, id: Id, is_far: bool) -> Id {
        let node = self.store.node(id);
        let has_near = node.near_stride == self.number;
        let near = select_unpredictable(has_near, node.near_future, Id::UNKNOWN);
        let future = if is_far { node.far_future } else { near };
        select_unpredictable(id == Id::EMPTY, Id::EMPTY, future)
    }

    #[inline(never)]
    fn learn_future(&mut self, id: Id, level: u32, generations: u64) -> Result<Id, Halt> {
        let is_far = is_far(level, generations);
        // The same square may have come twice in one look-up.
        let known = self.known_future(id, is_far);
        if known != Id::UNKNOWN {
            return Ok(known);
        }
        let future = self.work_out(self.store.quarters(id), level, generations)?;
        let node = self.store.node(id);
        if is_far {
            node.far_future = future;
        } else {
            node.near_future = future;
            node.near_stride = self.number;
        }
        Ok(future)
    }

    #[inline(always)]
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
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let nine = self.futures(nine, level - 1, first_half)?;

        let group = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
        let groups = [group(0), group(1), group(3), group(4)];
        let four = if second_half == 0 {
            self.middles_of(groups, level - 1)?
        } else {
            let four = self.store.join_all(groups)?;
            self.futures(four, level - 1, second_half)?
        };
        let [future] = self.store.join_all([four])?;
        Ok(future)
    }

    /// The middles of some squares, as they are now.
    fn middles_of(&mut self, squares: [Quarters; 4], level: u32) -> Result<[Id; 4], Halt> {
        if level == TILE_LEVEL + 1 {
            let mut middles = [Id::EMPTY; 4];
            for (middle, tiles) in middles.iter_mut().zip(squares) {
                if tiles != [Id::EMPTY; 4] {
                    *middle = self.step_tiles(tiles, 0)?;
                }
            }
            return Ok(middles);
        }
        let mut inner = squares;
        for quarters in &mut inner {
            for (corner, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.store.quarters(*quarter)[3 - corner];
            }
        }
        Ok(self.store.join_all(inner)?)
    }

    #[inline(never)]
    fn step_tiles(&mut self, tiles: Quarters, generations: u8) -> Result<Id, Halt> {
        let bits = self.stepper.rule().state_bits();
        if bits == 0 {
            let mut middle = [Tile::EMPTY];
            self.stepper.advance(&[tiles.map(|id| self.store.tile(id))], generations, &mut middle);
            return Ok(self.store.add_tile(middle[0])?);
        }
        let leaves = tiles.map(|leaf| self.store.digit_tiles(leaf));
        let digits: [_; DIGITS] =
            core::array::from_fn(|digit| leaves.map(|leaf| self.store.tile(leaf[digit])));
        let mut middle = [Tile::EMPTY; DIGITS];
        self.stepper.advance(&digits[..bits], generations, &mut middle[..bits]);
        let mut stack = [Id::EMPTY; DIGITS];
        for (id, tile) in stack.iter_mut().zip(&middle[..bits]) {
            *id = self.store.add_tile(*tile)?;
        }
        Ok(self.store.stack(stack)?)
    }
}
