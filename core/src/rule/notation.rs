//! Reading a rule of any family from text.
//!
//! The text first becomes a [`Notation`], which is small. Only a rule that needs one is then given
//! a table, so a firmware for Life-like rules links none of that. It is all `const`, so a firmware
//! can also do it at compile time.

use super::block::Block;
use super::error::RuleError;
use super::table::{Neighbourhood, Spelling, TableRule, set_entry};
use super::{Rule, hensel, map};

/// More than every letter of every count takes.
const MAX_LEN: usize = 200;

/// `?`, which a `const fn` cannot use.
macro_rules! checked {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// What the text of a rule says.
pub(crate) struct Notation<'a> {
    transitions: Transitions<'a>,
    neighbourhood: Neighbourhood,
    pub states: u16,
}

enum Transitions<'a> {
    Lists {
        birth: List,
        survival: List,
    },
    /// Its digits.
    Map(&'a [u8]),
    Wolfram(u8),
}

/// For each count of neighbours, a bit for each of its letters.
type List = [u16; 9];

impl TableRule {
    /// Reads a rule as Golly writes it. In a `const`, it is checked at compile time and links no
    /// parser.
    ///
    /// # Panics
    ///
    /// If it is not a rule of two states. For text that comes at run time, use [`str::parse`].
    pub const fn from_notation(text: &str) -> Self {
        match Notation::read(text.as_bytes()) {
            Ok(notation) if notation.states == 2 => notation.table(),
            _ => panic!("this is not a rule of two states"),
        }
    }
}

impl<'a> Notation<'a> {
    pub const fn read(text: &'a [u8]) -> Result<Self, RuleError> {
        match after_map(text) {
            Some(digits) => read_map(digits),
            None => Self::read_without_map(text),
        }
    }

    /// For a family that has no table, and so need not link the reader of one.
    pub const fn read_without_map(mut rest: &[u8]) -> Result<Self, RuleError> {
        if after_map(rest).is_some() {
            return Err(RuleError::NeedsTable);
        }
        // Spaces do not matter, and case matters only for the `C` of `B2/S34C4`.
        let mut buffer = [0; MAX_LEN];
        let mut len = 0;
        let mut capital_letters = 0;
        let mut last_capital_c = None;
        while let [byte, tail @ ..] = rest {
            if len == MAX_LEN {
                return Err(RuleError::Notation);
            }
            let small = byte.to_ascii_lowercase();
            if small != *byte && letter_index(4, small).is_some() {
                capital_letters += 1;
                last_capital_c = if small == b'c' { Some(len) } else { None };
            }
            // The last two bytes are a no-break space.
            if !byte.is_ascii_whitespace() && !matches!(byte, 0xc2 | 0xa0) {
                buffer[len] = small;
                len += 1;
            }
            rest = tail;
        }
        if let (1, Some(index)) = (capital_letters, last_capital_c)
            && let (Some(_), [] | [b'h' | b'v']) =
                number(buffer.split_at(len).0.split_at(index + 1).1)
        {
            buffer[index] = b'g';
        }
        match buffer.split_at(len).0 {
            [b'w', digits @ ..] if number(digits).0.is_some() => read_wolfram(digits),
            [b'r', b'0'..=b'9', ..] => Err(RuleError::LargerThanLife),
            word if is_word(word) => Err(RuleError::UnknownName),
            [lists @ .., b'h'] => read_lists(lists, Neighbourhood::Hexagonal),
            [lists @ .., b'v'] => read_lists(lists, Neighbourhood::VonNeumann),
            lists => read_lists(lists, Neighbourhood::Moore),
        }
    }

    /// Which cells are born and which survive, if that goes only by a count of all eight neighbours.
    pub const fn life_like(&self) -> Option<Rule> {
        let Transitions::Lists { birth, survival } = &self.transitions else { return None };
        match (self.neighbourhood, whole_counts(birth), whole_counts(survival)) {
            (Neighbourhood::Moore, Some(birth), Some(survival)) => Some(Rule { birth, survival }),
            _ => None,
        }
    }

    pub const fn table(&self) -> TableRule {
        let spelling = match &self.transitions {
            Transitions::Lists { birth, survival } if has_letters(birth, survival) => {
                Spelling::Letters
            }
            Transitions::Lists { .. } => Spelling::Counts,
            Transitions::Map(_) => Spelling::Map,
            Transitions::Wolfram(_) => Spelling::Wolfram,
        };
        let mut table = [0; 16];
        let mut block = Block(0);
        while block.0 < Block::COUNT {
            let lives = match &self.transitions {
                Transitions::Lists { birth, survival } => {
                    let list = if block.is_alive() { survival } else { birth };
                    let has_letters = matches!(spelling, Spelling::Letters);
                    let letter = if has_letters { hensel::index_of(block) } else { 0 };
                    list[block.count(self.neighbourhood.cells()) as usize] >> letter & 1 == 1
                }
                Transitions::Map(digits) => {
                    map::lives(digits, block, self.neighbourhood, self.states)
                }
                // Bit `n` says whether a cell is born when the three above it spell `n`.
                Transitions::Wolfram(number) => {
                    block.is_alive() || *number >> (block.0 >> 6) & 1 == 1
                }
            };
            set_entry(&mut table, block, lives);
            block.0 += 1;
        }
        TableRule::new(table, self.neighbourhood, spelling)
    }
}

const fn after_map(text: &[u8]) -> Option<&[u8]> {
    match text.trim_ascii() {
        [b'M' | b'm', b'A' | b'a', b'P' | b'p', digits @ ..] => Some(digits),
        _ => None,
    }
}

/// No notation starts with two letters, but for a rule with no births or no survivals.
const fn is_word(text: &[u8]) -> bool {
    match text {
        [b'b', b's', ..] | [b's', b'b', ..] => matches!(text, [_, _, b'a'..=b'z', ..]),
        [b'b' | b's' | b'g', b'a'..=b'z', ..] => true,
        [b'b' | b's' | b'g', ..] => false,
        _ => matches!(text, [b'a'..=b'z', ..]),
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
        (None, _) => Err(RuleError::Notation),
    }
}

/// Reads `B2-a/S12`, `345/2/4`, `12_2-a_3`, `B2/S345/C4` or `g4b2s345`.
const fn read_lists<'a>(
    mut text: &[u8],
    neighbourhood: Neighbourhood,
) -> Result<Notation<'a>, RuleError> {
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
    if let [b'/' | b'_', b'c' | b'g', digits @ ..] | [b'/' | b'_' | b'c' | b'g', digits @ ..] = rest
    {
        (state_count, rest) = checked!(states(digits));
    }
    let is_moore = matches!(neighbourhood, Neighbourhood::Moore);
    let (birth, survival) = match (first_label, second_label) {
        // Hexagonal rules have letters of their own: o, m and p.
        _ if !rest.is_empty() && !is_moore => return Err(RuleError::NotInNeighbourhood),
        _ if !rest.is_empty() => return Err(RuleError::Notation),
        (Some(b'b'), Some(b's') | None) | (None, Some(b's')) => (first, second),
        (Some(b's'), Some(b'b') | None) | (None, Some(b'b')) => (second, first),
        (None, None) if has_slash => (second, first),
        _ => return Err(RuleError::Notation),
    };
    let fits = match (whole_counts(&birth), whole_counts(&survival)) {
        (Some(birth), Some(survival)) => (birth | survival) >> neighbourhood.len() <= 1,
        _ => is_moore,
    };
    if !fits {
        return Err(RuleError::NotInNeighbourhood);
    }
    let transitions = Transitions::Lists { birth, survival };
    Ok(Notation { transitions, neighbourhood, states: state_count })
}

const fn every_letter(count: u8) -> u16 {
    let letters = hensel::letters(count).len();
    if letters == 0 { 1 } else { (1 << letters) - 1 }
}

/// A bit for each count in a list. `None` if some count has only some of its letters.
const fn whole_counts(list: &List) -> Option<u16> {
    let mut counts = 0;
    let mut count = 0;
    while count <= 8 {
        match list[count as usize] {
            0 => {}
            letters if letters == every_letter(count) => counts |= 1 << count,
            _ => return None,
        }
        count += 1;
    }
    Some(counts)
}

const fn has_letters(birth: &List, survival: &List) -> bool {
    whole_counts(birth).is_none() || whole_counts(survival).is_none()
}

/// Splits off an optional `b` or `s`, and the counts and letters after it.
const fn labelled_list(text: &[u8]) -> Result<(Option<u8>, List, &[u8]), RuleError> {
    let (label, mut text) = match text {
        [label @ (b'b' | b's'), rest @ ..] => (Some(*label), rest),
        _ => (None, text),
    };
    let mut list = [0; 9];
    // The counts so far: those with letters to keep, and those with letters, or none, to leave out.
    let mut keeping = 0;
    let mut leaving_out = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        let count = *digit - b'0';
        if count == 9 {
            return Err(RuleError::NineNeighbours);
        }
        let (is_negated, rest) = match rest {
            [b'-', rest @ ..] => (true, rest),
            _ => (false, rest),
        };
        let (named, rest) = checked!(letters(count, rest, keeping | leaving_out | 1 << count));
        if is_negated || named == 0 {
            let is_first = leaving_out >> count & 1 == 0;
            list[count as usize] =
                if is_first { every_letter(count) } else { list[count as usize] } & !named;
            leaving_out |= 1 << count;
        } else {
            list[count as usize] |= named;
            keeping |= 1 << count;
        }
        if keeping & leaving_out != 0 {
            return Err(RuleError::RepeatedCount(count));
        }
        text = rest;
    }
    Ok((label, list, text))
}

/// Splits off the letters after a count, as a bit for each. `seen` has a bit for each count so far.
const fn letters(count: u8, mut text: &[u8], seen: u16) -> Result<(u16, &[u8]), RuleError> {
    let mut named = 0;
    while let [letter, rest @ ..] = text
        && letter_index(4, *letter).is_some()
    {
        // In `b2/s345c4`, the last 4 cannot be a count again, so it is the number of states.
        if let (b'c', (Some(last @ 2..=8), [])) = (*letter, number(rest))
            && seen >> last & 1 == 1
        {
            break;
        }
        let Some(index) = letter_index(count, *letter) else {
            return Err(RuleError::Letter { count, letter: *letter as char });
        };
        named |= 1 << index;
        text = rest;
    }
    Ok((named, text))
}

const fn letter_index(count: u8, letter: u8) -> Option<usize> {
    let letters = hensel::letters(count);
    let mut index = 0;
    while index < letters.len() {
        if letters[index].0 == letter {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// Reads what follows `MAP`: base64, perhaps `==`, and perhaps a slash and a count of states.
const fn read_map(text: &[u8]) -> Result<Notation<'_>, RuleError> {
    let Some((digits, neighbourhood, rest)) = map::split_digits(text) else {
        return Err(RuleError::Map);
    };
    let states = match if let [b'=', b'=', rest @ ..] = rest { rest } else { rest } {
        [] => 2,
        [b'/', number @ ..] => match states(number) {
            Ok((count, [])) => count,
            Err(RuleError::States) => return Err(RuleError::States),
            _ => return Err(RuleError::Map),
        },
        _ => return Err(RuleError::Map),
    };
    Ok(Notation { transitions: Transitions::Map(digits), neighbourhood, states })
}

const fn read_wolfram<'a>(digits: &[u8]) -> Result<Notation<'a>, RuleError> {
    match number(digits) {
        // An odd one would fill the plane, and Golly has none.
        (Some(number @ 0..=254), []) if number % 2 == 0 => {
            let transitions = Transitions::Wolfram(number as u8);
            Ok(Notation { transitions, neighbourhood: Neighbourhood::Moore, states: 2 })
        }
        _ => Err(RuleError::Notation),
    }
}
