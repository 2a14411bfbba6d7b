//! The `life` command: the workbench's shell for a desktop.
//!
//! It has only what needs an operating system: flags, files, threads, the network, the terminal and the native
//! window. A module imports only from those on its left:
//!
//! `allocator | options | threads -> files -> wall_flags -> window | commands -> flags, main`

#![deny(unsafe_code)]

mod allocator;
mod commands;
mod files;
mod flags;
mod options;
mod threads;
mod wall_flags;
mod window;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use life_workbench::settings::UsageError;

use commands::{budget, console, firmware, info, patterns, run, stream};
use files::report;
use flags::{Cli, Command};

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
    // The window has no use for that: it frees and takes a large block in every frame.
    if cli.command.is_some() {
        allocator::return_large_blocks();
    }
    match cli.command {
        None => window::open(cli.window)?,
        Some(Command::Run(options)) => return run::run(options),
        Some(Command::Info(options)) => return info::print(&options),
        Some(Command::Console(options)) => console::play(&options)?,
        Some(Command::Budget(options)) => budget::print(options)?,
        Some(Command::Firmware(options)) => firmware::write(options)?,
        Some(Command::Stream(options)) => return stream::play(&options),
        Some(Command::Patterns) => patterns::print()?,
        Some(Command::Completions { shell }) => flags::print_completions(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}
