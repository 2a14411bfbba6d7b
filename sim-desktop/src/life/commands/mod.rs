//! What `life` does with no window.

pub mod budget;
pub mod console;
pub mod info;
mod progress;
pub mod run;
