//! The name that Catagolue gives to a still life, an oscillator or a spaceship.
//!
//! Every phase is spelt in each of its eight orientations. The shortest spelling wins, and then the
//! first in alphabetical order.

use embedded_life::rule::{AnyRule, Family, Neighbourhood, Notation};

use super::{Kind, cells_of};
use crate::universe::Universe;

const STRIP_ROWS: u64 = 5;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// Larger or slower patterns get no code: nobody could use it.
const MAX_SIDE: u64 = 512;
const MAX_PERIOD: u64 = 4096;

/// `universe` may be in any phase of the pattern.
pub fn of(universe: &Universe, kind: Kind) -> Option<String> {
    let (prefix, period) = match kind {
        Kind::StillLife => (format!("xs{}", universe.census().population), 1),
        Kind::Oscillator { period } => (format!("xp{period}"), period),
        Kind::Spaceship { period, .. } => (format!("xq{period}"), period),
        Kind::Dies { .. } | Kind::Settles { .. } => return None,
    };
    // On a board, the border may have a part in it.
    if period > MAX_PERIOD || universe.board().is_some() || !has_codes(universe.rule()) {
        return None;
    }
    let mut phase = universe.clone();
    let mut best: Option<String> = None;
    for _ in 0..period {
        let live = phase.census().area.filter(|live| live.width.max(live.height) <= MAX_SIDE)?;
        let cells = cells_of(&phase, Some(live));
        let spellings = (0..8).map(|turn| {
            spell(cells.iter().map(|&(x, y, _)| {
                let x = if turn & 1 == 0 { x } else { live.width - 1 - x };
                let y = if turn & 2 == 0 { y } else { live.height - 1 - y };
                if turn & 4 == 0 { (x, y) } else { (y, x) }
            }))
        });
        best = spellings.chain(best).min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        phase.step().ok()?;
    }
    Some(format!("{prefix}_{}", best?))
}

/// A code has no room for dying cells, and stands for all eight orientations.
pub fn has_codes(rule: AnyRule) -> bool {
    let table = rule.table();
    rule.states() == 2
        && table.neighbourhood() != Neighbourhood::Hexagonal
        && matches!(table.notation(), Notation::Counts | Notation::Letters)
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
