//! Getting a board onto a display.
//!
//! Most programs need only [`Player::frame`](crate::Player::frame). For a driver that is async, or
//! is no `DrawTarget`, begin a [`Frame`] and pull from it what the display wants:
//!
//! | Display | Pull |
//! |---|---|
//! | TFT, async or by DMA | [`Frame::patches`], then [`Patch::packets`] |
//! | OLED with pages of 8 rows | [`Frame::pages`], or [`Frame::turned_pages`] |
//! | LED matrix on a strip | [`Frame::strip`] |
//! | two frame buffers that are swapped | [`Frame::whole`] |
//! | e-paper | [`Frame::refresh`] |

mod ages;
mod caption;
pub(crate) mod change_over;
mod changes;
mod counts;
pub(crate) mod display_state;
mod effects;
mod epaper;
mod frame;
mod gamma;
pub mod hues;
mod level;
mod light;
mod lighting;
mod packets;
mod pages;
pub(crate) mod palette;
mod patch;
mod picture;
mod shading;
mod spans;
mod spectrum;
mod strip;
pub(crate) mod style;
pub(crate) mod theme;
mod turned_pages;
mod view;
mod widgets;
mod wiring;
mod word_shading;

pub use caption::Caption;
pub use epaper::Refresh;
pub use frame::Frame;
pub use level::{Level, Meter};
pub use lighting::Lighting;
pub use packets::{Packet, Packets};
pub use pages::{PageBytes, PageWindow};
pub use patch::Patch;
pub use picture::Picture;
pub use spectrum::Spectrum;
pub use style::{ShowColor, Style};
pub use theme::Theme;
pub use wiring::Wiring;
