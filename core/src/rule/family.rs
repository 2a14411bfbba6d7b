//! The families of rules, behind one trait.
//!
//! A player, a show or a plane names its family as a type. So a firmware links the circuit of only
//! the family that it plays.

use core::fmt;

use super::table::{Neighbourhood, Notation, TableRule};
use super::{Rule, spelling};
use sealed::{LiveRule, Parts};

/// A kind of rule: [`Rule`], [`TableRule`], [`Generations`] or [`AnyRule`](super::AnyRule).
/// The trait is sealed.
pub trait Family: Parts + Copy + PartialEq + fmt::Debug + fmt::Display + 'static {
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

/// A family with no dying states, over which [`Generations`] can be played.
pub trait TwoState: Family {}

pub(crate) mod sealed {
    use super::{Rule, TableRule};

    /// The circuit that steps the live cells.
    #[derive(Clone, Copy)]
    pub enum LiveRule<'a> {
        Counted(Rule),
        Table(&'a TableRule),
    }

    pub trait Parts {
        /// Conway's Life, as a rule of this family.
        #[doc(hidden)]
        const CONWAY: Self;
        /// Tells the families apart in a snapshot.
        #[doc(hidden)]
        const KIND: u8;
        /// How many words a snapshot takes for a rule.
        #[doc(hidden)]
        const WORDS: usize;

        #[doc(hidden)]
        fn live_rule(&self) -> LiveRule<'_>;
        #[doc(hidden)]
        fn word(&self, place: usize) -> u32;
        /// Any words at all give some rule.
        #[doc(hidden)]
        fn from_words(next: &mut impl FnMut() -> u32) -> Self;
    }
}

impl TwoState for Rule {}

impl Family for Rule {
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
    const KIND: u8 = 0;
    const WORDS: usize = 1;

    #[inline(always)]
    fn live_rule(&self) -> LiveRule<'_> {
        LiveRule::Counted(*self)
    }

    #[inline(always)]
    fn word(&self, _: usize) -> u32 {
        self.to_bits()
    }

    fn from_words(next: &mut impl FnMut() -> u32) -> Self {
        Self::from_bits(next())
    }
}

impl TwoState for TableRule {}

impl Family for TableRule {
    fn states(&self) -> u16 {
        2
    }

    fn table(&self) -> TableRule {
        *self
    }
}

impl Parts for TableRule {
    const CONWAY: Self = Self::from_rule(Rule::LIFE);
    const KIND: u8 = 1;
    const WORDS: usize = 17;

    #[inline(always)]
    fn live_rule(&self) -> LiveRule<'_> {
        LiveRule::Table(self)
    }

    fn word(&self, place: usize) -> u32 {
        let spelling = (self.notation as u32) << 8 | self.neighbourhood as u32;
        self.table.get(place).copied().unwrap_or(spelling)
    }

    fn from_words(next: &mut impl FnMut() -> u32) -> Self {
        let table = core::array::from_fn(|_| next());
        let [neighbourhood, notation, ..] = next().to_le_bytes();
        let neighbourhood = match neighbourhood {
            1 => Neighbourhood::Hexagonal,
            2 => Neighbourhood::VonNeumann,
            _ => Neighbourhood::Moore,
        };
        let notation = match notation {
            0 => Notation::Counts,
            1 => Notation::Letters,
            3 => Notation::Wolfram,
            _ => Notation::Map,
        };
        Self::new(table, neighbourhood, notation)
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
    /// Conway's Life, for a programme that mixes it with Generations rules.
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

    pub(super) const fn parts(self) -> (R, u16) {
        (self.rule, self.states)
    }
}

impl<R: TwoState> Family for Generations<R> {
    fn states(&self) -> u16 {
        self.states
    }

    fn table(&self) -> TableRule {
        self.rule.table()
    }
}

impl<R: TwoState> Parts for Generations<R> {
    const CONWAY: Self = Self::new(R::CONWAY, 2);
    const KIND: u8 = 2 + R::KIND;
    const WORDS: usize = R::WORDS + 1;

    #[inline(always)]
    fn live_rule(&self) -> LiveRule<'_> {
        self.rule.live_rule()
    }

    fn word(&self, place: usize) -> u32 {
        if place < R::WORDS { self.rule.word(place) } else { self.states.into() }
    }

    fn from_words(next: &mut impl FnMut() -> u32) -> Self {
        Self::new(R::from_words(next), next().clamp(2, 256) as u16)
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
