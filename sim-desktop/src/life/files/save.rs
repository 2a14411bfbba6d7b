//! Writing files so that no earlier save is ever lost.
//!
//! A save goes to a draft in the same folder. Only when that is whole and on the disk is it
//! renamed, which replaces the old file in one step.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use life_workbench::export::Format;
use life_workbench::export::saving::{Draft, Saved, Substitute};
use tempfile::NamedTempFile;

use super::{printable, sources};

const BUFFER_BYTES: usize = 1 << 16;
/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The drafts that are being written, to remove if the program must end at once.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Fills a draft, and says if that is in another format than was asked for.
pub trait Writing: FnOnce(&mut dyn Draft) -> Result<Option<Substitute>> {}
impl<F: FnOnce(&mut dyn Draft) -> Result<Option<Substitute>>> Writing for F {}

/// A path that has been found writable, with nothing there that must not be lost.
pub struct Destination {
    /// As it was asked for, and with any links followed.
    asked: PathBuf,
    path: PathBuf,
}

impl Destination {
    pub fn check(path: &Path, format: Format) -> Result<Self> {
        // Following a link first means that its target is replaced, and not the link.
        let destination = Self {
            path: path.canonicalize().unwrap_or_else(|_| end_of_links(path)),
            asked: path.to_owned(),
        };
        sources::check(path, format).with_context(|| destination.failure())?;
        destination.probe().with_context(|| destination.failure())?;
        Ok(destination)
    }

    /// Writes a temporary file, and gives it the real name only once it is whole and on the disk.
    pub fn replace(&self, write: impl Writing) -> Result<Saved> {
        let attempt = || {
            if self.is_device() {
                fill(&File::create(&self.path)?, write)?;
                return Ok(Saved::As(self.asked.clone()));
            }
            let (draft, substitute) = complete_draft(self.folder(), write)?;
            if let Some(substitute) = substitute {
                let name = self.asked.with_extension(substitute.format.extension());
                let folder = self.folder();
                let beside = if self.asked.is_symlink() {
                    folder.join(name.file_name().unwrap_or_default())
                } else {
                    name
                };
                return Ok(Saved::Instead(
                    keep_under_free_name(draft, folder, &beside, 0)?,
                    substitute,
                ));
            }
            if let Ok(old) = fs::metadata(&self.path) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.persist(&self.path).map_err(|error| error.error)?;
            sources::forget(&self.path);
            sync_folder(self.folder())?;
            anyhow::Ok(Saved::As(self.asked.clone()))
        };
        attempt().with_context(|| self.failure())
    }

    fn probe(&self) -> io::Result<()> {
        if self.is_device() {
            return Ok(());
        }
        match OpenOptions::new().write(true).open(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ if self.asked.to_string_lossy().ends_with('/') => {
                Err(io::ErrorKind::IsADirectory.into())
            }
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
        format!("cannot write {}", printable(&self.asked))
    }
}

/// Saves under the first free name of `life-1.EXTENSION`, `life-2.EXTENSION` and so on.
pub fn numbered(folder: &Path, extension: &str, write: impl Writing) -> Result<Saved> {
    let attempt = || {
        let (draft, substitute) = complete_draft(folder, write)?;
        let extension = substitute.as_ref().map_or(extension, |other| other.format.extension());
        let path =
            keep_under_free_name(draft, folder, &folder.join("life").with_extension(extension), 1)?;
        anyhow::Ok(match substitute {
            Some(substitute) => Saved::Instead(path, substitute),
            None => Saved::Copy(path),
        })
    };
    attempt().with_context(|| format!("cannot save in {}", printable(folder)))
}

/// For `a.mc`, number 0 is that name, 1 is `a-1.mc`, and so on. It takes the first that is free.
fn keep_under_free_name(
    mut draft: NamedTempFile,
    folder: &Path,
    name: &Path,
    mut number: u64,
) -> Result<PathBuf> {
    loop {
        let mut stem = name.file_stem().unwrap_or_default().to_owned();
        if number > 0 {
            stem.push(format!("-{number}"));
        }
        let path =
            name.with_file_name(stem).with_added_extension(name.extension().unwrap_or_default());
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(sync_folder(folder).map(|()| path)?),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(failed) => return Err(failed.error.into()),
        }
        number += 1;
    }
}

pub fn write_buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    write(&mut out)?;
    Ok(out.flush()?)
}

struct FileDraft<'a>(BufWriter<&'a File>);

impl Write for FileDraft<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Draft for FileDraft<'_> {
    fn restart(&mut self) -> io::Result<()> {
        self.0.rewind()?;
        self.0.get_ref().set_len(0)
    }
}

fn fill(file: &File, write: impl Writing) -> Result<Option<Substitute>> {
    let mut draft = FileDraft(BufWriter::with_capacity(BUFFER_BYTES, file));
    let substitute = write(&mut draft)?;
    draft.flush()?;
    Ok(substitute)
}

fn complete_draft(
    folder: &Path,
    write: impl Writing,
) -> Result<(NamedTempFile, Option<Substitute>)> {
    let draft = draft_in(folder)?;
    let drafts = || DRAFTS.lock().unwrap_or_else(PoisonError::into_inner);
    drafts().push(draft.path().to_owned());
    let written = fill(draft.as_file(), write)
        .and_then(|substitute| Ok(sync(draft.as_file()).map(|()| substitute)?));
    drafts().retain(|path| path != draft.path());
    Ok((draft, written?))
}

pub fn remove_drafts() {
    for path in DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let _ = fs::remove_file(path);
    }
}

/// Where a link leads, though nothing may be there yet.
fn end_of_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    path
}

/// A new name is on the disk only once its folder is. Not every system can open a folder or sync
/// one.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| sync(&folder)) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}

/// Waits until a file is on the disk.
#[cfg(not(target_os = "macos"))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// On a Mac, `sync_all` asks for a flush that a network share refuses. That takes a plain `fsync`.
#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
fn sync(file: &File) -> io::Result<()> {
    use std::os::fd::AsRawFd;
    match file.sync_all() {
        Err(error) if error.raw_os_error() == Some(libc::ENOTSUP) => {
            // SAFETY: the descriptor is open for as long as `file` is borrowed.
            let status = unsafe { libc::fsync(file.as_raw_fd()) };
            if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
        }
        outcome => outcome,
    }
}

fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand to get the usual permissions, where tempfile would make the file private.
    tempfile::Builder::new().prefix(".life-").make_in(folder, |path| File::create_new(path))
}
