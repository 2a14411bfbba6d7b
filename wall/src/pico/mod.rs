//! What the ready firmware for the Pico and the program that writes its UF2 agree on.

mod check;
mod layout;
mod pins;

pub use check::{check, drives};
pub use layout::{CONFIG_ADDRESS, CONFIG_BYTES, FLASH_ADDRESS, MEMORY_BYTES, buffer_words};
pub use pins::{HEADER, header_index, led, wires};
