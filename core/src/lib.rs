#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(missing_docs, unsafe_code)]

// Data goes one way, and a module imports only from those on its left:
//
// rule -> kernel -> board -> snapshot -> pattern | watch | draw -> player -> show
pub mod board;
pub mod draw;
mod kernel;
pub mod pattern;
pub mod patterns;
mod player;
pub mod rule;
pub mod show;
mod slot;
pub mod snapshot;
pub mod watch;

#[doc(inline)]
pub use {
    board::{Board, Grid},
    draw::{Style, Theme},
    kernel::tile,
    pattern::Pattern,
    player::Player,
    rule::{Edges, Rule},
    show::Show,
};
