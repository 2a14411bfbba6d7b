//! `life firmware`, which writes the ready firmware for a Pico, and says how to wire and flash it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use life_workbench::export::Format;
use life_workbench::firmware::{CAVEAT, STEPS, pins::connections, supply, uf2};
use life_workbench::settings::usage_error;

use crate::files::{printable, save::Destination};
use crate::{options::StartFlags, wall_flags::WallFlags};

#[derive(Args)]
pub struct Options {
    /// The file to write
    #[arg(short, long, value_name = "FILE.uf2", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    #[command(flatten)]
    start: StartFlags,
    #[command(flatten)]
    wall: WallFlags,
}

pub fn write(Options { output, mut start, mut wall }: Options) -> Result<()> {
    ensure!(
        Format::of_path(&output) == Some(Format::Uf2),
        usage_error("a Pico takes a file whose name ends in .uf2")
    );
    ensure!(start.pattern.is_none(), usage_error("make the pattern an act of a --config"));
    wall.complete(&mut start)?;
    let config = &wall.config;
    let bytes = uf2(config)?;
    Destination::check(&output)?.replace(|draft| {
        draft.write_all(&bytes)?;
        Ok(None)
    })?;

    let mut out = io::stdout().lock();
    writeln!(out, "Wrote {}. {CAVEAT}\n", printable(&output))?;
    for wire in connections(config)? {
        let pin =
            wire.place().map_or("not on a Pico".to_owned(), |place| format!("pin {}", place + 1));
        writeln!(out, "GP{} ({pin}) goes to {}", wire.gpio, wire.to)?;
    }
    writeln!(out, "{}\n", supply(config).unwrap_or_default())?;
    (1..).zip(STEPS).try_for_each(|(number, step)| Ok(writeln!(out, "{number}. {step}")?))
}
