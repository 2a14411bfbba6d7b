//! What the ready firmware for the Pico and the program that writes its UF2 agree on.

mod check;
mod layout;

pub use check::{check, drives, wires};
pub use layout::{CONFIG_ADDRESS, CONFIG_BYTES, FLASH_ADDRESS, MEMORY_BYTES, buffer_words};
