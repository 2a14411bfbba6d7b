//! Which universe to start from, and how to play it.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint, value_parser};
use embedded_life::show::{Act, programmes};
use embedded_life::{Density, Edges, Rule};

use super::count::parse_count;
use super::{DEFAULT_DELAY_MS, look::LookOptions, size::BoardSize};

const DEFAULT_MEMORY_MIB: u32 = 1024;

#[derive(Args, Clone, Default)]
pub struct StartOptions {
    /// A pattern file, - for standard input, a built-in name or an apgcode [default: a random board]
    #[arg(value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// Board size, as WxH or N; with --edges open, that of a random start [default: the file's, else 50x50 or room for the pattern]
    #[arg(long, value_name = "WxH")]
    pub size: Option<BoardSize>,
    /// What lies beyond the border [default: the file's; else open for a pattern, wrap for a board, dead in the console]
    #[arg(long)]
    pub edges: Option<Border>,
    /// A Life-like rule, such as B36/S23 or HighLife [default: the file's, else B3/S23]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// Seed for a random board [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The share of a random board that is alive, from 0 to 1 or as 30% [default: 0.5]
    #[arg(long, value_name = "P", value_parser = parse_density)]
    pub density: Option<Density>,
    /// The most memory that the unbounded plane may take [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    pub memory: Option<u32>,
}

impl StartOptions {
    pub fn memory_bytes(&self) -> usize {
        let bytes = u64::from(self.memory.unwrap_or(DEFAULT_MEMORY_MIB)) << 20;
        usize::try_from(bytes).unwrap_or(usize::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Border {
    /// The opposite side: a torus
    Wrap,
    /// Cells that are always dead
    Dead,
    /// No border: the unbounded plane
    Open,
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

#[derive(Args, Clone, Copy, Default)]
pub struct ShowOptions {
    /// Play the show that firmware plays: one auditioned game after another. -n then counts frames
    #[arg(long)]
    pub show: bool,
    /// What the show plays [default: soups]
    #[arg(long, value_name = "NAME")]
    pub programme: Option<Programme>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Programme {
    /// Plain soups
    #[default]
    Soups,
    /// Symmetric soups in changing colours
    Kaleidoscope,
    /// Famous patterns, with soups between them
    Classics,
    /// Some of everything
    Variety,
}

impl Programme {
    pub fn acts(self) -> &'static [Act] {
        match self {
            Self::Soups => programmes::SOUPS,
            Self::Kaleidoscope => programmes::KALEIDOSCOPE,
            Self::Classics => programmes::CLASSICS,
            Self::Variety => programmes::VARIETY,
        }
    }
}

#[derive(Args, Clone, Default)]
pub struct WindowOptions {
    #[command(flatten)]
    pub start: StartOptions,
    /// Pause after this many generations, and leave the picture up
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub generations: Option<u64>,
    /// Milliseconds a generation; 0 is as fast as it goes
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_DELAY_MS)]
    pub delay: u32,
    /// Start a new random board whenever this one has finished, as a bare player does
    #[arg(long)]
    pub reseed: bool,
    #[command(flatten)]
    pub show: ShowOptions,
    #[command(flatten)]
    pub look: LookOptions,
}

fn parse_density(text: &str) -> Result<Density, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let density = number.parse().ok().and_then(|number: f32| Density::new(number / whole));
    density.ok_or("expected a number from 0 to 1, or a percentage such as 30%")
}
