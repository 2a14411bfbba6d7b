//! The core, through its public interface. These need nothing but Rust.

mod boards;
mod drawing;
mod frames;
mod macrocell;
mod plane;
mod player;
mod reading;
mod refusals;
mod seeding;
mod show;
mod snapshots;
mod watching;
mod writing;
