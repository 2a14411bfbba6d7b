//! Brightness, gamma and a cap on current, as changes to the palette.
//!
//! The current that a frame draws is the sum, over the shades, of how many pixels have each and how
//! much its colour draws. So the pixels are counted once, and trying a dimmer light costs only a
//! walk over the palette.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::RgbColor;

use super::style::ShowColor;

/// What one channel of a WS2812 draws at full brightness.
const CHANNEL_MILLIAMPS: u32 = 20;

/// How colours are sent to LEDs, which are linear and hungry where a screen is neither.
///
/// ```
/// use embedded_life::show::Lighting;
///
/// const ON_USB: Lighting = Lighting::new(140).with_milliamps(300);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lighting {
    brightness: u8,
    cap: u32,
}

impl Lighting {
    /// Gamma correction, at a brightness as the eye sees it: 128 looks half as bright as 255.
    /// At any brightness but 0, live cells get at least the faintest light that the LEDs can give.
    pub const fn new(brightness: u8) -> Self {
        Self { brightness, cap: u32::MAX }
    }

    /// No frame's red, green and blue values, summed over all its pixels, exceed `sum`.
    /// A frame that would is dimmed at once, and the light returns gradually.
    #[must_use]
    pub const fn with_cap(self, sum: u32) -> Self {
        Self { cap: sum, ..self }
    }

    /// The cap that keeps WS2812s to this current, at 20 mA for a full channel. Each LED takes
    /// about 1 mA more, lit or not.
    #[must_use]
    pub const fn with_milliamps(self, milliamps: u16) -> Self {
        self.with_cap(milliamps as u32 * 255 / CHANNEL_MILLIAMPS)
    }
}

/// A value as the eye sees it, as light from 0 to 65,535. The curve is within 1% of gamma 2.2.
fn gamma(value: u8) -> u32 {
    // A table, because a small chip has no instruction to divide.
    static CURVE: [u16; 256] = {
        let mut curve = [0; 256];
        let mut value = 0;
        while value < 256 {
            // 0.8 x² + 0.2 x³
            curve[value as usize] = (value * value * (1020u32 + value) / 1266) as u16;
            value += 1;
        }
        curve
    };
    CURVE[usize::from(value)].into()
}

/// How strongly colours are lit, from 0 to 65,535.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Light(u32);

impl Light {
    pub fn apply<C: ShowColor>(self, color: C) -> C {
        let color: Rgb888 = color.into();
        let lit = |value| ((gamma(value) * self.0) >> 24) as u8;
        Rgb888::new(lit(color.r()), lit(color.g()), lit(color.b())).into()
    }

    /// `dimming` is the share to take away, out of 65,535.
    fn dimmed(self, dimming: u16) -> Self {
        Self((self.0 * u32::from(u16::MAX - dimming)) >> 16)
    }
}

impl Lighting {
    pub(super) const fn has_cap(self) -> bool {
        self.cap < u32::MAX
    }

    /// The light before any cap. It is raised, if need be, until `alive` can be told from `dead`.
    pub(super) fn full_light<C: ShowColor>(self, alive: C, dead: C) -> Light {
        const MOST: u32 = u16::MAX as u32;
        let mut light = Light(gamma(self.brightness));
        let is_too_faint =
            |light: Light| light.dimmed(0).apply(alive) == light.dimmed(0).apply(dead);
        while self.brightness > 0 && alive != dead && light.0 < MOST && is_too_faint(light) {
            light = Light((light.0 + light.0 / 4 + 16).min(MOST));
        }
        light
    }

    /// Lets the light come back a little from `dimming`, then turns it down until a picture is
    /// within the cap. `pixels` gives each of its colours, with how many pixels have it.
    pub(super) fn dim_to_cap<C: ShowColor>(
        self,
        full: Light,
        dimming: &mut u16,
        pixels: impl Iterator<Item = (C, u32)> + Clone,
    ) -> Light {
        const RECOVERY: u16 = u16::MAX / 100;
        *dimming = dimming.saturating_sub(RECOVERY);
        // Rounding makes the sum only roughly proportional to the light, so it is checked again.
        // Taking away a share at least keeps that from creeping down in many small steps.
        let mut least_step = 0;
        loop {
            let light = full.dimmed(*dimming);
            let drawn = |(color, count): (C, u32)| {
                u64::from(summed_channels(light.apply(color))) * u64::from(count)
            };
            let sum: u64 = pixels.clone().map(drawn).sum();
            let left = u16::MAX - *dimming;
            if sum <= self.cap.into() || left == 0 {
                return light;
            }
            let in_proportion = (u64::from(left) * u64::from(self.cap) / sum) as u16;
            *dimming = u16::MAX - in_proportion.min(left.saturating_sub(least_step));
            least_step = least_step.saturating_mul(2).max(left / 128 + 1);
        }
    }
}

fn summed_channels(color: impl Into<Rgb888>) -> u32 {
    let color: Rgb888 = color.into();
    u32::from(color.r()) + u32::from(color.g()) + u32::from(color.b())
}
