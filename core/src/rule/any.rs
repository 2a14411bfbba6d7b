//! A rule whose family is chosen at run time, as a simulator needs.

use core::{fmt, str::FromStr};

use super::block::Block;
use super::family::sealed::{LiveRule, Parts};
use super::family::{Family, Generations};
use super::parse::{RuleError, is_named};
use super::table::TableRule;
use super::{Rule, notation};

/// Names for rules that are not Life-like, in lower case and without spaces.
const NAMES: &[(&str, &str)] = &[
    ("briansbrain", "/2/3"),
    ("starwars", "345/2/4"),
    ("banners", "2367/3457/5"),
    ("bloomerang", "234/34678/24"),
    ("caterpillars", "124567/378/4"),
    ("cooties", "23/2/8"),
    ("fireworks", "2/13/21"),
    ("frogs", "12/34/3"),
    ("lava", "12345/45678/8"),
    ("lines", "012345/458/3"),
    ("sticks", "3456/2/6"),
    ("transers", "345/26/5"),
    ("xtasy", "1456/2356/16"),
    ("burst", "0235678/3468/9"),
    ("ebbandflow", "012478/36/18"),
    ("meteorguns", "01245678/3/8"),
    ("nova", "45678/2478/25"),
    ("sedimental", "45678/25678/4"),
    ("spirals", "2/234/5"),
    ("justfriends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
];

/// A rule of any family. It links the circuits of all of them, and runs each on its fastest.
///
/// ```
/// use embedded_life::rule::{AnyRule, Family};
///
/// let rule: AnyRule = "Star Wars".parse()?;
/// assert_eq!((rule.to_string(), rule.states()), ("345/2/4".to_owned(), 4));
/// assert_eq!("B2/S345/C4".parse(), Ok(rule));
/// # Ok::<(), embedded_life::rule::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyRule {
    table: TableRule,
    states: u16,
}

impl AnyRule {
    /// Conway's Life.
    pub const LIFE: Self = Self::from_rule(Rule::LIFE);

    /// The same rule as one of another family.
    pub fn new(rule: &impl Family) -> Self {
        Self { table: rule.table(), states: rule.states() }
    }

    /// The same rule as a Life-like one.
    pub const fn from_rule(rule: Rule) -> Self {
        Self { table: TableRule::from_rule(rule), states: 2 }
    }

    /// The same rule as a [`Rule`], if it is Life-like.
    pub const fn life_like(&self) -> Option<Rule> {
        if self.states == 2 { self.table.life_like() } else { None }
    }

    /// The next state of a cell. `block` has the cells around it that are alive, and not dying.
    pub const fn next_state(&self, state: u8, block: Block) -> u8 {
        let centre = if state == 1 { Block::CENTRE } else { 0 };
        let lives = self.table.next_state(Block(block.0 & Block::NEIGHBOURS | centre));
        match state {
            0 | 1 if lives => 1,
            0 => 0,
            _ if state as u16 + 1 < self.states => state + 1,
            _ => 0,
        }
    }

    /// Whether a cell with no live neighbour is born, so that even an empty board comes to life.
    pub const fn has_b0(&self) -> bool {
        self.table.next_state(Block(0))
    }

    /// The names that [`str::parse`] knows, in lower case and without spaces.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Rule::named().map(|(name, _)| name).chain(NAMES.iter().map(|&(name, _)| name))
    }
}

impl Default for AnyRule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        Self::from_rule(rule)
    }
}

/// Reads all that [`Rule`] does, every spelling that Golly takes, `B2/S345/C4`, and more names.
impl FromStr for AnyRule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if let Ok(rule) = text.parse::<Rule>() {
            return Ok(rule.into());
        }
        let named = NAMES.iter().find(|(name, _)| is_named(text, name));
        let (table, states) = notation::parse(named.map_or(text, |(_, notation)| notation))?;
        Ok(Self { table, states })
    }
}

impl Family for AnyRule {
    fn states(&self) -> u16 {
        self.states
    }

    fn table(&self) -> TableRule {
        self.table
    }
}

impl Parts for AnyRule {
    const CONWAY: Self = Self::LIFE;
    const KIND: u8 = 4;
    const WORDS: usize = Generations::<TableRule>::WORDS;

    fn live_rule(&self) -> LiveRule<'_> {
        self.table.life_like().map_or(LiveRule::Table(&self.table), LiveRule::Counted)
    }

    fn word(&self, place: usize) -> u32 {
        if place < TableRule::WORDS { self.table.word(place) } else { self.states.into() }
    }

    fn from_words(next: &mut impl FnMut() -> u32) -> Self {
        let (table, states) = Generations::<TableRule>::from_words(next).parts();
        Self { table, states }
    }
}

/// As Golly writes it.
impl fmt::Display for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Generations::new(self.table, self.states).fmt(f)
    }
}

impl fmt::Debug for AnyRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
