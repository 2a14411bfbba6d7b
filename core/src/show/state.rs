//! A show, and what its owner does with it from frame to frame.

use embedded_graphics::prelude::DrawTarget;
use embedded_graphics::primitives::Rectangle;
use rand_core::Rng;

use super::act::{Act, Programme};
use super::audition::Audition;
use super::event::{Event, Stage};
use super::gallery::Ticket;
use super::settings::Settings;
use crate::board::kind::{BoardOf, CellKind, HueCount, Kind, Plain};
use crate::board::{Board, SizeError};
use crate::draw::style::has_shades;
use crate::draw::{Frame, ShowColor, Spectrum};
use crate::pattern::Pattern;
use crate::player::Player;
use crate::rule::{Family, Generations};
use crate::slot::Slot;

/// Plays one good game after another, unattended.
///
/// While a game plays, the show tries soups out of sight and keeps the liveliest for next. When
/// the game is over it holds the picture, and then fades or dissolves it into the next. It is used
/// as a [`Player`] is, and takes one board more. `P` is its [`Programme`]: name it only for acts that are not `'static`.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor};
/// use embedded_life::{Grid, Show, Style, show::Event};
/// use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
///
/// let mut display = MockDisplay::new();
/// display.set_allow_overdraw(true);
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
pub struct Show<B, C, const AGE_BITS: usize = 0, K: Kind = Plain, P = &'static [Act<'static>]> {
    pub(super) player: Player<B, C, AGE_BITS, K>,
    pub(super) audition: Audition<B, K>,
    pub(super) settings: Settings<C, K::Family, P>,
    pub(super) stage: Stage,
    /// Frames since the stage began.
    pub(super) frames: u32,
    /// Indices in the programme: the act on stage, and the one to follow it. Empty for a plain
    /// soup that is no act of the programme.
    pub(super) act: Slot<usize>,
    pub(super) next_act: Slot<usize>,
    /// What each of those has drawn, if it is of the gallery.
    pub(super) ticket: Ticket,
    pub(super) next_ticket: Ticket,
    /// A setting, which only a show with hues has room for.
    pub(super) chosen_spectrum: <K::Hues as HueCount>::OneIfMany<Slot<Spectrum>>,
    pub(super) gliders_sent: u16,
    pub(super) is_paused: bool,
    pub(super) is_dismissed: bool,
    /// The owner has drawn on the board since the last frame. Before the first, that means that
    /// the first game needs no soup.
    pub(super) is_drawn_on: bool,
    /// The owner has drawn on this game, or dismissed it.
    pub(super) skips_opening: bool,
    pub(super) record: u32,
    pub(super) audition_steps: u32,
    pub(super) event: Slot<Event>,
}

/// A show that has the bit planes for the [`GALLERY`](super::programmes::GALLERY), and so for every
/// built-in programme: 3 of age, 3 of dying states and 4 of hue. That makes 19 boards in all.
pub type GalleryShow<B, C> = Show<B, C, 3, CellKind<Generations, 8, 16>>;

impl<B: Board, C: ShowColor, const AGE_BITS: usize, K: Kind, P: Programme>
    Show<B, C, AGE_BITS, K, P>
{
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
            // The last game's trails are no part of a drawing, and a pause would keep them lit.
            if core::mem::take(&mut self.is_drawn_on) || self.stage() == Stage::Opening {
                self.player.settle();
            }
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
        self.skips_opening = true;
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
    /// If the pattern is larger than the board, or has more states.
    pub fn drop_pattern(
        &mut self,
        pattern: &Pattern<'_, impl Family>,
        x: usize,
        y: usize,
    ) -> Result<(), SizeError> {
        pattern.check_fits(self.player.board())?;
        self.skips_opening = true;
        self.return_to_play();
        pattern.place(self.player.board_mut(), x, y)
    }

    /// The cells, to draw on or to edit. They start a new game at generation 0, under the same act.
    /// To keep them on show for a while, pause it.
    pub fn board_mut(&mut self) -> &mut BoardOf<K, B> {
        self.is_drawn_on = true;
        self.skips_opening = true;
        self.return_to_play();
        self.player.set_generation(0);
        self.player.board_mut()
    }

    /// Cuts a change-over short, so that cells that are added now can be seen.
    fn return_to_play(&mut self) {
        match self.stage {
            Stage::Waiting | Stage::Playing => return,
            Stage::Entering => self.finish_entering(),
            Stage::Opening | Stage::Holding | Stage::Leaving => {}
        }
        self.enter(Stage::Playing);
        // Cells that were half faded come back.
        self.invalidate();
    }

    /// The latest event, once. Ask after every frame to miss none.
    pub const fn take_event(&mut self) -> Option<Event> {
        core::mem::replace(&mut self.event, Slot::Empty).get()
    }

    /// Where the show is in its game.
    pub fn stage(&self) -> Stage {
        // To the course, an opening is only a game that has not yet taken a step.
        match self.stage {
            Stage::Playing if self.is_opening() => Stage::Opening,
            stage => stage,
        }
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
    pub const fn player(&self) -> &Player<B, C, AGE_BITS, K> {
        &self.player
    }

    /// Makes the next picture a whole one, as [`Player::invalidate`] does.
    pub const fn invalidate(&mut self) {
        self.player.invalidate();
    }
}
