//! Telling whether two universes have the same cells, without keeping both.

use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};

use embedded_life::Board;
use embedded_life_plane::{Census, macrocell};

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
            // One pattern in one place has one Macrocell text, however many cells it has.
            Space::Open(plane) => {
                let _ = write!(
                    Squares { hasher: &mut hasher, is_in_comment: false },
                    "{}",
                    macrocell::Text::new(plane)
                );
            }
        }
        Self { census: universe.census(), hash: hasher.finish() }
    }

    /// Nearly every other universe is told by its `census` alone, which is quick.
    pub fn matches(self, universe: &Universe, census: Census) -> bool {
        self.census == census && self == Self::of(universe)
    }
}

/// Hashes Macrocell text, except for its `#` lines.
struct Squares<'a> {
    hasher: &'a mut DefaultHasher,
    is_in_comment: bool,
}

impl Write for Squares<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.is_in_comment |= byte == b'#';
            if !self.is_in_comment {
                self.hasher.write_u8(byte);
            }
            self.is_in_comment &= byte != b'\n';
        }
        Ok(())
    }
}
