//! Getting a board onto a display.
//!
//! Most programs need only [`Player::frame`](crate::Player::frame). For a driver that is async, or
//! is no `DrawTarget`, begin a [`Frame`] and pull from it what the display wants:
//!
//! | Display | Pull |
//! |---|---|
//! | TFT, async or by DMA | [`Frame::patches`], then [`Patch::packets`] |
//! | OLED with pages of 8 rows | [`Frame::pages`] |
//! | LED matrix on a strip | [`Frame::strip`] |
//! | e-paper | [`Frame::refresh`] |

mod ages;
mod caption;
mod changes;
pub(crate) mod display_state;
mod epaper;
mod frame;
mod packets;
mod pages;
mod patch;
pub(crate) mod picture;
mod spans;
mod strip;
pub(crate) mod style;
pub(crate) mod theme;
mod view;
mod widgets;

pub use caption::Caption;
pub use epaper::Refresh;
pub use frame::Frame;
pub use packets::{Packet, Packets};
pub use pages::{PageBytes, PageWindow};
pub use patch::Patch;
pub use picture::Picture;
pub use strip::Wiring;
pub use style::Style;
pub use theme::Theme;
