//! The list of what the browser keeps, and what a reload should show.

use anyhow::{Context, Result};
use embedded_graphics::prelude::Size;

use super::messages::Listed;
use super::{Dialog, Workbench};
use crate::config::link::{Field, Link};
use crate::config::patterns::act_of_drawing;
use crate::settings::{count::grouped, words::printable};
use crate::storage::{self, Edit, Entry, Storage, Tab};
use crate::universe::Universe;

/// The most squares along the side of a drawing's small picture.
const PICTURE_SIDE: u64 = 48;

impl Workbench {
    fn storage(&self) -> Option<&dyn Storage> {
        Some(&*self.wall.versions.as_ref()?.storage)
    }

    /// What a reload should show, which the page must remember. `None` while its link still gives that.
    pub fn tab(&mut self) -> Option<&Tab> {
        self.drawing.note_playing(false);
        let has_same_entries = |a: &Tab, b: &Tab| (&a.drawing, &a.wall) == (&b.drawing, &b.wall);
        let now = self.present_tab()?;
        if self.link.is_some() && has_same_entries(&now, &self.tab) && now.playing.is_none() {
            return None;
        }
        // The link is about to leave the address, so its wall needs a version.
        if self.link.take().is_some_and(|link| link.has_wall()) && now.wall.is_none() {
            self.wall.keep(Edit::Other);
        }
        let (now, storage) = (self.present_tab()?, self.storage()?);
        let is_latest =
            || Tab::latest(storage).is_some_and(|latest| has_same_entries(&latest, &now));
        if now != self.tab && (!has_same_entries(&now, &self.tab) || is_latest()) {
            now.make_latest(storage);
        }
        self.tab = now;
        Some(&self.tab)
    }

    fn present_tab(&self) -> Option<Tab> {
        let keeper = self.drawing.keeper.as_ref()?;
        Some(Tab {
            drawing: keeper.versions.key().map(str::to_owned),
            playing: keeper.playing.clone(),
            wall: self.wall.versions.as_ref()?.key().map(str::to_owned),
            shows_wall: self.shows_wall(),
        })
    }

    /// For when the page may be about to close. Returns whether that would lose nothing.
    pub fn keep_all(&mut self) -> bool {
        self.drawing.finish_editing();
        self.drawing.note_playing(true);
        !self.drawing.is_unkept() && !self.wall.is_unkept()
    }

    /// Opens what a tab had, unless the link has its own. Where that is gone, it opens the latest that there is.
    pub(super) fn restore(&mut self, tab: &Tab, link: &Link) -> Result<()> {
        let Some(entries) = self.storage().map(storage::list) else { return Ok(()) };
        let find = |key: &Option<String>, is_wall: bool| {
            let mut of_kind = entries.iter().filter(|(_, entry)| entry.wall.is_some() == is_wall);
            of_kind.clone().find(|(own, _)| Some(own) == key.as_ref()).or(of_kind.next())
        };
        if let Some((key, Entry { wall: Some(fields), .. })) =
            find(&tab.wall, true).filter(|_| !link.has_wall())
        {
            self.wall.open_kept(key, fields)?;
        }
        match (&tab.drawing, &tab.playing, find(&tab.drawing, false)) {
            _ if !link.is_empty => {}
            (None, Some(emptied), _) => self.drawing.open_kept(None, emptied)?,
            (own, playing, Some((key, entry))) => {
                let playing = playing
                    .as_ref()
                    .filter(|_| own.as_ref() == Some(key))
                    .unwrap_or(&entry.playing);
                self.drawing.open_kept(Some(key), &[&entry.cells[..], playing].concat())?;
            }
            (.., None) => {}
        }
        if tab.shows_wall && link.is_empty {
            self.messages.take_notice();
            self.shown_wall();
        }
        self.drawing.note_playing(true);
        self.tab = self.present_tab().unwrap_or_default();
        self.link = Some(link.clone()).filter(|link| !link.is_empty);
        Ok(())
    }

    pub(super) fn list_kept(&mut self) {
        let Some(storage) = self.storage() else { return };
        let listed = storage::list(storage).into_iter().map(|(key, entry)| {
            let age = entry.edited.map_or("some time ago".to_owned(), |edited| {
                age_in_words(storage.date().saturating_sub(edited))
            });
            if let Some(fields) = &entry.wall {
                return Listed { key, title: title_of_wall(fields), age, ..Listed::default() };
            }
            let opened = Link::parse(&entry.cells).and_then(|link| link.open(0)).ok();
            let universe = opened.as_ref().map(|opened| &opened.universe);
            let (picture, picture_width) = universe.map(picture_of).unwrap_or_default();
            let title = universe.map_or("A drawing that cannot be read".to_owned(), title_of);
            Listed { key, title, age, is_drawing: true, picture, picture_width }
        });
        self.messages.ask(Dialog::Drawings(listed.collect()));
    }

    pub fn delete_kept(&mut self, key: &str) {
        self.storage().inspect(|&storage| storage::delete(storage, key));
        // There may now be room for what could not be kept.
        if self.drawing.is_unkept() {
            self.drawing.keep(Edit::Other);
        }
        if self.wall.is_unkept() {
            self.wall.keep(Edit::Other);
        }
        self.list_kept();
    }

    /// Makes a kept drawing an act of the wall, as it was drawn.
    pub fn add_kept_as_act(&mut self, key: &str) {
        self.messages.take_dialog();
        let entry = self
            .storage()
            .and_then(|storage| Entry::read(storage, key))
            .context("it has been deleted");
        let act =
            entry.and_then(|entry| act_of_drawing(&Link::parse(&entry.cells)?.open(0)?.universe));
        let outcome = act.map(|act| self.shown_wall().add_act(act));
        self.messages.report(outcome.context("cannot add the drawing"));
    }

    pub fn open_kept(&mut self, key: &str) {
        self.messages.take_dialog();
        let entry = self
            .storage()
            .and_then(|storage| Entry::read(storage, key))
            .context("it has been deleted");
        let outcome = entry.and_then(|entry| match &entry.wall {
            Some(fields) => {
                self.wall.open_kept(key, fields).map(|()| self.shown_wall().player.resume())
            }
            None => {
                self.shown_drawing().open_kept(Some(key), &[entry.cells, entry.playing].concat())
            }
        });
        self.messages.report(outcome.context("cannot open it"));
    }
}

fn title_of_wall(fields: &[Field]) -> String {
    let value = |key: &str| {
        fields
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| printable(&format!("{value:.30}")))
    };
    let content = match fields.iter().filter(|(name, _)| name == "act").count() {
        0 => value("programme").unwrap_or("soups".to_owned()),
        1 => "1 act".to_owned(),
        acts => format!("{acts} acts"),
    };
    format!("A wall on {}, with {content}", value("display").unwrap_or("the screen".to_owned()))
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
