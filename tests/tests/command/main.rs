//! The `life` command, run as its users run it. These need nothing but Rust.

mod budget;
mod console;
mod input;
mod pictures;
mod run;
#[cfg(target_os = "linux")]
mod scarcity;
