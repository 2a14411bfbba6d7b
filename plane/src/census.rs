//! How many cells there are, and where.
//!
//! Each node remembers its population, so a count takes time only for the squares that are new. The
//! box is found by following each of its sides down the tree.

use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use crate::area::Area;
use crate::id::Id;
use crate::leaf::Rows;
use crate::plane::Plane;
use crate::store::Store;
use crate::tree::{Square, TILE_LEVEL};

/// The cells that are not dead, counted and measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Census {
    /// How many there are.
    pub population: u128,
    /// The box around them, if there are any.
    pub area: Option<Area>,
}

impl Plane {
    /// Counts and measures the cells that are not dead. A square that occurs many times is read
    /// once.
    pub fn census(&self) -> Census {
        let root = self.root.square();
        let area = (root.id != Id::EMPTY).then(|| {
            let [left, top, right, bottom] = SIDES.map(|side| gap(&self.store, root, side));
            let len = root.area().width;
            Area {
                x: root.x.saturating_add_unsigned(left),
                y: root.y.saturating_add_unsigned(top),
                width: len - left - right,
                height: len - top - bottom,
            }
        });
        Census { population: self.population(), area }
    }

    /// About how many of them lie in `area`. It may count some that lie just outside, by up to a
    /// sixteenth of the area's longer side or 32 cells. That keeps it quick on any pattern.
    pub fn population_near(&self, area: Area) -> u128 {
        let least_level = (area.width.max(area.height) / 16).max(1).ilog2().max(TILE_LEVEL);
        let mut population = 0;
        let mut large = HashMap::new();
        let mut squares = alloc::vec![self.root.square()];
        while let Some(square) = squares.pop() {
            if square.id == Id::EMPTY || !area.overlaps(square.area()) {
                continue;
            }
            if square.level <= least_level {
                population += count(&self.store, square.id, square.level, &mut large);
            } else {
                squares.extend(square.quarters(&self.store));
            }
        }
        population
    }

    /// The number of cells that are not dead.
    pub fn population(&self) -> u128 {
        count(&self.store, self.root.id, self.root.level, &mut HashMap::new())
    }
}

/// `large` holds the populations that are too large for their nodes.
fn count(store: &Store, id: Id, level: u32, large: &mut HashMap<Id, u128>) -> u128 {
    if id == Id::EMPTY {
        return 0;
    }
    if level == TILE_LEVEL {
        return store.occupied(id).iter().map(|row| row.count_ones()).sum::<u32>().into();
    }
    let known = store.known_population(id);
    if known.load(Relaxed) > 0 {
        return known.load(Relaxed).into();
    }
    if let Some(&population) = large.get(&id) {
        return population;
    }
    let population =
        store.quarters(id).into_iter().map(|part| count(store, part, level - 1, large)).sum();
    match u32::try_from(population) {
        Ok(small) => known.store(small, Relaxed),
        Err(_) => drop(large.insert(id, population)),
    }
    population
}

/// A side of a square: the quarters along it, those away from it, and a tile's gap from it.
type Side = ([usize; 2], [usize; 2], fn(Rows) -> u32);

const SIDES: [Side; 4] = [
    ([0, 2], [1, 3], |rows| used_columns(rows).trailing_zeros()),
    ([0, 1], [2, 3], |rows| used_rows(rows).trailing_zeros()),
    ([1, 3], [0, 2], |rows| used_columns(rows).leading_zeros()),
    ([2, 3], [0, 1], |rows| used_rows(rows).leading_zeros()),
];

fn used_columns(rows: Rows) -> u32 {
    rows.iter().fold(0, |any, row| any | row)
}

fn used_rows(rows: Rows) -> u32 {
    rows.iter().rev().fold(0, |used, &row| used << 1 | u32::from(row != 0))
}

/// How many empty lines lie between a side of `root` and its cells.
fn gap(store: &Store, root: Square, (near, far, tile_gap): Side) -> u64 {
    let mut gap = 0;
    // The distinct squares that are nearest to that side.
    let mut front = alloc::vec![root.id];
    let mut next = Vec::new();
    for level in (TILE_LEVEL..root.level).rev() {
        let parts = |half: [usize; 2]| {
            front
                .iter()
                .flat_map(move |&id| half.map(|at| store.quarters(id)[at]))
                .filter(|&id| id != Id::EMPTY)
        };
        next.clear();
        next.extend(parts(near));
        if next.is_empty() {
            gap += 1 << level;
            next.extend(parts(far));
        }
        next.sort_unstable();
        next.dedup();
        core::mem::swap(&mut front, &mut next);
    }
    gap + u64::from(front.iter().map(|&leaf| tile_gap(store.occupied(leaf))).min().unwrap_or(0))
}
