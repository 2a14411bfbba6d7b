//! Brightness, gamma and a cap on current, and the fade of a change-over.

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{PixelColor, RgbColor};
use embedded_graphics::primitives::Rectangle;

use super::transition;
use crate::board::Board;
use crate::draw::picture::{Cell, Picture, Tint};
use crate::draw::theme::blend;
use crate::state::slot::Slot;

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
const fn gamma(value: u8) -> u32 {
    let value = value as u32;
    // 0.8 x² + 0.2 x³
    value * value * (1020 + value) / 1266
}

/// A change-over in progress.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    /// The colour that cells come out of, and go into.
    pub background: Rgb888,
    pub is_leaving: bool,
    /// How many turns have begun.
    pub turns: u8,
}

/// What a show does to the colours of one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shading {
    pub fade: Slot<Fade>,
    pub lighting: Slot<Lighting>,
    /// How far the cap has turned the light down, out of 65,535.
    pub dimming: u16,
}

impl Shading {
    pub const CLEAR: Self = Self { fade: Slot::Empty, lighting: Slot::Empty, dimming: 0 };

    pub fn is_clear(&self) -> bool {
        self.fade.get().is_none() && self.lighting.get().is_none()
    }

    /// Lets the light come back a little, then turns it down until `picture` is within the cap.
    pub fn keep_within_cap<B, C>(&mut self, picture: Picture<'_, B, C>, display: Rectangle)
    where
        B: Board,
        C: PixelColor + From<Rgb888> + Into<Rgb888>,
    {
        const RECOVERY: u16 = u16::MAX / 100;
        self.dimming = self.dimming.saturating_sub(RECOVERY);
        let cap = self.lighting.get().map_or(u32::MAX, |lighting| lighting.cap);
        // Rounding makes the sum only roughly proportional to the light, so it is checked again.
        while cap < u32::MAX && self.dimming < u16::MAX {
            let whole = picture.tinted(Some(self)).within(display);
            let colors = whole.iter().flat_map(|patch| patch.colors()).map(Into::into);
            let channels = |color: Rgb888| [color.r(), color.g(), color.b()];
            let sum: u64 = colors.flat_map(channels).map(u64::from).sum();
            if sum <= cap.into() {
                break;
            }
            let light = u64::from(u16::MAX - self.dimming) * u64::from(cap) / sum;
            self.dimming = u16::MAX - light as u16;
        }
    }
}

impl<C: PixelColor + From<Rgb888> + Into<Rgb888>> Tint<C> for Shading {
    fn apply(&self, color: C, cell: Option<Cell>) -> C {
        let mut color: Rgb888 = color.into();
        if let (Slot::Full(fade), Some(cell)) = (self.fade, cell)
            // Trails left by a game that died out go on fading by themselves.
            && (fade.is_leaving || cell.is_alive)
        {
            let levels = transition::levels::<C>();
            let moved = fade.turns.saturating_sub(transition::turn(cell.x, cell.y)).min(levels);
            let level = if fade.is_leaving { levels - moved } else { moved };
            color = blend(fade.background, color, level.into(), levels.into());
        }
        if let Slot::Full(lighting) = self.lighting {
            let light = (gamma(lighting.brightness) * u32::from(u16::MAX - self.dimming)) >> 16;
            let lit = |value| ((gamma(value) * light) >> 24) as u8;
            color = Rgb888::new(lit(color.r()), lit(color.g()), lit(color.b()));
        }
        color.into()
    }

    fn is_fading(&self) -> bool {
        self.fade.get().is_some()
    }
}
