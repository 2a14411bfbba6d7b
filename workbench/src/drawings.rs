//! The drawings that a browser keeps: how they are stored, and listed.
//!
//! Each has an entry of its own, so that two tabs never write over each other's. An entry is JSON
//! that holds the fields of a link.

use serde::{Deserialize, Serialize};

use crate::config::link::Field;

/// The format version of an entry.
const VERSION: u32 = 4;
const PREFIX: &str = "embedded-life kept ";
/// In version 3, the link that a drawing was made from came after this, and the entry was only a
/// list of fields.
const VERSION_3_PREFIX: &str = "embedded-life drawing ";

/// A browser's `localStorage`, which its tabs share, and its clock.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Returns whether it was stored.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
    /// Milliseconds since 1970.
    fn date(&self) -> u64;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub version: u32,
    /// The date of the last edit. Entries of version 3 have none.
    pub edited: Option<u64>,
    /// The cells as they were drawn.
    pub cells: Vec<Field>,
    /// How far they were run, and how they were shown.
    pub playing: Vec<Field>,
}

/// `number` must differ from that of any other tab's key.
pub fn new_key(storage: &dyn Storage, number: u64) -> String {
    format!("{PREFIX}{:x}-{number:x}", storage.date())
}

impl Entry {
    pub fn new(edited: Option<u64>, cells: Vec<Field>, playing: Vec<Field>) -> Self {
        Self { version: VERSION, edited, cells, playing }
    }

    /// `None` if it is missing, damaged, or of a later version.
    pub fn read(storage: &dyn Storage, key: &str) -> Option<Self> {
        let text = storage.get(key)?;
        if key.starts_with(VERSION_3_PREFIX) {
            let fields: Vec<Field> = serde_json::from_str(&text).ok()?;
            let (playing, cells) =
                fields.into_iter().partition(|(name, _)| name == "n" || name == "theme");
            return Some(Self::new(None, cells, playing));
        }
        serde_json::from_str(&text).ok().filter(|entry: &Self| entry.version == VERSION)
    }

    /// Returns whether it was stored.
    pub fn write(&self, storage: &dyn Storage, key: &str) -> bool {
        key.starts_with(PREFIX)
            && serde_json::to_string(self).is_ok_and(|text| storage.set(key, &text))
    }

    pub fn fields(&self) -> Vec<Field> {
        [&self.cells[..], &self.playing].concat()
    }
}

/// Every drawing with its key, the latest first.
pub fn list(storage: &dyn Storage) -> Vec<(String, Entry)> {
    let is_ours = |key: &String| key.starts_with(PREFIX) || key.starts_with(VERSION_3_PREFIX);
    let keys = storage.keys().into_iter().filter(is_ours);
    let mut entries =
        Vec::from_iter(keys.filter_map(|key| Some((Entry::read(storage, &key)?, key))));
    entries.sort_by(|(a, a_key), (b, b_key)| b.edited.cmp(&a.edited).then(a_key.cmp(b_key)));
    entries.into_iter().map(|(entry, key)| (key, entry)).collect()
}

/// Moves the entries of version 3. One that finds no room stays where it is, and still opens.
pub fn migrate(storage: &dyn Storage, first_number: u64) {
    let mut old_keys = storage.keys();
    old_keys.retain(|key| key.starts_with(VERSION_3_PREFIX));
    // The one that was made with no link comes first, and so still opens with none.
    old_keys.sort();
    let key = new_key(storage, first_number);
    for (place, old_key) in old_keys.iter().enumerate() {
        let entry = Entry::read(storage, old_key);
        if entry.is_some_and(|entry| entry.write(storage, &format!("{key}-{place:04}"))) {
            storage.remove(old_key);
        }
    }
}
