//! What has become of the pattern, in words.

use embedded_life::Watch;

use crate::universe::{Universe, identify::Identifier};

/// Beyond this population, looking at every generation of the plane would slow it down.
const MAX_IDENTIFIED: u128 = 20_000;

enum Method {
    Watch(Box<Watch>),
    Identifier(Box<Identifier>),
    Nothing,
}

/// It must see every generation, so a leap or an edit calls for a new one.
pub struct Judge {
    method: Method,
    first: u64,
    /// Generations went unseen before the first, so what it finds may have begun earlier.
    is_late: bool,
}

impl Judge {
    pub fn new(universe: &Universe, is_late: bool) -> Self {
        let method = match universe.board() {
            Some(cells) => {
                let mut watch = Watch::new();
                watch.observe(cells);
                Method::Watch(Box::new(watch))
            }
            None if universe.census().population > MAX_IDENTIFIED => Method::Nothing,
            None => Method::Identifier(Box::new(Identifier::new(universe))),
        };
        Self { method, first: universe.generation(), is_late }
    }

    pub fn observe(&mut self, universe: &Universe) {
        match (&mut self.method, universe.board()) {
            (Method::Watch(watch), Some(cells)) => drop(watch.observe(cells)),
            (Method::Identifier(identifier), _) if identifier.kind().is_none() => {
                identifier.observe(universe, universe.census());
            }
            _ => {}
        }
    }

    pub fn verdict(&self) -> Option<String> {
        let words = match &self.method {
            Method::Watch(watch) => watch.verdict()?.counted_from(self.first).to_string(),
            Method::Identifier(identifier) => identifier.kind()?.to_string(),
            Method::Nothing => return None,
        };
        let first = format!("generation {}", self.first);
        let is_bound = self.is_late && words.contains(&first) && !words.ends_with("earlier");
        Some(if is_bound {
            words.replacen(&first, &format!("{first} or earlier"), 1)
        } else {
            words
        })
    }
}
