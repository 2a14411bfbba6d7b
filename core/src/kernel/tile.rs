//! Fixed-size stepping, for building boards of other shapes, such as an unbounded one.
//!
//! ```
//! use embedded_life::Rule;
//! use embedded_life::tile::{Stepper, Tile};
//!
//! // A blinker in the corner of the south-east tile lies in the middle of the four.
//! let mut rows = [0; 32];
//! rows[1] = 0b111;
//! let (empty, blinker) = (Tile::EMPTY, Tile::from_rows(rows));
//! let mut middle = [Tile::EMPTY];
//! Stepper::new(Rule::LIFE).advance(&[[&empty, &empty, &empty, &blinker]], 1, &mut middle);
//! assert_eq!(middle[0].rows()[16..19], [1 << 17; 3]);
//! ```

use core::fmt;

use crate::kernel::dying::MAX_PLANES;
use crate::kernel::quad::{self, Quad, Quarter};
use crate::kernel::state_quad::StateQuad;
use crate::kernel::{self, Prepared};
use crate::rule::family::sealed::{LiveRule, Parts};
use crate::rule::{AnyRule, Family, TableRule};

/// A square of 32x32 cells, packed in the way that steps fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile(Quarter);

/// Exchanging these bits with those `distance` above them, in this order, moves the even bits of a
/// word to its low half and the odd ones to its high half. The opposite order moves them back.
const EXCHANGES: [(u32, u32); 4] =
    [(0x2222_2222, 1), (0x0c0c_0c0c, 2), (0x00f0_00f0, 4), (0x0000_ff00, 8)];

fn exchange(word: u32, &(bits, distance): &(u32, u32)) -> u32 {
    let differing = (word ^ word >> distance) & bits;
    word ^ differing ^ differing << distance
}

impl Tile {
    /// The cells along each side.
    pub const SIDE: usize = quad::SIDE;
    /// A tile with every cell dead.
    pub const EMPTY: Self = Self([0; Self::SIDE]);

    /// Cell (x, y) is bit `x` of word `y`.
    pub fn from_rows(rows: [u32; Self::SIDE]) -> Self {
        Self(rows.map(|row| EXCHANGES.iter().fold(row, exchange)))
    }

    /// Cell (x, y) is bit `x` of word `y`.
    pub fn rows(&self) -> [u32; Self::SIDE] {
        self.0.map(|row| EXCHANGES.iter().rev().fold(row, exchange))
    }

    /// Whether every cell is dead.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }
}

/// Runs a rule of any family on tiles.
#[derive(Clone, Copy)]
pub struct Stepper {
    rule: AnyRule,
    /// The circuit of a Life-like rule.
    circuit: Option<Prepared>,
    /// The table of a rule that needs one, as a [`StateQuad`] wants it.
    transposed: Option<TableRule>,
}

impl Stepper {
    /// The most generations that [`advance`](Self::advance) can run.
    pub const REACH: u8 = quad::REACH as u8;

    /// Works out the rule's circuit, so keep it for many calls.
    pub fn new(rule: impl Family) -> Self {
        let rule = AnyRule::new(&rule);
        let transposed = match rule.live_rule() {
            LiveRule::Table(table) => Some(table.transposed()),
            LiveRule::Counted(_) => None,
        };
        Self { rule, circuit: rule.life_like().map(Prepared::new), transposed }
    }

    /// The rule that it runs.
    pub const fn rule(&self) -> &AnyRule {
        &self.rule
    }

    /// Puts in `middle` the middle of a square of four tiles, some generations on. Nothing outside
    /// the square could have affected the answer.
    ///
    /// Both have an entry for each binary digit of the rule's states, the lowest first. So a rule
    /// of two states has one. The tiles of `square` are in reading order.
    ///
    /// # Panics
    ///
    /// If `generations` is more than [`REACH`](Self::REACH), or the digits are not the rule's.
    #[inline]
    pub fn advance(&self, square: &[[&Tile; 4]], generations: u8, middle: &mut [Tile]) {
        assert!(generations <= Self::REACH, "the middle would depend on cells outside the square");
        let generations = generations.into();
        match (&self.circuit, square, middle) {
            (Some(circuit), &[[nw, ne, sw, se]], [Tile(middle)]) => {
                circuit.run(Quad { quarters: [&nw.0, &ne.0, &sw.0, &se.0], generations, middle });
            }
            (_, square, middle) => self.advance_planes(square, generations, middle),
        }
    }

    fn advance_planes(&self, square: &[[&Tile; 4]], generations: usize, middle: &mut [Tile]) {
        let digits = self.rule.state_bits().max(1);
        assert!(square.len() == digits && middle.len() == digits, "the rule has other states");
        let planes: heapless::Vec<_, MAX_PLANES> =
            square.iter().map(|tiles| tiles.map(|tile| &tile.0)).collect();
        let mut middles: heapless::Vec<_, MAX_PLANES> =
            middle.iter_mut().map(|tile| &mut tile.0).collect();
        kernel::run_state_quad(StateQuad {
            planes: &planes,
            generations,
            middles: &mut middles,
            rule: self.transposed.as_ref().map_or(self.rule.live_rule(), LiveRule::Table),
            states: self.rule.states(),
        });
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stepper").field(&self.rule).finish()
    }
}
