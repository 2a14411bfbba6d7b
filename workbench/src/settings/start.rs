//! Which universe to start from, and how to play it.

use embedded_life::board::Density;
use embedded_life::rule::{AnyRule, Edges};

use super::Choice;
use super::size::BoardSize;

const DEFAULT_MEMORY_MIB: u32 = 1024;

/// What the user has asked of the first universe. `None` leaves it to the pattern, or to a default.
#[derive(Clone, Default)]
pub struct StartOptions {
    pub size: Option<BoardSize>,
    pub edges: Option<Border>,
    pub rule: Option<AnyRule>,
    pub density: Option<Density>,
    /// The most that the process may take with a plane, in MiB.
    pub memory: Option<u32>,
}

impl StartOptions {
    pub fn memory_bytes(&self) -> usize {
        let bytes = u64::from(self.memory.unwrap_or(DEFAULT_MEMORY_MIB)) << 20;
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }
}

/// A board's [`Edges`], or no border at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Wrap,
    Dead,
    Open,
}

impl Choice for Border {
    const ALL: &[Self] = &[Self::Wrap, Self::Dead, Self::Open];

    fn name(self) -> &'static str {
        match self {
            Self::Wrap => "wrap",
            Self::Dead => "dead",
            Self::Open => "open",
        }
    }

    fn meaning(self) -> Option<&'static str> {
        Some(match self {
            Self::Wrap => "The opposite side: a torus",
            Self::Dead => "Cells that are always dead",
            Self::Open => "No border: the unbounded plane",
        })
    }
}

impl Border {
    pub fn edges(self) -> Option<Edges> {
        match self {
            Self::Wrap => Some(Edges::Wrap),
            Self::Dead => Some(Edges::Dead),
            Self::Open => None,
        }
    }
}

impl From<Edges> for Border {
    fn from(edges: Edges) -> Self {
        if edges == Edges::Wrap { Self::Wrap } else { Self::Dead }
    }
}

/// One of the core's ready-made programmes for the show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Programme {
    #[default]
    Soups,
    Kaleidoscope,
    Classics,
    Variety,
    Gallery,
}

impl Choice for Programme {
    const ALL: &[Self] =
        &[Self::Soups, Self::Kaleidoscope, Self::Classics, Self::Variety, Self::Gallery];

    fn name(self) -> &'static str {
        match self {
            Self::Soups => "soups",
            Self::Kaleidoscope => "kaleidoscope",
            Self::Classics => "classics",
            Self::Variety => "variety",
            Self::Gallery => "gallery",
        }
    }

    fn meaning(self) -> Option<&'static str> {
        Some(match self {
            Self::Soups => "Plain soups",
            Self::Kaleidoscope => "Symmetric soups in changing colours",
            Self::Classics => "Famous patterns, with soups between them",
            Self::Variety => "Some of everything",
            Self::Gallery => "For a wall: inherited colour, symmetry, Life and Generations rules",
        })
    }
}

impl Programme {
    /// Whether its acts bring colours of their own, which have trails.
    pub fn has_themes(self) -> bool {
        match self {
            Self::Soups | Self::Classics => false,
            Self::Kaleidoscope | Self::Variety | Self::Gallery => true,
        }
    }

    /// How a firmware's source names it.
    pub fn rust_path(self) -> &'static str {
        match self {
            Self::Soups => "programmes::SOUPS",
            Self::Kaleidoscope => "programmes::KALEIDOSCOPE",
            Self::Classics => "programmes::CLASSICS",
            Self::Variety => "programmes::VARIETY",
            Self::Gallery => "programmes::GALLERY",
        }
    }
}

/// Reads `0.3` or `30%`.
pub fn parse_density(text: &str) -> Result<Density, &'static str> {
    const EXPECTED: &str = "expected a number from 0 to 1, or a percentage such as 30%";
    let (number, whole) = match text.strip_suffix('%') {
        Some(percent) => (percent.trim_end(), 100.0),
        None => (text, 1.0),
    };
    let number: f32 = number.parse().map_err(|_| EXPECTED)?;
    Density::new(number / whole).ok_or(EXPECTED)
}

/// With no more decimal places than [`parse_density`] needs to give it back.
pub fn percentage(density: Density) -> String {
    /// A density has 65,536 steps, and this many places tell them all apart.
    const MOST_PLACES: usize = 3;
    let with_places = |places| format!("{:.places$}%", density.probability() * 100.0);
    let mut shorter = (0..MOST_PLACES).map(with_places);
    let exact = shorter.find(|text| parse_density(text) == Ok(density));
    exact.unwrap_or_else(|| with_places(MOST_PLACES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_density_is_read_back_from_its_percentage() {
        for step in 0..=65_536 {
            let density = Density::new(step as f32 / 65_536.0).unwrap();
            assert_eq!(parse_density(&percentage(density)), Ok(density));
        }
    }
}
