//! Life to leave on a shelf: a [`Show`] and its programme.
//!
//! A show is a player with a list of [`Act`]s, each of which describes one kind of game. It plays
//! them in turn, and fades from each to the next.

mod act;
mod audition;
mod course;
mod event;
mod glider;
mod movement;
pub mod programmes;
mod saving;
mod seed;
mod settings;
mod transition;

use embedded_graphics::prelude::DrawTarget;
use embedded_graphics::primitives::Rectangle;
use rand_core::Rng;

use crate::board::grid::Grid;
use crate::board::row::Row;
use crate::board::{Board, StateGrid};
use crate::draw::style::has_shades;
use crate::draw::{Frame, Style};
use crate::pattern::{FitError, Pattern};
use crate::player::Player;
use crate::rule::{Family, Rule};
use crate::state::slot::Slot;
use audition::Audition;
use settings::Settings;

#[doc(inline)]
pub use crate::draw::{Lighting, ShowColor};
pub use act::Act;
pub use event::{Ending, Event, Stage};
pub use seed::Symmetry;

/// Plays one good game after another, unattended.
///
/// While a game plays, the show tries soups out of sight and keeps the liveliest for next. When
/// the game is over it holds the picture, and then fades or dissolves it into the next. It is used
/// as a [`Player`] is, and takes one board more.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use embedded_life::{Grid, Show, Style, show::Event};
/// use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
///
/// # let mut display = MockDisplay::new();
/// # display.set_allow_overdraw(true);
/// let mut rng = Xoshiro128PlusPlus::seed_from_u64(1);
/// let mut show = Show::<Grid<16, 16>, _>::new(Style::new(BinaryColor::On, BinaryColor::Off));
/// for _ in 0..2000 {
///     show.frame(&mut display, &mut rng).unwrap();
///     if let Some(Event::Ended { length, .. }) = show.take_event() {
///         println!("that one lasted {length} generations");
///     }
/// }
/// assert!(show.record() > 100);
/// ```
#[derive(Clone, Debug)]
pub struct Show<
    B,
    C,
    const AGE_BITS: usize = 0,
    A: 'static = Rule,
    const STATE_BITS: usize = 0,
    const HUE_BITS: usize = 0,
> {
    player: Player<B, C, AGE_BITS, A, STATE_BITS, HUE_BITS>,
    audition: Audition<B, A, STATE_BITS>,
    settings: Settings<B, C, A>,
    stage: Stage,
    /// Frames since the stage began.
    frames: u32,
    /// Places in the programme: the act on stage, and the one to follow it.
    act: usize,
    next_act: usize,
    gliders_sent: u16,
    is_paused: bool,
    is_dismissed: bool,
    /// The owner drew on the board before the first frame, so the first game needs no soup.
    is_drawn_on: bool,
    record: u32,
    audition_steps: u32,
    event: Slot<Event>,
}

impl<
    const W: usize,
    const H: usize,
    R: Row,
    C: ShowColor,
    const AGE_BITS: usize,
    A: Family,
    const STATE_BITS: usize,
    const HUE_BITS: usize,
> Show<Grid<W, H, R>, C, AGE_BITS, A, STATE_BITS, HUE_BITS>
{
    /// As [`new`](Show::new), for a show whose type names a family of rules or more bit planes, as
    /// a [`Player`]'s can.
    pub const fn of_family(style: Style<C>) -> Self {
        Self::assemble(Player::of_family(style), StateGrid::EMPTY, style)
    }
}

impl<const W: usize, const H: usize, R: Row, C: ShowColor, const AGE_BITS: usize>
    Show<Grid<W, H, R>, C, AGE_BITS>
{
    /// A show of Conway's rule on a torus, which plays auditioned soups.
    /// In a `static`, start with [`Style::blank`].
    pub const fn new(style: Style<C>) -> Self {
        Self::of_family(style)
    }
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize> Show<B, C, AGE_BITS> {
    /// A show that works in these boards, whatever they hold.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    pub fn from_boards(boards: [B; 3], ages: [B; AGE_BITS], style: Style<C>) -> Self {
        let mut boards = boards.into_iter().chain(ages);
        Self::from_fn(|| boards.next().expect("there is one for each use"), style)
    }
}

impl<
    B: Board,
    C: ShowColor,
    const AGE_BITS: usize,
    A: Family,
    const STATE_BITS: usize,
    const HUE_BITS: usize,
> Show<B, C, AGE_BITS, A, STATE_BITS, HUE_BITS>
{
    /// A show of any family, which calls `another` for each board that it needs.
    ///
    /// # Panics
    ///
    /// If the boards differ in size.
    pub fn from_fn(mut another: impl FnMut() -> B, style: Style<C>) -> Self {
        let mut board = another();
        board.clear();
        let mut trial = StateGrid::new(another(), core::array::from_fn(|_| another()));
        trial.live_mut().copy_from(&board);
        Self::assemble(Player::from_board_with(board, another, style), trial, style)
    }

    const fn assemble(
        player: Player<B, C, AGE_BITS, A, STATE_BITS, HUE_BITS>,
        trial: StateGrid<B, [B; STATE_BITS]>,
        style: Style<C>,
    ) -> Self {
        Self {
            player,
            audition: Audition::new(trial),
            settings: Settings::new(style),
            stage: Stage::Waiting,
            frames: 0,
            act: 0,
            next_act: 0,
            gliders_sent: 0,
            is_paused: false,
            is_dismissed: false,
            is_drawn_on: false,
            record: 0,
            audition_steps: 0,
            event: Slot::Empty,
        }
    }

    /// Draws the current picture, then moves on to the next. It blocks while the display does.
    ///
    /// # Errors
    ///
    /// The display's own. The show then stays where it is, and the next frame is drawn whole.
    pub fn frame<D, R>(&mut self, display: &mut D, rng: &mut R) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = C>,
        R: Rng + ?Sized,
    {
        self.begin_frame(display.bounding_box(), rng).draw(display)?;
        self.advance(rng);
        Ok(())
    }

    /// The first half of a frame, for you to send: what a display with this bounding box needs.
    /// Follow it with [`advance`](Self::advance).
    pub fn begin_frame<R: Rng + ?Sized>(
        &mut self,
        display: Rectangle,
        rng: &mut R,
    ) -> Frame<'_, B, C> {
        self.open_if_waiting(rng);
        if has_shades::<C>() {
            let change_over = match self.stage {
                Stage::Entering => Some(self.transition().levels(self.frames, false)),
                Stage::Leaving if self.transition().frames > 0 => {
                    Some(self.transition().levels(self.frames, true))
                }
                _ => None,
            };
            self.player.display_state.set_change_over(change_over);
        }
        self.player.frame_for(display)
    }

    /// Ends this game in the next frame, with no hold. A pause is lifted.
    pub const fn next_game(&mut self) {
        self.is_dismissed = !matches!(self.stage, Stage::Leaving);
        self.is_paused = false;
    }

    /// Stops the show where it is, or lets it go on. Frames are still drawn.
    pub const fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Whether the show is paused.
    pub const fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Adds a pattern to the game, as [`Pattern::place`] does. A game that was over plays on,
    /// and one that was coming in is there at once.
    ///
    /// # Errors
    ///
    /// If the pattern is larger than the board.
    pub fn drop_pattern(
        &mut self,
        pattern: &Pattern<'_>,
        x: usize,
        y: usize,
    ) -> Result<(), FitError> {
        pattern.check_size(self.player.board())?;
        self.return_to_play();
        pattern.place(self.player.board_mut(), x, y)
    }

    /// The cells, to draw on or to edit. They start a new game at generation 0, under the same act.
    /// To keep them on show for a while, pause it.
    pub fn board_mut(&mut self) -> &mut B {
        self.is_drawn_on = true;
        self.return_to_play();
        self.player.set_generation(0);
        self.player.board_mut()
    }

    /// Cuts a change-over short, so that cells that are added now can be seen.
    fn return_to_play(&mut self) {
        match self.stage {
            Stage::Waiting | Stage::Playing => return,
            Stage::Entering => self.finish_entering(),
            Stage::Holding | Stage::Leaving => self.enter(Stage::Playing),
        }
        // Cells that were half faded come back.
        self.invalidate();
    }

    /// The latest event, once. Ask after every frame to miss none.
    pub const fn take_event(&mut self) -> Option<Event> {
        core::mem::replace(&mut self.event, Slot::Empty).get()
    }

    /// Where the show is in its game.
    pub const fn stage(&self) -> Stage {
        self.stage
    }

    /// The lively length of the longest game that has finished by itself.
    pub const fn record(&self) -> u32 {
        self.record
    }

    /// How many generations auditions have run in all. It wraps at `u32::MAX`.
    pub const fn audition_steps(&self) -> u32 {
        self.audition_steps
    }

    /// The game on stage: its board, generation, rule and verdict.
    pub const fn player(&self) -> &Player<B, C, AGE_BITS, A, STATE_BITS, HUE_BITS> {
        &self.player
    }

    /// Makes the next picture a whole one, as [`Player::invalidate`] does.
    pub const fn invalidate(&mut self) {
        self.player.invalidate();
    }
}
