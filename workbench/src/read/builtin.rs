//! The built-in patterns: the core's, and more that only the simulator has, so that they cost a
//! firmware nothing.

use std::sync::LazyLock;

use embedded_life::{Pattern, patterns, rule::AnyRule, rule::Family};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Ships,
    Guns,
    Oscillators,
    Methuselahs,
    StillLifes,
    Puffers,
    OtherRules,
}

impl Group {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Ships, "Spaceships"),
        (Self::Guns, "Guns"),
        (Self::Oscillators, "Oscillators and reflectors"),
        (Self::Methuselahs, "Methuselahs"),
        (Self::StillLifes, "Still lifes"),
        (Self::Puffers, "Puffers and rakes"),
        (Self::OtherRules, "For other rules"),
    ];
}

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

#[rustfmt::skip]
const MORE: &[(Group, &str, &str, &str)] = {
    use Group::*;
    &[
        (StillLifes, "pond", "Still life", "b2o$o2bo$o2bo$b2o!"),
        (StillLifes, "ship", "Still life", "2o$obo$b2o!"),
        (Oscillators, "clock", "Oscillator, period 2 (Simon Norton)", "2bo$obo$bobo$bo!"),
        (Oscillators, "octagon-2", "Oscillator, period 5 (Sol Goodman and Arthur Taber)",
            "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
        (Oscillators, "galaxy", "Oscillator, period 8 (Jan Kok)",
            "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
        (Oscillators, "tumbler", "Oscillator, period 14 (George Collins)",
            "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
        (Oscillators, "queen-bee", "Shuttle, period 30 (Bill Gosper)",
            "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
        (Oscillators, "buckaroo", "Reflector, period 30, that turns a glider by a right angle (Dave Buckingham)",
            "10bo$8bobo$7bobo$6bo2bo11b2o$7bobo11b2o$2b2o4bobo$bobo6bo$bo$2o!"),
        (Ships, "copperhead", "Ship, 1 cell in 10 generations (zdr)",
            "b4o2$bo2bo$ob2obo$o4bo2$o4bo$2o2b2o$6o$bo2bo$2b2o$2b2o!"),
        (Ships, "loafer", "Ship, 1 cell in 7 generations (Josh Ball)",
            "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
        (Ships, "weekender", "Ship, 2 cells in 7 generations (David Eppstein)",
            "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"),
        (Guns, "simkin-gun", "Gun, a glider every 120 generations (Michael Simkin)",
            "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"),
        (Guns, "new-gun", "Gun, a glider every 46 generations (Bill Gosper)",
            "25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o16b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!"),
        (Puffers, "blinker-puffer", "Puffer, a blinker every 8 generations (Robert Wainwright)",
            "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"),
        (Puffers, "puffer-train", "Puffer, whose trail comes to repeat every 140 generations (Bill Gosper)",
            "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!"),
        (Puffers, "space-rake", "Rake: a moving gun, with a glider every 20 generations",
            "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"),
        (Methuselahs, "b-heptomino", "Methuselah, settles at generation 148 (John Conway)", "ob2o$3o$bo!"),
        (Methuselahs, "thunderbird", "Methuselah, lasts 243 generations", "3o2$bo$bo$bo!"),
        (Methuselahs, "rabbits", "Methuselah, settles at generation 17331 (Andrew Trevorrow)", "o3b3o$3o2bo$bo!"),
        (OtherRules, "replicator", "HighLife: copies itself in 12 generations (Nathan Thompson)",
            "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"),
        (OtherRules, "moon", "Seeds: a ship, 1 cell in each generation", "x = 2, y = 4, rule = B2/S\nbo$o$o$bo!"),
        (OtherRules, "brain-ship", "Brian's Brain: a ship, 1 cell in each generation", "x = 2, y = 2, rule = /2/3\nAB$AB!"),
        (OtherRules, "brain-wheel", "Brian's Brain: an oscillator, period 3", "x = 4, y = 4, rule = /2/3\n2.A$A2B$.2BA$.A!"),
        (OtherRules, "photon", "Star Wars: a ship, 1 cell in each generation", "x = 3, y = 2, rule = 345/2/4\nABC$ABC!"),
    ]
};

fn group_in_core(name: &str) -> Group {
    match name {
        "block" | "beehive" | "loaf" | "boat" | "tub" | "eater" => Group::StillLifes,
        "glider" | "lwss" | "mwss" | "hwss" => Group::Ships,
        "gosper-gun" => Group::Guns,
        "r-pentomino" | "pi-heptomino" | "diehard" | "acorn" => Group::Methuselahs,
        _ => Group::Oscillators,
    }
}

/// The core's come first.
pub fn all() -> &'static [BuiltIn] {
    static ALL: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| {
        let core = patterns::ALL.iter().map(|&(name, description, pattern)| {
            BuiltIn::new(name, description, group_in_core(name), pattern)
        });
        let more = MORE.iter().map(|&(group, name, description, text)| {
            BuiltIn::new(
                name,
                description,
                group,
                Pattern::parse_under(text, AnyRule::LIFE).expect("each has a test"),
            )
        });
        core.chain(more).collect()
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

/// The indices in [`all`] of the patterns that have every word of `query`, the best match first.
pub fn search(query: &str) -> Vec<usize> {
    let words = Vec::from_iter(query.split([' ', '-', '_', ',']).map(key));
    let has_words = |text: &str| words.iter().all(|word| key(text).contains(word));
    let rank = |named: &BuiltIn| {
        let heading = Group::ALL.iter().find(|(group, _)| *group == named.group)?.1;
        let is_match = [
            key(named.name) == key(query),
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
        ] {
            assert_eq!(
                search(query).first().map(|&index| all()[index].name),
                Some(name),
                "{query}"
            );
        }
        assert_eq!((search("").len(), search("glider teapot").len()), (all().len(), 0));
    }
}
