//! A chain of MAX7219s on SPI, each with 8x8 LEDs.
//!
//! The chain is one long shift register, with 16 bits in each module. So what is sent first ends up
//! furthest from the chip, and that module is the wiring's first tile.

use embedded_graphics::{pixelcolor::BinaryColor, prelude::Point};
use embedded_hal::spi::SpiDevice;
use embedded_life::Board;
use embedded_life::draw::{Frame, Lighting, Wiring};
use embedded_life_wall::{Config, Family, Light, Panel};

use crate::driver::{BusError, Driver};

const MAX_MODULES: usize = 64;

// The registers.
const FIRST_ROW: u8 = 0x1;
const DECODE_MODE: u8 = 0x9;
const INTENSITY: u8 = 0xa;
const SCAN_LIMIT: u8 = 0xb;
const IS_ON: u8 = 0xc;
const DISPLAY_TEST: u8 = 0xf;

/// Drives up to 64 MAX7219s.
pub struct Max7219<S> {
    device: S,
    panel: Panel,
    wiring: Wiring,
    modules: usize,
    is_on: bool,
}

impl<S: SpiDevice> Max7219<S> {
    /// `None` unless the config has such a chain.
    pub fn new(config: &Config<'_>, device: S) -> Option<Self> {
        let (panel, tiles) = (config.panel(), config.chain()?);
        let modules = (tiles.width * tiles.height) as usize;
        let fits = panel.family() == Family::Max7219 && modules <= MAX_MODULES;
        fits.then(|| Self { device, panel, wiring: config.wiring(), modules, is_on: false })
    }

    /// Sets a register in every module. They all take their values when CS rises.
    fn set(&mut self, register: u8, value_for: impl Fn(usize) -> u8) -> Result<(), BusError> {
        let mut pairs = [[register, 0]; MAX_MODULES];
        for (module, [_, value]) in pairs[..self.modules].iter_mut().enumerate() {
            *value = value_for(module);
        }
        self.device.write(pairs[..self.modules].as_flattened()).map_err(BusError::from_any)
    }

    fn show(&mut self, pixels: impl Iterator<Item = BinaryColor>) -> Result<(), BusError> {
        let mut rows = [0; 8 * MAX_MODULES];
        for (led, color) in pixels.enumerate() {
            rows[led / 8] |= u8::from(color.is_on()) << (7 - led % 8);
        }
        for row in 0..8 {
            self.set(FIRST_ROW + row, |module| rows[8 * module + usize::from(row)])?;
        }
        // They are switched on last, since after power-on their rows hold noise.
        if !core::mem::replace(&mut self.is_on, true) {
            self.set(IS_ON, |_| 1)?;
        }
        Ok(())
    }
}

impl<S: SpiDevice> Driver for Max7219<S> {
    type Color = BinaryColor;

    fn set_up(&mut self) -> Result<(), BusError> {
        self.is_on = false;
        self.set(DISPLAY_TEST, |_| 0)?;
        self.set(DECODE_MODE, |_| 0)?;
        self.set(SCAN_LIMIT, |_| 7)
    }

    fn set_light(&mut self, light: Light) -> Result<Option<Lighting>, BusError> {
        let intensity = light.max7219_intensity(self.panel);
        self.set(INTENSITY, |_| intensity)?;
        Ok(None)
    }

    fn show_frame<B: Board>(&mut self, frame: Frame<'_, B, BinaryColor>) -> Result<(), BusError> {
        self.show(frame.strip(self.wiring))?;
        frame.finish();
        Ok(())
    }

    fn show_picture(&mut self, color_at: &dyn Fn(Point) -> BinaryColor) -> Result<(), BusError> {
        self.show(self.wiring.points().map(color_at))
    }
}
