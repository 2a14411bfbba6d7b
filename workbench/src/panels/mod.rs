//! Standing in for a real display: how it looks ([`glow`]), the show that it would play
//! ([`show`]), what that costs ([`budget`]), and the Rust for it ([`snippet`]).

pub mod budget;
pub mod glow;
pub mod player;
pub mod report;
pub mod show;
pub mod snippet;
pub mod supply;
pub(crate) mod traffic;
