//! Brightness, gamma and a cap on current, as changes to the palette.
//!
//! The current that a frame draws is the sum, over the shades, of how many pixels have each and how
//! much its colour draws. So the pixels are counted once, and trying a dimmer light costs only a
//! walk over the palette.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::RgbColor;

use super::style::ShowColor;
use crate::snapshot::{Reader, Writer};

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
    /// `None` if the owner has said nothing of it.
    cap: Option<u32>,
}

impl Lighting {
    /// Gamma correction, at a brightness as the eye sees it: 128 looks half as bright as 255.
    /// At any brightness but 0, live cells get at least the faintest light that the LEDs can give.
    ///
    /// Until it is given a cap, a [`strip`](super::Frame::strip) keeps to
    /// [`usb_milliamps`](Self::usb_milliamps).
    pub const fn new(brightness: u8) -> Self {
        Self { brightness, cap: None }
    }

    /// Says that the supply can light every LED at once, so that not even a strip is capped.
    #[must_use]
    pub const fn uncapped(self) -> Self {
        self.with_cap(u32::MAX)
    }

    /// What USB's 500 mA leaves for light, once a board and this many dark WS2812s have had theirs.
    ///
    /// More than 400 need a supply of their own. Until its owner says what that can give, they get
    /// as much as a 16x16 matrix does.
    pub const fn usb_milliamps(leds: u32) -> u16 {
        const USB: u16 = 500;
        const BOARD: u16 = 50;
        USB - BOARD - if leds <= Self::MOST_LEDS_ON_USB { leds as u16 } else { 16 * 16 }
    }

    /// The most WS2812s that USB can power.
    pub const MOST_LEDS_ON_USB: u32 = 400;

    /// No frame's red, green and blue values, summed over all its pixels, exceed `sum`.
    /// A frame that would is dimmed at once, and the light returns gradually.
    #[must_use]
    pub const fn with_cap(self, sum: u32) -> Self {
        Self { cap: Some(sum), ..self }
    }

    /// The cap that keeps WS2812s to this current, at 20 mA for a full channel. Each LED takes
    /// about 1 mA more, lit or not.
    #[must_use]
    pub const fn with_milliamps(self, milliamps: u16) -> Self {
        self.with_cap(cap_for(milliamps))
    }

    /// The light that its brightness lets through, out of 65,535, for a panel that dims by itself.
    pub fn share(self) -> u16 {
        (gamma(self.brightness) * 65_535 / gamma(u8::MAX)) as u16
    }

    /// No frame's red, green and blue values, summed over this many pixels, exceed this.
    pub fn most_for(self, pixels: u32) -> u32 {
        /// Where the light is raised to keep live cells visible, it gives no channel more.
        const FAINT: u32 = 8;
        let white = Light(gamma(self.brightness)).channel(u8::MAX);
        let channel = if self.brightness == 0 { 0 } else { white.max(FAINT) };
        pixels.saturating_mul(3 * channel).min(self.cap.unwrap_or(u32::MAX))
    }
}

/// The summed channels with which WS2812s draw this current.
pub(super) const fn cap_for(milliamps: u16) -> u32 {
    milliamps as u32 * 255 / CHANNEL_MILLIAMPS
}

/// A value as the eye sees it, as light from 0 to 65,535. The curve is within 1% of gamma 2.2.
#[inline(always)]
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
    #[inline(always)]
    fn channel(self, value: u8) -> u32 {
        (gamma(value) * self.0) >> 24
    }

    pub fn apply<C: ShowColor>(self, color: C) -> C {
        let color: Rgb888 = color.into();
        let lit = |value| self.channel(value) as u8;
        Rgb888::new(lit(color.r()), lit(color.g()), lit(color.b())).into()
    }

    /// The summed channels of a picture that has each colour so many times.
    pub fn sum<C: ShowColor>(self, colors: &[C], counts: &[u32]) -> u32 {
        let mut sum = 0u32;
        for (&color, &count) in colors.iter().zip(counts) {
            if count > 0 {
                // Fewer pixels than this cannot overflow, and a small chip tests for that slowly.
                const SAFE: u32 = u32::MAX / (3 * 255);
                let channels = summed_channels(self.apply(color));
                let drawn = if count > SAFE && channels > 0 { u32::MAX } else { channels * count };
                sum = sum.saturating_add(drawn);
            }
        }
        sum
    }

    /// `dimming` is the share to take away, out of 65,535.
    fn dimmed(self, dimming: u16) -> Self {
        Self((self.0 * u32::from(u16::MAX - dimming)) >> 16)
    }
}

impl Lighting {
    pub(super) const fn has_cap(self) -> bool {
        matches!(self.cap, Some(cap) if cap < u32::MAX)
    }

    /// Whether the owner has given a cap, or said that there is to be none.
    pub(super) const fn states_cap(self) -> bool {
        self.cap.is_some()
    }

    pub(super) fn save(lighting: Option<Self>, out: &mut Writer<'_>) {
        let Self { brightness, cap } = lighting.unwrap_or(Self::new(0));
        out.flag(lighting.is_some());
        out.u8(brightness);
        out.flag(cap.is_some());
        out.u32(cap.unwrap_or(0));
    }

    pub(super) fn restore(saved: &mut Reader<'_>) -> Option<Self> {
        let is_lit = saved.flag();
        let brightness = saved.u8();
        let cap = saved.flag().then_some(saved.u32());
        is_lit.then_some(Self { brightness, cap })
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
    /// within the cap. `sum_under` gives its summed channels in any light.
    pub(super) fn dim_to_cap(
        self,
        full: Light,
        dimming: &mut u16,
        sum_under: impl Fn(Light) -> u32,
    ) -> Light {
        const RECOVERY: u16 = u16::MAX / 100;
        *dimming = dimming.saturating_sub(RECOVERY);
        // Rounding makes the sum only roughly proportional to the light, so it is checked again.
        // Taking away a share at least keeps that from creeping down in many small steps.
        let mut least_step = 0;
        let cap = self.cap.unwrap_or(u32::MAX);
        loop {
            let light = full.dimmed(*dimming);
            let sum = sum_under(light);
            let left = u16::MAX - *dimming;
            if sum <= cap || left == 0 {
                return light;
            }
            let in_proportion = (u64::from(left) * u64::from(cap) / u64::from(sum)) as u16;
            *dimming = u16::MAX - in_proportion.min(left.saturating_sub(least_step));
            least_step = least_step.saturating_mul(2).max(left / 128 + 1);
        }
    }
}

#[inline(always)]
pub(super) fn summed_channels(color: impl Into<Rgb888>) -> u32 {
    let color: Rgb888 = color.into();
    u32::from(color.r()) + u32::from(color.g()) + u32::from(color.b())
}
