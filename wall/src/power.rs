//! The current that a panel draws, and what a supply leaves for its light.
//!
//! These are models, from datasheets and makers' figures. No panel has been measured.

use embedded_graphics::prelude::Size;
use embedded_life::draw::Lighting;

use crate::hub75;
use crate::panel::Model;

/// What a USB port must be able to give.
pub const USB_MILLIAMPS: u32 = 500;
/// What the board that drives a panel takes.
pub const BOARD_MILLIAMPS: u32 = 50;

/// What one channel of a WS2812 draws when full.
const WS2812_MICROAMPS: u32 = 20_000;
/// The same for a HUB75 while its row is lit. A white 64x32 then draws 7 A.
const HUB75_MICROAMPS: u32 = 18_230;
/// A HUB75 lights two of its rows at once. Taller walls are chains of panels this tall.
const HUB75_MOST_ROWS: u32 = 64;
/// What the six driver chips of each 16 of its columns take, lit or not.
const HUB75_DARK_MILLIAMPS: u32 = 24;
/// What the smallest supplies that are sold for a HUB75 can give.
const HUB75_SUPPLY_MILLIAMPS: u32 = 2000;
/// A MAX7219 with the usual 10 kΩ resistor and every LED lit, for each 32nd of the time that they are.
const MAX7219_STEP_MILLIAMPS: u32 = 10;
/// The same with none lit.
const MAX7219_DARK_MILLIAMPS: u32 = 8;

impl Model {
    /// What one full channel of one pixel draws on average, on a panel of this size.
    /// `None` unless the panel has colour LEDs.
    pub fn channel_microamps(self, size: Size) -> Option<u32> {
        match self {
            Self::Ws2812 => Some(WS2812_MICROAMPS),
            Self::Hub75 => {
                Some(HUB75_MICROAMPS.div_ceil(size.height.clamp(2, HUB75_MOST_ROWS) / 2))
            }
            _ => None,
        }
    }

    /// What colour LEDs draw, in mA, while their red, green and blue add up to `sum`.
    pub fn milliamps_for(self, size: Size, sum: u32) -> Option<u32> {
        let microamps = u64::from(sum) * u64::from(self.channel_microamps(size)?);
        Some(microamps.div_ceil(1000 * 255) as u32)
    }

    /// What a panel of this size draws while it is dark, in mA. Screens are not counted.
    pub fn dark_milliamps(self, size: Size) -> u32 {
        match self {
            Self::Ws2812 => pixels(size),
            Self::Hub75 => {
                size.width.div_ceil(16)
                    * size.height.div_ceil(HUB75_MOST_ROWS)
                    * HUB75_DARK_MILLIAMPS
            }
            Self::Max7219 => modules(size) * MAX7219_DARK_MILLIAMPS,
            _ => 0,
        }
    }

    /// The least supply that can show every picture, in mA: enough for the board, the dark panel,
    /// and the faintest light in each LED. `None` for a screen.
    pub fn least_milliamps(self, size: Size) -> Option<u32> {
        let faintest = match self {
            Self::Max7219 => max7219_milliamps(size, 0),
            Self::Hub75 => self.milliamps_for(size, pixels(size) << (8 - hub75::bits(size)))?,
            _ => self.milliamps_for(size, pixels(size))?,
        };
        Some(BOARD_MILLIAMPS + self.dark_milliamps(size) + faintest)
    }

    /// The supply that is assumed until its owner names one, in mA. `None` for a screen.
    pub fn safe_milliamps(self, size: Size) -> Option<u32> {
        let usual = match self {
            Self::Hub75 => HUB75_SUPPLY_MILLIAMPS,
            Self::Ws2812 => {
                BOARD_MILLIAMPS + pixels(size) + u32::from(Lighting::usb_milliamps(pixels(size)))
            }
            _ => USB_MILLIAMPS,
        };
        Some(usual.max(self.least_milliamps(size)?))
    }

    /// Whether USB alone cannot power a panel of this size.
    pub fn needs_own_supply(self, size: Size) -> bool {
        self.safe_milliamps(size).is_some_and(|milliamps| milliamps > USB_MILLIAMPS)
    }
}

/// At intensity `n`, LEDs are lit for `2n + 1` 32nds of the time.
pub(crate) fn max7219_milliamps(size: Size, intensity: u8) -> u32 {
    modules(size) * (2 * u32::from(intensity) + 1) * MAX7219_STEP_MILLIAMPS
}

fn modules(size: Size) -> u32 {
    pixels(size).div_ceil(64)
}

pub(crate) fn pixels(size: Size) -> u32 {
    size.width.saturating_mul(size.height)
}
