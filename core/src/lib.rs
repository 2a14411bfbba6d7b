#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(missing_docs, unsafe_code)]

mod board;
mod density;
mod digest;
pub mod draw;
mod dyn_grid;
mod edges;
mod game;
mod grid;
mod kernel;
mod pattern;
mod player;
mod rule;
mod runner;
mod seeding;
mod shape;
pub mod show;
mod size_error;
mod slot;
pub mod snapshot;
mod threads;
pub mod tile;
mod watch;

pub use board::Board;
pub use density::Density;
pub use draw::{Caption, Picture, Style, Theme};
pub use dyn_grid::{DynGrid, words_needed};
pub use edges::Edges;
pub use grid::Grid;
pub use pattern::library as patterns;
pub use pattern::{
    Bounds, Excerpt, Extent, FitError, ParseError, ParseErrorKind, Pattern, Plaintext, Remark, Rle,
    RleRuns,
};
pub use player::Player;
pub use rule::{Rule, RuleError};
pub use runner::Runner;
pub use show::Show;
pub use size_error::SizeError;
pub use threads::Threads;
pub use watch::{Verdict, Watch};
