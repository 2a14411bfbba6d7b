//! Writing a rule of any family, in the one spelling that Golly gives it.

use core::fmt::{self, Write};

use super::block::Block;
use super::table::{Neighbourhood, Spelling, TableRule};
use super::{hensel, map};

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
    match rule.spelling {
        Spelling::Wolfram if states == 2 => {
            let bit = |above: u16| u8::from(rule.lives(Block(above << 6))) << above;
            return write!(f, "W{}", (0..8).map(bit).sum::<u8>());
        }
        Spelling::Map | Spelling::Wolfram => return map::write(rule, states, f),
        Spelling::Counts | Spelling::Letters => {}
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
        if rule.spelling == Spelling::Counts || letters.is_empty() {
            if rule.next_by_count(is_alive, count) == Some(true) {
                write!(f, "{count}")?;
            }
            continue;
        }
        let lives = |index| rule.lives(Block(centre | hensel::example(count, index)));
        let named = (0..letters.len()).filter(|&index| lives(index)).count();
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
        for (index, &(letter, _)) in letters.iter().enumerate() {
            if lives(index) != is_negated {
                f.write_char(letter.into())?;
            }
        }
    }
    Ok(())
}
