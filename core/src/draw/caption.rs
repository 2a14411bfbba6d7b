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
        if line.len() as u32 * (glyph.width + self.font.character_spacing) > self.width {
            line.clear();
            let _ = write!(line, "G{generation} P{population}");
        }

        let strip = Rectangle::new(self.position, Size::new(self.width, glyph.height));
        let mut target = target.clipped(&strip);
        let style = MonoTextStyleBuilder::new()
            .font(self.font)
            .text_color(self.text_color)
            .background_color(self.background)
            .build();
        let end =
            Text::with_baseline(&line, self.position, style, Baseline::Top).draw(&mut target)?;
        target.fill_solid(&Rectangle::new(end, strip.size), self.background)
    }
}
