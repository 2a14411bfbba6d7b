//! `MAP` rules, which spell out their whole table in base64.
//!
//! There is an entry for each way that a cell and its neighbours can be, six to a digit.

use core::fmt::{self, Write};

use super::block::Block;
use super::table::{Neighbourhood, TableRule};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const fn digit_count(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.len()).div_ceil(6)
}

const fn value_of(digit: u8) -> Option<u8> {
    let mut value = 0;
    while value < BASE64.len() {
        if BASE64[value] == digit {
            return Some(value as u8);
        }
        value += 1;
    }
    None
}

/// Splits off the digits of a table. Their number tells its neighbourhood.
pub(super) const fn split_digits(text: &[u8]) -> Option<(&[u8], Neighbourhood, &[u8])> {
    let neighbourhood = match text.len() {
        ..22 => Neighbourhood::VonNeumann,
        22..86 => Neighbourhood::Hexagonal,
        86.. => Neighbourhood::Moore,
    };
    let Some((digits, rest)) = text.split_at_checked(digit_count(neighbourhood)) else {
        return None;
    };
    let mut unchecked = digits;
    while let [digit, others @ ..] = unchecked {
        if value_of(*digit).is_none() {
            return None;
        }
        unchecked = others;
    }
    Some((digits, neighbourhood, rest))
}

/// The entry for a block: the bits of its cells that count, in the order that Golly takes them.
const fn entry_of(block: Block, neighbourhood: Neighbourhood, states: u16) -> usize {
    let mut cells: &[u8] = match neighbourhood {
        Neighbourhood::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        Neighbourhood::VonNeumann => &[7, 5, 4, 3, 1],
        // Golly's algorithms for two states start with the bottom pair, and its algorithm for
        // Generations with the top pair.
        Neighbourhood::Hexagonal if states == 2 => &[1, 0, 5, 4, 3, 8, 7],
        Neighbourhood::Hexagonal => &[8, 7, 5, 4, 3, 1, 0],
    };
    let mut entry = 0;
    while let [bit, rest @ ..] = cells {
        entry = entry << 1 | (block.0 >> *bit & 1) as usize;
        cells = rest;
    }
    entry
}

/// Whether the middle of a block is alive in the next generation.
pub(super) const fn lives(
    digits: &[u8],
    block: Block,
    neighbourhood: Neighbourhood,
    states: u16,
) -> bool {
    let entry = entry_of(block, neighbourhood, states);
    matches!(value_of(digits[entry / 6]), Some(value) if value >> (5 - entry % 6) & 1 == 1)
}

pub(super) fn write(rule: &TableRule, states: u16, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut values = [0u8; digit_count(Neighbourhood::Moore)];
    for block in (0..Block::COUNT).map(Block).filter(|&block| rule.lives(block)) {
        let entry = entry_of(block, rule.neighbourhood, states);
        values[entry / 6] |= 1 << (5 - entry % 6);
    }
    f.write_str("MAP")?;
    for &value in &values[..digit_count(rule.neighbourhood)] {
        f.write_char(BASE64[usize::from(value)].into())?;
    }
    if states > 2 { write!(f, "/{states}") } else { Ok(()) }
}
