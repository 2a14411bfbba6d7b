//! The fields of a link that gives this picture again.

use std::time::Duration;

use anyhow::{Context, Result};
use embedded_life_formats::FileFormat;
use embedded_life_wall::{Cap, Choice};

use super::editor::Editor;
use crate::config::link::{Field, Link, field};
use crate::settings::start::percentage;
use crate::universe::{Universe, fingerprint::Fingerprint, threads::OneThread};
use crate::write::text_within;

/// How long it may take to check that a seed still gives these cells.
const CHECK_BUDGET: Duration = Duration::from_millis(200);

impl Editor {
    /// It holds the seed if that is enough, and else the cells, in at most `max_bytes` of text.
    pub fn link(&self, max_bytes: usize) -> Result<Vec<Field>> {
        let of_cells = || Some(vec![pattern_field(self.universe(), max_bytes)?, field("n", 0)]);
        let fields = self.seed_fields().or_else(of_cells).with_context(|| {
            format!("the pattern is too large for a link, which holds {max_bytes} characters; save it as a file")
        })?;
        Ok([fields, self.look_fields()].concat())
    }

    /// How the cells are shown.
    pub(crate) fn look_fields(&self) -> Vec<Field> {
        let look = self.view.look;
        let milliamps = match look.light.cap {
            Cap::Safe => None,
            Cap::Milliamps(milliamps) => Some(milliamps.to_string()),
            Cap::Unlimited => Some("unlimited".to_owned()),
        };
        let fields = [
            look.panel.map(|panel| field("display", panel)),
            look.chosen_theme.map(|theme| field("theme", theme)),
            look.ages.then(|| field("ages", 1)),
            self.document.inherits_colour().then(|| field("inherit", 1)),
            look.light.brightness.map(|brightness| field("brightness", brightness)),
            milliamps.map(|milliamps| field("milliamps", milliamps)),
        ];
        fields.into_iter().flatten().collect()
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
            && Fingerprint::of(&again).matches(self.universe(), self.document.census))
        .then_some(fields)
    }
}

/// The cells as text. `None` if that takes more than `max_bytes`.
pub(crate) fn pattern_field(universe: &Universe, max_bytes: usize) -> Option<Field> {
    [FileFormat::Rle, FileFormat::Macrocell].into_iter().find_map(|format| {
        let text =
            text_within(max_bytes as u64, |out| universe.write(format, &universe.notes, out));
        Some(field("pattern", text.ok()?))
    })
}
