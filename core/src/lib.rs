#![cfg_attr(not(test), no_std)]
#![deny(unsafe_code)]

mod board;
mod density;
mod dyn_grid;
mod edges;
mod grid;
mod kernel;
mod rule;
mod runner;
mod shape;
mod threads;

pub use board::Board;
pub use density::Density;
pub use dyn_grid::{DynGrid, SizeError, words_needed};
pub use edges::Edges;
pub use grid::Grid;
pub use rule::{Rule, RuleError};
pub use runner::Runner;
pub use threads::Threads;
