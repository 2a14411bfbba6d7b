//! The name that Catagolue gives to a still life, an oscillator or a spaceship.
//!
//! Every phase is spelt in each of its eight orientations. The shortest spelling wins, and then the
//! first in alphabetical order.

use embedded_life::rule::{AnyRule, Family};

use super::{Cell, Kind, cells_of};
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
        spellings.push(best_spelling(&cells_of(&phase))?);
        phase.step().ok()?;
    }
    with_prefix(spellings, universe.population() as usize, moves)
}

/// The code of an object, from the cells of each of its phases.
pub(super) fn of_phases(phases: &[Vec<Cell>], moves: bool) -> Option<String> {
    let spellings = phases.iter().map(|cells| best_spelling(cells)).collect::<Option<_>>()?;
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
pub(super) fn best_spelling(cells: &[Cell]) -> Option<String> {
    let range = |along: fn(&Cell) -> i64| {
        Some((cells.iter().map(along).min()?, cells.iter().map(along).max()?))
    };
    let (left, right) = range(|cell| cell.0)?;
    let (top, bottom) = range(|cell| cell.1)?;
    if right.abs_diff(left).max(bottom.abs_diff(top)) >= MAX_SIDE {
        return None;
    }
    best((0..8).map(|turn| {
        spell(cells.iter().map(|&(x, y)| {
            let x = x.abs_diff(if turn & 1 == 0 { left } else { right });
            let y = y.abs_diff(if turn & 2 == 0 { top } else { bottom });
            if turn & 4 == 0 { (x, y) } else { (y, x) }
        }))
    }))
}

/// A code has no room for dying cells, and stands for all eight orientations.
pub fn has_codes(rule: AnyRule) -> bool {
    rule.states() == 2 && rule.table().is_isotropic()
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
