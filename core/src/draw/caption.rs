//! A line of text under the board. It is formatted in a fixed buffer, so it needs no allocation.

use core::fmt::Write;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyleBuilder};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};

/// A line of text that gives the generation and the population.
///
/// It reads `Generation 50  Population 312`, or `G50 P312` where that does not fit.
#[derive(Clone, Copy, Debug)]
pub struct Caption<'a, C> {
    position: Point,
    width: u32,
    font: &'a MonoFont<'a>,
    text_color: C,
    background: C,
}

impl<'a, C: PixelColor> Caption<'a, C> {
    /// A caption with its top-left corner at `position`. It paints all of a strip that is `width`
    /// pixels wide and as tall as the font, so it may lie over the board.
    pub const fn new(
        position: Point,
        width: u32,
        font: &'a MonoFont<'a>,
        text_color: C,
        background: C,
    ) -> Self {
        Self { position, width, font, text_color, background }
    }

    /// Draws the caption. Whatever lies off the display is left out.
    ///
    /// # Errors
    ///
    /// The display's own.
    pub fn draw<D: DrawTarget<Color = C>>(
        &self,
        generation: u64,
        population: usize,
        target: &mut D,
    ) -> Result<(), D::Error> {
        let glyph = self.font.character_size;
        let mut line = heapless::String::<64>::new();
        // Neither write can fail: two numbers of 20 digits fit.
        let _ = write!(line, "Generation {generation}  Population {population}");
        let advance = glyph.width.saturating_add(self.font.character_spacing);
        if advance.saturating_mul(line.len() as u32) > self.width {
            line.clear();
            let _ = write!(line, "G{generation} P{population}");
        }

        let Some(strip) = self.strip_on(target.bounding_box()) else {
            return Ok(());
        };
        let mut target = target.clipped(&strip);
        let style = MonoTextStyleBuilder::new()
            .font(self.font)
            .text_color(self.text_color)
            .background_color(self.background)
            .build();
        let mut text_end = self.position.x;
        // Far to the left the text cannot be seen, and its coordinates could overflow.
        if text_end.saturating_add_unsigned(advance.saturating_mul(64)) > strip.top_left.x {
            let text = Text::with_baseline(&line, self.position, style, Baseline::Top);
            text_end = text.draw(&mut target)?.x;
        }
        let rest = Point::new(text_end.max(strip.top_left.x), strip.top_left.y);
        target.fill_solid(&Rectangle::new(rest, strip.size), self.background)
    }

    /// The visible part of the strip. `Rectangle::intersection` would overflow on a huge one.
    fn strip_on(&self, display: Rectangle) -> Option<Rectangle> {
        let end = |Rectangle { top_left: Point { x, y }, size }| {
            Point::new(
                x.saturating_add_unsigned(size.width),
                y.saturating_add_unsigned(size.height),
            )
        };
        let first = self.position.component_max(display.top_left);
        let end = end(self.bounding_box()).component_min(end(display));
        let is_visible = first.x < end.x && first.y < end.y;
        is_visible.then(|| Rectangle::with_corners(first, end - Point::new(1, 1)))
    }
}

/// The strip that the caption paints.
impl<C> Dimensions for Caption<'_, C> {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(self.position, Size::new(self.width, self.font.character_size.height))
    }
}
