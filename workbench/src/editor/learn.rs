//! The rules, made visible.

use embedded_life::rule::{AnyRule, Family};

use super::view::Cell;
use crate::settings::count::generations_in_words;
use crate::universe::Universe;

/// A cell's neighbourhood, and what comes of it.
pub struct Fate {
    /// The neighbours that the rule looks at, each with whether it is alive. They are not wrapped
    /// onto the board.
    pub neighbours: Vec<(Cell, bool)>,
    block: [[bool; 3]; 3],
    state: u8,
    rule: AnyRule,
}

impl Fate {
    pub fn of(universe: &Universe, (x, y): Cell) -> Self {
        let rule = universe.rule();
        let block =
            [-1, 0, 1].map(|down| [-1, 0, 1].map(|right| universe.state(x + right, y + down) == 1));
        let neighbours = places(rule)
            .map(|(column, row)| ((x + column as i64 - 1, y + row as i64 - 1), block[row][column]));
        Self { neighbours: neighbours.collect(), block, state: universe.state(x, y), rule }
    }

    pub fn in_words(&self) -> String {
        let count = self.neighbours.iter().filter(|(_, is_alive)| *is_alive).count() as u8;
        let outcome = match (self.state, self.rule.next_state(self.state, self.block)) {
            (0, 0) => "stays dead",
            (0, _) => "is born",
            (1, 1) => "survives",
            (1, 0) if self.rule != AnyRule::LIFE => "dies",
            (1, 0) if count < 2 => "dies of loneliness",
            (1, 0) => "dies of crowding",
            (1, _) => "starts dying",
            (_, 0) => return "It is dying, and is dead next, whatever its neighbours".to_owned(),
            (_, next) => {
                return format!("It is dying, and goes to state {next} whatever its neighbours");
            }
        };
        let table = self.rule.table();
        let shape = match (table.next_by_count(self.state == 1, count), table.letter(self.block)) {
            (Some(_), _) => String::new(),
            (None, Some(letter)) => {
                format!(" in the shape {count}{letter}")
            }
            (None, _) => " in just these places".to_owned(),
        };
        format!("{count} neighbour{}{shape}, so it {outcome}", if count == 1 { "" } else { "s" })
    }
}

/// The column and row of each neighbour, within the 3x3 block.
fn places(rule: AnyRule) -> impl Iterator<Item = (usize, usize)> {
    let neighbours = rule.table().neighbours();
    (0..9).map(|i| (i % 3, i / 3)).filter(move |&(column, row)| neighbours[row][column])
}

pub fn neighbours_in_words(rule: AnyRule) -> &'static str {
    match places(rule).count() {
        6 => "6 neighbours: all around it but the top right and bottom left",
        4 => "4 neighbours: above, below, left and right",
        _ => "8 neighbours",
    }
}

/// Any rule, as a few sentences.
pub fn rule_in_words(rule: AnyRule) -> Vec<String> {
    let table = rule.table();
    let counts = |is_alive, wanted| {
        let counts = (0..=places(rule).count() as u8)
            .filter(|&count| table.next_by_count(is_alive, count) == wanted);
        let mut words: Vec<_> = counts.map(|count| count.to_string()).collect();
        let last = words.pop()?;
        Some(if words.is_empty() {
            format!("exactly {last}")
        } else {
            format!("{} or {last}", words.join(", "))
        })
    };
    let sentence = |is_alive, cell, outcome, never: &str| match (
        counts(is_alive, Some(true)),
        counts(is_alive, None),
    ) {
        (None, None) => never.to_owned(),
        (Some(always), None) => format!("A {cell} cell with {always} live neighbours {outcome}."),
        (None, Some(some)) => format!(
            "A {cell} cell with {some} live neighbours {outcome} if they lie in certain shapes."
        ),
        (Some(always), Some(some)) => format!(
            "A {cell} cell with {always} live neighbours {outcome}. With {some}, that depends on their shape."
        ),
    };
    let mut sentences = vec![
        sentence(false, "dead", "is born", "No dead cell is ever born."),
        sentence(true, "live", "survives", "No live cell ever survives."),
    ];
    match rule.states() - 2 {
        0 => sentences.push("Every other cell dies, or stays dead.".to_owned()),
        dying => {
            let time = generations_in_words(dying.into());
            sentences.push(format!("Every other live cell is dying for {time}, and then dead."));
            sentences.push("A dying cell counts as no neighbour, and cannot be born.".to_owned());
        }
    }
    sentences
}
