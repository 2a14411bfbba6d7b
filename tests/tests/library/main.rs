//! The core, through its public interface. These need nothing but Rust.

mod boards;
mod drawing;
mod golden;
mod player;
mod reading;
mod refusals;
mod watching;
mod writing;
