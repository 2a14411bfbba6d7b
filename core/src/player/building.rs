//! Making a player: on `Grid`s in a `const`, in an arena, or on boards of your own.

use core::fmt;

use embedded_graphics::prelude::PixelColor;

use super::Player;
use super::game::{Cells, Game};
use crate::board::dyn_grid::boards_in;
use crate::board::grid::Blank;
use crate::board::kind::{Array, CellKind, Count, HueCount, Kind, StateCount};
use crate::board::row::Row;
use crate::board::shape_of;
use crate::board::{Board, DynGrid, Grid, SizeError, StateGrid, words_needed};
use crate::draw::Style;
use crate::draw::display_state::{DisplayBoards, DisplayState};
use crate::draw::palette::{Palette, Shade};
use crate::rule::Family;
use crate::slot::Slot;

impl<
    const W: usize,
    const H: usize,
    R: Row,
    C: PixelColor,
    const AGE_BITS: usize,
    A: Family,
    const STATES: usize,
    const HUES: usize,
> Player<Grid<W, H, R>, C, AGE_BITS, CellKind<A, STATES, HUES>>
where
    Count<STATES>: StateCount<Planes<Grid<W, H, R>>: Blank>,
    Count<HUES>: HueCount<Planes<Grid<W, H, R>>: Blank, Each<Palette<C>> = [Palette<C>; HUES]>,
{
    /// A player of Conway's rule on a torus, which seeds its grid at random in the first frame.
    pub const fn new(style: Style<C>) -> Self {
        Self::blank(style)
    }
}

impl<
    B: Board,
    C: PixelColor,
    const AGE_BITS: usize,
    A: Family,
    const STATES: usize,
    const HUES: usize,
> Player<B, C, AGE_BITS, CellKind<A, STATES, HUES>>
where
    Count<STATES>: StateCount<Planes<B>: Blank>,
    Count<HUES>: HueCount<Planes<B>: Blank, Each<Palette<C>> = [Palette<C>; HUES]>,
{
    pub(crate) const fn blank(style: Style<C>) -> Self
    where
        B: Blank,
    {
        let boards = DisplayBoards {
            shown: B::BLANK,
            ages: Blank::BLANK,
            shown_dying: Blank::BLANK,
            hues: Blank::BLANK,
        };
        let display_state = DisplayState::new(boards, [[style.dead; Shade::COUNT]; HUES], style);
        Self::assemble(StateGrid::from_parts(B::BLANK, Blank::BLANK), display_state)
    }
}

impl<'a, C: PixelColor, const AGE_BITS: usize, K: Kind>
    Player<DynGrid<&'a mut [u32]>, C, AGE_BITS, K>
{
    /// The words that [`in_arena`](Self::in_arena) needs for a board of this size.
    pub const fn arena_words(width: usize, height: usize) -> usize {
        words_needed(width, height).saturating_mul(Self::BOARDS)
    }

    /// A player whose size is chosen at run time. All its boards are made in `arena`, and none on
    /// the stack.
    ///
    /// ```
    /// use embedded_graphics::pixelcolor::Rgb888;
    /// use embedded_life::{Board, Player, Theme, board::DynGrid};
    ///
    /// type Life<'a> = Player<DynGrid<&'a mut [u32]>, Rgb888, 3>;
    ///
    /// let mut arena = [0; Life::arena_words(64, 32)];
    /// let player = Life::in_arena(20, 10, &mut arena, Theme::FIRE.aged_style()).unwrap();
    /// assert_eq!(player.board().width(), 20);
    /// ```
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
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize, K: Kind> Player<B, C, AGE_BITS, K> {
    /// How many boards it holds.
    pub const BOARDS: usize = Game::<B, K>::BOARDS + DisplayState::<B, C, AGE_BITS, K>::BOARDS;

    /// A player that calls `board` for each board that it needs. It starts from the cells of the
    /// first, or from a random board if that has none.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    #[inline(always)]
    pub fn from_fn(mut board: impl FnMut() -> B, style: Style<C>) -> Self {
        let first = board();
        let shape = shape_of(&first);
        let mut blank = || {
            let mut plane = board();
            assert!(shape_of(&plane) == shape, "the boards differ in size");
            plane.clear();
            plane
        };
        let mut boards = DisplayBoards {
            shown: blank(),
            ages: Array::from_fn(&mut blank),
            shown_dying: Array::from_fn(&mut blank),
            hues: Array::from_fn(&mut blank),
        };
        boards.shown.copy_from(&first);
        let palettes = Array::from_fn(|| [style.dead; Shade::COUNT]);
        let cells = StateGrid::from_parts(first, Array::from_fn(blank));
        let mut player = Self::assemble(cells, DisplayState::new(boards, palettes, style));
        player.is_seeded = player.board().population() > 0;
        player.scatter_hues(0, false);
        player
    }

    const fn assemble(cells: Cells<B, K>, display_state: DisplayState<B, C, AGE_BITS, K>) -> Self {
        Self {
            game: Game::new(cells),
            display_state,
            density: Slot::Empty,
            keeps_finished_board: false,
            is_seeded: false,
        }
    }
}

impl<B: Clone, C: Copy, const AGE_BITS: usize, K: Kind> Clone for Player<B, C, AGE_BITS, K> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), display_state: self.display_state.clone(), ..*self }
    }
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize, K: Kind> fmt::Debug
    for Player<B, C, AGE_BITS, K>
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut player = f.debug_struct("Player");
        player.field("rule", &self.rule()).field("generation", &self.generation());
        player.finish_non_exhaustive()
    }
}
