//! Writing files so that no earlier save is ever lost.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::input::printable;

/// A path that has been found writable.
pub struct Destination {
    path: PathBuf,
    name: String,
}

impl Destination {
    pub fn check(path: &Path) -> Result<Self> {
        // Following a link first means that its target is replaced, and not the link.
        let destination = Self {
            path: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            name: printable(path),
        };
        destination.probe().with_context(|| destination.failure())?;
        Ok(destination)
    }

    /// Writes a temporary file, and gives it the real name only once it is whole and on the disk.
    pub fn replace(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let attempt = || {
            if self.is_device() {
                return write_buffered(&File::create(&self.path)?, write);
            }
            let draft = complete_draft(self.folder(), write)?;
            if let Ok(old) = fs::metadata(&self.path) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.persist(&self.path).map_err(|error| error.error)?;
            Ok(())
        };
        attempt().with_context(|| self.failure())
    }

    fn probe(&self) -> io::Result<()> {
        if self.is_device() {
            return Ok(());
        }
        match OpenOptions::new().write(true).open(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ if self.name.ends_with('/') => Err(io::ErrorKind::IsADirectory.into()),
            _ => draft_in(self.folder()).map(drop),
        }
    }

    /// A pipe or a device, which must be written to and not replaced.
    fn is_device(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|found| !found.is_file() && !found.is_dir())
    }

    fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn failure(&self) -> String {
        format!("cannot write {}", self.name)
    }
}

/// Saves under the first free name of `life-1.EXTENSION`, `life-2.EXTENSION` and so on.
pub fn numbered(
    folder: &Path,
    extension: &str,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<PathBuf> {
    let attempt = || -> Result<PathBuf> {
        let (mut draft, mut number) = (complete_draft(folder, write)?, 0u64);
        loop {
            number += 1;
            let path = folder.join(format!("life-{number}.{extension}"));
            match draft.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = taken.file
                }
                Err(failed) => return Err(failed.error.into()),
            }
        }
    };
    attempt().with_context(|| format!("cannot save in {}", printable(folder)))
}

pub fn write_buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn complete_draft(
    folder: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<NamedTempFile> {
    let draft = draft_in(folder)?;
    write_buffered(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand to get the usual permissions, where tempfile would make the file private.
    tempfile::Builder::new().prefix(".life-").make_in(folder, |path| File::create_new(path))
}
