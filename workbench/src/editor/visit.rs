//! How a page starts: from its link, from a kept drawing, or else on a soup.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::keeping::Keeper;
use super::{Options, Workbench};
use crate::config::link::Link;
use crate::drawings::{self, Entry, Storage};
use crate::universe::{pace::Clock, threads::OneThread};

/// A tab has 4 GiB at the very most, and a phone's has far less.
const MEMORY_MIB: u32 = 512;
/// Reading holds up the page, and this much takes a few seconds.
pub const MAX_TEXT_BYTES: u64 = 32 << 20;

/// What a page knows when it is loaded.
pub struct Visit {
    /// The part of its address after the `#`.
    pub fragment: String,
    /// What [`Workbench::own_drawing`] was in this tab, before a reload.
    pub own_drawing: Option<String>,
    /// A random number.
    pub seed: u64,
    pub storage: Rc<dyn Storage>,
    pub clock: Clock,
}

impl Visit {
    /// A bad link gives a soup, and the reason.
    pub fn start(&self) -> Workbench {
        drawings::migrate(&*self.storage, self.seed);
        Link::from_fragment(&self.fragment).and_then(|link| self.follow(link)).unwrap_or_else(
            |error| {
                let mut bench = self.follow(Link::default()).expect("a random board needs nothing");
                bench.report(Err(error.context("cannot open the link")));
                bench
            },
        )
    }

    fn follow(&self, mut link: Link) -> Result<Workbench> {
        link.config.memory = link.config.memory.or(NonZeroU32::new(MEMORY_MIB));
        let opened = link.open(self.seed)?;
        let options = Options {
            config: link.config.clone(),
            generations: None,
            reseeds: false,
            plays_show: link.show,
            keeps_seed: false,
            next_seed: opened.universe.seed.map_or(self.seed, |used| used.wrapping_add(1)),
            pool: Arc::new(OneThread),
            clock: self.clock.clone(),
        };
        let mut bench = Workbench::new(opened, &options)?;
        bench.files.max_text_bytes = MAX_TEXT_BYTES;
        bench.keeper = Some(Keeper::new(self.storage.clone(), self.seed));
        match link.generations {
            Some(frames) if link.show => {
                bench.pause();
                bench.frames_to_skip = frames;
            }
            Some(generations) => bench.go_to(bench.universe().generation_after(generations)?),
            None => {}
        }
        if link.is_empty
            && let Some(key) = self.drawing_to_open()
        {
            bench.open_drawing(&key);
        }
        if !link.passed_over.is_empty() {
            let names =
                Vec::from_iter(link.passed_over.iter().take(5).map(|name| format!("`{name}`")));
            let before = bench.notice.take().map(|notice| notice + ". ").unwrap_or_default();
            bench.notify(format!("{before}Passed over {} in the link", names.join(", ")));
        }
        Ok(bench)
    }

    /// This tab's own drawing, or else the latest.
    fn drawing_to_open(&self) -> Option<String> {
        let own = self.own_drawing.clone().filter(|key| Entry::read(&*self.storage, key).is_some());
        own.or_else(|| Some(drawings::list(&*self.storage).into_iter().next()?.0))
    }
}
