//! How many cells are alive, and where.
//!
//! The count walks down the tree and remembers each node's answer, so it takes time for the
//! distinct squares and not for the cells.

use embedded_life::tile::Tile;
use hashbrown::HashMap;

use crate::area::Area;
use crate::plane::Plane;
use crate::store::{Id, Store};
use crate::tree::{Square, TILE_LEVEL};

/// The live cells, counted and measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Census {
    /// How many there are.
    pub population: u128,
    /// The box around them, if there are any.
    pub area: Option<Area>,
}

impl Census {
    fn moved(self, x: i64, y: i64) -> Self {
        Self { area: self.area.map(|area| Area { x: area.x + x, y: area.y + y, ..area }), ..self }
    }

    fn with(self, other: Self) -> Self {
        let area = [self.area, other.area].into_iter().flatten().reduce(Area::union);
        Self { population: self.population + other.population, area }
    }
}

impl Plane {
    /// Counts and measures the live cells. A square that occurs many times is read once.
    pub fn census(&self) -> Census {
        count(&self.store, self.root.square(), &mut HashMap::new())
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.census().population
    }
}

/// `known` holds each node's census as seen from its own corner.
fn count(store: &Store, square: Square, known: &mut HashMap<Id, Census>) -> Census {
    if square.id == Id::EMPTY {
        return Census::default();
    }
    if square.level == TILE_LEVEL {
        return count_tile(store.tile(square.id)).moved(square.x, square.y);
    }
    if let Some(census) = known.get(&square.id) {
        return census.moved(square.x, square.y);
    }
    let quarters = square.quarters(store).map(|quarter| count(store, quarter, known));
    let census = quarters.into_iter().fold(Census::default(), Census::with);
    known.insert(square.id, census.moved(-square.x, -square.y));
    census
}

fn count_tile(tile: &Tile) -> Census {
    let mut population = 0;
    let mut columns = 0;
    let mut rows = 0u32;
    for (y, row) in tile.rows().iter().enumerate() {
        population += row.count_ones();
        columns |= row;
        rows |= u32::from(*row != 0) << y;
    }
    let start = |bits: u32| i64::from(bits.trailing_zeros());
    let len = |bits: u32| u64::from(u32::BITS - bits.leading_zeros() - bits.trailing_zeros());
    let area = Area { x: start(columns), y: start(rows), width: len(columns), height: len(rows) };
    Census { population: population.into(), area: Some(area) }
}
