#![doc = include_str!("../README.md")]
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
