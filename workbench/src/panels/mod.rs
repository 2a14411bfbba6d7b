//! How a universe looks, in a picture or on a panel, and what it costs there.

pub mod budget;
pub mod export;
pub mod glow;
pub mod open;
pub mod scene;
pub mod show;
pub mod snippet;
mod traffic;
