//! Why a rule cannot be read or played.

use core::fmt;

use super::hensel;

/// Why some text is not a rule, or why a rule cannot be played where it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RuleError {
    /// It is a word, and no rule has that name.
    UnknownName,
    /// It is not written in any known notation.
    Notation,
    /// It counts nine neighbours.
    NineNeighbours,
    /// It has a letter that does not go with its count, as `B1a/S` has.
    Letter {
        /// The count of neighbours.
        count: u8,
        /// The letter after it.
        letter: char,
    },
    /// This count comes twice, once with a minus or no letters and once without, as in `B2a2-c/S`.
    RepeatedCount(u8),
    /// It is hexagonal or von Neumann, and has letters or counts too many neighbours.
    NotInNeighbourhood,
    /// It has fewer than 2 states, or more than 256.
    States,
    /// It starts with `MAP`, but the rest is not a table.
    Map,
    /// It counts cells further away than the eight neighbours, as `R5,C0,M1,S34..58,B34..45` does.
    LargerThanLife,
    /// It needs a [`TableRule`](super::TableRule), in a family that only counts neighbours.
    NeedsTable,
    /// It has more states than the family or the bit planes can hold.
    TooManyStates {
        /// The rule's states.
        needed: u16,
        /// The most that can be held.
        room: u16,
    },
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownName => f.write_str("no rule of that name is known; write it out, as in B3/S23"),
            Self::Notation => f.write_str("expected a rule such as B3/S23, B2-a/S12 or 345/2/4"),
            Self::NineNeighbours => f.write_str("it counts 9 neighbours, but a cell has only 8"),
            Self::Letter { count, letter } => {
                write!(f, "'{letter}' does not go with the count {count}, which takes ")?;
                match hensel::letters(count) {
                    [] => f.write_str("no letter"),
                    all => all.iter().try_for_each(|&(one, _)| char::from(one).fmt(f)),
                }
            }
            Self::RepeatedCount(count) => write!(f, "the count {count} comes twice in one list"),
            Self::NotInNeighbourhood => f.write_str(
                "a hexagonal rule counts up to 6 neighbours and a von Neumann rule up to 4, with no letters",
            ),
            Self::States => f.write_str("a rule has from 2 to 256 states"),
            Self::Map => f.write_str("MAP must be followed by 86, 22 or 6 characters of base64"),
            Self::LargerThanLife => {
                f.write_str("Larger than Life rules count more than 8 neighbours; Golly runs them")
            }
            Self::NeedsTable => f.write_str(
                "it is non-totalistic, hexagonal or von Neumann, and needs a family with `TableRule`",
            ),
            Self::TooManyStates { needed, room } => {
                write!(f, "it is a Generations rule of {needed} states, and there is room for {room}")
            }
        }
    }
}

impl core::error::Error for RuleError {}
