//! What the `PATTERN` argument names.

use std::io;
use std::path::Path;

use anyhow::{Result, bail};
use embedded_life::{Pattern, patterns::Named};

use super::{builtin, input};

pub enum Source {
    Text(String),
    BuiltIn(&'static Named),
}

pub fn find(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy();
    if name == "-" {
        Ok(Source::Text(input::read_text(io::stdin().lock())?))
    } else if let Some(named) = builtin::find(&name).filter(|_| !path.is_file()) {
        Ok(Source::BuiltIn(named))
    } else if path.try_exists().unwrap_or(name.len() < 256) {
        Ok(Source::Text(input::read_file(path)?))
    } else if Pattern::looks_like_apgcode(&name) {
        Ok(Source::Text(name.into_owned()))
    } else {
        match builtin::suggest(&name) {
            Some(meant) => bail!("no such file or built-in pattern; did you mean `{meant}`?"),
            None => bail!("no such file or built-in pattern; `life patterns` lists them"),
        }
    }
}

/// What to call it in a message.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { input::printable(path) }
}
