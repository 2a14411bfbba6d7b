//! From the flags to the first universe.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::files::report;
use crate::files::source::{self, Source};
use crate::settings::start::StartOptions;
use crate::universe::start::{Venue, fresh_seed};
use crate::universe::{Universe, notes::Notes};

/// The pattern that the flags name, or else a random board, whose seed is reported if it is new.
pub fn start(options: &StartOptions, venue: Venue) -> Result<Universe> {
    venue.check(options)?;
    if let Some(path) = &options.pattern {
        return pattern(path, options, venue);
    }
    let fresh = || fresh_seed().inspect(|seed| report(format_args!("seed {seed}")));
    Universe::random(options.seed.map_or_else(fresh, Ok)?, options, venue)
}

/// Puts the pattern's name on any error.
pub fn pattern(path: &Path, options: &StartOptions, venue: Venue) -> Result<Universe> {
    let load = || match source::find(path)? {
        Source::Text(text) => Universe::from_text(&text, options, venue),
        Source::BuiltIn(named) => {
            let mut universe = Universe::from_pattern(&named.pattern, options, venue)?;
            universe.notes = Arc::new(Notes::of_built_in(named));
            Ok(universe)
        }
    };
    load().with_context(|| source::name_of(path))
}
