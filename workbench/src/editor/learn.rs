//! The rules, made visible.

use embedded_life::rule::{AnyRule, Block, Family, Neighbourhood, Notation};

use super::view::Cell;
use crate::settings::count::generations_in_words;
use crate::universe::Universe;

/// A cell's neighbourhood, and what comes of it.
pub struct Fate {
    /// The neighbours that the rule looks at, each with whether it is alive. They are not wrapped
    /// onto the board.
    pub neighbours: Vec<(Cell, bool)>,
    block: Block,
    state: u8,
    rule: AnyRule,
}

impl Fate {
    pub fn of(universe: &Universe, (x, y): Cell) -> Self {
        let rule = universe.rule();
        let cell_at = |right: i8, down: i8| (x + i64::from(right), y + i64::from(down));
        let block = Block::from_fn(|right, down| {
            let (x, y) = cell_at(right, down);
            universe.state(x, y) == 1
        });
        let neighbours =
            offsets(rule).map(|(right, down)| (cell_at(right, down), block.has(right, down)));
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
        let shape = match (table.next_by_count(self.state == 1, count), self.block.letter()) {
            (Some(_), _) => String::new(),
            (None, Some(letter)) if table.notation() == Notation::Letters => {
                format!(" in the shape {count}{letter}")
            }
            (None, _) => " in just these places".to_owned(),
        };
        format!("{count} neighbour{}{shape}, so it {outcome}", if count == 1 { "" } else { "s" })
    }
}

/// Where a cell's neighbours lie, as (right, down).
fn offsets(rule: AnyRule) -> impl Iterator<Item = (i8, i8)> {
    let cells = rule.table().neighbourhood().cells();
    let block = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (right, down)));
    block.filter(move |&(right, down)| (right, down) != (0, 0) && cells.has(right, down))
}

pub fn neighbours_in_words(rule: AnyRule) -> &'static str {
    match rule.table().neighbourhood() {
        Neighbourhood::Hexagonal => "6 neighbours: all around it but the top right and bottom left",
        Neighbourhood::VonNeumann => "4 neighbours: above, below, left and right",
        _ => "8 neighbours",
    }
}

/// Any rule, as a few sentences.
pub fn rule_in_words(rule: AnyRule) -> Vec<String> {
    let table = rule.table();
    let counts = |is_alive, wanted| {
        let counts = (0..=offsets(rule).count() as u8)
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
