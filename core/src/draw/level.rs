//! How much light a picture gives as a whole. A guard against flashing watches that.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::RgbColor;

use super::gamma::srgb_light_of;
use super::lighting::Lighting;
use super::palette::{Counts, Palette, Shade};
use super::style::ShowColor;

/// The measures by which WCAG counts flashes. Each is a mean over a picture's pixels, in linear
/// light, and out of [`Level::FULL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Level {
    /// Relative luminance.
    pub luminance: u32,
    /// R - G - B, in the pixels where red is at least 80% of the light.
    pub saturated_red: u32,
    /// R - G - B of the mean colour, which is what lights the room.
    pub blended_red: u32,
}

impl Level {
    /// The luminance of white, and the redness of pure red.
    pub const FULL: u32 = 4096;
}

/// Works out the [`Level`] of a picture from its colours.
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
/// use embedded_life::draw::{Level, Meter};
///
/// let mut meter = Meter::default();
/// meter.add(Rgb888::RED, 10);
/// meter.add(Rgb888::BLACK, 30);
/// assert_eq!(meter.level().saturated_red, Level::FULL / 4);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Meter {
    /// In 255ths of a full channel.
    red: u64,
    green: u64,
    blue: u64,
    saturated_red: u64,
    pixels: u64,
}

impl Meter {
    /// Counts some pixels of a screen.
    #[inline]
    pub fn add(&mut self, color: Rgb888, pixels: u32) {
        let light = srgb_light_of;
        self.add_light([light(color.r()), light(color.g()), light(color.b())], pixels);
    }

    /// Each channel is from 0 to 65,535.
    #[inline]
    fn add_light(&mut self, [red, green, blue]: [u32; 3], mut pixels: u32) {
        let is_saturated = red >= 4 * (green + blue);
        let saturated_red = if is_saturated { red - green - blue } else { 0 };
        while pixels > 0 {
            // A small chip multiplies quickly only within 32 bits.
            let part = pixels.min(1 << 24);
            let total = |light: u32| u64::from((light >> 8) * part);
            self.red += total(red);
            self.green += total(green);
            self.blue += total(blue);
            self.saturated_red += total(saturated_red);
            self.pixels += u64::from(part);
            pixels -= part;
        }
    }

    /// The level of all that has been counted.
    pub fn level(&self) -> Level {
        self.level_against(255 * 256)
    }

    /// `white` is the value of a channel that counts as full, in 256ths.
    fn level_against(&self, white: u32) -> Level {
        let Self { red, green, blue, saturated_red, pixels } = *self;
        let full = (pixels * u64::from(white)).max(1);
        let mean = |total: u64| (total * 256 * u64::from(Level::FULL) / full) as u32;
        Level {
            // The weights are 0.2126, 0.7152 and 0.0722.
            luminance: mean((218 * red + 732 * green + 74 * blue) / 1024),
            saturated_red: mean(saturated_red),
            blended_red: mean(red.saturating_sub(green + blue)),
        }
    }
}

/// The level of a frame, from the palettes that are sent. LEDs have their lighting, whose duty has
/// not been applied yet, and the value that counts as full, in 256ths.
pub(super) fn measure<C: ShowColor>(
    (palettes, counts): (&[Palette<C>], &[Counts]),
    shades: usize,
    leds: Option<(Lighting, u32)>,
) -> Level {
    let mut meter = Meter::default();
    for (palette, counts) in palettes.iter().zip(counts) {
        Shade::for_each_in_use(shades, |shade| {
            if counts[shade] == 0 {
                return;
            }
            let color: Rgb888 = palette[shade].into();
            let Some((lighting, _)) = leds else { return meter.add(color, counts[shade]) };
            let shown = if lighting.duty < u16::MAX { lighting.under_duty(color) } else { color };
            let light = |value: u8| 257 * u32::from(value);
            meter.add_light([light(shown.r()), light(shown.g()), light(shown.b())], counts[shade]);
        });
    }
    meter.level_against(leds.map_or(255 * 256, |(_, white)| white))
}
