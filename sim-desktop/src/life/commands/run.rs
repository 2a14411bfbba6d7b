//! `life run`, which runs with no window and then prints or saves the result.
//!
//! The output path is checked first, so that a long run is not wasted. A run that is interrupted,
//! or that meets a limit, still writes what it reached.

use std::io;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum, ValueHint};
use embedded_life_formats::FileFormat;
use life_workbench::config::Use;
use life_workbench::export::saving::{Draft, Saved, Substitute};
use life_workbench::export::{Export, Format, scene::Framing};
use life_workbench::panels::show::PreviewShow;
use life_workbench::read::{MAX_TEXT_BYTES, start::Output};
use life_workbench::settings::count::parse_count;

use super::progress::{INTERRUPTED_STATUS, Progress, is_interrupted};
use crate::files::save::{self, Destination};
use crate::files::{format_of, open, printable, report, warn};
use crate::threads::Cores;
use crate::{options::StartFlags, wall_flags::WallFlags};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub start: StartFlags,
    /// Generations to run from the starting board, such as 1000, 1e6 or 2^20
    #[arg(short = 'n', long, value_name = "N", default_value_t = 0, value_parser = parse_count, allow_negative_numbers = true)]
    pub generations: u64,
    /// Save as .rle, .cells, .mc, .json, .csv, .png, .gif, .rgb, .toml or .rs; - prints [default: print]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// The format to print in [default: rle]
    #[arg(long)]
    pub format: Option<Printed>,
    /// The most threads to use; the result never depends on it [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroU16>,
    /// Leave the generation and population out of a picture
    #[arg(long)]
    pub no_caption: bool,
    #[command(flatten)]
    pub wall: WallFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Printed {
    Rle,
    Cells,
    /// Macrocell, for patterns of any size
    Mc,
    /// The generation, the population and the box around the live cells
    Json,
    /// The population of each generation
    Csv,
    /// Each frame as the panel is sent it: red, green and blue bytes, row by row
    Rgb,
    /// The config that the flags add up to
    Toml,
}

impl Options {
    /// `None` for standard output.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    pub fn format(&self) -> Result<Format> {
        let printed = match self.format.unwrap_or(Printed::Rle) {
            Printed::Rle => Format::Text(FileFormat::Rle),
            Printed::Cells => Format::Text(FileFormat::Cells),
            Printed::Mc => Format::Text(FileFormat::Macrocell),
            Printed::Json => Format::Text(FileFormat::Json),
            Printed::Csv => Format::Csv,
            Printed::Rgb => Format::Rgb,
            Printed::Toml => Format::Toml,
        };
        self.file().map_or(Ok(printed), format_of)
    }
}

pub fn run(mut options: Options) -> Result<ExitCode> {
    let format = options.format()?;
    options.wall.complete(&mut options.start, options.wall.show || format.is_of_config())?;
    options.wall.ensure(Use::Board)?;
    if format.is_of_config() {
        options.wall.take_pattern(&options.start)?;
        options.start.pattern = None;
        // The board is not saved, so no seed need be drawn for it.
        options.start.seed.get_or_insert(0);
    }
    let options = &options;
    let mut export = plan(options, format)?;
    let destination = options.file().map(|path| Destination::check(path, format)).transpose()?;
    let (unit, start) =
        if options.wall.show { ("frame", 0) } else { ("generation", export.universe.generation()) };

    let progress = Progress::start(export.steps, &format!("{unit}s"))?;
    let update = &mut |done| progress.update(done);
    let written = export.prepare(update).and_then(|()| {
        if matches!(format, Format::Text(_)) {
            progress.finish();
        }
        let Some(destination) = &destination else {
            save::write_buffered(io::stdout().lock(), |out| export.write(out, update))?;
            return Ok(None);
        };
        let write = |draft: &mut dyn Draft| export.save_now(draft, MAX_TEXT_BYTES, update);
        destination.replace(write).map(Some)
    });
    progress.finish();
    if let Some(contact) = export.universe.border_contact() {
        warn(contact);
    }
    if let (Some(limit), Err(_)) = (&export.limit, &written) {
        report(format_args!("error: {limit:#}; it reached {unit} {}", start + export.done));
    }
    let saved = written?;

    let kept = match &saved {
        Some(Saved::As(path) | Saved::Copy(path)) => format!("saved in {}", printable(path)),
        Some(Saved::Instead(path, _)) => format!("saved in {} instead", printable(path)),
        None => "printed".to_owned(),
    };
    let reached = format!("{unit} {} of {} was {kept}", start + export.done, start + export.steps);
    let mut faults = Vec::from_iter(export.limit.map(|limit| format!("{limit:#}")));
    if let (Some(Saved::Instead(_, Substitute { reason, .. })), Some(asked)) =
        (saved, options.file())
    {
        faults.push(format!("cannot write {}: {reason}", printable(asked)));
    }
    if !faults.is_empty() {
        report(format_args!("error: {}; {reached}", faults.join("; ")));
        return Ok(ExitCode::FAILURE);
    }
    if is_interrupted() {
        report(format_args!("interrupted: {reached}"));
        return Ok(INTERRUPTED_STATUS.into());
    }
    Ok(ExitCode::SUCCESS)
}

fn plan(options: &Options, format: Format) -> Result<Export> {
    let checked = &options.wall.config;
    let (config, look) = (checked.config(), checked.look());
    options.wall.warn_of_supply();
    let opened = open::start_and_warn(&options.start, Output::of(look.panel))?;
    let mut universe = opened.universe;
    if config.inherit && format.is_picture() {
        open::inherit_colour(&mut universe);
    }
    universe.generation_after(options.generations)?;
    if options.start.options.memory.is_some()
        && !options.wall.show
        && !format.is_of_config()
        && universe.board().is_some()
    {
        warn("--memory has no effect on a bounded board");
    }
    let is_raw = format == Format::Rgb;
    let scale = if is_raw { Some(1) } else { config.scale };
    let framing =
        Framing { look, scale, wants_caption: !options.no_caption && !is_raw, part: None };
    let mut export = Export::new(universe, format, framing, checked.clone());
    export.steps = options.generations;
    export.pool = Arc::new(Cores { limit: options.threads.map(Into::into) });
    if options.wall.show {
        // A picture of a panel has the frames that its firmware would send.
        let is_paced = is_raw || (format.is_picture() && config.display.is_some());
        let start = if is_paced { PreviewShow::paced } else { PreviewShow::new };
        export.show = Some(start(checked, export.universe.seed.unwrap_or(0))?);
    }
    Ok(export)
}
