//! The drawings and walls that a browser keeps.
//!
//! Each version of one is an [`Entry`], which is never changed once it is stored. So no tab can
//! write over another's work. A [`Tab`] says which entries a tab has open.

use std::rc::Rc;

use embedded_life_wall::Choice;
use serde::{Deserialize, Serialize};

use crate::config::link::{Field, LOOK_KEYS, Link, field};

/// The format version of an entry.
const VERSION: u32 = 5;
const PREFIX: &str = "embedded-life kept ";
/// In version 3, the link that a drawing was made from came after this, and the entry was only a
/// list of fields.
const VERSION_3_PREFIX: &str = "embedded-life drawing ";
/// With an entry's key after it, this marks one that some tab has opened, and so may want again.
const OPENED_PREFIX: &str = "embedded-life opened ";
/// The [`Tab`] that last stored something.
const LATEST_KEY: &str = "embedded-life latest";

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

/// A drawing or a wall, as the fields of a link.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub version: u32,
    /// The date of the edit. Entries of version 3 have none.
    pub edited: Option<u64>,
    /// A drawing's cells, as they were drawn.
    pub cells: Vec<Field>,
    /// How they were shown, and how far they had been run.
    pub playing: Vec<Field>,
    /// A wall's config.
    #[serde(default)]
    pub wall: Option<Vec<Field>>,
}

impl Entry {
    /// `None` if it is missing, damaged, or of a later version.
    pub fn read(storage: &dyn Storage, key: &str) -> Option<Self> {
        let text = storage.get(key)?;
        if key.starts_with(VERSION_3_PREFIX) {
            let fields: Vec<Field> = serde_json::from_str(&text).ok()?;
            let (playing, cells) =
                fields.into_iter().partition(|(name, _)| name == "n" || name == "theme");
            return Some(Self { version: 3, cells, playing, ..Self::default() });
        }
        serde_json::from_str(&text)
            .ok()
            .filter(|entry: &Self| (4..=VERSION).contains(&entry.version))
    }

    /// Returns whether it was stored.
    fn write(&self, storage: &dyn Storage, key: &str) -> bool {
        serde_json::to_string(&Self { version: VERSION, ..self.clone() })
            .is_ok_and(|text| storage.set(key, &text))
    }
}

/// What a tab shows, so that a reload can show it again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tab {
    pub drawing: Option<String>,
    /// In place of that entry's own. With no drawing, they may give an empty board.
    pub playing: Option<Vec<Field>>,
    pub wall: Option<String>,
    pub shows_wall: bool,
}

impl Tab {
    pub fn latest(storage: &dyn Storage) -> Option<Self> {
        serde_json::from_str(&storage.get(LATEST_KEY)?).ok()
    }

    pub fn make_latest(&self, storage: &dyn Storage) {
        storage.set(LATEST_KEY, &serde_json::to_string(self).unwrap_or_default());
    }
}

/// Why a version is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// A stroke that begins a drawing.
    FirstStroke,
    /// One that carries on from the last, or a change to one option of a wall.
    Stroke,
    UndoOrRedo,
    Other,
}

/// One tab's versions of one document.
pub struct Versions {
    pub storage: Rc<dyn Storage>,
    /// It starts at random, so that tabs make different keys.
    next_number: u64,
    /// The present version's.
    key: Option<String>,
    /// What stored that. It is `Other` for a version that was only opened.
    stored_by: Edit,
}

impl Versions {
    pub fn new(storage: Rc<dyn Storage>, seed: u64) -> Self {
        Self { storage, next_number: seed, key: None, stored_by: Edit::Other }
    }

    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// Stores a new version, and drops the last if this only carries it on. Returns whether it was stored.
    pub fn store(&mut self, entry: &Entry, edit: Edit) -> bool {
        self.next_number = self.next_number.wrapping_add(1);
        let (date, storage) = (self.storage.date(), &*self.storage);
        let key = format!("{PREFIX}{date:x}-{:x}", self.next_number);
        let is_stored = Entry { edited: Some(date), ..entry.clone() }.write(storage, &key);
        if is_stored {
            self.go_on_to(Some(key), edit);
            self.stored_by = edit;
        }
        is_stored
    }

    /// Makes a version that is already there the present one, or with `None` leaves the last.
    pub fn go_on_to(&mut self, key: Option<String>, edit: Edit) {
        let is_carried_on = matches!(
            (self.stored_by, edit),
            (Edit::FirstStroke | Edit::Stroke | Edit::UndoOrRedo, Edit::Stroke)
                | (Edit::UndoOrRedo, Edit::UndoOrRedo)
        );
        let last =
            std::mem::replace(&mut self.key, key).filter(|last| Some(last) != self.key.as_ref());
        if let Some(last) =
            last.filter(|last| is_carried_on && self.storage.get(&opened_key(last)).is_none())
        {
            self.storage.remove(&last);
        }
        self.stored_by = Edit::Other;
    }

    /// The same for one that any tab may have stored, which that tab must then not drop.
    pub fn open(&mut self, key: &str) {
        self.storage.set(&opened_key(key), "");
        self.go_on_to(Some(key.to_owned()), Edit::Other);
    }
}

fn opened_key(key: &str) -> String {
    format!("{OPENED_PREFIX}{}", key.trim_start_matches(PREFIX))
}

pub fn delete(storage: &dyn Storage, key: &str) {
    storage.remove(key);
    storage.remove(&opened_key(key));
}

/// Every entry with its key, the latest first.
pub fn list(storage: &dyn Storage) -> Vec<(String, Entry)> {
    let is_ours = |key: &String| key.starts_with(PREFIX) || key.starts_with(VERSION_3_PREFIX);
    let keys = storage.keys().into_iter().filter(is_ours);
    let mut entries =
        Vec::from_iter(keys.filter_map(|key| Some((key.clone(), Entry::read(storage, &key)?))));
    entries.sort_by(|(a_key, a), (b_key, b)| b.edited.cmp(&a.edited).then(a_key.cmp(b_key)));
    entries
}

/// Brings entries of versions 3 and 4 up to date. One that finds no room stays as it is, and still opens.
pub fn migrate(storage: &dyn Storage) {
    let entries = list(storage);
    let mut walls = Vec::from_iter(entries.iter().filter_map(|(_, entry)| entry.wall.clone()));
    for (key, mut entry) in entries.into_iter().filter(|(_, entry)| entry.version < VERSION) {
        let new_key = key.replacen(VERSION_3_PREFIX, PREFIX, 1);
        if let Some(wall) = wall_in(&entry).filter(|wall| !walls.contains(wall)) {
            let own = Entry { edited: entry.edited, wall: Some(wall.clone()), ..Entry::default() };
            if !own.write(storage, &format!("{new_key}-wall")) {
                continue;
            }
            walls.push(wall);
        }
        entry.playing.retain(|(name, _)| name == "n" || LOOK_KEYS.contains(&&**name));
        if entry.write(storage, &new_key) && new_key != key {
            storage.remove(&key);
        }
    }
}

/// In version 4, a wall was kept among the fields of a drawing, and had that drawing's board and rule.
fn wall_in(entry: &Entry) -> Option<Vec<Field>> {
    let link =
        Link::parse(&[&entry.cells[..], &entry.playing].concat()).ok().filter(Link::has_wall)?;
    let mut fields = link.written.fields();
    if let Some(universe) = link
        .open(0)
        .ok()
        .map(|opened| opened.universe)
        .filter(|universe| universe.board().is_some())
    {
        let edges = universe.border().name();
        fields.extend([
            field("size", universe.home_size()),
            field("edges", edges),
            field("rule", universe.rule()),
        ]);
    }
    Some(fields)
}
