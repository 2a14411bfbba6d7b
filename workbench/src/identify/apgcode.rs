//! The name that Catagolue gives to a still life, an oscillator or a spaceship.
//!
//! Every phase is spelt in each of its eight orientations, or twelve on a hexagonal grid. The shortest
//! spelling wins, and then the first in alphabetical order. Dying cells add layers, joined by `_`.

use embedded_life::rule::{AnyRule, Family};

use super::{Cell, Kind, Place, cells_of};
use crate::universe::Universe;

const STRIP_ROWS: u64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// Larger or slower patterns get no code: nobody could use it.
const MAX_SIDE: u64 = 512;
const MAX_PERIOD: u64 = 4096;

/// `universe` may be in any phase of the pattern.
pub fn of(universe: &Universe, kind: Kind) -> Option<String> {
    let (period, moves) = match kind {
        Kind::StillLife => (1, false),
        Kind::Oscillator { period } => (period, false),
        Kind::Spaceship { period, .. } => (period, true),
        _ => return None,
    };
    // On a board, the border may have a part in it.
    if period > MAX_PERIOD || universe.board().is_some() || !has_codes(universe.rule()) {
        return None;
    }
    let mut phase = universe.clone();
    let mut spellings = Vec::new();
    for _ in 0..period {
        phase.census().area.filter(|live| live.width.max(live.height) <= MAX_SIDE)?;
        spellings.push(best_spelling(&cells_of(&phase), phase.rule())?);
        phase.step().ok()?;
    }
    with_prefix(spellings, universe.population() as usize, moves)
}

/// The code of an object, from the cells of each of its phases.
pub(super) fn of_phases(phases: &[Vec<Cell>], moves: bool, rule: AnyRule) -> Option<String> {
    let spellings = phases.iter().map(|cells| best_spelling(cells, rule)).collect::<Option<_>>()?;
    with_prefix(spellings, phases[0].len(), moves)
}

fn with_prefix(spellings: Vec<String>, population: usize, moves: bool) -> Option<String> {
    let prefix = match spellings.len() {
        period if moves => format!("xq{period}"),
        1 => format!("xs{population}"),
        period => format!("xp{period}"),
    };
    Some(format!("{prefix}_{}", best(spellings.into_iter())?))
}

fn best(spellings: impl Iterator<Item = String>) -> Option<String> {
    spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// The same for a shape in any place and orientation. `None` if it is too large.
pub(super) fn best_spelling(cells: &[Cell], rule: AnyRule) -> Option<String> {
    let &(first_x, first_y, _) = cells.first()?;
    let near_first = |&(x, y, _): &Cell| Some((x.checked_sub(first_x)?, y.checked_sub(first_y)?));
    let mut places: Vec<Place> = cells.iter().map(near_first).collect::<Option<_>>()?;
    let (left, top) = corner(&places);
    if places.iter().any(|&(x, y)| x.abs_diff(left).max(y.abs_diff(top)) >= MAX_SIDE) {
        return None;
    }
    let layers = Vec::from_iter(cells.iter().map(|&(.., state)| layers_of(state, rule.states())));
    let (turns, turn): (_, fn(Place) -> Place) = match is_hexagonal(rule) {
        true => (6, |(x, y)| (y, y - x)),
        false => (4, |(x, y)| (y, -x)),
    };
    let mut spellings = Vec::new();
    for _ in 0..turns {
        let mirrored = Vec::from_iter(places.iter().map(|&(x, y)| (y, x)));
        spellings.extend([spell_layers(&places, &layers), spell_layers(&mirrored, &layers)]);
        places.iter_mut().for_each(|place| *place = turn(*place));
    }
    best(spellings.into_iter())
}

/// A code stands for every orientation, so the rule must treat those alike.
pub fn has_codes(rule: AnyRule) -> bool {
    let table = rule.table();
    let only_counts = || {
        (0..=6).all(|count| {
            [false, true].iter().all(|&cell| table.next_by_count(cell, count).is_some())
        })
    };
    table.is_isotropic() || (is_hexagonal(rule) && only_counts())
}

fn is_hexagonal(rule: AnyRule) -> bool {
    rule.table().neighbours()[0] == [true, true, false]
}

/// A bit for each layer that a cell is in: the first if it is alive, and the second if it is dying.
/// The others count how many more states it has to go through.
fn layers_of(state: u8, states: u16) -> u16 {
    if state == 1 { 1 } else { 2 | (states - 1 - u16::from(state)) << 2 }
}

fn corner(places: &[Place]) -> Place {
    places.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)))
}

fn spell_layers(places: &[Place], layers: &[u16]) -> String {
    let (left, top) = corner(places);
    let last = layers.iter().max().map_or(0, |most| most.ilog2());
    let spell_layer = |layer: u32| {
        let within = places.iter().zip(layers).filter(|&(_, layers)| layers >> layer & 1 == 1);
        let text = spell(within.map(|(&(x, y), _)| (x.abs_diff(left), y.abs_diff(top))));
        if text.is_empty() { "0".to_owned() } else { text }
    };
    Vec::from_iter((0..=last).map(spell_layer)).join("_")
}

fn spell(cells: impl Iterator<Item = (u64, u64)>) -> String {
    let mut strips: Vec<Vec<u8>> = Vec::new();
    for (x, y) in cells {
        let x = x as usize;
        let strip = (y / STRIP_ROWS) as usize;
        strips.resize(strips.len().max(strip + 1), Vec::new());
        let columns = &mut strips[strip];
        columns.resize(columns.len().max(x + 1), 0);
        columns[x] |= 1 << (y % STRIP_ROWS);
    }
    strips.iter().map(|columns| spell_strip(columns)).collect::<Vec<_>>().join("z")
}

fn spell_strip(mut columns: &[u8]) -> String {
    let mut text = String::new();
    while let Some(&first) = columns.first() {
        let empty = columns.iter().take(39).take_while(|&&column| column == 0).count();
        match empty {
            0 | 1 => text.push(DIGITS[usize::from(first)].into()),
            2 => text.push('w'),
            3 => text.push('x'),
            _ => text.extend(['y', DIGITS[empty - 4].into()]),
        }
        columns = &columns[empty.max(1)..];
    }
    text
}
