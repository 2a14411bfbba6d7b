//! The gallery's rules, and the boards on which each is good.
//!
//! Thousands of rules were run from soups on 64x32. Those that kept moving, in clumps and with dark
//! ground between them, were looked at, and the best were then timed on smaller boards. A rule is left
//! off boards on which its games are short, or on which it is only noise.

use core::ops::RangeInclusive;

use super::{MAX_STATES, Ticket};
use crate::rule::{Generations, notation::Notation};

pub(super) struct Entry {
    rule: Generations,
    /// The cells that a board may have.
    cells: RangeInclusive<u16>,
}

const ANY: u16 = u16::MAX;

/// A rule is written as Golly does: survivals, births and states.
const fn entry(rule: &str, cells: RangeInclusive<u16>) -> Entry {
    let Ok(notation) = Notation::read(rule.as_bytes()) else { panic!("this is not a rule") };
    assert!(notation.states <= MAX_STATES);
    Entry { rule: Generations::new(notation.life_like().unwrap(), notation.states), cells }
}

/// On a large board, about a tenth of the cells change in a generation. No rule is in both pools, so
/// none can follow itself.
pub(super) const CALM: &[Entry] = &[
    entry("23/3/2", 0..=ANY),    // Life
    entry("23/36/2", 128..=ANY), // HighLife
    entry("23/37/2", 256..=ANY), // DryLife
    entry("023/3/2", 256..=ANY), // DotLife
    entry("1257/3/2", 128..=ANY),
    entry("345/2/4", 128..=ANY), // Star Wars
    entry("12/34/3", 128..=ANY), // Frogs
    entry("3458/37/4", 64..=ANY),
    entry("345/3/6", 256..=ANY),
    entry("345/34/6", 128..=ANY),
    entry("345/24/8", 128..=ANY),
    entry("038/2347/8", 256..=ANY),
    entry("2457/25/7", 512..=ANY),
    entry("013458/35/8", 128..=ANY),
    entry("034578/37/5", 128..=ANY),
    entry("23567/3578/4", 0..=ANY),
    entry("345/37/4", 64..=ANY),
    entry("023578/3478/5", 256..=ANY),
    entry("035/28/5", 256..=ANY),
    entry("247/2457/8", 1024..=ANY),
    entry("3456/2/6", 512..=ANY), // Sticks
    entry("2467/26/8", 2048..=ANY),
    entry("012/3467/8", 0..=512),
    entry("034678/25/5", 0..=256),
];

/// More change, or they change at the speed of light.
pub(super) const BUSY: &[Entry] = &[
    entry("238/357/2", 64..=ANY), // Pseudo Life
    entry("125/36/2", 64..=ANY),  // 2x2
    entry("34/34/2", 0..=144),    // 34 Life
    entry("13567/3678/2", 0..=144),
    entry("/2/3", 256..=ANY),     // Brian's Brain
    entry("2/234/5", 1024..=ANY), // Spirals
    entry("23/2/8", 128..=ANY),
    entry("0356/2348/8", 2048..=ANY),
    entry("34678/238/8", 2048..=ANY),
    entry("34/2458/4", 0..=ANY),
    entry("23/345/3", 256..=ANY),
    entry("127/34/3", 64..=ANY),
    entry("37/23/4", 0..=ANY),
    entry("358/2368/4", 0..=512),
    entry("278/234/4", 512..=ANY),
    entry("235/34/4", 256..=ANY),
    entry("3458/36/3", 64..=ANY),
    entry("27/26/4", 64..=ANY),
    entry("257/28/4", 0..=ANY),
    entry("124/35/3", 0..=ANY),
    entry("235/3678/3", 128..=ANY),
    entry("047/23467/4", 128..=ANY),
    entry("1/24568/4", 512..=ANY),
];

/// One of the rules that suit a board of so many cells.
pub(super) fn choose(pool: &[Entry], ticket: Ticket, cells: usize) -> Generations {
    let cells = u16::try_from(cells).unwrap_or(ANY);
    let suitable = || pool.iter().filter(|entry| entry.cells.contains(&cells));
    suitable().nth(usize::from(ticket) % suitable().count()).unwrap_or(&pool[0]).rule
}
