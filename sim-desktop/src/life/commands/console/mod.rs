//! `life console`.

mod questions;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::{thread, time::Duration};

use anyhow::Result;
use clap::Args;

use crate::files::{save::write_buffered, warn};
use crate::preview::open;
use crate::settings::{DEFAULT_DELAY_MS, count::parse_count, start::StartOptions};
use crate::universe::{Universe, start::Venue};
use terminal::Terminal;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub start: StartOptions,
    /// Generations to run [default: ask]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Milliseconds a generation [default: 125 on a terminal, else 0]
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
}

pub fn play(options: &Options) -> Result<()> {
    let mut start = options.start.clone();
    if start.pattern.is_none() && start.size.is_none() {
        start.size = questions::ask_size()?;
    }
    // A width or a height of zero leaves no board, and every frame is then empty.
    let has_board = start.pattern.is_some() || start.size.is_some();
    let mut universe = has_board.then(|| open::start(&start, Venue::Console)).transpose()?;
    let first = universe.as_ref().map_or(0, Universe::generation);
    let ask = || questions::ask("Number of generations", u64::MAX - first);
    let generations = options.generations.map_or_else(ask, Ok)?;
    let last = universe.as_ref().map_or(Ok(generations), |it| it.generation_after(generations))?;

    let mut terminal = io::stdout().is_terminal().then(Terminal::default);
    let delay = options.delay.unwrap_or(if terminal.is_some() { DEFAULT_DELAY_MS } else { 0 });
    for generation in first..=last {
        if generation > first {
            thread::sleep(Duration::from_millis(delay.into()));
            universe.as_mut().map_or(Ok(()), Universe::step)?;
        }
        for warning in universe.as_mut().map(Universe::take_warnings).unwrap_or_default() {
            terminal.as_mut().map_or(Ok(()), Terminal::erase)?;
            warn(warning);
        }
        match &mut terminal {
            Some(terminal) => terminal.show(generation, universe.as_ref())?,
            None => write_buffered(io::stdout().lock(), |out| {
                writeln!(out, "Generation {generation}")?;
                if let Some(universe) = &universe {
                    write!(out, "{}", universe.copy(universe.frame_for(universe.census().area))?)?;
                }
                Ok(())
            })?,
        }
    }
    Ok(writeln!(io::stdout(), "The simulation has ended.")?)
}
