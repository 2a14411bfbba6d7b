//! Brightness, gamma and a cap on current, as changes to the palette.
//!
//! The current that a frame draws is the sum, over the shades, of how many pixels have each and how
//! much its colour draws. So the pixels are counted once, and trying a dimmer light costs only a
//! walk over the palette.
//!
//! The cap is met first, at full brightness. The brightness then takes its share of that. Each
//! channel only ever grows with the light, so more brightness is never darker.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::RgbColor;

use super::counts::Tally;
use super::gamma::light_of;
use super::lighting::Lighting;
use super::palette::{Counts, Palette, SETTLED, Shade, Shades};
use super::style::ShowColor;

/// How the colours of one frame are lit.
#[derive(Clone, Copy)]
pub(super) struct Light {
    lighting: Lighting,
    /// From 0 to 65,535.
    gain: u32,
    /// The least value above 0 that a channel of the panel can show. It is a power of two.
    faintest: u32,
    /// These shades are never rounded to black.
    kept_lit: Shades,
    /// The cap cannot pay for the faintest white in every pixel.
    is_scarce: bool,
}

impl Light {
    /// Full light, for a picture of this many pixels.
    pub fn new<C: ShowColor>(lighting: Lighting, pixels: u32, kept_lit: Shades) -> Self {
        let shows = |value: u8| {
            let shown: Rgb888 = C::from(Rgb888::new(value, value, value)).into();
            shown.r().min(shown.g()).min(shown.b()) > 0
        };
        let bit = (lighting.lost_bits..7).find(|bit| shows(1 << bit)).unwrap_or(7);
        let is_scarce = lighting.cap.is_some_and(|cap| (cap >> bit) / 3 < pixels);
        let kept_lit = if lighting.is_on() { kept_lit } else { Shades::NONE };
        Self { lighting, gain: u16::MAX.into(), faintest: 1 << bit, kept_lit, is_scarce }
    }

    /// Deals with a theme whose dead cells are its bright ones. Where light is scarce they go dark,
    /// and live cells that would be black take their colour. Otherwise they are kept lit.
    pub fn choose_background<C: ShowColor>(&mut self, palettes: &mut [Palette<C>]) {
        let (dead, alive) = (palettes[0][Shade::DEAD], palettes[0][Shade::ALIVE]);
        if summed_channels(dead) <= summed_channels(alive) || !self.lighting.is_on() {
            return;
        }
        if !self.is_scarce {
            self.kept_lit = Shades::ALL;
            return;
        }
        let black = Rgb888::BLACK.into();
        for palette in palettes {
            for step in 0..=SETTLED {
                palette[Shade::at_rest(false, step)] = black;
                if alive == black {
                    palette[Shade::at_rest(true, step)] = dead;
                }
            }
            palette[Shade::GAP] = black;
        }
    }

    /// Turns the light down from `dimming`, which is out of 65,535, until the picture is within the
    /// cap. `sum_in` gives the picture's summed channels in some light.
    #[inline(always)]
    pub fn dim_to_cap(&mut self, dimming: &mut u16, mut sum_in: impl FnMut(&Self) -> u32) {
        let Some(cap) = self.lighting.cap.filter(|_| self.lighting.has_cap()) else {
            *dimming = 0;
            return;
        };
        // Rounding makes the sum only roughly proportional to the light, so it is checked again.
        // Taking away a share at least keeps that from creeping down in many small steps.
        let mut least_step = 0;
        loop {
            let left = u16::MAX - *dimming;
            self.gain = left.into();
            let sum = sum_in(self);
            if sum <= cap {
                return;
            }
            if left == 0 {
                // The cap cannot pay even for the faintest light.
                self.kept_lit = Shades::NONE;
                return;
            }
            let in_proportion = (u64::from(left) * u64::from(cap) / u64::from(sum)) as u16;
            *dimming = u16::MAX - in_proportion.min(left.saturating_sub(least_step));
            least_step = least_step.saturating_mul(2).max(left / 128 + 1);
        }
    }

    /// The summed channels of the pixels of one hue. Only the first `shades` are in use, and the gap.
    pub fn sum<C: ShowColor>(
        &self,
        (palette, counts): (&Palette<C>, &Counts),
        shades: usize,
    ) -> u32 {
        /// Fewer pixels than this cannot overflow, and a small chip tests for that slowly.
        const SAFE: u32 = u32::MAX / (3 * 255);
        let mut sum = 0u32;
        Shade::for_each_in_use(shades, |shade| {
            let count = counts[shade];
            if count > 0 {
                let channels = summed_channels(self.apply(palette[shade], shade));
                let drawn = if count > SAFE && channels > 0 { u32::MAX } else { channels * count };
                sum = sum.saturating_add(drawn);
            }
        });
        sum
    }

    /// Lights the palettes, at the brightness's share of what the cap allows.
    pub fn shine_on<C: ShowColor>(
        mut self,
        palettes: &mut [Palette<C>],
        tally: Tally<'_>,
        shades: usize,
    ) {
        self.gain = (self.gain * (u32::from(self.lighting.share()) + 1)) >> 16;
        for (palette, counts) in palettes.iter_mut().zip(tally.counts) {
            Shade::for_each_in_use(shades, |shade| {
                // The background is counted under any hue, and drawn in the first.
                if counts[shade] > 0 || !tally.is_whole || shade == Shade::DEAD {
                    palette[shade] = self.apply(palette[shade], shade);
                }
            });
        }
    }

    /// The value of a channel that an eye takes for full, once it is used to a picture of this many
    /// pixels. It is in 256ths. On a dim wall, a small change is a large share of that.
    pub fn white(&self, pixels: u32) -> u32 {
        /// A picture that is at its cap counts as this much darker than white.
        const HEADROOM: u64 = 4;
        let cap = u64::from(self.lighting.cap.unwrap_or(u32::MAX));
        let by_cap = (256 * HEADROOM * cap / (3 * u64::from(pixels.max(1)))).min(255 * 256) as u32;
        let by_brightness = (by_cap * u32::from(self.lighting.share())) >> 16;
        let white = (by_brightness * u32::from(self.lighting.duty)) >> 16;
        // Below a few steps, rounding alone would count as a flash.
        white.max(4 * 256)
    }

    #[inline(always)]
    pub fn apply<C: ShowColor>(&self, color: C, shade: Shade) -> C {
        let color: Rgb888 = color.into();
        let light = |value: u8| match self.lighting.is_for_screen {
            true => 257 * u32::from(value),
            false => light_of(value),
        };
        let lights = [light(color.r()), light(color.g()), light(color.b())];
        let channel = |light: u32| (light * self.gain) >> 24;
        let mut sent = [channel(lights[0]), channel(lights[1]), channel(lights[2])];
        if sent[0] | sent[1] | sent[2] < 2 * self.faintest && self.kept_lit.has(shade) {
            self.keep_lit(&mut sent, lights);
        }
        let shown =
            |value: u32| (value >> self.lighting.lost_bits << self.lighting.lost_bits) as u8;
        Rgb888::new(shown(sent[0]), shown(sent[1]), shown(sent[2])).into()
    }

    /// Gives the faintest light to a colour's main channels. Where light is scarce, only the
    /// strongest gets it.
    #[inline(never)]
    fn keep_lit(&self, sent: &mut [u32; 3], lights: [u32; 3]) {
        let strongest = lights[0].max(lights[1]).max(lights[2]).max(1);
        let least = if self.is_scarce { strongest } else { strongest.div_ceil(2) };
        // Of equal channels, the eye sees green best.
        for channel in [1, 0, 2] {
            if lights[channel] >= least {
                sent[channel] = sent[channel].max(self.faintest);
                if self.is_scarce {
                    return;
                }
            }
        }
    }
}

/// Makes lit palettes what a panel shows when it is lit for only a share of the time.
pub(super) fn apply_duty<C: ShowColor>(
    lighting: Lighting,
    palettes: &mut [Palette<C>],
    shades: usize,
) {
    for palette in palettes.iter_mut().filter(|_| lighting.applies_duty()) {
        Shade::for_each_in_use(shades, |shade| {
            palette[shade] = lighting.under_duty(palette[shade].into()).into();
        });
    }
}

impl Lighting {
    /// What is sent for a live cell of this colour, while the cap is not in the way.
    pub fn apply(self, color: Rgb888) -> Rgb888 {
        let light = Light::new::<Rgb888>(self, 0, Shades::ALL);
        let sent = Light { gain: self.share().into(), ..light }.apply(color, Shade::ALIVE);
        if self.applies_duty() { self.under_duty(sent) } else { sent }
    }

    /// No frame's red, green and blue values, summed over this many pixels, exceed this.
    pub fn max_for(self, pixels: u32) -> u32 {
        let (pixels, cap) = (u64::from(pixels), u64::from(self.cap.unwrap_or(u32::MAX)));
        let all_white = pixels * u64::from(summed_channels(self.apply(Rgb888::WHITE)));
        let share = u64::from(self.share()) * u64::from(self.duty);
        // Rounding may leave each channel a step brighter than its share, and a duty one more.
        let rounding = 3 * pixels * ((1 << self.lost_bits) + u64::from(self.duty < u16::MAX));
        let share_of_cap = (cap * share).div_ceil(65_535 * 65_535) + rounding;
        cap.min(all_white).min(share_of_cap) as u32
    }

    /// What a panel shows for a colour that it is sent, when its rows are lit for only the duty.
    #[inline]
    pub fn under_duty(self, color: Rgb888) -> Rgb888 {
        let shown = |value: u8| ((u32::from(value) * u32::from(self.duty) + 0xffff) >> 16) as u8;
        Rgb888::new(shown(color.r()), shown(color.g()), shown(color.b()))
    }
}

#[inline(always)]
pub(super) fn summed_channels(color: impl Into<Rgb888>) -> u32 {
    let color: Rgb888 = color.into();
    u32::from(color.r()) + u32::from(color.g()) + u32::from(color.b())
}
