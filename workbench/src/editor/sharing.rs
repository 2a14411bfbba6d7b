//! The fields of a link that gives this picture again.

use std::time::Duration;

use anyhow::{Context, Result};

use super::Workbench;
use crate::config::Config;
use crate::config::link::{Field, Link};
use crate::settings::{Choice, start::percentage};
use crate::universe::{Universe, fingerprint::Fingerprint, threads::OneThread};
use crate::write::text_within;
use embedded_life_formats::FileFormat;

/// How long it may take to check that a seed still gives these cells.
const CHECK_BUDGET: Duration = Duration::from_millis(200);

pub(super) fn field(name: &str, value: impl ToString) -> Field {
    (name.to_owned(), value.to_string())
}

impl Workbench {
    /// It holds the seed if that is enough, and else the cells, in at most `most_bytes` of text.
    pub fn link(&self, most_bytes: usize) -> Result<Vec<Field>> {
        if self.plays_show() {
            return Ok([self.playing_config().fields(), vec![field("show", 1)]].concat());
        }
        let mut fields = self.seed_fields().or_else(|| Some(vec![pattern_field(self.universe(), most_bytes)?, field("n", 0)])).with_context(|| {
                format!("the pattern is too large for a link, which holds {most_bytes} characters; save it as a file")
            })?;
        fields.extend(self.look_fields());
        Ok(fields)
    }

    /// All of the config that the cells do not carry themselves.
    pub(super) fn look_fields(&self) -> Vec<Field> {
        Config {
            size: None,
            edges: None,
            rule: None,
            density: None,
            seed: None,
            delay: None,
            ..self.config()
        }
        .fields()
    }

    fn soup_fields(&self, seed: u64) -> Vec<Field> {
        let universe = self.universe();
        let mut fields = vec![
            field("seed", seed),
            field("size", universe.home_size()),
            field("edges", universe.border().name()),
        ];
        fields.push(field("rule", universe.rule()));
        fields.extend(self.density().map(|density| field("density", percentage(density))));
        fields
    }

    /// `None` unless the seed, run for as long, gives these very cells.
    fn seed_fields(&self) -> Option<Vec<Field>> {
        let generation = self.universe().generation();
        let mut fields = self.soup_fields(self.universe().seed?);
        let mut again = Link::parse(&fields).and_then(|link| link.open(0)).ok()?.universe;
        again.advance(generation, &OneThread, &mut self.deadline(CHECK_BUDGET)).ok()?;
        fields.push(field("n", generation));
        (again.generation() == generation
            && Fingerprint::of(&again).matches(self.universe(), self.census()))
        .then_some(fields)
    }
}

/// The cells as text. `None` if that takes more than `most_bytes`.
pub(super) fn pattern_field(universe: &Universe, most_bytes: usize) -> Option<Field> {
    [FileFormat::Rle, FileFormat::Macrocell].into_iter().find_map(|format| {
        let text =
            text_within(most_bytes as u64, |out| universe.write(format, &universe.notes, out));
        Some(field("pattern", text.ok()?))
    })
}
