//! One frame, on its way to a display.

use embedded_graphics::prelude::{DrawTarget, Drawable, PixelColor, RawData};
use embedded_graphics::primitives::Rectangle;

use super::patch::{self, Patch, patches};
use super::picture::Picture;
use super::shading::Shading;
use super::style::Style;
use super::view::View;
use crate::board::Board;

/// What is remembered of a display between frames, besides its cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    /// The display holds the picture of the shown board, in today's style.
    pub is_known: bool,
    /// On e-paper, since the last full one.
    pub partial_refreshes: u16,
}

/// What a display needs to catch up with a [`Player`](crate::Player) or a [`Show`](crate::Show).
///
/// Pull it in the form that the display takes, at any pace, then call [`finish`](Self::finish).
/// If a frame is dropped instead, as by `?` or a cancelled future, the next one is whole.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, primitives::Rectangle};
/// use embedded_life::{Grid, Player};
///
/// async fn play(
///     player: &mut Player<Grid<80, 60>, Rgb565>,
///     display: Rectangle,
///     mut send: impl AsyncFnMut(Rectangle, &[u8]) -> Result<(), ()>,
///     rng: &mut impl rand_core::Rng,
/// ) -> Result<(), ()> {
///     let mut buffer = [0; 1024];
///     let frame = player.begin_frame(display, rng);
///     for patch in frame.patches() {
///         let mut packets = patch.packets();
///         while let Some(packet) = packets.fill(&mut buffer) {
///             send(packet.area, packet.bytes).await?;
///         }
///     }
///     frame.finish();
///     player.advance(rng);
///     Ok(())
/// }
/// ```
#[derive(Debug)]
#[must_use = "send the frame and call `finish`, or the next one is whole"]
pub struct Frame<'a, B, C> {
    pub(super) board: &'a B,
    style: &'a Style<C>,
    shading: Option<Shading<'a, B, C>>,
    /// `None` if the picture is off the display.
    pub(super) view: Option<View>,
    pub(super) memory: &'a mut Memory,
    shown: &'a mut B,
    was_known: bool,
}

impl<'a, B: Board, C: PixelColor> Frame<'a, B, C> {
    pub(super) fn new(
        board: &'a B,
        style: &'a Style<C>,
        shading: Option<Shading<'a, B, C>>,
        shown: &'a mut B,
        memory: &'a mut Memory,
        display: Rectangle,
    ) -> Self {
        // Forgetting now, and not in `drop`, also covers a frame that is leaked.
        let was_known = core::mem::replace(&mut memory.is_known, false);
        let view = View::new(board, style, display);
        Self { board, style, shading, view, memory, shown, was_known }
    }

    /// The whole picture, ages included.
    pub const fn picture(&self) -> Picture<'_, B, C> {
        Picture {
            board: self.board,
            style: self.style,
            before: self.shown,
            shading: self.shading.as_ref(),
        }
    }

    /// The cells that the display holds now, with no ages, or `None` if that is not known.
    /// An e-paper controller needs them for a quick refresh.
    pub fn shown_picture(&self) -> Option<Picture<'_, B, C>> {
        Some(Picture::new(self.shown()?, self.style))
    }

    /// Makes this frame the whole picture, and not only what has changed.
    ///
    /// Use it for every frame where the target does not hold the last one, as when two frame
    /// buffers are swapped: `show.begin_frame(area, rng).whole().draw(back_buffer)`.
    pub const fn whole(mut self) -> Self {
        self.was_known = false;
        self
    }

    /// The rectangles that the display needs: the changes, merged as
    /// [`Style::with_window_cost`](crate::Style::with_window_cost) describes, or else the whole.
    pub fn patches(&self) -> impl Iterator<Item = Patch<'_, B, C>> {
        patches(self.picture(), self.shown(), self.view.as_ref())
    }

    /// The part of the picture that lies in `area`, whether it has changed or not.
    /// With a few rows of it in each frame, a panel that has lost its picture slowly gets it back.
    pub fn patch_in(&self, area: Rectangle) -> Option<Patch<'_, B, C>> {
        let area = self.area().intersection(&area);
        (!area.is_zero_sized()).then(|| Patch::new(self.picture(), area))
    }

    /// Draws the patches, and finishes.
    ///
    /// # Errors
    ///
    /// The display's own. The next frame is then whole.
    pub fn draw<D: DrawTarget<Color = C>>(self, display: &mut D) -> Result<(), D::Error> {
        patch::draw(self.picture(), self.shown(), self.view.as_ref(), display)?;
        self.finish();
        Ok(())
    }

    /// Like [`draw`](Self::draw), but leaves alone the pixels of `widgets`. When a widget moves or
    /// goes, invalidate the player, so that what it hid is drawn.
    ///
    /// # Errors
    ///
    /// The display's own. The next frame is then whole.
    pub fn draw_behind<D: DrawTarget<Color = C>>(
        self,
        widgets: &[Rectangle],
        display: &mut D,
    ) -> Result<(), D::Error> {
        for patch in self.patches().flat_map(|patch| patch.outside(widgets)) {
            patch.draw(display)?;
        }
        self.finish();
        Ok(())
    }

    /// Says that the display has taken all of the frame, so that the next holds only changes.
    pub fn finish(mut self) {
        // A cross-fade needs the board that it started from, until it ends.
        if !self.shading.as_ref().is_some_and(Shading::is_cross_fading) {
            self.shown.copy_from(self.board);
            if C::Raw::BITS_PER_PIXEL != 1
                && let Some(shading) = &mut self.shading
            {
                shading.remember_dying();
            }
        }
        self.memory.is_known = true;
    }

    /// The board that is on the display, if that is known.
    pub(super) fn shown(&self) -> Option<&B> {
        self.was_known.then_some(self.shown)
    }

    /// The part of the display that the picture covers.
    pub(super) fn area(&self) -> Rectangle {
        let area = |view: &View| self.picture().rectangle(&view.x.offsets, &view.y.offsets);
        self.view.as_ref().map_or(Rectangle::zero(), area)
    }
}
