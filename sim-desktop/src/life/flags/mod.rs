//! The command line. The doc comments here are the text of `--help`.

mod advice;
mod completions;

use std::fmt::Display;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{budget, console, firmware, info, run, stream};
use crate::files::{spelt_out, warn};
use crate::window;
pub use completions::print_completions;

/// Conway's Game of Life. With no command, opens the simulator window.
#[derive(Parser)]
#[command(
    name = "life",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  life                                     a random 50x50 torus in a window
  life --show --display ws2812 --ages      the show on a 16x16 LED matrix
  life gosper-gun --display ssd1306        preview a pattern on a 128x64 OLED
  life run gun.rle -n 100000               print a later generation as RLE
  life run --size 50 -n 50 -o lab.png      save a picture
  life info acorn                          say what a pattern is
  life console                             play in the terminal
  life budget --display st7789             what Life costs on that panel"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: window::Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run with no window, then print or save the result
    #[command(after_help = "Examples:
  life run glider -n 4 --format cells
  life run gosper-gun -n 3e13 --format json
  life run --size 4096 --seed 1 -n 10000 -o soup.rle
  life run soup.rle -n 10000 -o soup.rle
  life run acorn -n 200 --theme ember --ages -o acorn.gif
  life run --show --display ws2812 --ages -n 600 -o show.gif")]
    Run(run::Options),
    /// Say what a pattern is: a still life, an oscillator, a spaceship, or what it settles into
    #[command(after_help = "Examples:
  life info r-pentomino
  life info mystery.rle -n 1e6 --json")]
    Info(info::Options),
    /// Play in the terminal, asking for whatever the flags leave open
    #[command(after_help = "Examples:
  life console
  life console pulsar -n 30")]
    Console(console::Options),
    /// Report what a board costs on a real display
    #[command(after_help = "Examples:
  life budget --display st7789 --size 160x120 --seed 1
  life budget gosper-gun --display ssd1306 --bus-hz 1000000 --json")]
    Budget(budget::Options),
    /// Write firmware for a Raspberry Pi Pico, or a header for Arduino, with a wall's config in it
    #[command(after_help = "Examples:
  life firmware --display ws2812 --programme gallery -o life.uf2
  life firmware --config wall.toml -o life.uf2
  life firmware --config wall.toml -o wall.h")]
    Firmware(firmware::Options),
    /// Play a wall in real time, on a WLED or to another program
    #[command(after_help = "Examples:
  life stream --to wled.local --programme gallery
  life stream --to 192.168.1.20 --config wall.toml
  life stream --display hub75 --programme gallery | my-matrix")]
    Stream(stream::Options),
    /// List the built-in patterns
    Patterns,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Exits if the arguments are wrong, and warns of those that will do nothing.
pub fn parse() -> Cli {
    let parsed = Cli::try_parse();
    let may_be_mistyped = match &parsed {
        Ok(cli) => cli.window.start.pattern.is_some(),
        Err(error) => error.use_stderr(),
    };
    if may_be_mistyped && let Some(meant) = advice::line_meant() {
        exit_with(meant);
    }
    let mut cli = parsed.unwrap_or_else(|error| with_codes_spelt_out(error).exit());
    match &mut cli.command {
        None => cli.window.wall.take_config_from(&mut cli.window.start),
        Some(
            Command::Run(run::Options { start, wall, .. })
            | Command::Budget(budget::Options { start, wall, .. })
            | Command::Firmware(firmware::Options { start, wall, .. })
            | Command::Stream(stream::Options { start, wall, .. }),
        ) => wall.take_config_from(start),
        Some(
            Command::Info(_)
            | Command::Console(_)
            | Command::Patterns
            | Command::Completions { .. },
        ) => {}
    }
    if let Some(conflict) = advice::conflict(&cli) {
        exit_with(conflict);
    }
    advice::idle_flags(&cli).into_iter().for_each(warn);
    cli
}

/// clap repeats what was typed, which must not steer the terminal.
fn with_codes_spelt_out(mut error: clap::Error) -> clap::Error {
    let quotes = error.context().filter_map(|(kind, value)| match value {
        ContextValue::String(text) => Some((kind, ContextValue::String(spelt_out(text)))),
        _ => None,
    });
    let quotes = Vec::from_iter(quotes);
    let is_steering = error.context().any(|(kind, value)| {
        quotes.iter().any(|(quoted, spelt)| *quoted == kind && spelt != value)
    });
    if is_steering {
        // A tip would repeat it too.
        error.remove(ContextKind::Suggested);
    }
    for (kind, value) in quotes {
        error.insert(kind, value);
    }
    error
}

/// Reports wrong usage as clap does, with status 2.
pub fn exit_with(message: impl Display) -> ! {
    Cli::command().error(ErrorKind::ValueValidation, spelt_out(&message.to_string())).exit()
}
