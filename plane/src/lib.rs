#![doc = include_str!("../README.md")]
#![no_std]
#![deny(missing_docs, unsafe_code)]

extern crate alloc;

mod area;
mod census;
mod draft;
mod edit;
mod error;
mod future;
mod id;
mod interner;
mod leaf;
mod on_board;
mod overlay;
mod plane;
mod planner;
pub mod quadtree;
mod reading;
mod store;
mod subtile_steps;
mod subtiles;
mod tree;

pub use area::Area;
pub use census::Census;
pub use error::Error;
pub use plane::Plane;
