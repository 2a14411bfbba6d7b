//! `life console`.

mod questions;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::{thread, time::Duration};

use anyhow::Result;
use embedded_life::{Board, Edges};

use crate::cli::{ConsoleOptions, DEFAULT_DELAY_MS};
use crate::{save::write_buffered, world::World};
use terminal::Terminal;

pub fn play(options: &ConsoleOptions) -> Result<()> {
    let mut board = options.board.clone();
    if board.pattern.is_none() && board.size.is_none() {
        board.size = questions::ask_size()?;
    }
    // A width or a height of zero leaves no board, and every frame is then empty.
    let has_board = board.pattern.is_some() || board.size.is_some();
    let mut world = has_board.then(|| World::start(&board, None, Edges::Dead)).transpose()?;
    let first = world.as_ref().map_or(0, |world| world.generation);
    let generations = options
        .generations
        .map_or_else(|| questions::ask("Number of generations", u64::MAX - first), Ok)?;
    let last =
        world.as_ref().map_or(Ok(generations), |world| world.generation_after(generations))?;

    let mut terminal = io::stdout().is_terminal().then(Terminal::default);
    let delay = options.delay.unwrap_or(if terminal.is_some() { DEFAULT_DELAY_MS } else { 0 });
    for generation in first..=last {
        if generation > first {
            thread::sleep(Duration::from_millis(delay.into()));
            if let Some(World { board, rule, edges, .. }) = &mut world {
                board.step_with(*rule, *edges);
            }
        }
        let board = world.as_ref().map(|world| &world.board);
        match &mut terminal {
            Some(terminal) => terminal.show(generation, board)?,
            None => write_buffered(io::stdout().lock(), |out| {
                writeln!(out, "Generation {generation}")?;
                Ok(board.map_or(Ok(()), |board| write!(out, "{board}"))?)
            })?,
        }
    }
    Ok(writeln!(io::stdout(), "The simulation has ended.")?)
}
