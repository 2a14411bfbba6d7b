//! `life firmware`, which writes the ready firmware for a Pico, and says how to wire and flash it.
//! It also writes a config as a header for C.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use life_workbench::config::Use;
use life_workbench::export::Format;
use life_workbench::firmware::{CAVEAT, steps::guide, uf2};
use life_workbench::panels::supply;
use life_workbench::settings::usage_error;

use crate::files::{printable, save::Destination, warn};
use crate::{options::StartFlags, wall_flags::WallFlags};

#[derive(Args)]
pub struct Options {
    /// The file to write: a .uf2 for a Pico, or a .h for Arduino and C
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    #[command(flatten)]
    pub start: StartFlags,
    #[command(flatten)]
    pub wall: WallFlags,
}

pub fn write(Options { output, mut start, mut wall }: Options) -> Result<()> {
    let format =
        Format::of_path(&output).filter(|format| matches!(format, Format::Uf2 | Format::Header));
    let format = format.ok_or_else(|| {
        usage_error("the name must end in .uf2 for a Pico, or in .h for Arduino and C")
    })?;
    wall.complete(&mut start, true)?;
    wall.ensure(Use::Board)?;
    wall.take_pattern(&start)?;
    let is_for_pico = format == Format::Uf2;
    wall.ensure(if is_for_pico { Use::Firmware } else { Use::Show })?;
    let config = &wall.config;
    if config.config().scale.is_some() {
        warn("`scale` has no effect in firmware");
    }
    let bytes = if is_for_pico { uf2(config)? } else { config.c_header()?.into() };
    Destination::check(&output, format)?.replace(|draft| {
        draft.write_all(&bytes)?;
        Ok(None)
    })?;

    let mut out = io::stdout().lock();
    if !is_for_pico {
        supply::warning(config.config()).into_iter().for_each(warn);
        return Ok(writeln!(
            out,
            "Wrote {}. Put it beside a sketch that uses the EmbeddedLife library.",
            printable(&output)
        )?);
    }
    writeln!(out, "Wrote {}. {CAVEAT}\n", printable(&output))?;
    for (number, step) in (1..).zip(guide(config)?.steps) {
        writeln!(out, "{number}. {}", step.replace('\n', "\n   "))?;
    }
    Ok(())
}
