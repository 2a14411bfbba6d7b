//! The `life` command. Life itself is in the core and in the plane.
//!
//! Data goes one way, and a module imports only from its left:
//!
//! `settings -> files | universe -> preview -> workbench -> window | commands -> flags, main`
#![deny(unsafe_code)]

mod commands;
mod files;
mod flags;
mod preview;
mod settings;
mod universe;
mod window;
mod workbench;

use std::io;
use std::process::ExitCode;

use anyhow::Result;

use commands::{budget, console, info, run};
use files::{builtin, report};
use flags::{Cli, Command};
use settings::UsageError;

fn main() -> ExitCode {
    dispatch(flags::parse()).unwrap_or_else(|error| {
        if let Some(usage) = error.downcast_ref::<UsageError>() {
            flags::exit_with(usage);
        }
        let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
        if kind == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        report(format_args!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => window::open(cli.window)?,
        Some(Command::Run(options)) => return run::run(&options),
        Some(Command::Info(options)) => return info::print(&options),
        Some(Command::Console(options)) => console::play(&options)?,
        Some(Command::Budget(options)) => budget::print(&options)?,
        Some(Command::Patterns) => builtin::print_list()?,
        Some(Command::Completions { shell }) => flags::print_completions(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}
