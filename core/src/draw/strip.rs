//! LED matrices that are one long strip, such as those of WS2812s.
//!
//! The strip is coloured a piece at a time. Along a row, a piece is the cells of one word.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Dimensions, OriginDimensions, RgbColor};
use embedded_graphics::primitives::Rectangle;

use super::frame::Frame;
use super::light::summed_channels;
use super::lighting::{Lighting, cap_for};
use super::picture::Picture;
use super::style::{ShowColor, has_shades};
use super::wiring::{Line, Wiring};
use super::word_shading::WordShading;
use crate::board::Board;
use crate::kernel::shape::WORD_BITS;

/// All of the light, in the units of [`Dimmer::share`].
const WHOLE: u32 = 1 << 16;

impl<B: Board, C: ShowColor> Frame<'_, B, C> {
    /// The colour of every LED, in the strip's order. Those outside the frame are off.
    ///
    /// Unless its [`Lighting`] has a cap or is [`uncapped`](Lighting::uncapped), the frame is dimmed
    /// to what [USB can power](Lighting::usb_milliamps). That takes a second pass over the LEDs.
    pub fn strip(&self, wiring: Wiring) -> impl Iterator<Item = C> {
        let picture = self.picture();
        let is_covered = self.area().intersection(&wiring.bounding_box()) == wiring.bounding_box();
        let has_words = is_covered && picture.style.pitch() == 1;
        let strip = |dimmer| Strip {
            picture,
            area: self.area(),
            words: if has_words { WordShading::new(picture) } else { None },
            entries: [0; WORD_BITS],
            lines: wiring.lines(),
            line: Line::default(),
            dimmer,
            piece: [Rgb888::BLACK.into(); WORD_BITS],
            taken: WORD_BITS,
        };
        let mut dimmer = None;
        if has_shades::<C>() && !picture.shading().is_some_and(|shading| shading.states_cap) {
            let leds = wiring.size().width.saturating_mul(wiring.size().height);
            dimmer =
                Dimmer::new(strip(None).map(Into::into), cap_for(Lighting::usb_milliamps(leds)));
        }
        strip(dimmer)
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
    dimmer: Option<Dimmer>,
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
        if let Some(dimmer) = &mut self.dimmer {
            for color in &mut self.piece[self.taken..] {
                *color = dimmer.dim((*color).into()).into();
            }
        }
        Some(())
    }

    /// Colours the line as far as the end of a word, and says how many LEDs that was.
    /// `None` unless it lies along a row.
    fn color_word(&mut self) -> Option<usize> {
        let words = self.words.as_ref()?;
        let Line { start, step, len } = self.line;
        if step.y != 0 {
            return None;
        }
        let cell = self.picture.offset_of(start);
        let (x, len) = (cell.width as usize, len as usize);
        let is_backwards = step.x < 0;
        let columns =
            if is_backwards { (x + 1 - len).max(x - x % WORD_BITS)..x + 1 } else { x..x + len };
        let entries = words.read(columns, cell.height as usize, &mut self.entries);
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

/// Keeps a strip to a cap that its palette knows nothing of.
struct Dimmer {
    /// How much of each colour's light is sent.
    share: u32,
    /// Where that would round every LED to black, each channel saves up its light until it has a
    /// whole step to give.
    saved: Option<[u32; 3]>,
}

impl Dimmer {
    /// `None` if the colours are within the cap as they are.
    fn new(colors: impl Iterator<Item = Rgb888>, cap: u32) -> Option<Self> {
        let (mut sum, mut strongest) = (0u32, 0);
        for color in colors {
            sum = sum.saturating_add(summed_channels(color));
            strongest = color.r().max(color.g()).max(color.b()).max(strongest);
        }
        let share = (sum > cap).then(|| WHOLE * cap / sum)?;
        Some(Self { share, saved: (u32::from(strongest) * share < WHOLE).then_some([0; 3]) })
    }

    fn dim(&mut self, color: Rgb888) -> Rgb888 {
        let mut dim = |channel: usize, value: u8| {
            let mut light = u32::from(value) * self.share;
            if let Some(saved) = &mut self.saved {
                light += saved[channel];
                saved[channel] = light % WHOLE;
            }
            (light / WHOLE) as u8
        };
        Rgb888::new(dim(0, color.r()), dim(1, color.g()), dim(2, color.b()))
    }
}
