//! The body of RLE: runs of `b` and `o`, rows ended by `$`, and `!` at the end.

use super::header::{BOUNDARY_STATE, HISTORY_STATES, SUPER_STATES};
use crate::error::{Cause, Excerpt};
use crate::read::body::{BodySize, CellRun, Decoder, MAX_EXTENT, Result};
use crate::read::lines::{Line, lines_in_block};
use crate::read::scan;

/// Whether a line is RLE that has lost its header.
///
/// RLE's lines break only for length. So a short line with no `$` and no `!` might as well be a
/// title, such as `Bob`, or one row of a picture.
pub fn starts_here(line: Line<'_>, states: u16) -> Result<'_, bool> {
    const WRAPPED_LEN: usize = 30;
    if !has_runs(line.text, states) {
        return Ok(false);
    }
    let rest = || lines_in_block(line.onward).map(|line| line.text);
    let is_clear = match line.next_content() {
        // Only counts and `$` would be rows of 0 and 1, and not an empty pattern.
        _ if !rest()
            .take(64)
            .any(|text| text.contains(|c: char| c.is_alphabetic() || c == '!')) =>
        {
            false
        }
        _ if line.text.contains(['$', '!']) => true,
        // Long lines that never end a row are the rows of some other format.
        Some(_) if line.text.len() >= WRAPPED_LEN => rest().any(|text| text.contains(['$', '!'])),
        None if line.text.len() >= WRAPPED_LEN => true,
        Some(next) => next.text.starts_with(['$', '!']),
        None => line.text.contains(|c: char| c.is_ascii_digit()),
    };
    if is_clear { Ok(true) } else { Err(Cause::CellsOrWords.at(line.text)) }
}

fn has_runs(line: &str, states: u16) -> bool {
    let runs = line.split_inclusive('!').next().unwrap_or(line);
    let has_states = states > 2 && runs.contains(['$', '!']);
    let is_state = |c: char| has_states && matches!(c, 'A'..='X' | 'p'..='y');
    let is_stray = |&c: &char| {
        !(c.is_ascii_digit() || scan::is_blank(c) || "boxBOXA.$!".contains(c) || is_state(c))
    };
    let strays = runs.chars().filter(is_stray).count();
    if strays == 0 {
        runs.contains(['b', 'o', 'B', 'O', 'A', '$']) || (has_states && runs.contains(is_state))
    } else {
        // Damaged, but still RLE, so that the error can point at the damage.
        runs.contains('$') && strays * 3 <= runs.len()
    }
}

pub fn decoder(marked_states: Option<u16>) -> Decoder {
    match marked_states {
        None => decode,
        Some(HISTORY_STATES) => decode_marked::<HISTORY_STATES>,
        Some(_) => decode_marked::<SUPER_STATES>,
    }
}

pub fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    // `B` is a capital `b` unless the text also has `A`, which makes it a third state.
    let mut has_a = false;
    let mut has_capital_b = false;
    let mut previous = 'b';
    decode_two_states(body, sink, &mut |letter| {
        // `yA` is one cell of a rule with hundreds of states.
        let is_second_letter = previous == 'y';
        previous = letter;
        has_a |= letter == 'A';
        has_capital_b |= letter == 'B';
        match letter {
            'A' | 'B' if has_a && has_capital_b => None,
            'A'..='X' if is_second_letter => None,
            'b' | 'B' | '.' => Some(false),
            'o' | 'O' | 'A' | 'x' | 'X' | 'y' | 'z' => Some(true),
            _ => None,
        }
    })
}

/// For a rule with History or Super, whose odd states are alive.
fn decode_marked<'a, const STATES: u16>(
    body: &'a str,
    sink: &mut dyn FnMut(CellRun),
) -> Result<'a, BodySize> {
    let mut read_letter = states_below(STATES, 'p');
    decode_with(body, sink, &mut |letter| {
        // The text may have lost its letter case.
        let letter = match letter {
            'a'..='e' => letter.to_ascii_uppercase(),
            'O' => 'o',
            _ => letter,
        };
        match read_letter(letter)? {
            Letter::State(state) if u16::from(state) == BOUNDARY_STATE => None,
            Letter::State(state) => Some(Letter::State(state % 2)),
            other => Some(other),
        }
    })
}

/// For a rule with dying states. `A` to `X` are states 1 to 24, and `pA` to `yO` go on from there.
pub fn decode_states<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    decode_with(body, sink, &mut states_below(256, 'p'))
}

/// Fails at the first cell in a state that the rule does not have.
pub fn check_states(body: &str, states: u16) -> Result<'_, ()> {
    decode_with(body, &mut |_| (), &mut states_below(states, 'p')).map(drop)
}

/// What a letter stands for.
pub enum Letter {
    State(u8),
    /// The first of two letters, which only together give a state.
    Prefix,
    /// A state that the rule does not have.
    Outside(u16),
}

/// Reads states in capitals, after a prefix from `first_prefix` on for those past 24.
pub fn states_below(states: u16, first_prefix: char) -> impl FnMut(char) -> Option<Letter> {
    let mut base = 0;
    move |letter| {
        let state = match (std::mem::take(&mut base), letter) {
            (base, 'A'..='X') => base + letter as u16 - 'A' as u16 + 1,
            (1.., _) => return None,
            (_, '.') => 0,
            _ if (first_prefix..).take(10).any(|prefix| prefix == letter) => {
                base = 24 * (letter as u16 - first_prefix as u16 + 1);
                return Some(Letter::Prefix);
            }
            (_, 'b') => 0,
            (_, 'o') => 1,
            _ => return None,
        };
        Some(if state < states { Letter::State(state as u8) } else { Letter::Outside(state) })
    }
}

fn decode_two_states<'a>(
    body: &'a str,
    sink: &mut dyn FnMut(CellRun),
    is_alive: &mut impl FnMut(char) -> Option<bool>,
) -> Result<'a, BodySize> {
    decode_with(body, sink, &mut |letter| Some(Letter::State(is_alive(letter)?.into())))
}

fn decode_with<'a>(
    body: &'a str,
    sink: &mut dyn FnMut(CellRun),
    read_letter: &mut impl FnMut(char) -> Option<Letter>,
) -> Result<'a, BodySize> {
    let lines = lines_in_block(body).map(|line| line.text).filter(|text| !text.starts_with('#'));
    decode_lines(lines, sink, read_letter)
}

/// Decodes lines that hold nothing but runs.
pub fn decode_lines<'a>(
    lines: impl Iterator<Item = &'a str>,
    sink: &mut dyn FnMut(CellRun),
    read_letter: &mut impl FnMut(char) -> Option<Letter>,
) -> Result<'a, BodySize> {
    let (mut x, mut y) = (0, 0);
    // The digits so far, and where they began. Even a line break may split them.
    let mut count: Option<(i64, &str)> = None;
    for line in lines {
        let mut rest = line;
        while let Some(c) = rest.chars().next() {
            let here = rest;
            rest = &rest[c.len_utf8()..];
            if !c.is_ascii_graphic() && scan::is_blank(c) {
                continue;
            }
            if let Some(digit) = c.to_digit(10) {
                let (value, start) = count.unwrap_or((0, here));
                count = Some(((value * 10 + i64::from(digit)).min(MAX_EXTENT + 1), start));
                continue;
            }
            let counted = count.take();
            let (len, start) = counted.unwrap_or((1, here));
            let mut run = CellRun { x, y, len, state: 0 };
            match c {
                '!' => return Ok(BodySize::Unknown),
                _ if len == 0 => {
                    return Err(Cause::Expected("a count of at least 1").at(start));
                }
                '$' => {
                    x = 0;
                    y += len;
                }
                _ => {
                    match read_letter(c) {
                        Some(Letter::State(state)) => run.state = state,
                        Some(Letter::Prefix) => {
                            count = counted;
                            continue;
                        }
                        Some(Letter::Outside(state)) => {
                            return Err(Cause::StateOutsideRule(state).at(here));
                        }
                        None if matches!(c, 'A'..='X') => {
                            return Err(Cause::State(c).at(here));
                        }
                        None => return Err(scan::unexpected(here)),
                    }
                    x += len;
                }
            }
            if x > MAX_EXTENT || y > MAX_EXTENT {
                let digits = start.bytes().take_while(u8::is_ascii_digit).count();
                return Err(Cause::TooLarge(Excerpt::new(&start[..digits.max(1)])).at(start));
            }
            if run.state > 0 {
                sink(run);
            }
        }
    }
    match count {
        Some((_, start)) => Err(Cause::Expected("'b', 'o' or '$' after this count").at(start)),
        None => Ok(BodySize::Unclosed(y as usize + usize::from(x > 0))),
    }
}
