//! Patterns for a rule of any family, whose cells may be dying.
//!
//! This is a type of its own so that a [`Pattern`] is always Life-like, and so that a firmware that
//! reads only those links no other family's parser.

use core::ops::Range;

use super::place::fill;
use super::read::{self, RuleFacts};
use super::{Extent, FitError, ParseError, Pattern};
use crate::board::{Board, StateGrid};
use crate::rule::{AnyRule, Family};

/// As a [`Pattern`], with a rule of any family. It also reads multi-state RLE and MCell.
///
/// ```
/// use embedded_life::{Grid, board::StateGrid, pattern::AnyPattern};
///
/// let ship = AnyPattern::parse("x = 2, y = 2, rule = /2/3\nAB$AB!")?;
/// let mut board = StateGrid::<Grid<2, 2>, [_; 2]>::EMPTY;
/// ship.load(&mut board)?;
/// assert_eq!([board.state(0, 0), board.state(1, 0)], [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AnyPattern<'a> {
    shape: Pattern<'a>,
    rule: Option<AnyRule>,
}

impl<'a> AnyPattern<'a> {
    /// Reads all that [`Pattern::parse`] does, under a rule of any family.
    ///
    /// # Errors
    ///
    /// If there is no pattern, it is damaged, or it needs a rule or a topology that this crate
    /// does not run.
    pub fn parse(text: &'a str) -> Result<Self, ParseError> {
        Self::parse_with_states(text, 2)
    }

    /// The same, where RLE that names no rule may have the states of `rule`.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse).
    pub fn parse_under(text: &'a str, rule: AnyRule) -> Result<Self, ParseError> {
        match rule.states() {
            2 => Self::parse(text),
            // `X` and `O` are also ways to write a live cell.
            states => Self::parse_with_states(text, states)
                .or_else(|error| Self::parse(text).map_err(|_| error)),
        }
    }

    fn parse_with_states(text: &'a str, states: u16) -> Result<Self, ParseError> {
        let mut last_rule = None;
        let shape = read::parse_any(text, states, &mut |name| {
            let rule: AnyRule = name.parse()?;
            last_rule = Some(rule);
            Ok(RuleFacts { life_like: rule.life_like(), states: rule.states() })
        })?;
        Ok(Self { shape, rule: last_rule })
    }

    /// The rule, if the text names one.
    pub const fn rule(&self) -> Option<AnyRule> {
        self.rule
    }

    /// Its size, place, board, generation and remarks. There, every cell but a dead one is alive.
    pub const fn shape(&self) -> &Pattern<'a> {
        &self.shape
    }

    /// Calls `visit` with the columns, the row and the state of each run of cells that are not
    /// dead.
    pub fn for_each_run(&self, mut visit: impl FnMut(Range<usize>, usize, u8)) {
        self.shape.for_each_row_run(&mut visit);
    }

    /// As [`Pattern::load`].
    ///
    /// # Errors
    ///
    /// If a cell would lie off the board, which is then unchanged.
    ///
    /// # Panics
    ///
    /// If the board has too few planes for the pattern's states.
    pub fn load<B: Board>(
        &self,
        board: &mut StateGrid<B, impl AsRef<[B]> + AsMut<[B]>>,
    ) -> Result<(), FitError> {
        let (left, top) = self.shape.corner_on(Extent::of(board.live()))?;
        board.clear();
        self.for_each_run(|xs, y, state| {
            let xs = left + xs.start..left + xs.end;
            if state == 1 {
                fill(board.live_mut(), xs, top + y);
            } else {
                xs.for_each(|x| board.set_state(x, top + y, state));
            }
        });
        Ok(())
    }
}

impl<'a> From<Pattern<'a>> for AnyPattern<'a> {
    fn from(shape: Pattern<'a>) -> Self {
        Self { shape, rule: shape.rule().map(AnyRule::from) }
    }
}
