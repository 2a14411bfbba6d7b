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
    ("amoeba", Rule::new(&[3, 5, 7], &[1, 3, 5, 8])),
    ("antilife", Rule::new(&[0, 1, 2, 3, 4, 7, 8], &[0, 1, 2, 3, 4, 6, 7, 8])),
    ("assimilation", Rule::new(&[3, 4, 5], &[4, 5, 6, 7])),
    ("bacteria", Rule::new(&[3, 4], &[4, 5, 6])),
    ("coagulations", Rule::new(&[3, 7, 8], &[2, 3, 5, 6, 7, 8])),
    ("dotlife", Rule::new(&[3], &[0, 2, 3])),
    ("drighlife", Rule::new(&[3, 6, 7], &[2, 3])),
    ("eightlife", Rule::new(&[3], &[2, 3, 8])),
    ("flakes", Rule::new(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
    ("flock", Rule::new(&[3], &[1, 2])),
    ("fredkin", Rule::new(&[1, 3, 5, 7], &[0, 2, 4, 6, 8])),
    ("geology", Rule::new(&[3, 5, 7, 8], &[2, 4, 6, 7, 8])),
    ("gnarl", Rule::new(&[1], &[1])),
    ("holstein", Rule::new(&[3, 5, 6, 7, 8], &[4, 6, 7, 8])),
    ("honeylife", Rule::new(&[3, 8], &[2, 3, 8])),
    ("htrees", Rule::new(&[1], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
    ("iceballs", Rule::new(&[2, 5, 6, 7, 8], &[5, 6, 7, 8])),
    ("inkspot", Rule::new(&[3], &[0, 1, 2, 3, 4, 5, 6, 7, 8])),
    ("inverselife", Rule::new(&[0, 1, 2, 3, 4, 7, 8], &[3, 4, 6, 7, 8])),
    ("landrush", Rule::new(&[3, 5], &[2, 3, 4, 5, 7, 8])),
    ("livefreeordie", Rule::new(&[2], &[0])),
    ("longlife", Rule::new(&[3, 4, 5], &[5])),
    ("lowdeath", Rule::new(&[3, 6, 8], &[2, 3, 8])),
    ("lowlife", Rule::new(&[3], &[1, 3])),
    ("mazewithmice", Rule::new(&[3, 7], &[1, 2, 3, 4, 5])),
    ("pedestrianlife", Rule::new(&[3, 8], &[2, 3])),
    ("persianrug", Rule::new(&[2, 3, 4], &[])),
    ("pseudolife", Rule::new(&[3, 5, 7], &[2, 3, 8])),
    ("serviettes", Rule::new(&[2, 3, 4], &[])),
    ("stains", Rule::new(&[3, 6, 7, 8], &[2, 3, 5, 6, 7, 8])),
    ("vote", Rule::new(&[5, 6, 7, 8], &[4, 5, 6, 7, 8])),
    ("walledcities", Rule::new(&[4, 5, 6, 7, 8], &[2, 3, 4, 5])),
];
const DAY_AND_NIGHT: Rule = Rule::new(&[3, 6, 7, 8], &[3, 4, 6, 7, 8]);
const MORLEY: Rule = Rule::new(&[3, 6, 8], &[2, 4, 5]);

impl Rule {
    /// The names that [`str::parse`] knows, in lower case and without spaces, with their rules.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        NAMES.iter().copied()
    }
}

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
    /// It counts cells further away than the eight neighbours, as `R5,C0,M1,S34..58,B34..45` does.
    LargerThanLife,
    /// It is neither B/S notation nor a known name.
    Unknown,
    /// It has a letter that does not go with its count, as `B1a/S` has.
    Letter,
    /// It is hexagonal or von Neumann, and has letters or counts too many neighbours.
    NotInNeighbourhood,
    /// It has fewer than 2 states, or more than 256.
    States,
    /// It starts with `MAP`, but the rest is not a table.
    Map,
    /// It is of no family that [`AnyRule`](super::AnyRule) knows, as WireWorld is not.
    OtherAutomaton,
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Letter => {
                "a letter does not go with its count; 1 and 7 take only c and e, 2 and 6 add a, i, k \
                 and n, 3 and 5 add j, q, r and y, and 4 adds t, w and z"
            }
            Self::NotInNeighbourhood => {
                "a hexagonal rule counts up to 6 neighbours and a von Neumann rule up to 4, with no \
                 letters"
            }
            Self::States => "a rule has from 2 to 256 states",
            Self::Map => "MAP must be followed by 86, 22 or 6 characters of base64",
            Self::OtherAutomaton => {
                "expected a rule such as B3/S23, B2-a/S12 or 345/2/4; rule tables run only in Golly"
            }
            Self::NineNeighbours => "it counts 9 neighbours, but a cell has only 8",
            Self::Generations => {
                "Generations rules have more than two states; `AnyRule` and Golly run them"
            }
            Self::NonTotalistic => {
                "non-totalistic rules need more than a count of neighbours; `AnyRule` runs them"
            }
            Self::Neighbourhood => {
                "hexagonal and von Neumann neighbourhoods are not Life-like; `AnyRule` runs them"
            }
            Self::LargerThanLife => {
                "Larger than Life rules count more than 8 neighbours; Golly runs them"
            }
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
    NAMES.iter().find(|(name, _)| is_named(text, name)).map(|&(_, rule)| rule)
}

/// Case, spaces and punctuation do not count.
pub(super) fn is_named(text: &str, name: &str) -> bool {
    let is_letter = |&c: &char| !c.is_whitespace() && !matches!(c, '&' | '\'' | '’' | '-' | '_');
    text.chars().filter(is_letter).map(|c| c.to_ascii_lowercase()).eq(name.chars())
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
        (None, Some('b')) | (Some('s'), None) if after_slash.is_some() => (second, first),
        (None, Some('s')) if after_slash.is_some() => (first, second),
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
    let is_count = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // `345/2/4`, `B2/S/C3`, `B2S/G3` or `g3b2s`. In `S234c` the letter belongs to the 4.
    let states = rest.strip_prefix('/').map(|rest| rest.trim_start_matches(['c', 'C', 'g', 'G']));
    let states = states.or_else(|| rest.strip_prefix(['C', 'g', 'G']));
    let starts_with = |letter: char| {
        let rest = text.strip_prefix([letter, letter.to_ascii_uppercase()]);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if states.is_some_and(is_count) || starts_with('g') {
        RuleError::Generations
    } else if starts_with('r') {
        RuleError::LargerThanLife
    } else if !text.contains(|c: char| c.is_ascii_digit()) || rest == text {
        RuleError::Unknown
    } else if only("hv") {
        RuleError::Neighbourhood
    } else if only("/bs012345678-aceijknqrtwyz") {
        RuleError::NonTotalistic
    } else {
        RuleError::Unknown
    }
}
