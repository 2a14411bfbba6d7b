//! The command line. The doc comments here are the text of `--help`.

use std::{fmt::Display, num::NonZeroU16, path::PathBuf};

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, error::ErrorKind, value_parser};
use embedded_life::{Density, Edges, Rule};

use crate::{look::ThemeName, panel::Panel, size::BoardSize};

/// Milliseconds from one generation to the next, where nothing else is asked for.
pub const DEFAULT_DELAY_MS: u32 = 125;

/// Conway's Game of Life. With no command, opens the simulator window; press ? there for the keys.
#[derive(Parser)]
#[command(
    name = "life",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  life                                     a random 50x50 torus in a window
  life gosper-gun --display ssd1306        preview a pattern on a 128x64 OLED
  life run gun.rle -n 100000               print a later generation as RLE
  life run --size 50 -n 50 -o lab.png      save a picture
  life console                             play in the terminal
  life budget --display st7789             what Life costs on that panel"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run with no window, then print or save the result
    #[command(after_help = "Examples:
  life run glider -n 4 --format cells
  life run --size 4096 --seed 1 -n 10000 -o soup.rle
  life run soup.rle -n 10000 -o soup.rle
  life run acorn -n 200 --theme ember --ages -o acorn.gif")]
    Run(RunOptions),
    /// Play in the terminal, asking for whatever the flags leave open
    #[command(after_help = "Examples:
  life console
  life console pulsar -n 30")]
    Console(ConsoleOptions),
    /// Report what a board costs on a real display
    #[command(after_help = "Examples:
  life budget --display st7789 --size 160x120 --seed 1
  life budget gosper-gun --display ssd1306 --bus-hz 1000000 --json")]
    Budget(BudgetOptions),
    /// List the built-in patterns
    Patterns,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Which board to start from.
#[derive(Args, Clone, Default)]
pub struct BoardOptions {
    /// A pattern file, - for standard input, a built-in name or an apgcode [default: a random board]
    pub pattern: Option<PathBuf>,
    /// Board size, as WxH or N [default: the file's, or the pattern plus a margin, at least 50x50]
    #[arg(long, value_name = "WxH")]
    pub size: Option<BoardSize>,
    /// What lies beyond the border [default: the file's, else wrap; in the console, dead]
    #[arg(long)]
    pub edges: Option<EdgesName>,
    /// A Life-like rule, such as B36/S23 or HighLife [default: the file's, else B3/S23]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// Seed for a random board [default: a fresh one, which is reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The share of a random board that is alive, from 0 to 1 or as 30% [default: 0.5]
    #[arg(long, value_name = "P", value_parser = parse_density)]
    pub density: Option<Density>,
}

/// How the board looks.
#[derive(Args, Clone, Default)]
pub struct LookOptions {
    /// Preview on this panel, with cells as large as fit
    #[arg(long, value_name = "NAME")]
    pub display: Option<Panel>,
    /// Colours [default: classroom, or what suits the panel]
    #[arg(long, value_name = "NAME")]
    pub theme: Option<ThemeName>,
    /// Colour cells by age, with fading trails
    #[arg(long)]
    pub ages: bool,
    /// Pixels for each cell, or for each pixel of a panel [default: what fits]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    pub scale: Option<u32>,
}

#[derive(Args, Clone, Default)]
pub struct WindowOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// Pause after this many generations, and leave the picture up
    #[arg(short = 'n', long, value_name = "N")]
    pub generations: Option<u64>,
    /// Milliseconds a generation; 0 is as fast as it goes
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_DELAY_MS)]
    pub delay: u32,
    /// Start a new random board whenever this one has finished, as the firmware does
    #[arg(long)]
    pub reseed: bool,
    #[command(flatten)]
    pub look: LookOptions,
}

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// Generations to run from the starting board
    #[arg(short = 'n', long, value_name = "N", default_value_t = 0)]
    pub generations: u64,
    /// Save as .rle, .cells, .png or .gif [default: print]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format to print in
    #[arg(long, default_value = "rle")]
    pub format: TextFormat,
    /// The most threads to use; the result never depends on it [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU16>,
    /// Milliseconds a generation in a GIF
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_DELAY_MS)]
    pub delay: u32,
    /// Leave the generation and population out of a picture
    #[arg(long)]
    pub no_caption: bool,
    #[command(flatten)]
    pub look: LookOptions,
}

#[derive(Args)]
pub struct ConsoleOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// Generations to run [default: ask]
    #[arg(short = 'n', long, value_name = "N")]
    pub generations: Option<u64>,
    /// Milliseconds a generation [default: 125 on a terminal, else 0]
    #[arg(long, value_name = "MS")]
    pub delay: Option<u32>,
}

#[derive(Args)]
pub struct BudgetOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// The panel
    #[arg(long, value_name = "NAME")]
    pub display: Panel,
    /// Generations to measure over
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..))]
    pub generations: u64,
    /// The bus clock [default: 400000 for I2C, 31250000 for SPI]
    #[arg(long, value_name = "HZ", value_parser = value_parser!(u32).range(1..))]
    pub bus_hz: Option<u32>,
    /// Count colouring by age [default: plain two-colour drawing]
    #[arg(long)]
    pub ages: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TextFormat {
    Rle,
    Cells,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum EdgesName {
    Wrap,
    Dead,
}

impl From<EdgesName> for Edges {
    fn from(name: EdgesName) -> Self {
        match name {
            EdgesName::Wrap => Self::Wrap,
            EdgesName::Dead => Self::Dead,
        }
    }
}

fn parse_density(text: &str) -> Result<Density, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let density = number.parse().ok().and_then(|number: f32| Density::new(number / whole));
    density.ok_or("expected a number from 0 to 1, or a percentage such as 30%")
}

/// Flags that are each fine but cannot be met together. It exits with status 2, as clap's own do.
pub fn usage_error(message: impl Display) -> anyhow::Error {
    Cli::command().error(ErrorKind::ValueValidation, message).into()
}

/// The name that a value has on the command line.
pub fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map_or_else(String::new, |value| value.get_name().to_owned())
}
