//! The built-in patterns, by name.

use embedded_life::patterns::{ALL, Named};

/// Case and punctuation do not count.
fn key(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).flat_map(char::to_lowercase).collect()
}

pub fn find(name: &str) -> Option<&'static Named> {
    ALL.iter().find(|named| key(named.name) == key(name))
}

/// The name that was most likely meant.
pub fn suggest(mistyped: &str) -> Option<&'static str> {
    let likeness = |name: &str| {
        let whole_or_word = name.split('-').chain([name]);
        whole_or_word
            .map(|part| strsim::jaro_winkler(&key(part), &key(mistyped)))
            .fold(0.0, f64::max)
    };
    let best = ALL
        .iter()
        .map(|named| (likeness(named.name), named.name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|&(likeness, _)| likeness > 0.8).map(|(_, name)| name)
}
