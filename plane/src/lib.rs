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
mod interner;
mod leaf;
pub mod macrocell;
mod plane;
mod planner;
mod reading;
mod store;
mod tree;

pub use area::Area;
pub use census::Census;
pub use error::Error;
pub use plane::Plane;
