//! The current that a panel draws, and the supply that it needs.

use embedded_graphics::prelude::Size;
use embedded_life::draw::Lighting;

use crate::hub75;
use crate::panel::{Colors, Current, Family, Panel, Scan};

/// What a USB port must be able to give.
pub const USB_MILLIAMPS: u32 = 500;
/// What the board that drives a panel takes.
pub const BOARD_MILLIAMPS: u32 = 50;
/// What the smallest supplies that are sold for a HUB75 can give.
const HUB75_SUPPLY_MILLIAMPS: u32 = 2000;

impl Panel {
    /// What one full channel of one pixel draws on average. `None` unless it has colour LEDs.
    pub fn channel_microamps(self) -> Option<u32> {
        let current = self.model.spec().current.filter(|_| self.colors() == Colors::Leds)?;
        // The rows of a block take turns.
        let turns = self.scan().rows.min(current.block.height / 2).max(1);
        Some(current.lit_microamps.div_ceil(turns))
    }

    /// What colour LEDs draw, in mA, while their red, green and blue add up to `sum`.
    pub fn milliamps_for(self, sum: u32) -> Option<u32> {
        let microamps = u64::from(sum) * u64::from(self.channel_microamps()?);
        Some(microamps.div_ceil(1000 * 255) as u32)
    }

    /// What MAX7219s draw with every LED lit. At intensity `n`, that is for `2n + 1` 32nds of the time.
    pub fn milliamps_at(self, intensity: u8) -> u32 {
        let step = self
            .model
            .spec()
            .current
            .map_or(0, |current| self.blocks(current) * (current.lit_microamps / 1000));
        step * (2 * u32::from(intensity) + 1)
    }

    /// What it draws while it is dark, in mA. Screens are not counted.
    pub fn dark_milliamps(self) -> u32 {
        self.model.spec().current.map_or(0, |current| self.blocks(current) * current.dark_milliamps)
    }

    /// The least supply that can show every picture, in mA: enough for the board, the dark panel,
    /// and the faintest light in each LED. `None` for a screen.
    pub fn least_milliamps(self) -> Option<u32> {
        let faintest = match self.family() {
            Family::Max7219 => self.milliamps_at(0),
            Family::Hub75 => self.milliamps_for(self.pixels() << (8 - hub75::bits(self)))?,
            Family::Strip => self.milliamps_for(self.pixels())?,
            Family::Oled | Family::GreyOled | Family::Tft | Family::Microbit | Family::Epaper => {
                return None;
            }
        };
        Some(BOARD_MILLIAMPS + self.dark_milliamps() + faintest)
    }

    /// The supply that is assumed until its owner names one, in mA. `None` for a screen.
    pub fn safe_milliamps(self) -> Option<u32> {
        let usual = if self.family() == Family::Hub75 {
            HUB75_SUPPLY_MILLIAMPS
        } else if self.family() == Family::Strip {
            BOARD_MILLIAMPS
                + self.dark_milliamps()
                + u32::from(Lighting::usb_milliamps(self.pixels()))
        } else {
            USB_MILLIAMPS
        };
        Some(usual.max(self.least_milliamps()?))
    }

    /// Whether USB alone cannot power it.
    pub fn needs_own_supply(self) -> bool {
        self.safe_milliamps().is_some_and(|milliamps| milliamps > USB_MILLIAMPS)
    }

    fn blocks(self, Current { block, .. }: Current) -> u32 {
        let Scan { rows, columns, .. } = self.scan();
        let size =
            if self.family() == Family::Hub75 { Size::new(columns, 2 * rows) } else { self.size };
        size.width.div_ceil(block.width) * size.height.div_ceil(block.height)
    }
}
