//! Drivers for the panels of a wall that have an I2C or SPI bus, on any chip with an `embedded-hal`.
//!
//! Each takes its size and wiring from a config at run time, and can be set up again without a blink.
//!
//! ```
//! use embedded_graphics::pixelcolor::BinaryColor;
//! use embedded_hal::{delay::DelayNs, i2c::I2c};
//! use embedded_life_drivers::{BusError, Driver, Oled};
//! use embedded_life_wall::{Config, Wall};
//!
//! fn play(config: &Config, wall: &mut Wall<BinaryColor>, bus: impl I2c, mut timer: impl DelayNs) -> Result<(), BusError> {
//!     let mut oled = Oled::new(config, bus).expect("an OLED of a size that is sold");
//!     oled.set_up()?;
//!     loop {
//!         oled.show_frame(wall.begin_frame())?;
//!         wall.advance();
//!         timer.delay_ms(config.frame_ms());
//!     }
//! }
//! ```
#![no_std]
#![deny(missing_docs, unsafe_code)]

mod button;
mod dimmer;
mod driver;
mod max7219;
mod oled;
mod spi_link;
mod tft;

pub use button::{Button, Press};
pub use dimmer::Dimmer;
pub use driver::{BusError, Driver, SET_UP_MILLIS};
pub use max7219::Max7219;
pub use oled::Oled;
pub use spi_link::SpiLink;
pub use tft::Tft;
