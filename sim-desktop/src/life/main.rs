//! The `life` command: flags, files, window, terminal and threads. Life itself is in the core.
#![deny(unsafe_code)]

mod budget;
mod builtin;
mod cli;
mod console;
mod image;
mod input;
mod look;
mod panel;
mod run;
mod save;
#[path = "../screen.rs"]
mod screen;
mod size;
mod threads;
mod window;
mod world;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use cli::{Cli, Command};

fn main() -> ExitCode {
    dispatch(Cli::parse()).unwrap_or_else(|error| {
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            usage.exit();
        }
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return ExitCode::SUCCESS;
        }
        report(format_args!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => window::open(&cli.window)?,
        Some(Command::Run(options)) => return run::run(&options),
        Some(Command::Console(options)) => console::play(&options)?,
        Some(Command::Budget(options)) => budget::print(&options)?,
        Some(Command::Patterns) => builtin::print_list()?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "life", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Like `eprintln!`, but a closed standard error is no reason to panic.
fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
