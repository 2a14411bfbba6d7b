//! How a page starts: from its link, from what it has kept, or else on a soup.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::drawing::keeper::Keeper;
use super::{Options, Workbench};
use crate::config::{Checked, link::Link};
use crate::storage::{self, Storage, Tab, Versions};
use crate::universe::{pace::Clock, threads::OneThread};

/// A tab has 4 GiB at the very most, and a phone's has far less.
const MEMORY_MIB: u32 = 512;
/// Reading holds up the page, and this much takes a few seconds.
pub const MAX_TEXT_BYTES: u64 = 32 << 20;

/// What a page knows when it is loaded.
pub struct Visit {
    /// The part of its address after the `#`.
    pub fragment: String,
    /// What [`Workbench::tab`] was, before a reload.
    pub tab: Option<Tab>,
    /// A random number.
    pub seed: u64,
    pub storage: Rc<dyn Storage>,
    pub clock: Clock,
}

impl Visit {
    /// A bad link gives a soup, and the reason.
    pub fn start(&self) -> Workbench {
        storage::migrate(&*self.storage);
        Link::from_fragment(&self.fragment).and_then(|link| self.follow(&link)).unwrap_or_else(
            |error| {
                let bench = Link::parse(&[])
                    .and_then(|none| self.follow(&none))
                    .expect("a random board needs nothing");
                bench.messages.report(Err(error.context("cannot open the link")));
                bench
            },
        )
    }

    fn follow(&self, link: &Link) -> Result<Workbench> {
        let config = Checked::new(link.written.clone());
        // A show's options are all the wall's, so the drawing takes only its seed.
        let seed = config.config().seed.unwrap_or(self.seed);
        let memory = config.config().memory.unwrap_or(MEMORY_MIB);
        let mut of_drawing = if link.show { Link::default() } else { link.clone() };
        if !of_drawing.written.options.has("memory") {
            of_drawing.written.options.set("memory", Some(memory));
        }
        let opened = of_drawing.open(seed)?;
        let options = Options {
            config,
            generations: None,
            reseeds: false,
            plays_show: link.show,
            has_fixed_seed: link.has_fixed_seed,
            next_seed: opened.universe.seed.map_or(self.seed, |used| used.wrapping_add(1)),
            pool: Arc::new(OneThread),
            clock: self.clock.clone(),
        };
        let mut bench = Workbench::new(opened, &options);
        bench.drawing.document.start.memory = Some(memory);
        bench.saves.max_text_bytes = MAX_TEXT_BYTES;
        bench.drawing.keeper = Some(Keeper::new(Versions::new(self.storage.clone(), self.seed)));
        bench.wall.versions = Some(Versions::new(self.storage.clone(), !self.seed));
        match link.generations {
            Some(frames) if link.show => bench.wall.player.step(frames),
            Some(generations) => {
                bench.drawing.go_to(bench.universe().generation_after(generations)?)
            }
            None => {}
        }
        let tab = self.tab.clone().or_else(|| Tab::latest(&*self.storage)).unwrap_or_default();
        let outcome = bench.restore(&tab, link);
        bench.messages.report(outcome.context("cannot open what this browser has kept"));
        if !link.ignored.is_empty() {
            let names = Vec::from_iter(link.ignored.iter().take(5).map(|name| format!("`{name}`")));
            let before =
                bench.messages.take_notice().map(|notice| notice + ". ").unwrap_or_default();
            bench.messages.notify(format!("{before}Ignored {} in the link", names.join(", ")));
        }
        Ok(bench)
    }
}
