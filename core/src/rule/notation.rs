//! Reading a rule of any family from text. It is all `const`, so a firmware can do it at compile
//! time.

use super::block::Block;
use super::hensel;
use super::parse::RuleError;
use super::table::{Neighbourhood, Notation, TableRule, set_entry};

/// More than every letter of every count takes.
const MAX_LEN: usize = 200;
pub(super) const BASE64: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// A rule's table, and how many states it has.
type Parsed = Result<(TableRule, u16), RuleError>;

/// `?`, which a `const fn` cannot use.
macro_rules! checked {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

impl TableRule {
    /// Reads a rule as Golly writes it. In a `const`, it is checked at compile time and links no
    /// parser.
    ///
    /// # Panics
    ///
    /// If it is not a rule of two states. For text that comes at run time, parse an
    /// [`AnyRule`](super::AnyRule).
    pub const fn from_notation(text: &str) -> Self {
        match parse(text) {
            Ok((rule, 2)) => rule,
            _ => panic!("this is not a rule of two states"),
        }
    }
}

pub(super) const fn parse(text: &str) -> Parsed {
    let mut rest = text.trim_ascii().as_bytes();
    if let [b'M' | b'm', b'A' | b'a', b'P' | b'p', digits @ ..] = rest {
        return map(digits);
    }
    // Everywhere else, neither spaces nor the case of a letter matter.
    let mut buffer = [0; MAX_LEN];
    let mut len = 0;
    while let [byte, tail @ ..] = rest {
        if len == MAX_LEN {
            return Err(RuleError::OtherAutomaton);
        }
        if !byte.is_ascii_whitespace() {
            buffer[len] = byte.to_ascii_lowercase();
            len += 1;
        }
        rest = tail;
    }
    match buffer.split_at(len).0 {
        [b'w', digits @ ..] => wolfram(digits),
        [b'r', b'0'..=b'9', ..] => Err(RuleError::LargerThanLife),
        [lists @ .., b'h'] => counts(lists, Neighbourhood::Hexagonal),
        [lists @ .., b'v'] => counts(lists, Neighbourhood::VonNeumann),
        lists => counts(lists, Neighbourhood::Moore),
    }
}

/// Splits off a number. `None` if there is no digit.
const fn number(mut text: &[u8]) -> (Option<u16>, &[u8]) {
    let mut value = None;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        let so_far: u16 = if let Some(so_far) = value { so_far } else { 0 };
        value = Some(so_far.saturating_mul(10).saturating_add((*digit - b'0') as u16));
        text = rest;
    }
    (value, text)
}

const fn states(text: &[u8]) -> Result<(u16, &[u8]), RuleError> {
    match number(text) {
        (Some(states @ 2..=256), rest) => Ok((states, rest)),
        (Some(_), _) => Err(RuleError::States),
        (None, _) => Err(RuleError::OtherAutomaton),
    }
}

/// For each count of neighbours, a bit for each of its letters.
type List = [u16; 9];

/// Reads `B2-a/S12`, `345/2/4`, `B2/S345/C4` or `g4b2s345`.
const fn counts(mut text: &[u8], neighbourhood: Neighbourhood) -> Parsed {
    let mut state_count = 2;
    if let [b'g', digits @ ..] = text {
        (state_count, text) = checked!(states(digits));
    }
    let (first_label, first, rest) = checked!(labelled_list(text));
    let (has_slash, rest) = match rest {
        [b'/' | b'_', rest @ ..] => (true, rest),
        _ => (false, rest),
    };
    let (second_label, second, mut rest) = checked!(labelled_list(rest));
    if let [b'/', b'c' | b'g', digits @ ..] | [b'/' | b'g', digits @ ..] = rest {
        (state_count, rest) = checked!(states(digits));
    }
    let (birth, survival) = match (first_label, second_label) {
        _ if !rest.is_empty() => return Err(RuleError::OtherAutomaton),
        (Some(b'b'), Some(b's') | None) | (None, Some(b's')) => (first, second),
        (Some(b's'), Some(b'b') | None) | (None, Some(b'b')) => (second, first),
        (None, None) if has_slash => (second, first),
        _ => return Err(RuleError::OtherAutomaton),
    };
    Ok((checked!(table_of(&birth, &survival, neighbourhood)), state_count))
}

const fn every_letter(count: u8) -> u16 {
    let letters = hensel::letters(count).len();
    if letters == 0 { 1 } else { (1 << letters) - 1 }
}

/// Splits off an optional `b` or `s`, and the counts and letters after it.
const fn labelled_list(text: &[u8]) -> Result<(Option<u8>, List, &[u8]), RuleError> {
    let (label, mut text) = match text {
        [label @ (b'b' | b's'), rest @ ..] => (Some(*label), rest),
        _ => (None, text),
    };
    let mut list = [0; 9];
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        let count = *digit - b'0';
        if count == 9 {
            return Err(RuleError::NineNeighbours);
        }
        let (is_negated, rest) = match rest {
            [b'-', rest @ ..] => (true, rest),
            _ => (false, rest),
        };
        let (named, rest) = checked!(letters(count, rest));
        list[count as usize] |=
            if is_negated || named == 0 { every_letter(count) & !named } else { named };
        text = rest;
    }
    Ok((label, list, text))
}

/// Splits off the letters after a count, as a bit for each.
const fn letters(count: u8, mut text: &[u8]) -> Result<(u16, &[u8]), RuleError> {
    let mut named = 0;
    while let [letter, rest @ ..] = text
        && place_among(4, *letter).is_some()
    {
        let Some(place) = place_among(count, *letter) else {
            return Err(RuleError::Letter);
        };
        named |= 1 << place;
        text = rest;
    }
    Ok((named, text))
}

const fn place_among(count: u8, letter: u8) -> Option<usize> {
    let letters = hensel::letters(count);
    let mut place = 0;
    while place < letters.len() {
        if letters[place].0 == letter {
            return Some(place);
        }
        place += 1;
    }
    None
}

const fn table_of(
    birth: &List,
    survival: &List,
    neighbourhood: Neighbourhood,
) -> Result<TableRule, RuleError> {
    let neighbours = neighbourhood.cells().0;
    let mut notation = Notation::Counts;
    let mut count = 0;
    while count <= 8 {
        let (born, survives) = (birth[count as usize], survival[count as usize]);
        let every = every_letter(count);
        if (born != 0 && born != every) || (survives != 0 && survives != every) {
            notation = Notation::Letters;
        }
        let is_too_many = born | survives != 0 && count as u32 > neighbours.count_ones();
        if is_too_many || (matches!(notation, Notation::Letters) && neighbours != Block::NEIGHBOURS)
        {
            return Err(RuleError::NotInNeighbourhood);
        }
        count += 1;
    }
    let mut table = [0; 16];
    let mut block = Block(0);
    while block.0 < Block::COUNT {
        let list = if block.is_alive() { survival } else { birth };
        let place = if matches!(notation, Notation::Letters) { hensel::place_of(block) } else { 0 };
        set_entry(&mut table, block, list[block.count(neighbours) as usize] >> place & 1 == 1);
        block.0 += 1;
    }
    Ok(TableRule::new(table, neighbourhood, notation))
}

/// The characters in the MAP of a neighbourhood, which has an entry for each way that it and the
/// cell itself can be.
pub(super) const fn map_len(neighbourhood: Neighbourhood) -> usize {
    (2usize << neighbourhood.cells().0.count_ones()).div_ceil(6)
}

/// The entry of such a MAP that a block has: its bits, with those that do not count left out.
pub(super) const fn map_entry(block: Block, neighbourhood: Neighbourhood) -> usize {
    let counted = neighbourhood.cells().0 | Block::CENTRE;
    let mut entry = 0;
    let mut bit = 9;
    while bit > 0 {
        bit -= 1;
        if counted >> bit & 1 == 1 {
            entry = entry << 1 | (block.0 >> bit & 1) as usize;
        }
    }
    entry
}

/// Reads what follows `MAP`: base64, perhaps `==`, and perhaps a slash and a count of states.
const fn map(text: &[u8]) -> Parsed {
    let neighbourhood = match text.len() {
        ..22 => Neighbourhood::VonNeumann,
        22..86 => Neighbourhood::Hexagonal,
        86.. => Neighbourhood::Moore,
    };
    let Some((digits, rest)) = text.split_at_checked(map_len(neighbourhood)) else {
        return Err(RuleError::Map);
    };
    let rest = if let [b'=', b'=', rest @ ..] = rest { rest } else { rest };
    let state_count = match rest {
        [] => 2,
        [b'/', number @ ..] => match states(number) {
            Ok((count, [])) => count,
            Err(RuleError::States) => return Err(RuleError::States),
            _ => return Err(RuleError::Map),
        },
        _ => return Err(RuleError::Map),
    };
    let mut table = [0; 16];
    let mut block = Block(0);
    while block.0 < Block::COUNT {
        let entry = map_entry(block, neighbourhood);
        let six_entries = checked!(base64_value(digits[entry / 6]));
        set_entry(&mut table, block, six_entries >> (5 - entry % 6) & 1 == 1);
        block.0 += 1;
    }
    Ok((TableRule::new(table, neighbourhood, Notation::Map), state_count))
}

const fn base64_value(digit: u8) -> Result<usize, RuleError> {
    let mut value = 0;
    while value < BASE64.len() {
        if BASE64[value] == digit {
            return Ok(value);
        }
        value += 1;
    }
    Err(RuleError::Map)
}

/// Bit `n` of the number says whether a cell is born when the three above it spell `n`.
const fn wolfram(digits: &[u8]) -> Parsed {
    let (Some(number @ 0..=254), []) = number(digits) else {
        return Err(RuleError::OtherAutomaton);
    };
    // An odd one would fill the plane, and Golly has none.
    if number % 2 == 1 {
        return Err(RuleError::OtherAutomaton);
    }
    let mut table = [0; 16];
    let mut block = Block(0);
    while block.0 < Block::COUNT {
        set_entry(&mut table, block, block.is_alive() || number >> (block.0 >> 6) & 1 == 1);
        block.0 += 1;
    }
    Ok((TableRule::new(table, Neighbourhood::Moore, Notation::Wolfram), 2))
}
