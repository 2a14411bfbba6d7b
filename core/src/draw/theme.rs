//! Ready-made colours. A [`Theme`] is kept as RGB888, and converted to a display's own colour type.

use embedded_graphics::pixelcolor::{Gray8, Rgb888};
use embedded_graphics::prelude::{GrayColor, PixelColor, RgbColor};

use super::style::{FADE_STEPS, Style};
use crate::slot::Slot;

/// A set of colours that suit each other, for a display of any colour type.
///
/// ```
/// use embedded_graphics::pixelcolor::Rgb565;
/// use embedded_life::Theme;
///
/// let style = Theme::EMBER.aged_style::<Rgb565>().with_cell_size(4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Theme {
    /// Live cells.
    pub alive: Rgb888,
    /// Dead cells.
    pub dead: Rgb888,
    /// The gaps between cells.
    pub gap: Rgb888,
    /// With ages: a cell that has just been born, which then fades to `alive`.
    pub newborn: Rgb888,
    /// With ages: a cell that has just died, which then fades to `dead`.
    pub trail: Rgb888,
}

impl Theme {
    /// Black on white, with grey lines.
    pub const CLASSROOM: Self = Self::from_hex([0x000000, 0xffffff, 0xe0e0e0, 0x1565c0, 0xc4d4e8]);
    /// White on black.
    pub const MONO: Self = Self::from_hex([0xffffff, 0x000000, 0x000000, 0xffffff, 0x606060]);
    /// Green on black, like an old terminal.
    pub const PHOSPHOR: Self = Self::from_hex([0x30e060, 0x000000, 0x001400, 0xd8ffd8, 0x106028]);
    /// Sparks that cool from yellow to orange and leave a red glow.
    pub const EMBER: Self = Self::from_hex([0xff8020, 0x100408, 0x080004, 0xfff0b0, 0x801828]);
    /// Foam on deep blue.
    pub const OCEAN: Self = Self::from_hex([0x30b8e8, 0x041428, 0x020c1c, 0xe8ffff, 0x184890]);

    /// For LEDs, whose dead cells must be black to draw no current: flames.
    pub const FIRE: Self = Self::from_hex([0xff7810, 0x000000, 0x000000, 0xffe090, 0x901008]);
    /// For LEDs: white frost that turns blue.
    pub const ICE: Self = Self::from_hex([0x20a8ff, 0x000000, 0x000000, 0xd0f8ff, 0x2018a0]);
    /// For LEDs: green curtains with a violet trail.
    pub const AURORA: Self = Self::from_hex([0x10f078, 0x000000, 0x000000, 0xd0ffa0, 0x501890]);
    /// For LEDs: pink petals with a blue trail.
    pub const ORCHID: Self = Self::from_hex([0xff30b0, 0x000000, 0x000000, 0xffd0f0, 0x401098]);

    /// A theme of your own, with gaps in the dead colour, no glow and no trail.
    ///
    /// ```
    /// use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
    /// use embedded_life::Theme;
    ///
    /// const LEMON: Theme = Theme::new(Rgb888::YELLOW, Rgb888::BLACK)
    ///     .with_ages(Rgb888::WHITE, Rgb888::new(0, 96, 0));
    /// assert_eq!(LEMON.newborn, Rgb888::WHITE);
    /// ```
    pub const fn new(alive: Rgb888, dead: Rgb888) -> Self {
        Self { alive, dead, gap: dead, newborn: alive, trail: dead }
    }

    /// A theme from one colour, on black. Newborn cells are paler, and trails are darker.
    /// A colour that is nearly black goes on white.
    pub fn of_color(alive: Rgb888) -> Self {
        let is_black = alive.r().max(alive.g()).max(alive.b()) < 32;
        let dead = if is_black { Rgb888::WHITE } else { Rgb888::BLACK };
        Self::new(alive, dead)
            .with_ages(Blend::new(2, 5).of(alive, Rgb888::WHITE), Blend::new(7, 16).of(dead, alive))
    }

    /// Gives it colours for cells that have just been born, and for those that have just died.
    #[must_use]
    pub const fn with_ages(self, newborn: Rgb888, trail: Rgb888) -> Self {
        Self { newborn, trail, ..self }
    }

    /// Gives it a colour for the gaps between cells.
    #[must_use]
    pub const fn with_gap(self, gap: Rgb888) -> Self {
        Self { gap, ..self }
    }

    const fn from_hex([alive, dead, gap, newborn, trail]: [u32; 5]) -> Self {
        Self {
            alive: rgb(alive),
            dead: rgb(dead),
            gap: rgb(gap),
            newborn: rgb(newborn),
            trail: rgb(trail),
        }
    }

    /// A style with one colour for live cells and one for dead. If `C` has too few colours to tell
    /// the two apart, the lighter becomes white and the darker black.
    pub fn style<C: PixelColor + From<Rgb888>>(&self) -> Style<C> {
        let mut alive = C::from(self.alive);
        let mut dead = C::from(self.dead);
        let mut gap = C::from(self.gap);
        if alive == dead && self.alive != self.dead {
            let is_alive_lighter = Gray8::from(self.alive).luma() >= Gray8::from(self.dead).luma();
            alive = if is_alive_lighter { Rgb888::WHITE } else { Rgb888::BLACK }.into();
            dead = if is_alive_lighter { Rgb888::BLACK } else { Rgb888::WHITE }.into();
            gap = dead;
        }
        Style::new(alive, dead).with_gap_color(gap)
    }

    /// A style that colours cells by age and leaves fading trails, when it is given to a
    /// [`Player`](crate::Player) that keeps ages. The dying states of a Generations rule take
    /// the colours of the trail too, with or without ages. Anywhere else it is
    /// [`style`](Self::style).
    pub fn aged_style<C: PixelColor + From<Rgb888>>(&self) -> Style<C> {
        let plain = self.style::<C>();
        // With few colours, a step may round to the very colour that it must not be taken for.
        let ramp = |from, to, own: C, opposite: C| {
            core::array::from_fn(|step| {
                let color = C::from(Blend::new(step as u32, FADE_STEPS as u32).of(from, to));
                if color == opposite { own } else { color }
            })
        };
        let trail = ramp(self.trail, self.dead, plain.dead, plain.alive);
        let glow = ramp(self.newborn, self.alive, plain.alive, plain.dead);
        Style { fades: Slot::Full([trail, glow]), ..plain }
    }
}

/// A share of the way from one colour to another.
#[derive(Clone, Copy)]
pub(crate) struct Blend {
    /// The weight of each colour, out of 2^24.
    from: u32,
    to: u32,
}

impl Blend {
    /// `step` of `steps`, which are at most 256.
    #[inline(always)]
    pub const fn new(step: u32, steps: u32) -> Self {
        // Small chips divide slowly. Rounded up, this fraction gives exactly what dividing would.
        let one_step = (1u32 << 24).div_ceil(steps);
        Self { from: (steps - step) * one_step, to: step * one_step }
    }

    #[inline]
    pub fn of(self, from: Rgb888, to: Rgb888) -> Rgb888 {
        let mix = |from: u8, to: u8| {
            ((u32::from(from) * self.from + u32::from(to) * self.to) >> 24) as u8
        };
        Rgb888::new(mix(from.r(), to.r()), mix(from.g(), to.g()), mix(from.b(), to.b()))
    }
}

pub(crate) const fn rgb(hex: u32) -> Rgb888 {
    Rgb888::new((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}
