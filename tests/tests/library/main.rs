//! The core, through its public interface. These need nothing but Rust.

mod boards;
mod colour;
mod drawing;
mod drivers;
mod families;
mod frames;
mod gallery;
mod museum;
mod patterns;
mod player;
mod recipes;
mod seeding;
mod show;
mod snapshots;
mod text;
mod wall;
mod watching;
