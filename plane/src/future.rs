//! HashLife: the future of a square's middle, from the futures of smaller squares.
//!
//! Nothing travels faster than a cell a generation, so a square decides its own middle half for as
//! many generations as a quarter of its side. Nine overlapping squares of half the side give the
//! first half of that time. Their answers make up four more, which give the second half.
//!
//! Finding a square means waiting for memory, and a processor can wait for many things at once. So
//! the squares of one size and one moment are worked out together, a step at a time.

use alloc::vec::Vec;
use core::ops::Range;

use embedded_life::rule::Family;
use embedded_life::tile::{Stepper, Tile};

use crate::error::Error;
use crate::id::{Id, Quarters};
use crate::leaf::DIGITS;
use crate::store::{Reach, Store, Wanted};
use crate::tree::{Root, TILE_LEVEL};

/// Squares that are worked out between two polls.
const POLL_INTERVAL: u64 = 1 << 13;
/// The most squares that are worked out together. All that they touch stays in the cache.
const BATCH: usize = 256;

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

/// What a stride has had to do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub futures: u64,
    /// The generations that leaves were run for, added up.
    pub leaf_generations: u64,
}

/// Lists that strides fill and empty. Keeping them spares each the allocations.
#[derive(Default)]
pub(crate) struct Lists {
    /// The squares in hand. Each call works on those at the end, and adds its own after them.
    squares: Vec<Id>,
    /// The gaps in `squares`. Here too, each call adds its own at the end.
    wanted: Vec<Wanted>,
    groups: Vec<Quarters>,
    tiles: Vec<Tile>,
}

/// One jump of some generations.
pub(crate) struct Stride<'a> {
    pub store: &'a mut Store,
    pub stepper: &'a Stepper,
    pub lists: &'a mut Lists,
    pub work: Work,
    pub should_stop: &'a mut dyn FnMut() -> bool,
}

/// Within a stride, each level is asked for only two times ahead: its most, and one other.
fn reach(level: u32, generations: u64) -> Reach {
    if Some(generations) == 1u64.checked_shl(level - 2) { Reach::Far } else { Reach::Near }
}

impl Lists {
    /// Adds a square's future to `squares`, or a gap for it.
    #[inline(always)]
    fn add_future(&mut self, store: &Store, square: Id, reach: Reach) {
        let future = store.future(square, reach);
        if !future.is_known() {
            self.wanted.push(Wanted { square, index: self.squares.len() });
        }
        self.squares.push(future);
    }
}

impl Stride<'_> {
    pub fn take(&mut self, root: Root, generations: u64) -> Result<Root, Halt> {
        // The cells must start far enough inside that they cannot grow out of the middle.
        let mut root = root.padded(self.store)?.padded(self.store)?;
        while u128::from(generations) > 1 << (root.level - 3) {
            root = root.padded(self.store)?;
        }
        self.lists.squares.clear();
        self.lists.add_future(self.store, root.id, reach(root.level, generations));
        self.fill_gaps(0, root.level, generations).inspect_err(|_| self.give_up())?;
        Ok(Root { id: self.lists.squares[0], level: root.level - 1 }.trimmed(self.store)?)
    }

    /// Leaves no future pending, so that a later stride takes each up again.
    fn give_up(&mut self) {
        for Wanted { square, .. } in self.lists.wanted.drain(..) {
            for reach in [Reach::Far, Reach::Near] {
                if self.store.future(square, reach) == Id::PENDING {
                    self.store.set_future(square, reach, Id::UNKNOWN);
                }
            }
        }
    }

    /// Works out the futures that are wanted from `start` on, and puts each in its place.
    #[inline(always)]
    fn fill_gaps(&mut self, start: usize, level: u32, generations: u64) -> Result<(), Halt> {
        if start == self.lists.wanted.len() {
            return Ok(());
        }
        let reach = reach(level, generations);
        let Lists { squares, wanted, .. } = self.lists;
        let end = squares.len();
        // A square may be wanted in several places, and is to be worked out once.
        for &Wanted { square, .. } in &wanted[start..] {
            if self.store.future(square, reach) == Id::UNKNOWN {
                self.store.set_future(square, reach, Id::PENDING);
                squares.push(square);
            }
        }
        self.remember_futures(end, level, generations)?;
        let Lists { squares, wanted, .. } = self.lists;
        squares.truncate(end);
        for &Wanted { square, index } in &wanted[start..] {
            squares[index] = self.store.future(square, reach);
        }
        wanted.truncate(start);
        Ok(())
    }

    /// Tells the store the future of each square from `start` on.
    fn remember_futures(&mut self, start: usize, level: u32, generations: u64) -> Result<(), Halt> {
        let end = self.lists.squares.len();
        for first in (start..end).step_by(BATCH) {
            let batch = first..end.min(first + BATCH);
            self.work_out(batch.clone(), level, generations)?;
            let squares = &mut self.lists.squares;
            let futures = &squares[squares.len() - batch.len()..];
            for (&square, &future) in squares[batch.clone()].iter().zip(futures) {
                self.store.set_future(square, reach(level, generations), future);
            }
            squares.truncate(end);
            self.count_work(batch.len() as u64)?;
        }
        Ok(())
    }

    /// Only finished squares count, so that a stride that is stopped again and again still gets on.
    fn count_work(&mut self, futures: u64) -> Result<(), Halt> {
        let polls = self.work.futures / POLL_INTERVAL;
        self.work.futures += futures;
        if self.work.futures / POLL_INTERVAL > polls && (self.should_stop)() {
            Err(Halt::Asked)
        } else {
            Ok(())
        }
    }

    /// Ends the list of squares with the future of each in the batch.
    fn work_out(&mut self, batch: Range<usize>, level: u32, generations: u64) -> Result<(), Halt> {
        let Lists { squares, groups, wanted, .. } = self.lists;
        for &square in &squares[batch.clone()] {
            self.store.prefetch_quarters(square, level == TILE_LEVEL + 1);
        }
        groups.clear();
        if level == TILE_LEVEL + 1 {
            groups.extend(squares[batch].iter().map(|&square| self.store.quarters(square)));
            return Ok(self.step_leaves(generations as u8)?);
        }
        let first_half = generations.min(1u64.checked_shl(level - 3).unwrap_or(u64::MAX));
        let second_half = generations - first_half;
        let (nine, gaps, count) = (squares.len(), wanted.len(), batch.len());

        // Of each square's nine, the corners are its own quarters. All of those come first.
        for index in batch {
            let corners = self.store.quarters(self.lists.squares[index]);
            let [a, b, c, d] = corners.map(|corner| self.store.quarters(corner));
            for corner in corners {
                self.lists.add_future(self.store, corner, reach(level - 1, first_half));
            }
            self.lists.groups.extend_from_slice(&[
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        self.add_futures(gaps, level - 1, first_half)?;

        let Lists { squares, groups, .. } = self.lists;
        let (corners, others) = squares[nine..].split_at(4 * count);
        groups.clear();
        for (&[nw, ne, sw, se], &[north, west, middle, east, south]) in
            corners.as_chunks().0.iter().zip(others.as_chunks().0)
        {
            groups.extend_from_slice(&[
                [nw, north, west, middle],
                [north, ne, middle, east],
                [west, middle, sw, south],
                [middle, east, south, se],
            ]);
        }
        squares.truncate(nine);
        if second_half == 0 {
            self.add_middles(level - 1)?;
        } else {
            self.add_futures(gaps, level - 1, second_half)?;
        }

        let Lists { squares, groups, .. } = self.lists;
        groups.clear();
        groups.extend_from_slice(squares[nine..].as_chunks().0);
        Ok(self.store.join_all(groups, squares)?)
    }

    /// Adds the future of each group, and fills all gaps from `gaps` on.
    #[inline(always)]
    fn add_futures(&mut self, gaps: usize, level: u32, generations: u64) -> Result<(), Halt> {
        let Lists { squares, groups, wanted, .. } = self.lists;
        self.store.add_futures(groups, reach(level, generations), squares, wanted)?;
        self.fill_gaps(gaps, level, generations)
    }

    /// Adds the middle of each group, as it is now.
    fn add_middles(&mut self, level: u32) -> Result<(), Error> {
        if level == TILE_LEVEL + 1 {
            return self.step_leaves(0);
        }
        for quarters in &mut self.lists.groups {
            for (corner, quarter) in quarters.iter_mut().enumerate() {
                *quarter = self.store.quarters(*quarter)[3 - corner];
            }
        }
        self.store.join_all(&self.lists.groups, &mut self.lists.squares)
    }

    /// Adds the middle of each group of leaves, some generations on.
    fn step_leaves(&mut self, generations: u8) -> Result<(), Error> {
        let Lists { squares, groups, tiles, .. } = self.lists;
        self.work.leaf_generations += groups.len() as u64 * u64::from(generations);
        if self.stepper.rule().states() > 2 {
            for &leaves in &*groups {
                squares.push(step_stacks(self.store, self.stepper, leaves, generations)?);
            }
            return Ok(());
        }
        let needs_table = self.stepper.rule().life_like().is_none();
        if needs_table && generations == Stepper::REACH && self.store.suits_subtiles() {
            return self.store.step_by_subtiles(self.stepper, groups, squares);
        }
        tiles.clear();
        tiles.resize(groups.len(), Tile::EMPTY);
        for (ids, middle) in
            groups.iter().zip(tiles.chunks_mut(1)).filter(|(ids, _)| **ids != [Id::EMPTY; 4])
        {
            self.stepper.advance(&[ids.map(|id| self.store.tile(id))], generations, middle);
        }
        self.store.add_tiles(tiles, squares)
    }
}

/// The middle of four leaves that may have dying cells, some generations on.
fn step_stacks(
    store: &mut Store,
    stepper: &Stepper,
    leaves: Quarters,
    generations: u8,
) -> Result<Id, Error> {
    if leaves == [Id::EMPTY; 4] {
        return Ok(Id::EMPTY);
    }
    let bits = stepper.rule().state_bits();
    let leaves = leaves.map(|leaf| store.digit_tiles(leaf));
    let digits: [_; DIGITS] =
        core::array::from_fn(|digit| leaves.map(|leaf| store.tile(leaf[digit])));
    let mut middle = [Tile::EMPTY; DIGITS];
    stepper.advance(&digits[..bits], generations, &mut middle[..bits]);
    let mut stack = [Id::EMPTY; DIGITS];
    for (id, tile) in stack.iter_mut().zip(&middle[..bits]) {
        *id = store.add_tile(*tile)?;
    }
    store.stack(stack)
}
