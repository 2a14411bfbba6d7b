//! The families of rules, behind one trait.
//!
//! A player or a show names its family as a type. So a firmware links the circuit of only
//! the family that it plays.

use core::{convert::Infallible, fmt, str::FromStr};

use super::error::RuleError;
use super::notation::Notation;
use super::table::{Neighbourhood, Spelling, TableRule};
use super::{Rule, names, spelling};
use sealed::{LiveRule, Parts, TwoState};

/// A kind of rule: [`Rule`], [`TableRule`], [`Generations`] or [`AnyRule`](super::AnyRule).
/// The trait is sealed.
pub trait Family:
    Parts + Copy + PartialEq + fmt::Debug + fmt::Display + FromStr<Err = RuleError> + 'static
{
    /// What says that a rule has too many states for a player: a [`RuleError`], or `Infallible` in
    /// a family that has only two.
    type Error: fmt::Debug;

    /// Fails if the rule has more states than there is `room` for.
    ///
    /// # Errors
    ///
    /// [`RuleError::TooManyStates`].
    fn check_states(&self, room: u16) -> Result<(), Self::Error>;

    /// How many states a cell can have, from 2 to 256.
    fn states(&self) -> u16;

    /// Which cells are born and which survive, as a table.
    fn table(&self) -> TableRule;

    /// How many bit planes its dying cells need beside the live ones: none for two states.
    fn state_bits(&self) -> usize {
        match self.states() {
            ..=2 => 0,
            states => (states - 1).ilog2() as usize + 1,
        }
    }
}

pub(crate) mod sealed {
    use super::{Family, Rule, RuleError, TableRule};

    /// A family with no dying states.
    #[diagnostic::on_unimplemented(note = "a rule with dying states is stepped by a `StateGrid`")]
    pub trait TwoState: Family {}

    /// The circuit that steps the live cells.
    #[derive(Clone, Copy, Debug)]
    pub enum LiveRule<'a> {
        Counted(Rule),
        Table(&'a TableRule),
    }

    #[doc(hidden)]
    pub trait Parts: Sized {
        /// Conway's Life, as a rule of this family.
        const CONWAY: Self;
        const HAS_TABLE: bool;
        const MAX_STATES: u16;
        /// Tells the families apart in a snapshot.
        const SNAPSHOT_CODE: u8;
        const SNAPSHOT_WORDS: usize;

        fn live_rule(&self) -> LiveRule<'_>;
        /// Fails if this family has no such rule.
        fn from_parts(rule: LiveRule<'_>, states: u16) -> Result<Self, RuleError>;
        fn save(&self, put: &mut impl FnMut(u32));
        /// Any words at all give some rule.
        fn restore(next: &mut impl FnMut() -> u32) -> Self;
    }
}

pub(crate) fn parse<A: Family>(text: &[u8]) -> Result<A, RuleError> {
    let text = text.trim_ascii();
    // A firmware for Life-like rules links only their names.
    let has_others = A::HAS_TABLE || A::MAX_STATES > 2;
    let other = if has_others { names::notation_of(text, names::OTHERS) } else { None };
    let text = names::notation_of(text, names::LIFE_LIKE).or(other).unwrap_or(text);
    let notation =
        if A::HAS_TABLE { Notation::read(text) } else { Notation::read_without_map(text) }?;
    match notation.life_like() {
        Some(rule) => A::from_parts(LiveRule::Counted(rule), notation.states),
        None if A::HAS_TABLE => A::from_parts(LiveRule::Table(&notation.table()), notation.states),
        None => Err(RuleError::NeedsTable),
    }
}

/// Fails unless there is room for a rule's states.
pub(crate) const fn check_states(needed: u16, room: u16) -> Result<(), RuleError> {
    if needed > room { Err(RuleError::TooManyStates { needed, room }) } else { Ok(()) }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text.as_bytes())
    }
}

impl FromStr for TableRule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text.as_bytes())
    }
}

impl<R: TwoState> FromStr for Generations<R> {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse(text.as_bytes())
    }
}

impl TwoState for Rule {}

impl Family for Rule {
    type Error = Infallible;

    fn check_states(&self, _: u16) -> Result<(), Infallible> {
        Ok(())
    }

    #[inline(always)]
    fn states(&self) -> u16 {
        2
    }

    fn table(&self) -> TableRule {
        TableRule::from_rule(*self)
    }
}

impl Parts for Rule {
    const CONWAY: Self = Self::LIFE;
    const HAS_TABLE: bool = false;
    const MAX_STATES: u16 = 2;
    const SNAPSHOT_CODE: u8 = 0;
    const SNAPSHOT_WORDS: usize = 1;

    #[inline(always)]
    fn live_rule(&self) -> LiveRule<'_> {
        LiveRule::Counted(*self)
    }

    fn from_parts(rule: LiveRule<'_>, states: u16) -> Result<Self, RuleError> {
        check_states(states, 2)?;
        match rule {
            LiveRule::Counted(rule) => Ok(rule),
            LiveRule::Table(_) => Err(RuleError::NeedsTable),
        }
    }

    fn save(&self, put: &mut impl FnMut(u32)) {
        put(self.to_bits());
    }

    fn restore(next: &mut impl FnMut() -> u32) -> Self {
        Self::from_bits(next())
    }
}

impl TwoState for TableRule {}

impl Family for TableRule {
    type Error = Infallible;

    fn check_states(&self, _: u16) -> Result<(), Infallible> {
        Ok(())
    }

    fn states(&self) -> u16 {
        2
    }

    fn table(&self) -> TableRule {
        *self
    }
}

impl Parts for TableRule {
    const CONWAY: Self = Self::from_rule(Rule::LIFE);
    const HAS_TABLE: bool = true;
    const MAX_STATES: u16 = 2;
    const SNAPSHOT_CODE: u8 = 1;
    const SNAPSHOT_WORDS: usize = 17;

    #[inline(always)]
    fn live_rule(&self) -> LiveRule<'_> {
        LiveRule::Table(self)
    }

    fn from_parts(rule: LiveRule<'_>, states: u16) -> Result<Self, RuleError> {
        check_states(states, 2)?;
        Ok(match rule {
            LiveRule::Counted(rule) => Self::from_rule(rule),
            LiveRule::Table(table) => *table,
        })
    }

    fn save(&self, put: &mut impl FnMut(u32)) {
        self.table.into_iter().for_each(&mut *put);
        put((self.spelling as u32) << 8 | self.neighbourhood as u32);
    }

    fn restore(next: &mut impl FnMut() -> u32) -> Self {
        let table = core::array::from_fn(|_| next());
        let [neighbourhood, spelling, ..] = next().to_le_bytes();
        let neighbourhood = match neighbourhood {
            1 => Neighbourhood::Hexagonal,
            2 => Neighbourhood::VonNeumann,
            _ => Neighbourhood::Moore,
        };
        let spelling = match spelling {
            0 => Spelling::Counts,
            1 => Spelling::Letters,
            3 => Spelling::Wolfram,
            _ => Spelling::Map,
        };
        Self::new(table, neighbourhood, spelling)
    }
}

/// A rule under which a cell that does not survive is dying for a while, before it is dead.
///
/// State 0 is dead and state 1 is alive. The rest are dying: such a cell moves on by one state in
/// each generation, counts as no neighbour, and cannot be born.
///
/// ```
/// use embedded_life::{Rule, rule::Generations};
///
/// const FROGS: Generations = Generations::new(Rule::new(&[3, 4], &[1, 2]), 3);
/// assert_eq!(FROGS.to_string(), "12/34/3");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Generations<R = Rule> {
    rule: R,
    states: u16,
}

impl Generations {
    /// Conway's Life, as a rule of this family.
    pub const LIFE: Self = Self::new(Rule::LIFE, 2);
    /// Brian Silverman's rule, `/2/3`.
    pub const BRIANS_BRAIN: Self = Self::new(Rule::new(&[2], &[]), 3);
    /// Mirek Wójtowicz's rule, `345/2/4`.
    pub const STAR_WARS: Self = Self::new(Rule::new(&[2], &[3, 4, 5]), 4);
}

impl<R: TwoState> Generations<R> {
    /// `rule` says which cells are born and which survive. With 2 states, it is simply that rule.
    ///
    /// # Panics
    ///
    /// Unless `states` is from 2 to 256.
    pub const fn new(rule: R, states: u16) -> Self {
        assert!(matches!(states, 2..=256), "a rule has from 2 to 256 states");
        Self { rule, states }
    }
}

impl<R: TwoState> Family for Generations<R> {
    type Error = RuleError;

    fn check_states(&self, room: u16) -> Result<(), RuleError> {
        check_states(self.states, room)
    }

    fn states(&self) -> u16 {
        self.states
    }

    fn table(&self) -> TableRule {
        self.rule.table()
    }
}

impl<R: TwoState> Parts for Generations<R> {
    const CONWAY: Self = Self::new(R::CONWAY, 2);
    const HAS_TABLE: bool = R::HAS_TABLE;
    const MAX_STATES: u16 = 256;
    const SNAPSHOT_CODE: u8 = 2 + R::SNAPSHOT_CODE;
    const SNAPSHOT_WORDS: usize = R::SNAPSHOT_WORDS + 1;

    #[inline(always)]
    fn live_rule(&self) -> LiveRule<'_> {
        self.rule.live_rule()
    }

    fn from_parts(rule: LiveRule<'_>, states: u16) -> Result<Self, RuleError> {
        Ok(Self { rule: R::from_parts(rule, 2)?, states })
    }

    fn save(&self, put: &mut impl FnMut(u32)) {
        self.rule.save(put);
        put(self.states.into());
    }

    fn restore(next: &mut impl FnMut() -> u32) -> Self {
        Self::new(R::restore(next), next().clamp(2, 256) as u16)
    }
}

/// As Golly writes it.
impl<R: TwoState> fmt::Display for Generations<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        spelling::write(&self.rule.table(), self.states, f)
    }
}

impl<R: TwoState> fmt::Debug for Generations<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
