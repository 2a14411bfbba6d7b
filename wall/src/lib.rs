//! A wall of Life: one [`Config`], and one player for it at any size.
//!
//! The simulator's preview, pictures and budget all play through a [`Wall`], so a firmware that
//! plays the same config and seed sends the very same frames.
//!
//! ```
//! use core::mem::MaybeUninit;
//! use embedded_graphics::pixelcolor::Rgb888;
//! use embedded_life_wall::{ActConfig, Acts, Config, Model, Panel, Wall};
//!
//! const CONFIG: Config = Config {
//!     display: Some(Panel::new(Model::Ws2812, 32, 8)),
//!     acts: Acts::List(&[ActConfig { text: Some("HELLO"), ..ActConfig::DEFAULT }]),
//!     ..Config::DEFAULT
//! };
//!
//! let mut memory = [MaybeUninit::uninit(); Wall::<Rgb888>::bytes_for(32, 8, 1)];
//! let wall = Wall::<Rgb888>::open(&CONFIG, 1, &mut memory).unwrap();
//!
//! let frame = wall.begin_frame();
//! let leds = frame.strip(CONFIG.wiring()).map(|color| CONFIG.led_order().bytes(color));
//! assert!(leds.filter(|&bytes| bytes != [0; 3]).count() > 50);
//! frame.finish();
//! // Wait until `CONFIG.frame_ms()` has passed, and then:
//! wall.advance();
//! ```
#![cfg_attr(not(test), no_std)]
#![deny(missing_docs, unsafe_code)]

// A module imports only from those on its left:
//
// value -> choices -> coloring | panel -> power | hub75 -> light -> hardware -> config -> stored | player | test_picture -> pico
mod choices;
mod coloring;
mod config;
mod flashes;
mod hardware;
pub mod hub75;
mod light;
mod memory;
mod panel;
pub mod pico;
mod player;
mod power;
pub mod stored;
mod test_picture;
pub mod value;

pub use choices::{
    Border, CellShape, Choice, ColorOrder, Corner, ProgrammeName, Rotation, SpectrumName,
    ThemeName, Winding,
};
pub use coloring::{Coloring, Rgb};
pub use config::acts::{ActConfig, Acts};
pub use config::check::{Key, MAX_ACTS, MAX_CELLS, Report};
pub use config::resolved::Glass;
pub use config::settings::{Group, Options, Setting};
pub use config::table::{Config, MAX_SIDE};
pub use embedded_life::show::{Span, Symmetry};
pub use flashes::FlashGuard;
pub use hardware::{Fitting, Hardware, Led, Parts};
pub use light::{Cap, Light};
pub use memory::Memory;
pub use panel::{Bus, BusKind, Colors, Family, Input, Model, Panel, Scan, Sizes, SoldGlass, Spec};
pub use player::{ConfigError, MAX_STATES, PanelColor, Wall};
pub use power::{BOARD_MILLIAMPS, USB_MILLIAMPS};
pub use test_picture::TestPicture;
pub use value::{List, Pin};
