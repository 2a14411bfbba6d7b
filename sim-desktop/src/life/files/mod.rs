//! Bytes in and out: reading pattern text, saving safely, and encoding pictures.

pub mod builtin;
pub mod image;
pub mod input;
pub mod save;
pub mod source;

use std::fmt::Display;
use std::io::{self, Write};

/// Like `eprintln!`, but a closed standard error is no reason to panic.
pub fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    report(format_args!("warning: {message}"));
}
