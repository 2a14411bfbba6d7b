//! Keeping each drawing in the browser's storage, as soon as it is edited.
//!
//! Nothing here deletes a drawing unasked, or writes over cells that another tab has put there.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result};
use embedded_graphics::prelude::Size;

use super::history::Drawing;
use super::sharing::{field, pattern_field};
use super::{Dialog, Workbench};
use crate::config::link::Link;
use crate::drawings::{self, Entry, Storage};
use crate::settings::count::grouped;
use crate::settings::look::Look;
use crate::universe::Universe;

const MAX_KEPT_BYTES: usize = 1 << 20;
/// While a drawing runs, the generation that it has reached is stored this often.
const RUNNING_INTERVAL: Duration = Duration::from_secs(1);
/// The most squares along the side of a drawing's small picture.
const PICTURE_SIDE: u64 = 48;

pub(super) struct Keeper {
    storage: Rc<dyn Storage>,
    /// It starts at random, so that tabs make different keys.
    next_number: u64,
    /// By the drawing's number.
    kept: HashMap<u64, Kept>,
    /// The edits that could not be kept, by the drawing's number.
    failed: HashMap<u64, u64>,
    /// The key of the drawing that this tab last had.
    own_key: Option<String>,
    last_write: Duration,
}

/// What this tab last read or wrote of a drawing.
struct Kept {
    key: String,
    edit: u64,
    entry: Entry,
}

/// A drawing as the list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub key: String,
    pub title: String,
    pub age: String,
    /// Row by row, 0 for an empty square.
    pub picture: Vec<u8>,
    pub picture_width: usize,
}

impl Keeper {
    pub fn new(storage: Rc<dyn Storage>, seed: u64) -> Self {
        let (kept, failed) = Default::default();
        Self { storage, next_number: seed, kept, failed, own_key: None, last_write: Duration::ZERO }
    }

    /// Whether the storage still has the cells that this tab last saw there.
    fn is_unchanged(&self, kept: &Kept) -> bool {
        Entry::read(&*self.storage, &kept.key).is_some_and(|entry| entry.cells == kept.entry.cells)
    }

    /// Returns whether it was stored.
    fn write(&mut self, drawing: Drawing, entry: Entry) -> bool {
        let own = self.kept.get(&drawing.number).filter(|kept| self.is_unchanged(kept));
        let own = own.map(|kept| kept.key.clone());
        self.next_number = self.next_number.wrapping_add(1);
        let mut keys = own.into_iter().chain([drawings::new_key(&*self.storage, self.next_number)]);
        let Some(key) = keys.find(|key| entry.write(&*self.storage, key)) else { return false };
        self.kept.insert(drawing.number, Kept { key, edit: drawing.edit, entry });
        true
    }
}

impl Workbench {
    /// The drawing that a reload should open.
    pub fn own_drawing(&self) -> Option<&str> {
        self.keeper.as_ref()?.own_key.as_deref()
    }

    /// Whether leaving the page would lose a drawing.
    pub fn has_unkept_drawing(&self) -> bool {
        self.keeper
            .as_ref()
            .is_some_and(|keeper| keeper.failed.values().any(|&edit| !self.is_saved(edit)))
    }

    /// Brings the storage up to date, unless only the generation has changed and it is too soon.
    pub(super) fn keep_drawing(&mut self) {
        let now = (self.clock)();
        let is_due = |keeper: &Keeper| now >= keeper.last_write + RUNNING_INTERVAL;
        self.keep(!self.is_running() || self.keeper.as_ref().is_some_and(is_due));
    }

    /// For when the page may be about to close.
    pub fn keep_drawing_now(&mut self) {
        self.finish_editing();
        self.keep(true);
    }

    fn keep(&mut self, keeps_generation: bool) {
        let Some(drawing) = self.document.version.drawing.filter(|_| self.keeper.is_some()) else {
            return;
        };
        let drawn = self.document.history.run_origin().unwrap_or(self.document.universe());
        let generations = self.destination() - drawn.generation();
        let playing = [self.look_fields(), vec![field("n", generations)]].concat();
        let Some(keeper) = &mut self.keeper else { return };
        let mut problem = None;
        match keeper.kept.get(&drawing.number).filter(|kept| kept.edit == drawing.edit) {
            Some(kept) if keeps_generation && kept.entry.playing != playing => {
                let entry = Entry { playing, ..kept.entry.clone() };
                // The cells are safe whether or not this works.
                if keeper.is_unchanged(kept) {
                    entry.write(&*keeper.storage, &kept.key);
                }
                keeper.kept.entry(drawing.number).and_modify(|kept| kept.entry = entry);
                keeper.last_write = (self.clock)();
            }
            Some(_) => {}
            None if keeper.failed.get(&drawing.number) == Some(&drawing.edit) => return,
            None => match pattern_field(drawn, MAX_KEPT_BYTES) {
                Some(cells) => {
                    let entry = Entry::new(Some(keeper.storage.date()), vec![cells], playing);
                    problem = (!keeper.write(drawing, entry)).then_some(
                        "its storage is full or switched off. Save it as a file, or make room under File, Your drawings",
                    );
                }
                None => problem = Some("it has more than 1 MiB of text. Save it as a file"),
            },
        }
        if let Some(problem) = problem {
            let is_news = keeper.failed.insert(drawing.number, drawing.edit).is_none();
            if is_news {
                self.refuse(format!("This browser cannot keep your drawing: {problem}"));
            }
        } else {
            keeper.failed.remove(&drawing.number);
            keeper.own_key = keeper.kept.get(&drawing.number).map(|kept| kept.key.clone());
        }
    }

    pub(super) fn list_drawings(&mut self) {
        let Some(Keeper { storage, .. }) = &self.keeper else { return };
        let listed = drawings::list(&**storage).into_iter().map(|(key, entry)| {
            let age = entry.edited.map_or("some time ago".to_owned(), |edited| {
                age_in_words(storage.date().saturating_sub(edited))
            });
            let opened = Link::parse(&entry.cells).and_then(|link| link.open(0)).ok();
            let universe = opened.as_ref().map(|opened| &opened.universe);
            let (picture, picture_width) = universe.map(picture_of).unwrap_or_default();
            let title = universe.map_or("A drawing that cannot be read".to_owned(), title_of);
            Listed { key, title, age, picture, picture_width }
        });
        self.dialog = Some(Dialog::Drawings(listed.collect()));
    }

    pub fn delete_drawing(&mut self, key: &str) {
        if let Some(keeper) = &mut self.keeper {
            keeper.storage.remove(key);
            // There may now be room for the drawing on the board. No edit has this number.
            if let Some(edit) =
                self.document.version.drawing.and_then(|now| keeper.failed.get_mut(&now.number))
            {
                *edit = u64::MAX;
            }
        }
        self.keep_drawing();
        self.list_drawings();
    }

    /// Opens a drawing as it was drawn, and runs it as far as it had been.
    pub fn open_drawing(&mut self, key: &str) {
        self.dialog = None;
        let outcome = self.try_open_drawing(key).context("cannot open the drawing");
        self.report(outcome);
    }

    fn try_open_drawing(&mut self, key: &str) -> Result<()> {
        let entry = self.keeper.as_ref().and_then(|keeper| Entry::read(&*keeper.storage, key));
        let entry = entry.context("it has been deleted")?;
        let mut link = Link::parse(&entry.fields())?;
        link.config.memory = self.document.start.memory.and_then(NonZeroU32::new);
        let opened = link.open(0)?;
        let goal = opened.universe.generation_after(link.generations.unwrap_or(0))?;
        self.keep_drawing_now();
        self.view.look = Look { prefers_dark: self.view.look.prefers_dark, ..link.config.look() };
        if self.wall.acts.is_empty() {
            self.wall = link.config.clone();
        }
        self.document.set_inheriting(opened.universe.inherits_colour());
        self.open(Ok(opened));
        self.document.mark_as_drawn(false);
        if let (Some(keeper), Some(drawing)) = (&mut self.keeper, self.document.version.drawing) {
            keeper
                .kept
                .insert(drawing.number, Kept { key: key.to_owned(), edit: drawing.edit, entry });
            keeper.own_key = Some(key.to_owned());
        }
        self.go_to(goal);
        let start =
            if link.generations > Some(0) { "; Start shows it as it was drawn" } else { "" };
        self.notify(format!("This is the drawing that you left{start}"));
        Ok(())
    }
}

fn title_of(universe: &Universe) -> String {
    let cells = match universe.population() {
        1 => "1 cell".to_owned(),
        cells => format!("{} cells", grouped(cells)),
    };
    let name = universe.notes.name.as_ref().map(|name| format!("{name:.40}: "));
    format!("{}{cells} on the {}", name.unwrap_or_default(), universe.space_in_words())
}

fn picture_of(universe: &Universe) -> (Vec<u8>, usize) {
    let Some(live) = universe.census().area else { return Default::default() };
    let shrink = live.width.max(live.height).div_ceil(PICTURE_SIDE).next_power_of_two().ilog2();
    let (x, y) = universe.square_at(live.x, live.y, shrink);
    let squares = |from: i64, to: i64| to.abs_diff(from).div_ceil(1 << shrink) as u32;
    let size = Size::new(squares(x, live.right()), squares(y, live.bottom()));
    (universe.densities(x, y, size, shrink), size.width as usize)
}

fn age_in_words(milliseconds: u64) -> String {
    let minutes = milliseconds / 60_000;
    let (count, unit) = match minutes {
        0 => return "just now".to_owned(),
        1..60 => (minutes, "minute"),
        60..1440 => (minutes / 60, "hour"),
        _ => (minutes / 1440, "day"),
    };
    format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" })
}
