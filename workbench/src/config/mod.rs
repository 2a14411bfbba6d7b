//! A wall's config, as its owner typed it.
//!
//! Flags, links, TOML files and the wall's screen all fill in a [`Written`], which may be wrong.
//! [`Checked`] reads that into the `wall` crate's `Config`, and lists its problems.

mod checked;
pub mod file;
pub mod link;
pub mod patterns;
pub mod rust;
pub mod starters;
mod stored;
pub mod stream_command;
mod text;
pub mod tiling;
pub mod uf2;
pub mod warnings;
pub mod written;

pub use checked::{Checked, Problem, Use};
pub use written::Written;
