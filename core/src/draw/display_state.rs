//! What a display holds: the board as last drawn, the ages of its cells, and their style.

use embedded_graphics::prelude::PixelColor;
use embedded_graphics::primitives::Rectangle;

use super::ages;
use super::frame::{Frame, Memory};
use super::picture::{Picture, Tint};
use super::style::Style;
use crate::board::Board;
use crate::state::snapshot::{Reader, Writer};

/// The bytes of a snapshot that this takes besides its boards.
pub(crate) const SNAPSHOT_LEN: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct DisplayState<B, C, const AGE_BITS: usize> {
    shown: B,
    ages: [B; AGE_BITS],
    style: Style<C>,
    memory: Memory,
    /// The display was known when the snapshot that was just restored was saved.
    was_known_when_saved: bool,
    time_has_passed: bool,
}

impl<B: Board, C: PixelColor, const AGE_BITS: usize> DisplayState<B, C, AGE_BITS> {
    pub const fn new(shown: B, ages: [B; AGE_BITS], style: Style<C>) -> Self {
        const { assert!(matches!(AGE_BITS, 0 | 2..=4), "AGE_BITS must be 0, 2, 3 or 4") };
        let memory = Memory { is_known: false, partial_refreshes: 0 };
        Self { shown, ages, style, memory, was_known_when_saved: false, time_has_passed: false }
    }

    /// Makes the next frame show the cells a step older.
    pub const fn let_time_pass(&mut self) {
        self.time_has_passed = true;
    }

    pub fn begin_frame<'a>(
        &'a mut self,
        board: &'a B,
        display: Rectangle,
        tint: Option<&'a dyn Tint<C>>,
    ) -> Frame<'a, B, C> {
        self.update_ages(board);
        self.was_known_when_saved = false;
        let picture = Picture::with_ages(board, &self.style, &self.ages).tinted(tint);
        Frame::new(picture, &mut self.shown, &mut self.memory, display)
    }

    /// The picture that the next frame will have.
    pub fn preview<'a>(&'a mut self, board: &'a B) -> Picture<'a, B, C> {
        self.update_ages(board);
        Picture::with_ages(board, &self.style, &self.ages)
    }

    /// Doing this twice is the same as doing it once.
    fn update_ages(&mut self, board: &B) {
        let time_has_passed = core::mem::take(&mut self.time_has_passed);
        if AGE_BITS > 0 && self.style.shows_ages() {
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
        out.flag(self.memory.is_known || self.was_known_when_saved);
        out.u16(self.memory.partial_refreshes);
        out.flag(self.time_has_passed);
    }

    pub fn restore(&mut self, saved: &mut Reader<'_>) {
        saved.board(&mut self.shown);
        self.ages.iter_mut().for_each(|plane| saved.board(plane));
        self.was_known_when_saved = saved.flag();
        self.memory = Memory { is_known: false, partial_refreshes: saved.u16() };
        self.time_has_passed = saved.flag();
    }
}
