//! A rule whose family is chosen at run time, as a simulator needs.

use core::{fmt, str::FromStr};

use super::block::Block;
use super::error::RuleError;
use super::family::sealed::{LiveRule, Parts};
use super::family::{self, Family, Generations};
use super::table::TableRule;
use super::{Rule, names};

/// A rule of any family. It links the circuits of all of them, and runs each on its fastest.
///
/// ```
/// use embedded_life::rule::{AnyRule, Family};
///
/// let rule: AnyRule = "Star Wars".parse().unwrap();
/// assert_eq!((rule.to_string(), rule.states()), ("345/2/4".to_owned(), 4));
/// assert_eq!("B2/S345/C4".parse(), Ok(rule));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyRule {
    live: Live,
    states: u16,
}

/// A rule that only counts is never kept as a table, so equal rules compare equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[allow(clippy::large_enum_variant, reason = "there is no allocator to box the table with")]
enum Live {
    Counted(Rule),
    Table(TableRule),
}

impl AnyRule {
    /// Conway's Life.
    pub const LIFE: Self = Self { live: Live::Counted(Rule::LIFE), states: 2 };

    /// The same rule as one of another family.
    pub fn new(rule: &impl Family) -> Self {
        Self::with_states(rule.live_rule(), rule.states())
    }

    fn with_states(rule: LiveRule<'_>, states: u16) -> Self {
        let live = match rule {
            LiveRule::Counted(rule) => Live::Counted(rule),
            LiveRule::Table(table) => table.life_like().map_or(Live::Table(*table), Live::Counted),
        };
        Self { live, states }
    }

    /// The same rule as a [`Rule`], if it is Life-like.
    pub const fn life_like(&self) -> Option<Rule> {
        match self.live {
            Live::Counted(rule) if self.states == 2 => Some(rule),
            _ => None,
        }
    }

    /// The next state of a cell in `state`, which is the middle of `rows`. Those say which cells
    /// are alive, and not dying.
    pub fn next_state(&self, state: u8, mut rows: [[bool; 3]; 3]) -> u8 {
        rows[1][1] = state == 1;
        match state {
            0 | 1 if self.lives(Block::from_rows(rows)) => 1,
            0 => 0,
            _ if u16::from(state) + 1 < self.states => state + 1,
            _ => 0,
        }
    }

    fn lives(&self, block: Block) -> bool {
        match &self.live {
            Live::Counted(rule) => {
                rule.next_state(block.is_alive(), block.count(Block::NEIGHBOURS))
            }
            Live::Table(table) => table.lives(block),
        }
    }

    /// Whether a cell with no live neighbour is born, so that even an empty board comes to life.
    pub fn has_b0(&self) -> bool {
        self.lives(Block(0))
    }

    /// The names that [`str::parse`] knows, in lower case and without spaces.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let entries = names::LIFE_LIKE.split(' ').chain(names::OTHERS.split(' '));
        entries.filter_map(|entry| entry.split('=').next())
    }
}

impl Default for AnyRule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        Self::new(&rule)
    }
}

impl FromStr for AnyRule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        family::parse(text.as_bytes())
    }
}

impl Family for AnyRule {
    type Error = RuleError;

    fn check_states(&self, room: u16) -> Result<(), RuleError> {
        family::check_states(self.states, room)
    }

    fn states(&self) -> u16 {
        self.states
    }

    fn table(&self) -> TableRule {
        match self.live {
            Live::Counted(rule) => TableRule::from_rule(rule),
            Live::Table(table) => table,
        }
    }
}

impl Parts for AnyRule {
    const CONWAY: Self = Self::LIFE;
    const HAS_TABLE: bool = true;
    const MAX_STATES: u16 = 256;
    const SNAPSHOT_CODE: u8 = 4;
    const SNAPSHOT_WORDS: usize = Generations::<TableRule>::SNAPSHOT_WORDS;

    fn live_rule(&self) -> LiveRule<'_> {
        match &self.live {
            Live::Counted(rule) => LiveRule::Counted(*rule),
            Live::Table(table) => LiveRule::Table(table),
        }
    }

    fn from_parts(rule: LiveRule<'_>, states: u16) -> Result<Self, RuleError> {
        Ok(Self::with_states(rule, states))
    }

    fn save(&self, put: &mut impl FnMut(u32)) {
        Generations::new(self.table(), self.states).save(put);
    }

    fn restore(next: &mut impl FnMut() -> u32) -> Self {
        Self::new(&Generations::<TableRule>::restore(next))
    }
}

/// As Golly writes it.
impl fmt::Display for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.life_like() {
            Some(rule) => rule.fmt(f),
            None => Generations::new(self.table(), self.states).fmt(f),
        }
    }
}

impl fmt::Debug for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
