//! A chain of MAX7219s on SPI, each with 8x8 LEDs. Its pins are CLK, DIN and CS.
//!
//! The chain is one long shift register, with 16 bits in each module. So what is sent first ends up
//! furthest from the Pico, and that module is the wiring's first tile.

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_life::draw::Lighting;
use embedded_life_wall::{Config, Light, Panel};

use crate::{driver::Driver, spi::Spi};

const MAX_MODULES: usize = 64;

// The registers.
const FIRST_ROW: u8 = 0x1;
const DECODE_MODE: u8 = 0x9;
const INTENSITY: u8 = 0xa;
const SCAN_LIMIT: u8 = 0xb;
const IS_ON: u8 = 0xc;
const DISPLAY_TEST: u8 = 0xf;

pub struct Max7219 {
    bus: Spi,
    panel: Panel,
    is_on: bool,
}

impl Max7219 {
    pub fn new(config: &Config, bus: Spi) -> Self {
        Self { bus, panel: config.panel(), is_on: false }
    }

    /// Sets a register in every module. They all take their values when CS rises.
    fn set(&mut self, register: u8, value_for: impl Fn(usize) -> u8) {
        let modules = (self.panel.pixels() / 64) as usize;
        self.bus.transaction(|bus| {
            (0..modules).for_each(|module| bus.write(&[register, value_for(module)]));
        });
    }
}

impl Driver for Max7219 {
    type Color = BinaryColor;

    fn set_up(&mut self) {
        for (register, value) in [(DISPLAY_TEST, 0), (DECODE_MODE, 0), (SCAN_LIMIT, 7)] {
            self.set(register, |_| value);
        }
        self.is_on = false;
    }

    fn set_light(&mut self, light: Light) -> Option<Lighting> {
        let intensity = light.max7219_intensity(self.panel);
        self.set(INTENSITY, |_| intensity);
        None
    }

    fn show(&mut self, pixels: impl Iterator<Item = BinaryColor>) {
        let mut rows = [0; 8 * MAX_MODULES];
        for (led, color) in pixels.enumerate() {
            rows[led / 8] |= u8::from(color.is_on()) << (7 - led % 8);
        }
        for row in 0..8 {
            self.set(FIRST_ROW + row, |module| rows[8 * module + usize::from(row)]);
        }
        // They are switched on last, since after power-on their rows hold noise.
        if !core::mem::replace(&mut self.is_on, true) {
            self.set(IS_ON, |_| 1);
        }
    }
}
