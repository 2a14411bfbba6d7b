//! `life console`, which plays in the terminal.
//!
//! It asks for whatever the flags leave open. On a terminal it then redraws in place, and into a
//! pipe it prints one frame after another.

mod questions;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;

use embedded_life_wall::FlashGuard;
use life_workbench::read::start::Output;
use life_workbench::settings::{DEFAULT_DELAY_MS, count::parse_count};
use life_workbench::universe::Universe;

use crate::files::{open, save::write_buffered, warn};
use crate::options::StartFlags;
use terminal::Terminal;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub start: StartFlags,
    /// Generations to run [default: ask]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// Milliseconds a generation [default: 125 on a terminal, else 0]
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
    /// On a terminal, let the whole picture flash more than three times a second
    #[arg(long)]
    allow_flashes: bool,
}

pub fn play(options: &Options) -> Result<()> {
    let mut start = options.start.clone();
    if start.pattern.is_none() && start.options.size.is_none() {
        start.options.size = questions::ask_size()?;
    }
    // A width or a height of zero leaves no board, and every frame is then empty.
    let has_board = start.pattern.is_some() || start.options.size.is_some();
    let mut universe = None;
    if has_board {
        universe = Some(open::start_and_warn(&start, Output::Console)?.universe);
    }
    let first = universe.as_ref().map_or(0, Universe::generation);
    let generations = match options.generations {
        Some(generations) => generations,
        None => questions::ask("Number of generations", u64::MAX - first)?,
    };
    let last = match &universe {
        Some(universe) => universe.generation_after(generations)?,
        None => generations,
    };

    let mut terminal = io::stdout().is_terminal().then(Terminal::default);
    let delay = options.delay.unwrap_or(if terminal.is_some() { DEFAULT_DELAY_MS } else { 0 });
    let mut guard = (!options.allow_flashes).then(FlashGuard::default);
    let mut hold_ms = 0;
    let began = Instant::now();
    for generation in first..=last {
        if generation > first {
            thread::sleep(Duration::from_millis(hold_ms.max(delay.into())));
            if let Some(universe) = &mut universe {
                step(universe, terminal.as_mut())?;
            }
        }
        match &mut terminal {
            Some(terminal) => {
                let level = terminal.show(generation, universe.as_ref())?;
                let now = began.elapsed().as_millis() as u64;
                hold_ms =
                    guard.as_mut().map_or(0, |guard| guard.show(level, now).saturating_sub(now));
            }
            None => print_frame(generation, universe.as_ref())?,
        }
    }
    Ok(writeln!(io::stdout(), "The simulation has ended.")?)
}

/// Warns once, when the pattern first reaches a border that nobody asked for.
fn step(universe: &mut Universe, terminal: Option<&mut Terminal>) -> Result<()> {
    let was_clear = universe.border_contact().is_none();
    universe.step()?;
    if was_clear && let Some(contact) = universe.border_contact() {
        if let Some(terminal) = terminal {
            terminal.erase()?;
        }
        warn(contact);
    }
    Ok(())
}

fn print_frame(generation: u64, universe: Option<&Universe>) -> Result<()> {
    write_buffered(io::stdout().lock(), |out| {
        writeln!(out, "Generation {generation}")?;
        universe.map_or(Ok(()), |universe| universe.write_rows(out))
    })
}
