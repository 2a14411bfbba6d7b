//! Writing a rule of any family, in the one spelling that Golly gives it.

use core::fmt::{self, Write};

use super::block::Block;
use super::hensel;
use super::notation::{BASE64, map_entry, map_len};
use super::table::{Neighbourhood, Notation, TableRule};

/// As Golly writes it.
impl fmt::Display for TableRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(self, 2, f)
    }
}

impl fmt::Debug for TableRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(super) fn write(rule: &TableRule, states: u16, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match rule.notation {
        Notation::Wolfram if states == 2 => {
            let bit = |above: u16| u8::from(rule.next_state(Block(above << 6))) << above;
            return write!(f, "W{}", (0..8).map(bit).sum::<u8>());
        }
        Notation::Map | Notation::Wolfram => {
            write_map(rule, f)?;
            return if states > 2 { write!(f, "/{states}") } else { Ok(()) };
        }
        Notation::Counts | Notation::Letters => {}
    }
    if states == 2 {
        f.write_char('B')?;
        write_list(rule, false, f)?;
        f.write_str("/S")?;
        write_list(rule, true, f)?;
    } else {
        write_list(rule, true, f)?;
        f.write_char('/')?;
        write_list(rule, false, f)?;
        write!(f, "/{states}")?;
    }
    f.write_str(match rule.neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    })
}

/// The counts at which a live cell survives, or a dead one is born.
fn write_list(rule: &TableRule, is_alive: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let centre = if is_alive { Block::CENTRE } else { 0 };
    for count in 0..=8 {
        let letters = hensel::letters(count);
        if rule.notation == Notation::Counts || letters.is_empty() {
            if rule.next_by_count(is_alive, count) == Some(true) {
                write!(f, "{count}")?;
            }
            continue;
        }
        let lives = |place| rule.next_state(Block(centre | hensel::example(count, place)));
        let named = (0..letters.len()).filter(|&place| lives(place)).count();
        let unnamed = letters.len() - named;
        if named > 0 {
            write!(f, "{count}")?;
        }
        if named == 0 || unnamed == 0 {
            continue;
        }
        // The shorter spelling wins, and of two that are as long, the one with no minus.
        let is_negated = unnamed + 1 < named;
        if is_negated {
            f.write_char('-')?;
        }
        for (place, &(letter, _)) in letters.iter().enumerate() {
            if lives(place) != is_negated {
                f.write_char(letter.into())?;
            }
        }
    }
    Ok(())
}

fn write_map(rule: &TableRule, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut digits = [0u8; map_len(Neighbourhood::Moore)];
    for block in (0..Block::COUNT).map(Block).filter(|&block| rule.next_state(block)) {
        let entry = map_entry(block, rule.neighbourhood);
        digits[entry / 6] |= 1 << (5 - entry % 6);
    }
    f.write_str("MAP")?;
    for &digit in &digits[..map_len(rule.neighbourhood)] {
        f.write_char(BASE64[usize::from(digit)].into())?;
    }
    Ok(())
}
