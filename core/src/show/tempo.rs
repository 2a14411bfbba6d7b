//! Keeping a show's default times the same on the clock, however fast its frames come.

/// Holds, change-overs and openings have their default lengths at eight frames a second.
const USUAL_FRAME_MS: u32 = 125;
/// How long a picture takes to be seen, in frames at the usual pace.
pub(super) const TIME_TO_BE_SEEN: u16 = 20;

/// The milliseconds from one frame to the next. Zero if that is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tempo(u32);

impl Tempo {
    pub const UNKNOWN: Self = Self(0);

    pub fn of_frame_ms(milliseconds: u32) -> Self {
        Self(milliseconds.max(1))
    }

    /// How many frames take as long as this many do at the usual pace.
    pub fn frames(self, usual_frames: u16) -> u16 {
        // The defaults are small enough for any pace.
        self.frames_in(u32::from(usual_frames) * USUAL_FRAME_MS) as u16
    }

    #[inline(never)]
    pub fn frames_in(self, milliseconds: u32) -> u32 {
        milliseconds.div_ceil(if self == Self::UNKNOWN { USUAL_FRAME_MS } else { self.0 })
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
