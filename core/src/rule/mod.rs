//! Rules: which cells are born and which survive, and what lies beyond a board's border.
//!
//! A rule is plain data, which the kernel turns into logic gates. Each [`Family`] is a type:
//!
//! | Family | Goes by | Examples |
//! |---|---|---|
//! | [`Rule`] | how many of the eight neighbours are alive | `B3/S23` |
//! | [`TableRule`] | where they are | `B2-a/S12`, `B2/S34H`, `MAP...` |
//! | [`Generations`] | either of those, with cells that die slowly | `345/2/4` |
//! | [`AnyRule`] | any of these, chosen at run time | |
//!
//! [`str::parse`] reads a rule of each: every spelling that Golly takes, `B2/S345/C4`, and
//! [names](AnyRule::names).

mod any;
pub(crate) mod block;
mod edges;
mod error;
pub(crate) mod family;
mod hensel;
mod map;
pub(crate) mod names;
pub(crate) mod notation;
mod spelling;
pub(crate) mod table;

use core::fmt;

pub use any::AnyRule;
pub use edges::Edges;
pub use error::RuleError;
pub use family::{Family, Generations};
pub use table::TableRule;

/// A Life-like rule: the neighbour counts at which a cell is born, and at which it survives.
///
/// ```
/// use embedded_life::Rule;
///
/// let high_life = Rule::new(&[3, 6], &[2, 3]);
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert_eq!("23/36".parse(), Ok(high_life));
/// assert_eq!("HighLife".parse(), Ok(high_life));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit `n` is set if a dead cell with `n` live neighbours is born.
    birth: u16,
    /// Bit `n` is set if a live cell with `n` live neighbours survives.
    survival: u16,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::new(&[3], &[2, 3]);

    /// Makes a rule from its lists of neighbour counts. Either list may be empty.
    ///
    /// # Panics
    ///
    /// If a count is above 8. To check a rule that a user typed, use [`str::parse`].
    pub const fn new(birth: &[u8], survival: &[u8]) -> Self {
        Self { birth: count_set(birth), survival: count_set(survival) }
    }

    /// Whether a cell is alive in the next generation.
    pub const fn next_state(self, alive: bool, live_neighbours: u8) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        live_neighbours <= 8 && counts >> live_neighbours & 1 == 1
    }

    /// The rule as a snapshot holds it.
    pub(crate) const fn to_bits(self) -> u32 {
        (self.survival as u32) << 16 | self.birth as u32
    }

    pub(crate) const fn from_bits(bits: u32) -> Self {
        const ALL_COUNTS: u16 = 0x1ff;
        Self { birth: bits as u16 & ALL_COUNTS, survival: (bits >> 16) as u16 & ALL_COUNTS }
    }
}

const fn count_set(mut counts: &[u8]) -> u16 {
    let mut set = 0;
    while let [count, rest @ ..] = counts {
        assert!(*count <= 8, "a cell has at most 8 neighbours");
        set |= 1 << *count;
        counts = rest;
    }
    set
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, alive) in [("B", false), ("/S", true)] {
            f.write_str(label)?;
            for count in (0..=8).filter(|&count| self.next_state(alive, count)) {
                write!(f, "{count}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Rule {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::Display2Format(self).format(f);
    }
}
