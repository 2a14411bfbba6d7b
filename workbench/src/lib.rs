//! The Life simulator, with no operating system in it.
//!
//! A shell gives it egui's input, the time, a seed, bytes and threads. It gives back what to draw,
//! copy or save. `sim-desktop` is such a shell. This API serves the project's own shells, and is
//! not promised to anyone else: any release may change it.
//!
//! Data goes one way, and a module imports only from those on its left:
//!
//! ```text
//! settings -> universe -> write -> read -> config -> identify | storage | panels -> firmware
//!     -> export -> editor -> controls
//! ```
#![deny(unsafe_code)]

pub mod config;
pub mod controls;
pub mod editor;
pub mod export;
pub mod firmware;
pub mod identify;
pub mod panels;
pub mod read;
pub mod settings;
pub mod storage;
pub mod universe;
pub mod write;
