//! LED matrices that are one long strip, such as those of WS2812s.
//!
//! The strip is coloured a piece at a time. A piece is up to 32 cells of one row or column.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Dimensions, OriginDimensions, RgbColor};
use embedded_graphics::primitives::Rectangle;

use super::frame::Frame;
use super::light::{Light, summed_channels};
use super::lighting::{Lighting, cap_for};
use super::palette::{Shade, Shades};
use super::picture::Picture;
use super::style::{ShowColor, has_shades};
use super::wiring::{Line, Wiring};
use super::word_shading::WordShading;
use crate::board::Board;
use crate::kernel::shape::WORD_BITS;

impl<B: Board, C: ShowColor> Frame<'_, B, C> {
    /// The colour of every LED, in the strip's order. Those outside the frame are off.
    ///
    /// Unless its [`Lighting`] has a cap or is [`uncapped`](Lighting::uncapped), the frame is dimmed
    /// to what [USB can power](Lighting::usb_milliamps). That takes more passes over the LEDs.
    pub fn strip(&self, wiring: Wiring) -> impl Iterator<Item = C> {
        let picture = self.picture();
        let is_covered = self.area().intersection(&wiring.bounding_box()) == wiring.bounding_box();
        let has_words = is_covered && picture.style.pitch() == 1;
        let strip = |light| Strip {
            picture,
            area: self.area(),
            words: if has_words { WordShading::new(picture) } else { None },
            entries: [0; WORD_BITS],
            lines: wiring.lines(),
            line: Line::default(),
            light,
            piece: [Rgb888::BLACK.into(); WORD_BITS],
            taken: WORD_BITS,
        };
        let mut light = None;
        if has_shades::<C>() && !picture.shading().is_some_and(|shading| shading.states_cap) {
            let leds = wiring.size().width.saturating_mul(wiring.size().height);
            light = UsbLight::new(|| strip(None), leds);
        }
        strip(light)
    }
}

struct Strip<'a, B, C, L> {
    picture: Picture<'a, B, C>,
    /// The part of the matrix that the picture covers.
    area: Rectangle,
    /// `None` unless the picture covers all of it.
    words: Option<WordShading<'a, B, C>>,
    entries: [u16; WORD_BITS],
    lines: L,
    /// What is left of the line that is being coloured.
    line: Line,
    light: Option<UsbLight>,
    /// The colours from `taken` on are those of the next LEDs.
    piece: [C; WORD_BITS],
    taken: usize,
}

impl<B: Board, C: ShowColor, L: Iterator<Item = Line>> Strip<'_, B, C, L> {
    #[inline(never)]
    fn color_next_piece(&mut self) -> Option<()> {
        while self.line.len == 0 {
            self.line = self.lines.next()?;
        }
        let len = self.color_word().unwrap_or_else(|| self.color_one_by_one());
        self.line.start += self.line.step * len as i32;
        self.line.len -= len as i32;
        self.taken = WORD_BITS - len;
        if let Some(light) = &self.light {
            for color in &mut self.piece[self.taken..] {
                *color = light.apply(*color);
            }
        }
        Some(())
    }

    /// Colours the line as far as the end of a word, or for 32 rows, and says how many LEDs that was.
    fn color_word(&mut self) -> Option<usize> {
        let words = self.words.as_ref()?;
        let Line { start, step, len } = self.line;
        let cell = self.picture.offset_of(start);
        let (x, y, len) = (cell.width as usize, cell.height as usize, len as usize);
        let is_backwards = step.x + step.y < 0;
        let entries = if step.y == 0 {
            let columns =
                if is_backwards { (x + 1 - len).max(x - x % WORD_BITS)..x + 1 } else { x..x + len };
            words.read(columns, y, &mut self.entries)
        } else {
            let len = len.min(WORD_BITS);
            words.read_column(
                x,
                if is_backwards { y + 1 - len..y + 1 } else { y..y + len },
                &mut self.entries,
            )
        };
        let piece = &mut self.piece[WORD_BITS - entries.len()..];
        let colors = words.colors();
        for (color, &entry) in piece.iter_mut().zip(entries) {
            *color = colors[usize::from(entry)];
        }
        if is_backwards {
            piece.reverse();
        }
        Some(piece.len())
    }

    fn color_one_by_one(&mut self) -> usize {
        let len = self.line.len.min(WORD_BITS as i32) as usize;
        let mut led = self.line.start;
        for color in &mut self.piece[WORD_BITS - len..] {
            let is_covered = self.area.contains(led);
            *color = if is_covered { self.picture.color_within(led) } else { Rgb888::BLACK.into() };
            led += self.line.step;
        }
        len
    }
}

impl<B: Board, C: ShowColor, L: Iterator<Item = Line>> Iterator for Strip<'_, B, C, L> {
    type Item = C;

    #[inline(always)]
    fn next(&mut self) -> Option<C> {
        if self.taken == WORD_BITS {
            self.color_next_piece()?;
        }
        let color = self.piece[self.taken % WORD_BITS];
        self.taken += 1;
        Some(color)
    }
}

/// The cap of a frame whose owner has given none. Its palette is made before anyone knows that it is
/// for a strip, so the light is turned down here, by the same search.
#[derive(Clone, Copy)]
struct UsbLight {
    light: Light,
    /// A colour with a quarter of these summed channels counts as a live cell's, and stays lit.
    brightest: u32,
}

impl UsbLight {
    /// `None` if the colours are within the cap as they are.
    #[inline(never)]
    fn new<C: ShowColor, I: Iterator<Item = C>>(colors: impl Fn() -> I, leds: u32) -> Option<Self> {
        // A strip that is too long for USB can still give each LED the faintest light.
        let cap = cap_for(Lighting::usb_milliamps(leds)).max(leds);
        let (mut sum, mut brightest) = (0u32, 0);
        for channels in colors().map(summed_channels) {
            sum = sum.saturating_add(channels);
            brightest = brightest.max(channels);
        }
        if sum <= cap {
            return None;
        }
        let as_they_are = Lighting::for_screen(u8::MAX).with_cap(cap);
        let mut light = Light::new::<C>(as_they_are, leds, Shades::LIVE);
        let mut dimming = u16::MAX - (u64::from(u16::MAX) * u64::from(cap) / u64::from(sum)) as u16;
        light.dim_to_cap(&mut dimming, |&light| {
            let lit = colors().map(|color| Self { light, brightest }.apply(color));
            lit.map(summed_channels).fold(0, u32::saturating_add)
        });
        Some(Self { light, brightest })
    }

    #[inline(never)]
    fn apply<C: ShowColor>(&self, color: C) -> C {
        let is_live = 4 * summed_channels(color) >= self.brightest;
        self.light.apply(color, if is_live { Shade::ALIVE } else { Shade::DEAD })
    }
}
