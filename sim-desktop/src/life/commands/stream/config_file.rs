//! Noticing that a config's file has been saved.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

/// An editor may empty a file and then write it, so it must first stay the same for this long.
const SETTLING: Duration = Duration::from_millis(200);

/// When a file was written, and its length. `None` while it is missing or empty.
type Stamp = Option<(SystemTime, u64)>;

pub struct ConfigFile<'a> {
    path: Option<&'a Path>,
    stamp: Stamp,
    changed_at: Option<Instant>,
}

fn stamp_of(path: Option<&Path>) -> Stamp {
    let facts = path?.metadata().ok().filter(|facts| facts.is_file() && facts.len() > 0)?;
    Some((facts.modified().ok()?, facts.len()))
}

impl<'a> ConfigFile<'a> {
    pub fn watch(path: Option<&'a Path>) -> Self {
        Self { path, stamp: stamp_of(path), changed_at: None }
    }

    /// `true` once for each save.
    pub fn is_saved(&mut self) -> bool {
        let stamp = stamp_of(self.path);
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.changed_at = stamp.map(|_| Instant::now());
        }
        self.changed_at.take_if(|at| at.elapsed() >= SETTLING).is_some()
    }
}
