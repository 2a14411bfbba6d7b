//! Making a show: on `Grid`s in a `const`, in an arena, or on boards of your own.

use core::fmt;

use super::act::Programme;
use super::audition::Audition;
use super::settings::Settings;
use super::{event::Stage, state::Show};
use crate::board::dyn_grid::boards_in;
use crate::board::grid::Blank;
use crate::board::kind::{Array, CellKind, Count, HueCount, Kind, StateCount};
use crate::board::row::Row;
use crate::board::{Board, DynGrid, Grid, SizeError, StateGrid, words_needed};
use crate::draw::palette::Palette;
use crate::draw::{ShowColor, Style};
use crate::player::Player;
use crate::player::game::{Cells, Game};
use crate::rule::Family;
use crate::slot::Slot;

impl<
    const W: usize,
    const H: usize,
    R: Row,
    C: ShowColor,
    const AGE_BITS: usize,
    A: Family,
    const STATES: usize,
    const HUES: usize,
    P: Programme,
> Show<Grid<W, H, R>, C, AGE_BITS, CellKind<A, STATES, HUES>, P>
where
    Count<STATES>: StateCount<Planes<Grid<W, H, R>>: Blank>,
    Count<HUES>: HueCount<Planes<Grid<W, H, R>>: Blank, Each<Palette<C>> = [Palette<C>; HUES]>,
{
    /// A show of Conway's rule on a torus, which plays auditioned soups.
    /// In a `static`, start with [`Style::blank`].
    pub const fn new(style: Style<C>) -> Self {
        Self::assemble(Player::new(style), StateGrid::from_parts(Grid::new(), Blank::BLANK), style)
    }
}

impl<
    'a,
    C: ShowColor,
    const AGE_BITS: usize,
    A: Family,
    const STATES: usize,
    const HUES: usize,
    P: Programme,
> Show<DynGrid<&'a mut [u32]>, C, AGE_BITS, CellKind<A, STATES, HUES>, P>
where
    Count<STATES>: StateCount<Planes<DynGrid<&'a mut [u32]>>: Blank>,
    Count<HUES>:
        HueCount<Planes<DynGrid<&'a mut [u32]>>: Blank, Each<Palette<C>> = [Palette<C>; HUES]>,
{
    /// A show that must be [given boards](Self::attach_boards) before it is used, or it panics.
    /// As a `const`, it can be copied straight to where it will stay, and never lies on the stack.
    pub const fn without_boards(black: C) -> Self {
        let style = Style::blank(black);
        Self::assemble(
            Player::blank(style),
            StateGrid::from_parts(Blank::BLANK, Blank::BLANK),
            style,
        )
    }
}

impl<'a, C: ShowColor, const AGE_BITS: usize, K: Kind, P: Programme>
    Show<DynGrid<&'a mut [u32]>, C, AGE_BITS, K, P>
{
    /// The words that [`in_arena`](Self::in_arena) needs for a board of this size.
    pub const fn arena_words(width: usize, height: usize) -> usize {
        words_needed(width, height).saturating_mul(Self::BOARDS)
    }

    /// A show whose size is chosen at run time. All its boards are made in `arena`, and none on
    /// the stack.
    ///
    /// # Errors
    ///
    /// If a side is zero, or `arena` is shorter than [`arena_words`](Self::arena_words).
    #[inline(always)]
    pub fn in_arena(
        width: usize,
        height: usize,
        arena: &'a mut [u32],
        style: Style<C>,
    ) -> Result<Self, SizeError> {
        arena.fill(0);
        Ok(Self::from_fn(boards_in(arena, width, height, Self::BOARDS)?, style))
    }

    /// Makes all of its boards afresh in `arena`, and empty.
    ///
    /// # Errors
    ///
    /// As for [`in_arena`](Self::in_arena).
    pub fn attach_boards(
        &mut self,
        width: usize,
        height: usize,
        arena: &'a mut [u32],
    ) -> Result<(), SizeError> {
        arena.fill(0);
        let mut next = boards_in(arena, width, height, Self::BOARDS)?;
        let of_games = self.player.game.boards_mut().chain(self.audition.trial.boards_mut());
        of_games
            .chain(self.player.display_state.boards.iter_mut())
            .for_each(|board| *board = next());
        Ok(())
    }
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind, P: Programme>
    Show<B, C, AGE_BITS, K, P>
{
    /// How many boards it holds.
    pub const BOARDS: usize = Player::<B, C, AGE_BITS, K>::BOARDS + Game::<B, K>::BOARDS;

    /// A show that calls `board` for each board that it needs, whatever that holds.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    #[inline(always)]
    pub fn from_fn(mut board: impl FnMut() -> B, style: Style<C>) -> Self {
        let mut blank = || {
            let mut plane = board();
            plane.clear();
            plane
        };
        let mut trial = StateGrid::new(blank(), Array::from_fn(&mut blank));
        let player = Player::from_fn(blank, style);
        trial.copy_from(player.board());
        Self::assemble(player, trial, style)
    }

    const fn assemble(
        player: Player<B, C, AGE_BITS, K>,
        trial: Cells<B, K>,
        style: Style<C>,
    ) -> Self {
        Self {
            player,
            audition: Audition::new(trial),
            settings: Settings::new(style),
            stage: Stage::Waiting,
            frames: 0,
            act: Slot::Empty,
            next_act: Slot::Empty,
            ticket: 0,
            next_ticket: 0,
            chosen_spectrum: Blank::BLANK,
            gliders_sent: 0,
            is_paused: false,
            is_dismissed: false,
            is_drawn_on: false,
            skips_opening: false,
            record: 0,
            audition_steps: 0,
            event: Slot::Empty,
        }
    }
}

impl<B: Clone, C: Copy, const AGE_BITS: usize, K: Kind, P: Clone> Clone
    for Show<B, C, AGE_BITS, K, P>
{
    fn clone(&self) -> Self {
        let Self { player, audition, settings, .. } = self;
        Self {
            player: player.clone(),
            audition: audition.clone(),
            settings: settings.clone(),
            chosen_spectrum: self.chosen_spectrum.cloned(),
            ..*self
        }
    }
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind, P> fmt::Debug
    for Show<B, C, AGE_BITS, K, P>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut show = f.debug_struct("Show");
        show.field("stage", &self.stage).field("player", &self.player).finish_non_exhaustive()
    }
}
