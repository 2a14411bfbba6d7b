//! Files and standard error: opening a pattern, saving safely, and telling the user.

pub mod open;
pub mod save;
pub mod sources;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use life_workbench::export::Format;
use life_workbench::settings::{usage_error, words::is_steering};

/// Like `eprintln!`, but nothing in the message steers the terminal, and a closed standard error is
/// no reason to panic.
pub fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", spelt_out(&message.to_string()));
}

pub fn warn(message: impl Display) {
    report(format_args!("warning: {message}"));
}

/// A path with any control codes in it spelt out.
pub fn printable(path: &Path) -> String {
    spelt_out(&path.to_string_lossy())
}

pub fn spelt_out(text: &str) -> String {
    let escape = |c: char| {
        if is_steering(c) { c.escape_default().to_string() } else { c.to_string() }
    };
    text.chars().map(escape).collect()
}

/// The format that a file's name asks for.
pub fn format_of(path: &Path) -> Result<Format> {
    Format::of_path(path).ok_or_else(|| {
        let endings = ".rle, .cells, .mc, .json, .csv, .png, .gif, .rgb, .toml, .uf2, .h or .rs";
        usage_error(format!("{} must end in {endings}", printable(path)))
    })
}
