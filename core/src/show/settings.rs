//! What a show's owner may choose. Nothing needs choosing.

use super::act::{Act, Programme};
use super::gallery::Ticket;
use super::seed::BorrowedGrid;
use super::timing::Tempo;
use crate::board::kind::Kind;
use crate::board::{Board, Density};
use crate::draw::Style;
use crate::player::game::Game;
use crate::rule::{Edges, Family};
use crate::slot::Slot;

/// Plain soups in the show's own colours. A show plays this unless it is given another.
pub const SOUPS: &[Act] = &[Act::soup(Density::HALF)];

const MAX_DEFAULT_STEPS: usize = 16;
/// A frame with inherited colour has less time to spare.
const WORDS_WITH_HUES: usize = 128;
/// The words of 16 boards of 128x64, which a Cortex-M0 steps in a few milliseconds.
const DEFAULT_WORDS: usize = 4096;
/// The best soups last about 20 generations for each row and column of the board.
const GENERATIONS_A_LINE: u32 = 64;

/// A pointer, so that only a firmware that sends gliders links the code for it.
type SendGlider = fn(&mut BorrowedGrid<'_>, u32) -> bool;

/// An empty slot means the default value.
#[derive(Clone, Debug)]
pub(super) struct Settings<C, A, P> {
    pub style: Style<C>,
    pub programme: Slot<P>,
    pub rule: Slot<A>,
    pub imposes_style: bool,
    pub edges: Edges,
    pub audition_steps: Slot<u16>,
    pub hold: Slot<u16>,
    pub change_over: Slot<u16>,
    pub tempo: Tempo,
    pub time_limit: Slot<u32>,
    pub gliders: Slot<(u16, SendGlider)>,
}

impl<C, A: Family, P: Programme> Settings<C, A, P> {
    pub const fn new(style: Style<C>) -> Self {
        Self {
            style,
            programme: Slot::Empty,
            rule: Slot::Empty,
            imposes_style: false,
            edges: Edges::Wrap,
            audition_steps: Slot::Empty,
            hold: Slot::Empty,
            change_over: Slot::Empty,
            tempo: Tempo::UNKNOWN,
            time_limit: Slot::Empty,
            gliders: Slot::Empty,
        }
    }

    pub fn programme(&self) -> &[Act<'_>] {
        self.programme.as_ref().get().map_or(SOUPS, P::acts)
    }

    /// With no index, it is a plain soup.
    #[inline(never)]
    pub fn act(&self, index: Slot<usize>) -> &Act<'_> {
        index.get().and_then(|index| self.programme().get(index)).unwrap_or(&SOUPS[0])
    }

    pub fn rule(&self) -> A {
        self.rule.or(A::CONWAY)
    }

    /// Gives a game the rule and the edges of an act.
    pub fn prepare(
        &self,
        game: &mut Game<impl Board, impl Kind<Family = A>>,
        act: &Act,
        ticket: Ticket,
    ) {
        game.start_under(
            act.rule(ticket, game.cells()).map_or(self.rule, Slot::Full),
            act.edges.unwrap_or(self.edges),
        );
    }

    pub fn audition_steps(&self, board: &impl Board, has_hues: bool) -> u16 {
        let words = board.words().len();
        let default = if has_hues {
            (WORDS_WITH_HUES / words).clamp(2, 4)
        } else {
            (DEFAULT_WORDS / words).clamp(1, MAX_DEFAULT_STEPS)
        };
        self.audition_steps.or(default as u16)
    }

    pub fn time_limit(&self, act: &Act, board: &impl Board) -> u32 {
        let lines = u32::try_from(board.width().saturating_add(board.height()));
        let default = lines.unwrap_or(u32::MAX).saturating_mul(GENERATIONS_A_LINE);
        act.time_limit.unwrap_or(self.time_limit.or(default))
    }
}
