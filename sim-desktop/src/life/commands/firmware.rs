//! `life firmware`, which writes the ready firmware for a Pico, and says how to wire and flash it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use life_workbench::config::Use;
use life_workbench::export::Format;
use life_workbench::firmware::{CAVEAT, steps::steps, uf2};
use life_workbench::settings::usage_error;

use crate::files::{printable, save::Destination, warn};
use crate::{options::StartFlags, wall_flags::WallFlags};

#[derive(Args)]
pub struct Options {
    /// The file to write
    #[arg(short, long, value_name = "FILE.uf2", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    #[command(flatten)]
    pub start: StartFlags,
    #[command(flatten)]
    pub wall: WallFlags,
}

pub fn write(Options { output, mut start, mut wall }: Options) -> Result<()> {
    ensure!(
        Format::of_path(&output) == Some(Format::Uf2),
        usage_error("a Pico takes a file whose name ends in .uf2")
    );
    wall.complete(&mut start, true)?;
    wall.ensure(Use::Board)?;
    wall.take_pattern(&start)?;
    wall.ensure(Use::Firmware)?;
    let config = &wall.config;
    if config.config().scale.is_some() {
        warn("`scale` has no effect in firmware");
    }
    let bytes = uf2(config)?;
    Destination::check(&output, Format::Uf2)?.replace(|draft| {
        draft.write_all(&bytes)?;
        Ok(None)
    })?;

    let mut out = io::stdout().lock();
    writeln!(out, "Wrote {}. {CAVEAT}\n", printable(&output))?;
    for (number, step) in (1..).zip(steps(config)?) {
        writeln!(out, "{number}. {}", step.replace('\n', "\n   "))?;
    }
    Ok(())
}
