//! What an owner says about light: its brightness, its cap, and how the panel takes it.

use super::gamma::light_of;
use crate::snapshot::{Reader, Writer};

/// What one channel of a WS2812 draws at full brightness.
const CHANNEL_MILLIAMPS: u32 = 20;

/// How colours are sent to LEDs, which are linear and hungry where a screen is neither.
///
/// ```
/// use embedded_life::show::Lighting;
///
/// const ON_USB: Lighting = Lighting::new(255).with_milliamps(190);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lighting {
    brightness: u8,
    /// The panel has a gamma of its own.
    pub(super) is_for_screen: bool,
    /// The low bits of each channel that the panel cannot show.
    pub(super) lost_bits: u8,
    pub(super) duty: u16,
    /// Frames have the colours from before the duty.
    leaves_duty_to_panel: bool,
    /// `None` if the owner has said nothing of it.
    pub(super) cap: Option<u32>,
}

impl Lighting {
    /// Gamma correction, at a brightness as the eye sees it: 128 looks half as bright as 255.
    /// Under a cap, 255 is all the light that the cap allows.
    /// At any brightness but 0, live cells get at least the faintest light that the LEDs can give.
    ///
    /// Until it is given a cap, a [`strip`](super::Frame::strip) keeps to
    /// [`usb_milliamps`](Self::usb_milliamps).
    pub const fn new(brightness: u8) -> Self {
        Self {
            brightness,
            is_for_screen: false,
            lost_bits: 0,
            duty: u16::MAX,
            leaves_duty_to_panel: false,
            cap: None,
        }
    }

    /// Only dims, for a screen, which has a gamma of its own. At 255, colours are sent as they are.
    pub const fn for_screen(brightness: u8) -> Self {
        Self { is_for_screen: true, ..Self::new(brightness).uncapped() }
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
        USB - BOARD - if leds <= Self::MAX_LEDS_ON_USB { leds as u16 } else { 16 * 16 }
    }

    /// The most WS2812s that USB can power.
    pub const MAX_LEDS_ON_USB: u32 = 400;

    /// No frame's red, green and blue values, summed over all its pixels, exceed `sum`.
    /// A frame that would is dimmed at once, and the light returns gradually.
    ///
    /// Dead cells lose their light first. Live cells stay lit if `sum` has one step for each.
    #[must_use]
    pub const fn with_cap(self, sum: u32) -> Self {
        Self { cap: Some(sum), ..self }
    }

    /// The cap that keeps the light of WS2812s to this current, at 20 mA for a full channel. The
    /// supply must also feed your board, and about 1 mA for each LED, lit or not.
    #[must_use]
    pub const fn with_milliamps(self, milliamps: u16) -> Self {
        self.with_cap(cap_for(milliamps))
    }

    /// For a panel that shows only the top `bits` of each channel, from 1 to 8.
    #[must_use]
    pub const fn with_bits(self, bits: u8) -> Self {
        Self { lost_bits: 8u8.saturating_sub(bits) % 8, ..self }
    }

    /// Gives the colours that a panel shows when its rows are lit for only this share of the time,
    /// out of 65,535. An LED that is lit at all keeps a value above 0.
    #[must_use]
    pub const fn with_duty(self, duty: u16) -> Self {
        Self { duty, ..self }
    }

    /// For the driver that applies the duty itself: gives the colours that it must send.
    #[must_use]
    pub const fn before_duty(self) -> Self {
        Self { leaves_duty_to_panel: true, ..self }
    }

    /// The share of the time for which the panel's rows are lit, out of 65,535.
    pub const fn duty(self) -> u16 {
        self.duty
    }

    /// The light that its brightness lets through, out of 65,535.
    pub fn share(self) -> u16 {
        if self.is_for_screen {
            return 257 * u16::from(self.brightness);
        }
        // The curve ends a little short of the top.
        let light = light_of(self.brightness);
        (light + light / 1024).min(u16::MAX.into()) as u16
    }

    pub(super) const fn is_on(self) -> bool {
        self.brightness > 0
    }

    pub(super) const fn applies_duty(self) -> bool {
        self.duty < u16::MAX && !self.leaves_duty_to_panel
    }

    pub(super) const fn has_cap(self) -> bool {
        matches!(self.cap, Some(cap) if cap < u32::MAX)
    }

    /// Whether the owner has given a cap, or said that there is to be none.
    pub(super) const fn states_cap(self) -> bool {
        self.cap.is_some()
    }

    /// Its bits and its duty belong to the panel, as a style does, and are not saved.
    pub(super) fn save(lighting: Option<Self>, out: &mut Writer<'_>) {
        let Self { brightness, cap, is_for_screen, .. } = lighting.unwrap_or(Self::new(0));
        out.u8(u8::from(lighting.is_some()) + u8::from(is_for_screen));
        out.u8(brightness);
        out.flag(cap.is_some());
        out.u32(cap.unwrap_or(0));
    }

    pub(super) fn restore(saved: &mut Reader<'_>) -> Option<Self> {
        let kind = saved.u8();
        let brightness = saved.u8();
        let cap = saved.flag().then_some(saved.u32());
        (kind > 0).then_some(Self { cap, is_for_screen: kind == 2, ..Self::new(brightness) })
    }
}

/// The summed channels with which WS2812s draw this current.
pub(super) const fn cap_for(milliamps: u16) -> u32 {
    milliamps as u32 * 255 / CHANNEL_MILLIAMPS
}
