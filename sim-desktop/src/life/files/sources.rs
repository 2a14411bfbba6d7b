//! Every file that has been read, so that no save destroys one.
//!
//! Files are compared by what they are, and not by their names, so a link changes nothing.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, bail};
use embedded_life_formats::Extra;
use life_workbench::export::{Format, saving::check_overwrite};
use same_file::Handle;

static SOURCES: Mutex<Vec<(Origin, Content)>> = Mutex::new(Vec::new());

#[derive(PartialEq)]
pub enum Origin {
    File(PathBuf),
    StandardInput,
}

/// What a file was read for.
#[derive(Clone, Copy)]
pub enum Content {
    /// Cells, with whatever else saving them would lose.
    Pattern(Option<Extra>),
    /// The pattern of one of a config's acts.
    Act,
    /// A config, with the format in which it can be saved again with no loss, if there is one.
    Config(Option<Format>),
}

impl Origin {
    fn is(&self, path: &Path) -> bool {
        // Opening a pipe to compare it would wait for its other end.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let own = match self {
            Self::File(own) => handle(own),
            Self::StandardInput => Handle::stdin().ok(),
        };
        own.is_some() && own == handle(path)
    }
}

/// Notes what a file holds, in place of what was known of it.
pub fn note(origin: Origin, content: Content) {
    let mut sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    sources.retain(|(known, _)| *known != origin);
    sources.push((origin, content));
}

/// Forgets a file that has been replaced.
pub fn forget(path: &Path) {
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner).retain(|(origin, _)| !origin.is(path));
}

/// Refuses to write `format` to `path` if something that was read from there would be lost.
pub fn check(path: &Path, format: Format) -> Result<()> {
    let sources = SOURCES.lock().unwrap_or_else(PoisonError::into_inner);
    for (_, content) in sources.iter().filter(|(origin, _)| origin.is(path)) {
        match content {
            Content::Pattern(extra) => check_overwrite(*extra, format)?,
            Content::Act => bail!("an act's pattern was read from it; choose another name"),
            Content::Config(lossless) if *lossless == Some(format) => {}
            Content::Config(_) => bail!("the config was read from it; choose another name"),
        }
    }
    Ok(())
}
