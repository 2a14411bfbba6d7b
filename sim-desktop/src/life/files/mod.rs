//! Files and standard error: opening a pattern, saving safely, and telling the user.

pub mod open;
pub mod save;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use life_workbench::export::Format;
use life_workbench::settings::{usage_error, words::is_steering};

/// Like `eprintln!`, but a closed standard error is no reason to panic.
pub fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(message: impl Display) {
    report(format_args!("warning: {message}"));
}

/// A path with any control codes in it spelt out.
pub fn printable(path: &Path) -> String {
    let escape = |c: char| {
        if is_steering(c) { c.escape_default().to_string() } else { c.to_string() }
    };
    path.to_string_lossy().chars().map(escape).collect()
}

/// Whether two names lead to one ordinary file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Opening a pipe to compare it would wait for its other end.
    one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// The format that a file's name asks for.
pub fn format_of(path: &Path) -> Result<Format> {
    Format::of_path(path).ok_or_else(|| {
        let endings = ".rle, .cells, .mc, .json, .csv, .png or .gif";
        usage_error(format!("{} must end in {endings}", printable(path)))
    })
}
