//! How long the stages of a game last, in frames and on the clock.

use embedded_graphics::prelude::PixelColor;

use crate::board::Board;
use crate::draw::change_over::{FULL, TURNS};
use crate::draw::style::has_shades;
use crate::slot::Slot;

/// Defaults are counted in frames at the usual pace, which is eight a second.
const USUAL_FRAME_MS: u32 = 125;
/// How long a picture takes to be seen.
pub(super) const TIME_TO_BE_SEEN: u8 = 20;

/// A length of time in a show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Span {
    /// This many frames, at any pace.
    Frames(u16),
    /// Milliseconds, at the pace given to [`set_frame_ms`](super::Show::set_frame_ms).
    Millis(u32),
}

/// An act's own times. They win over the show's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timing {
    /// How long its first picture is held, before it comes alive.
    pub opening: Option<Span>,
    /// How long its last picture is held.
    pub hold: Option<Span>,
    /// How long it takes to come in, and to go out.
    pub change_over: Option<Span>,
}

/// An act's times where nobody has chosen any.
#[derive(Clone, Copy)]
pub(super) struct DefaultTimes {
    pub hold: BySize,
    pub change_over: BySize,
    /// A change-over has a blank picture on either side of its middle.
    pub has_blank_frames: bool,
}

/// A number of frames that grows with the board's shorter side.
#[derive(Clone, Copy)]
pub(super) struct BySize {
    cells_a_frame: u8,
    min: u8,
    max: u8,
}

impl BySize {
    const fn always(frames: u8) -> Self {
        Self { cells_a_frame: 1, min: frames, max: frames }
    }

    #[inline(always)]
    pub fn on(self, board: &impl Board) -> u8 {
        let frames = board.width().min(board.height()) / usize::from(self.cells_a_frame);
        frames.max(self.min.into()).min(self.max.into()) as u8
    }
}

impl DefaultTimes {
    /// Each turn of cells has a frame of its own, and then the last ones fade.
    pub const USUAL: Self = Self {
        hold: BySize::always(TIME_TO_BE_SEEN),
        change_over: BySize::always(TURNS + FULL - 1),
        has_blank_frames: true,
    };
    /// For a picture that is to keep moving. Games on a small board are short, so these are too.
    pub const BRISK: Self = Self {
        hold: BySize { cells_a_frame: 16, min: 0, max: 2 },
        change_over: BySize { cells_a_frame: 4, min: 3, max: 9 },
        has_blank_frames: false,
    };

    /// A mono display cannot fade, so every act dissolves there in the same time.
    #[inline(always)]
    pub const fn in_color<C: PixelColor>(self) -> Self {
        let mono = Self { change_over: BySize::always(TURNS), ..Self::USUAL };
        if has_shades::<C>() { self } else { mono }
    }
}

/// The milliseconds from one frame to the next. Zero if that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tempo(u32);

impl Tempo {
    pub const UNKNOWN: Self = Self(0);

    pub fn of_frame_ms(milliseconds: u32) -> Self {
        Self(milliseconds.max(1))
    }

    /// The frames of a stage: the act's `own`, or else the show's, or else the default.
    #[inline(never)]
    pub fn frames(self, own: &Option<Span>, of_show: Slot<u16>, usual_frames: u8) -> u16 {
        let milliseconds = match (*own, of_show) {
            (Some(Span::Frames(frames)), _) | (None, Slot::Full(frames)) => return frames,
            (Some(Span::Millis(milliseconds)), _) => milliseconds,
            (None, Slot::Empty) => u32::from(usual_frames) * USUAL_FRAME_MS,
        };
        let frame_ms = if self == Self::UNKNOWN { USUAL_FRAME_MS } else { self.0 };
        milliseconds.div_ceil(frame_ms).try_into().unwrap_or(u16::MAX)
    }

    /// The frames for which a picture stays so that it is seen, unless its act has its `own` time.
    pub fn frames_to_be_seen(self, own: &Option<Span>) -> u32 {
        self.frames(own, Slot::Empty, TIME_TO_BE_SEEN).into()
    }

    /// The frames for which scrolling text stays on each cell.
    pub fn scroll_frames(self, frames_between_generations: u8) -> u32 {
        /// With no clock, text keeps pace with the generations, unless they are slower than this.
        const SLOWEST: u32 = 4;
        if self == Self::UNKNOWN {
            return (u32::from(frames_between_generations) + 1).min(SLOWEST);
        }
        ((USUAL_FRAME_MS + self.0 / 2) / self.0).max(1)
    }
}
