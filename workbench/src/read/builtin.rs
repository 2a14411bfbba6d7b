//! The built-in patterns: the core's, and a few for other rules.

use std::sync::LazyLock;

use embedded_life::{Pattern, patterns, patterns::Kind, rule::AnyRule, rule::Family};

/// `None` for the patterns of other rules.
pub type Group = Option<Kind>;

pub const GROUPS: [(Group, &str); 7] = [
    (Some(Kind::Ship), "Spaceships"),
    (Some(Kind::Gun), "Guns"),
    (Some(Kind::Oscillator), "Oscillators and reflectors"),
    (Some(Kind::Methuselah), "Methuselahs"),
    (Some(Kind::StillLife), "Still lifes"),
    (Some(Kind::Puffer), "Puffers and rakes"),
    (None, "For other rules"),
];

pub struct BuiltIn {
    pub name: &'static str,
    pub description: &'static str,
    pub group: Group,
    pub rule: Option<AnyRule>,
    pub width: usize,
    pub height: usize,
    /// The (x, y) and the state of each cell that is not dead.
    pub cells: Vec<(i64, i64, u8)>,
}

impl BuiltIn {
    fn new(
        name: &'static str,
        description: &'static str,
        group: Group,
        pattern: Pattern<'_, impl Family>,
    ) -> Self {
        let mut cells = Vec::new();
        pattern.for_each_run(|xs, y, state| cells.extend(xs.map(|x| (x as i64, y as i64, state))));
        let rule = pattern.rule().as_ref().map(AnyRule::new);
        Self {
            name,
            description,
            group,
            rule,
            width: pattern.width(),
            height: pattern.height(),
            cells,
        }
    }
}

/// The core's table has only patterns of Conway's Life.
#[rustfmt::skip]
const OF_OTHER_RULES: &[(&str, &str, &str)] = &[
    ("replicator", "HighLife: copies itself in 12 generations (Nathan Thompson)",
            "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"),
    ("moon", "Seeds: a ship, 1 cell in each generation", "x = 2, y = 4, rule = B2/S\nbo$o$o$bo!"),
    ("brain-ship", "Brian's Brain: a ship, 1 cell in each generation", "x = 2, y = 2, rule = /2/3\nAB$AB!"),
    ("brain-wheel", "Brian's Brain: an oscillator, period 3", "x = 4, y = 4, rule = /2/3\n2.A$A2B$.2BA$.A!"),
    ("photon", "Star Wars: a ship, 1 cell in each generation", "x = 3, y = 2, rule = 345/2/4\nABC$ABC!"),
];

/// The core's come first.
pub fn all() -> &'static [BuiltIn] {
    static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
        let core = patterns::ALL.iter().map(|entry| {
            BuiltIn::new(entry.name, entry.description, Some(entry.kind), *entry.pattern)
        });
        let others = OF_OTHER_RULES.iter().map(|&(name, description, text)| {
            BuiltIn::new(
                name,
                description,
                None,
                Pattern::parse_under(text, AnyRule::LIFE).expect("each has a test"),
            )
        });
        core.chain(others).collect()
    });
    &ALL
}

/// Longer text is no attempt at a name.
const LONGEST_NAME: usize = 100;

/// Case and punctuation do not count.
fn key(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).flat_map(char::to_lowercase).collect()
}

pub fn find(name: &str) -> Option<&'static BuiltIn> {
    let wanted = (name.len() <= LONGEST_NAME).then(|| key(name))?;
    all().iter().find(|named| key(named.name) == wanted)
}

/// The name that was most likely meant. Of equally likely ones, it is the better known.
pub fn suggest(mistyped: &str) -> Option<&'static str> {
    let mistyped = (mistyped.len() <= LONGEST_NAME).then(|| key(mistyped))?;
    let likeness = |name: &str| {
        let whole_or_word = name.split('-').chain([name]);
        whole_or_word.map(|part| strsim::jaro_winkler(&key(part), &mistyped)).fold(0.0, f64::max)
    };
    let best = all()
        .iter()
        .rev()
        .map(|named| (likeness(named.name), named.name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|&(likeness, _)| likeness > 0.8).map(|(_, name)| name)
}

/// Whether a description gives this period, as an oscillator's or a gun's does.
fn has_period(description: &str, period: &str) -> bool {
    let words = Vec::from_iter(description.split([' ', ',']));
    words.windows(2).any(|pair| matches!(pair[0], "period" | "every") && pair[1] == period)
}

/// The indices in [`all`] of the patterns that have every word of `query`, the best match first.
/// A word may be a plural, or a period such as `p30`.
pub fn search(query: &str) -> Vec<usize> {
    let singular = |word: &str| {
        word.strip_suffix('s')
            .filter(|stem| stem.len() > 2 && !stem.ends_with('s'))
            .unwrap_or(word)
            .to_owned()
    };
    let query = query.to_lowercase().replace("period ", "p");
    let words = Vec::from_iter(query.split([' ', '-', '_', ',']).map(singular));
    let has_words = |text: &str| {
        let is_period =
            |word: &str| word.strip_prefix('p').is_some_and(|period| has_period(text, period));
        words.iter().all(|word| key(text).contains(word) || is_period(word))
    };
    let rank = |named: &BuiltIn| {
        let heading = GROUPS.iter().find(|(group, _)| *group == named.group)?.1;
        let is_match = [
            [key(&query), words.concat()].contains(&key(named.name)),
            has_words(named.name),
            has_words(&format!("{}, {heading}", named.name)),
            has_words(&format!("{}, {heading}, {}", named.name, named.description)),
        ];
        is_match.iter().position(|&is_match| is_match)
    };
    let ranked = all().iter().enumerate().filter_map(|(index, named)| Some((rank(named)?, index)));
    let mut ranked = Vec::from_iter(ranked);
    ranked.sort();
    ranked.into_iter().map(|(_, index)| index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_goes_by_words_and_puts_the_very_name_first() {
        for (query, name) in [
            ("gosper gun", "gosper-gun"),
            ("glider gun", "gosper-gun"),
            ("Gosper glider gun", "gosper-gun"),
            ("r pentomino", "r-pentomino"),
            ("R-Pentomino ", "r-pentomino"),
            ("glider", "glider"),
            ("ship", "ship"),
            ("spaceship", "glider"),
            ("gliders", "glider"),
            ("eater 1", "eater"),
            ("rabbits", "rabbits"),
        ] {
            assert_eq!(
                search(query).first().map(|&index| all()[index].name),
                Some(name),
                "{query}"
            );
        }
        for query in ["p30", "period 30"] {
            let names = Vec::from_iter(search(query).into_iter().map(|index| all()[index].name));
            assert!(
                ["gosper-gun", "queen-bee", "buckaroo"].iter().all(|name| names.contains(name))
            );
            assert!(!names.contains(&"pulsar"));
        }
        assert_eq!((search("").len(), search("glider teapot").len()), (all().len(), 0));
    }
}
