//! The core, through its public interface. These need nothing but Rust.

mod boards;
mod colour;
mod drawing;
mod drivers;
mod families;
mod frames;
mod gallery;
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
