//! The `life` command, run as its users run it. These need nothing but Rust.

mod advice;
mod budget;
mod console;
mod families;
mod info;
mod input;
mod light;
mod limits;
mod mistakes;
mod own_colours;
mod own_pictures;
mod own_words;
mod pictures;
mod plane;
mod run;
mod saving;
#[cfg(target_os = "linux")]
mod scarcity;
mod show;
mod sources;
mod stream;
mod timing;
mod wall;
