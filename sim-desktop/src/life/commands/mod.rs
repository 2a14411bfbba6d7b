//! What `life` does with no window.

pub mod budget;
pub mod console;
pub mod firmware;
pub mod info;
pub mod patterns;
mod progress;
pub mod run;
pub mod stream;
