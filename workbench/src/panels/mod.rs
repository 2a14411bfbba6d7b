//! Standing in for a real display: how it looks ([`glow`]), the show that it would play
//! ([`show`]), and what that costs ([`budget`]).

pub mod budget;
pub mod glow;
pub mod memory;
pub mod player;
pub mod report;
pub mod show;
pub mod supply;
pub mod traffic;
