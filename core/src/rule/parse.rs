//! Reading a rule from text.

use core::{fmt, str::FromStr};

use super::Rule;

const NAMES: &[(&str, Rule)] = &[
    ("life", Rule::LIFE),
    ("conway", Rule::LIFE),
    ("conwayslife", Rule::LIFE),
    ("conwaysgameoflife", Rule::LIFE),
    ("gameoflife", Rule::LIFE),
    ("highlife", Rule::new(&[3, 6], &[2, 3])),
    ("seeds", Rule::new(&[2], &[])),
    ("daynight", DAY_AND_NIGHT),
    ("dayandnight", DAY_AND_NIGHT),
    ("lifewithoutdeath", Rule::new(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
    ("34life", Rule::new(&[3, 4], &[3, 4])),
    ("2x2", Rule::new(&[3, 6], &[1, 2, 5])),
    ("anneal", Rule::new(&[4, 6, 7, 8], &[3, 5, 6, 7, 8])),
    ("coral", Rule::new(&[3], &[4, 5, 6, 7, 8])),
    ("diamoeba", Rule::new(&[3, 5, 6, 7, 8], &[5, 6, 7, 8])),
    ("drylife", Rule::new(&[3, 7], &[2, 3])),
    ("maze", Rule::new(&[3], &[1, 2, 3, 4, 5])),
    ("mazectric", Rule::new(&[3], &[1, 2, 3, 4])),
    ("morley", MORLEY),
    ("move", MORLEY),
    ("replicator", Rule::new(&[1, 3, 5, 7], &[1, 3, 5, 7])),
];
const DAY_AND_NIGHT: Rule = Rule::new(&[3, 6, 7, 8], &[3, 4, 6, 7, 8]);
const MORLEY: Rule = Rule::new(&[3, 6, 8], &[2, 4, 5]);

/// Why some text is not a rule that this crate runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RuleError {
    /// It counts nine neighbours.
    NineNeighbours,
    /// It has more than two states, as `345/2/4` has.
    Generations,
    /// It depends on where the neighbours are, as `B2-a/S12` does.
    NonTotalistic,
    /// It uses hexagonal or von Neumann neighbours, as `B2/S34H` does.
    Neighbourhood,
    /// It is neither B/S notation nor a known name.
    Unknown,
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NineNeighbours => "it counts 9 neighbours, but a cell has only 8",
            Self::Generations => "Generations rules have more than two states",
            Self::NonTotalistic => "non-totalistic rules need more than a count of neighbours",
            Self::Neighbourhood => "hexagonal and von Neumann neighbourhoods are not supported",
            Self::Unknown => "expected a Life-like rule such as B3/S23, 23/3 or HighLife",
        })
    }
}

impl core::error::Error for RuleError {}

/// Reads `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first) or a common name.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        by_name(text).map_or_else(|| by_notation(text.trim()), Ok)
    }
}

fn by_name(text: &str) -> Option<Rule> {
    let letters = text
        .chars()
        .filter(|&c| !c.is_whitespace() && !matches!(c, '&' | '\'' | '’' | '-' | '_'))
        .map(|c| c.to_ascii_lowercase());
    let named = NAMES.iter().find(|(name, _)| letters.clone().eq(name.chars()));
    named.map(|&(_, rule)| rule)
}

fn by_notation(text: &str) -> Result<Rule, RuleError> {
    let (first_label, first, rest) = count_list(text)?;
    let after_slash = rest.strip_prefix(['/', '_']);
    let (second_label, second, rest) = count_list(after_slash.unwrap_or(rest))?;
    if !rest.is_empty() {
        return Err(family_of(text, rest));
    }
    let (birth, survival) = match (first_label, second_label) {
        (Some('b'), Some('s')) => (first, second),
        (Some('s'), Some('b')) => (second, first),
        (Some('b'), None) if after_slash.is_some() || (first != 0 && second == 0) => {
            (first, second)
        }
        (None, None) if after_slash.is_some() => (second, first),
        _ => return Err(RuleError::Unknown),
    };
    Ok(Rule { birth, survival })
}

/// Splits off an optional `B` or `S` and the digits after it.
fn count_list(text: &str) -> Result<(Option<char>, u16, &str), RuleError> {
    let text = text.trim_start();
    let label = text.chars().next().map(|c| c.to_ascii_lowercase());
    let label = label.filter(|c| matches!(c, 'b' | 's'));
    let digits = text[usize::from(label.is_some())..].trim_start();
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut set = 0;
    for digit in digits[..digits.len() - rest.len()].bytes() {
        if digit == b'9' {
            return Err(RuleError::NineNeighbours);
        }
        set |= 1 << (digit - b'0');
    }
    Ok((label, set, rest.trim_start()))
}

/// Names the family of a rule from the `rest` that B/S notation could not account for.
fn family_of(text: &str, rest: &str) -> RuleError {
    let only = |allowed: &str| rest.chars().all(|c| allowed.contains(c.to_ascii_lowercase()));
    if !text.contains(|c: char| c.is_ascii_digit()) || rest == text {
        RuleError::Unknown
    } else if only("hv") {
        RuleError::Neighbourhood
    } else if only("/cg0123456789") {
        RuleError::Generations
    } else if only("/s012345678-aceijknqrtwyz") {
        RuleError::NonTotalistic
    } else {
        RuleError::Unknown
    }
}
