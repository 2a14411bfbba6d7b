//! Telling whether two universes have the same cells, without keeping both.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use embedded_life::Board;
use embedded_life_plane::quadtree::{LEAF_LEVEL, SquareId};
use embedded_life_plane::{Census, Plane};

use super::{Space, Universe};

/// Of the cells, their places, the rule and the border, but not the generation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fingerprint {
    census: Census,
    hash: u64,
}

impl Fingerprint {
    pub fn of(universe: &Universe) -> Self {
        let mut hasher = DefaultHasher::new();
        (universe.rule(), universe.bounds(), universe.border() as u8).hash(&mut hasher);
        match universe.space() {
            Space::Bounded(board) => {
                board.cells.live().words().hash(&mut hasher);
                board.cells.planes().iter().for_each(|plane| plane.words().hash(&mut hasher));
            }
            Space::Open(plane) => {
                let (root, level) = plane.root();
                hash_of_square(plane, root, level, &mut HashMap::new()).hash(&mut hasher);
            }
        }
        Self { census: universe.census(), hash: hasher.finish() }
    }

    /// Nearly every other universe is told by its `census` alone, which is quick.
    pub fn matches(self, universe: &Universe, census: Census) -> bool {
        self.census == census && self == Self::of(universe)
    }
}

/// One pattern in one place has one tree, in which each distinct square is hashed once.
fn hash_of_square(
    plane: &Plane,
    id: SquareId,
    level: u32,
    known: &mut HashMap<SquareId, u64>,
) -> u64 {
    if id == SquareId::EMPTY {
        return 0;
    }
    if let Some(&hash) = known.get(&id) {
        return hash;
    }
    let mut hasher = DefaultHasher::new();
    match level {
        LEAF_LEVEL => plane.leaf(id).hash(&mut hasher),
        _ => plane
            .quarters(id)
            .map(|part| hash_of_square(plane, part, level - 1, known))
            .hash(&mut hasher),
    }
    known.insert(id, hasher.finish());
    hasher.finish()
}
