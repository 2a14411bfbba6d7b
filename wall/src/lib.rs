//! A wall of Life: one [`Config`], and one player for it at any size.
//!
//! The simulator's preview, pictures and budget all play through a [`Wall`], so a firmware that
//! plays the same config and seed sends the very same frames.
//!
//! ```
//! use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
//! use embedded_life::{board::DynGrid, show::Act};
//! use embedded_life_wall::{Config, Model, Wall};
//!
//! type Life<'a> = Wall<DynGrid<&'a mut [u32]>, Rgb888>;
//! const ACTS: &[Act] = &[Act::text("HELLO").with_opening(40)];
//!
//! let config = Config { programme: ACTS, ..Config::new(Model::Ws2812, Size::new(32, 8)) };
//! let mut arena = [0; Life::arena_words(32, 8)];
//! let mut wall = Life::in_arena(&config, 1, &mut arena).unwrap();
//!
//! let frame = wall.begin_frame();
//! let leds = frame.strip(config.wiring).map(|color| config.order.bytes(color));
//! assert!(leds.filter(|&bytes| bytes != [0; 3]).count() > 50);
//! frame.finish();
//! // Wait until `config.frame_ms()` has passed, and then:
//! wall.advance();
//! ```
#![cfg_attr(not(test), no_std)]
#![deny(missing_docs, unsafe_code)]

mod config;
mod flashes;
pub mod hub75;
mod light;
mod panel;
pub mod pico;
pub mod plan;
mod player;
mod power;
mod test_picture;

pub use config::{Config, frame_ms};
pub use flashes::FlashGuard;
pub use light::{Cap, Light};
pub use panel::{ColorOrder, MIPI_WINDOW_COST, Model, arrange, placement};
pub use player::{ConfigError, Wall};
pub use power::{BOARD_MILLIAMPS, USB_MILLIAMPS};
pub use test_picture::TestPicture;
