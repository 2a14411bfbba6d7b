//! What a player keeps for each cell, as a type.
//!
//! Stable Rust cannot size an array by arithmetic on a constant. So, as for a grid's rows, a table
//! gives each count of states or of hues its arrays. Only [`CellKind`] and [`Kind`] can be
//! imported.

use core::marker::PhantomData;

use crate::board::{Board, StateGrid, grid::Blank};
use crate::rule::{Family, Rule};

/// What a [`Player`](crate::Player) or a [`Show`](crate::Show) has room for: rules of the
/// [`Family`] `A` with up to `STATES` states, and `HUES` inherited colours.
///
/// `STATES` is a power of two from 2 to 256, and `HUES` one from 1 to 16. Only that family's code
/// is linked. Past two states, each binary digit of `STATES` takes two boards of memory, and three
/// in a show. Each doubling of `HUES` takes one.
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb565;
/// use embedded_life::{Grid, Player, Theme, draw::Spectrum, board::CellKind, rule::Generations};
///
/// type Colourful = CellKind<Generations, 4, 16>;
///
/// let mut player = Player::<Grid<64, 32>, Rgb565, 0, Colourful>::new(Theme::FIRE.aged_style());
/// player.set_spectrum(Some(&Spectrum::SUNSET));
/// assert!(player.set_rule(Generations::STAR_WARS).is_ok());
/// assert!(player.set_rule("2/13/21".parse().unwrap()).is_err());
/// ```
///
/// A family with no count of states does not compile:
///
/// ```compile_fail,E0277
/// use embedded_life::{Grid, Player, rule::Generations};
///
/// fn play(_: Player<Grid<8, 8>, embedded_graphics::pixelcolor::Rgb565, 0, Generations>) {}
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CellKind<A, const STATES: usize, const HUES: usize = 1>(PhantomData<A>);

/// Live or dead, under a Life-like rule.
pub(crate) type Plain = CellKind<Rule, 2>;

/// Any [`CellKind`]. Name it to write code for players or shows of every kind.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `CellKind`",
    note = "name the family and its states, as in `CellKind<Generations, 4>`"
)]
pub trait Kind {
    /// The family of its rules.
    type Family: Family;
    #[doc(hidden)]
    type States: StateCount;
    #[doc(hidden)]
    type Hues: HueCount;
}

impl<A: Family, const STATES: usize, const HUES: usize> Kind for CellKind<A, STATES, HUES>
where
    Count<STATES>: StateCount,
    Count<HUES>: HueCount,
{
    type Family = A;
    type States = Count<STATES>;
    type Hues = Count<HUES>;
}

pub(crate) type DyingPlanes<K, B> = <<K as Kind>::States as StateCount>::Planes<B>;
pub(crate) type HuePlanes<K, B> = <<K as Kind>::Hues as HueCount>::Planes<B>;
pub(crate) type PerHue<K, T> = <<K as Kind>::Hues as HueCount>::Each<T>;
/// `B` itself with two states, and a [`StateGrid`] with more.
pub(crate) type BoardOf<K, B> = <<K as Kind>::States as StateCount>::Board<B>;

pub struct Count<const N: usize>;

/// An array whose length the caller need not know.
pub trait Array<T>: AsRef<[T]> + AsMut<[T]> {
    fn from_fn(item: impl FnMut() -> T) -> Self;
    fn cloned(&self) -> Self
    where
        T: Clone;
}

impl<T, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn from_fn(mut item: impl FnMut() -> T) -> Self {
        core::array::from_fn(|_| item())
    }

    fn cloned(&self) -> Self
    where
        T: Clone,
    {
        self.clone()
    }
}

#[diagnostic::on_unimplemented(message = "the states must be 2, 4, 8, 16, 32, 64, 128 or 256")]
pub trait StateCount {
    const COUNT: u16;
    const BITS: usize;
    type Planes<B>: Array<B>;
    type Board<B: Board>: Board;

    fn board<B: Board>(cells: &StateGrid<B, Self::Planes<B>>) -> &Self::Board<B>;
    fn board_mut<B: Board>(cells: &mut StateGrid<B, Self::Planes<B>>) -> &mut Self::Board<B>;
}

impl StateCount for Count<2> {
    const COUNT: u16 = 2;
    const BITS: usize = 0;
    type Planes<B> = [B; 0];
    type Board<B: Board> = B;

    fn board<B: Board>(cells: &StateGrid<B, [B; 0]>) -> &B {
        cells.live()
    }

    fn board_mut<B: Board>(cells: &mut StateGrid<B, [B; 0]>) -> &mut B {
        cells.live_mut()
    }
}

macro_rules! state_counts {
    ($($count:literal: $bits:literal),*) => {$(
        impl StateCount for Count<$count> {
            const COUNT: u16 = $count;
            const BITS: usize = $bits;
            type Planes<B> = [B; $bits];
            type Board<B: Board> = StateGrid<B, [B; $bits]>;

            fn board<B: Board>(cells: &Self::Board<B>) -> &Self::Board<B> {
                cells
            }

            fn board_mut<B: Board>(cells: &mut Self::Board<B>) -> &mut Self::Board<B> {
                cells
            }
        }
    )*};
}

state_counts!(4: 2, 8: 3, 16: 4, 32: 5, 64: 6, 128: 7, 256: 8);

#[diagnostic::on_unimplemented(message = "the hues must be 1, 2, 4, 8 or 16")]
pub trait HueCount {
    const BITS: usize;
    type Planes<B>: Array<B>;
    type Each<T>: Array<T>;
    /// The same, but none for a single hue.
    type EachOfMany<T: Blank>: Array<T> + Blank;
    /// One, or none for a single hue.
    type OneIfMany<T: Blank>: Array<T> + Blank;
}

macro_rules! hue_counts {
    ($($count:literal: $bits:literal),*) => {$(
        impl HueCount for Count<$count> {
            const BITS: usize = $bits;
            type Planes<B> = [B; $bits];
            type Each<T> = [T; $count];
            type EachOfMany<T: Blank> = [T; if $count > 1 { $count } else { 0 }];
            type OneIfMany<T: Blank> = [T; if $count > 1 { 1 } else { 0 }];
        }
    )*};
}

hue_counts!(1: 0, 2: 1, 4: 2, 8: 3, 16: 4);
