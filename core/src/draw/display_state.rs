//! What a display holds: the board as last drawn, the ages of its cells, and their colours.
//!
//! [`DisplayState::begin_frame`] brings the ages up to date, works out the frame's palette, and
//! lends them out in a [`Frame`]. The display counts as known again only when that is finished.

use embedded_graphics::prelude::{PixelColor, RawData};
use embedded_graphics::primitives::Rectangle;

use super::ages::{self, Steps};
use super::change_over::ChangeOver;
use super::effects::{Effects, count_shades};
use super::frame::{Frame, Memory};
use super::lighting::Lighting;
use super::palette::{Palette, Shade};
use super::picture::Picture;
use super::shading::Shading;
use super::style::{ShowColor, Style, has_shades};
use crate::board::Board;
use crate::state::slot::Slot;
use crate::state::snapshot::{Reader, Writer};

/// The bytes of a snapshot that this takes besides its boards.
pub(crate) const SNAPSHOT_LEN: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct DisplayState<B, C, const AGE_BITS: usize> {
    shown: B,
    ages: [B; AGE_BITS],
    style: Style<C>,
    palette: Palette<C>,
    pub effects: Effects,
    /// [`Self::apply_effects`], once there are any. It is a pointer because a plain player's
    /// colours cannot be mixed, and so that such a firmware does not link it.
    apply_effects: Slot<fn(&mut Self, &B, Rectangle)>,
    memory: Memory,
    /// The display was known when the snapshot that was just restored was saved.
    was_known_when_saved: bool,
    time_has_passed: bool,
    /// The last frame was part of the way through a cross-fade.
    is_blended: bool,
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize> DisplayState<B, C, AGE_BITS> {
    const STEPS: &'static Steps = &ages::steps(AGE_BITS);

    pub const fn new(shown: B, ages: [B; AGE_BITS], style: Style<C>) -> Self {
        const { assert!(matches!(AGE_BITS, 0 | 2..=4), "AGE_BITS must be 0, 2, 3 or 4") };
        Self {
            shown,
            ages,
            style,
            palette: Palette::filled(style.dead),
            effects: Effects::NONE,
            apply_effects: Slot::Empty,
            memory: Memory { is_known: false, partial_refreshes: 0 },
            was_known_when_saved: false,
            time_has_passed: false,
            is_blended: false,
        }
    }

    /// Makes the next frame show the cells a step older.
    pub const fn let_time_pass(&mut self) {
        self.time_has_passed = true;
    }

    /// Makes the next frames fade to the board as it is now.
    pub const fn start_cross_fade(&mut self) {
        self.effects.frames_left = self.effects.frames_between;
    }

    /// Counts a frame of a cross-fade. Returns false if there was none left.
    pub const fn continue_cross_fade(&mut self) -> bool {
        if self.effects.frames_left == 0 {
            return false;
        }
        self.effects.frames_left -= 1;
        true
    }

    /// Call this when the board changes. Cells that were left half faded might otherwise not be
    /// drawn again.
    pub const fn cut_cross_fade(&mut self) {
        self.effects.frames_left = 0;
        if has_shades::<C>() && self.is_blended {
            self.invalidate();
        }
    }

    pub fn begin_frame<'a>(&'a mut self, board: &'a B, display: Rectangle) -> Frame<'a, B, C> {
        self.was_known_when_saved = false;
        let has_effects = has_shades::<C>() && !self.effects.are_none();
        self.is_blended = has_effects && self.effects.frames_left > 0;
        if !self.is_blended {
            self.update_ages(board);
        }
        if !has_effects && !self.shows_ages() {
            return Frame::new(
                board,
                &self.style,
                None,
                &mut self.shown,
                &mut self.memory,
                display,
            );
        }
        self.palette.load(&self.style);
        if has_effects && let Slot::Full(apply_effects) = self.apply_effects {
            apply_effects(self, board, display);
        }
        let ages = if self.shows_ages() { &self.ages[..] } else { &[] };
        let motion = if has_effects { self.effects.motion() } else { Effects::NONE.motion() };
        let shading = Shading::new(&self.palette, ages, Self::STEPS, motion);
        Frame::new(board, &self.style, Some(shading), &mut self.shown, &mut self.memory, display)
    }

    fn shows_ages(&self) -> bool {
        AGE_BITS > 0 && C::Raw::BITS_PER_PIXEL != 1 && self.style.shows_ages()
    }

    /// Doing this twice is the same as doing it once.
    fn update_ages(&mut self, board: &B) {
        let time_has_passed = core::mem::take(&mut self.time_has_passed);
        if self.shows_ages() {
            ages::update(&mut self.ages, board, &self.shown, time_has_passed);
        }
    }

    /// Drops all glow and trails. The display must already look that way, or be invalidated.
    pub fn forget_ages(&mut self) {
        self.ages.iter_mut().for_each(B::clear);
    }

    pub const fn invalidate(&mut self) {
        self.memory.is_known = false;
        self.was_known_when_saved = false;
    }

    pub const fn trust_display(&mut self) {
        self.memory.is_known |= self.was_known_when_saved;
    }

    pub const fn style(&self) -> &Style<C> {
        &self.style
    }

    pub fn set_style(&mut self, style: Style<C>) {
        if self.style.shows_ages() && !style.shows_ages() {
            self.forget_ages();
        }
        self.style = style;
        self.invalidate();
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.board(&self.shown);
        self.ages.iter().for_each(|plane| out.board(plane));
        // A snapshot does not hold how faded or how dim the picture was.
        let is_plain = !self.is_blended && self.effects.dimming == 0;
        out.flag(is_plain && (self.memory.is_known || self.was_known_when_saved));
        out.u16(self.memory.partial_refreshes);
        out.flag(self.time_has_passed);
    }

    pub fn restore(&mut self, saved: &mut Reader<'_>) {
        saved.board(&mut self.shown);
        self.ages.iter_mut().for_each(|plane| saved.board(plane));
        self.was_known_when_saved = saved.flag();
        self.memory = Memory { is_known: false, partial_refreshes: saved.u16() };
        self.time_has_passed = saved.flag();
        self.effects.frames_left = 0;
        self.is_blended = false;
    }
}

impl<B: Board, C: ShowColor, const AGE_BITS: usize> DisplayState<B, C, AGE_BITS> {
    pub fn set_lighting(&mut self, lighting: Option<Lighting>) {
        if lighting != self.effects.lighting.get() {
            self.enable_effects();
            self.effects.lighting = lighting.into();
            self.invalidate();
        }
    }

    pub const fn set_frames_per_generation(&mut self, frames: u8) {
        let between = frames.saturating_sub(1);
        if between != self.effects.frames_between {
            self.enable_effects();
            self.effects.frames_between = between;
            self.cut_cross_fade();
        }
    }

    pub fn set_change_over(&mut self, change_over: Option<ChangeOver>) {
        self.enable_effects();
        self.effects.change_over = change_over.into();
    }

    const fn enable_effects(&mut self) {
        if has_shades::<C>() {
            self.apply_effects = Slot::Full(Self::apply_effects);
        }
    }

    fn apply_effects(&mut self, board: &B, display: Rectangle) {
        self.effects.mix(&mut self.palette, Self::STEPS);
        let mut counts = [0; Shade::COUNT];
        if self.effects.lighting.get().is_some_and(Lighting::has_cap) {
            let ages = if self.shows_ages() { &self.ages[..] } else { &[] };
            let shading = Shading::new(&self.palette, ages, Self::STEPS, self.effects.motion());
            let picture =
                Picture { board, style: &self.style, before: &self.shown, shading: Some(&shading) };
            counts = count_shades(picture, display);
        }
        let dimming = self.effects.dimming;
        self.effects.light(&mut self.palette, &counts);
        if self.effects.dimming != dimming {
            self.invalidate();
        }
    }
}
