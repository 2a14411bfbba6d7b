//! The rules, made visible.

use embedded_life::Rule;

use super::view::Cell;
use crate::universe::Universe;

/// A cell's neighbourhood, and what comes of it.
pub struct Fate {
    /// The eight neighbours, each with whether it is alive. They are not wrapped onto the board.
    pub neighbours: Vec<(Cell, bool)>,
    is_alive: bool,
    rule: Rule,
}

impl Fate {
    pub fn of(universe: &Universe, (x, y): Cell) -> Self {
        let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
        let neighbours =
            around.filter(|&cell| cell != (x, y)).map(|(x, y)| ((x, y), universe.get(x, y)));
        Self {
            neighbours: neighbours.collect(),
            is_alive: universe.get(x, y),
            rule: universe.rule(),
        }
    }

    pub fn in_words(&self) -> String {
        let count = self.neighbours.iter().filter(|(_, is_alive)| *is_alive).count() as u8;
        let outcome = match (self.is_alive, self.rule.next_state(self.is_alive, count)) {
            (false, true) => "is born",
            (false, false) => "stays dead",
            (true, true) => "survives",
            (true, false) if self.rule != Rule::LIFE => "dies",
            (true, false) if count < 2 => "dies of loneliness",
            (true, false) => "dies of crowding",
        };
        format!("{count} neighbour{}, so it {outcome}", if count == 1 { "" } else { "s" })
    }
}

/// Any Life-like rule, as three sentences.
pub fn rule_in_words(rule: Rule) -> [String; 3] {
    let counts = |is_alive| {
        let counts = (0..=8).filter(|&count| rule.next_state(is_alive, count));
        let mut words: Vec<_> = counts.map(|count| count.to_string()).collect();
        let last = words.pop()?;
        Some(if words.is_empty() {
            format!("exactly {last}")
        } else {
            format!("{} or {last}", words.join(", "))
        })
    };
    [
        counts(false).map_or("No dead cell is ever born.".to_owned(), |counts| {
            format!("A dead cell with {counts} live neighbours is born.")
        }),
        counts(true).map_or("No live cell ever survives.".to_owned(), |counts| {
            format!("A live cell with {counts} live neighbours survives.")
        }),
        "Every other cell dies, or stays dead.".to_owned(),
    ]
}
