//! `life info`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueHint, value_parser};
use embedded_life::Rule;
use serde_json::json;

use super::progress::{INTERRUPTED_STATUS, Progress};
use crate::files::{report, warn};
use crate::preview::open;
use crate::settings::size::BoardSize;
use crate::settings::start::{Border, StartOptions};
use crate::settings::{count::parse_count, name_of};
use crate::universe::identify::{Identifier, Kind, apgcode};
use crate::universe::{Universe, start::Venue};

const USUAL_GENERATIONS: u64 = 50_000;
/// With no `-n`, a large pattern is watched only until it has had this many live cells in all.
const USUAL_CELLS: u128 = 150_000_000;
/// Each population is kept, so a longer search would outgrow the memory.
const MAX_GENERATIONS: u64 = 10_000_000;

#[derive(Args)]
pub struct Options {
    /// A pattern file, - for standard input, a built-in name or an apgcode
    #[arg(value_hint = ValueHint::FilePath)]
    pattern: PathBuf,
    /// How many generations to look ahead [default: 50000, or fewer for a large pattern]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<u64>,
    /// A Life-like rule [default: the file's, else B3/S23]
    #[arg(long)]
    rule: Option<Rule>,
    /// Put it on a board of this size [default: the file's, else the unbounded plane]
    #[arg(long, value_name = "WxH")]
    size: Option<BoardSize>,
    /// What lies beyond the border [default: the file's, else open]
    #[arg(long)]
    edges: Option<Border>,
    /// The most memory that the unbounded plane may take [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    memory: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// Labels for a person, and keys with their JSON values for a program.
#[derive(Default)]
struct Report {
    lines: Vec<String>,
    fields: Vec<String>,
}

impl Report {
    fn line(&mut self, label: &str, text: impl std::fmt::Display) {
        self.lines.push(format!("{label:<11} {text}"));
    }

    fn field(&mut self, key: &str, value: impl std::fmt::Display) {
        self.fields.push(format!("  \"{key}\": {value}"));
    }

    fn both(&mut self, label: &str, text: &str) {
        self.line(label, text);
        self.field(&label.to_lowercase(), json!(text));
    }
}

pub fn print(options: &Options) -> Result<ExitCode> {
    let Options { rule, size, edges, memory, .. } = *options;
    let pattern = Some(options.pattern.clone());
    let start = StartOptions { pattern, rule, size, edges, memory, ..StartOptions::default() };
    let mut universe = open::start(&start, Venue::Anywhere)?;
    let mut answer = describe(&universe);

    let (first, mut identifier) = (universe.generation(), Identifier::new(&universe));
    let most =
        options.generations.unwrap_or(USUAL_GENERATIONS).min(MAX_GENERATIONS).min(u64::MAX - first);
    let progress = Progress::start(most, "generations")?;
    let (mut looked, mut cells, mut limit) = (0, 0, None);
    while identifier.kind().is_none()
        && looked < most
        && (options.generations.is_some() || cells < USUAL_CELLS)
    {
        limit = universe.advance(1, &mut |_| progress.update(looked)).err();
        if universe.generation() == first + looked {
            break;
        }
        let census = universe.census();
        identifier.observe(&universe, census);
        (looked, cells) = (looked + 1, cells + census.population);
    }
    identifier.conclude(&universe);
    progress.finish();
    universe.take_warnings().iter().for_each(warn);
    if looked == MAX_GENERATIONS {
        warn(format_args!("`life info` looks at most {MAX_GENERATIONS} generations ahead"));
    }

    add_kind(&mut answer, identifier.kind(), looked, &universe);
    let text = if options.json {
        format!("{{\n{}\n}}", answer.fields.join(",\n"))
    } else {
        answer.lines.join("\n")
    };
    writeln!(io::stdout(), "{text}")?;
    if let Some(limit) = limit {
        report(format_args!("error: {limit:#}"));
        return Ok(ExitCode::FAILURE);
    }
    Ok(if progress.is_interrupted() { INTERRUPTED_STATUS.into() } else { ExitCode::SUCCESS })
}

fn describe(universe: &Universe) -> Report {
    let (mut answer, census) = (Report::default(), universe.census());
    universe.notes.name.iter().for_each(|name| answer.both("Name", name));
    universe.notes.discoverer.iter().for_each(|name| answer.both("Discoverer", name));
    answer.both("Rule", &universe.rule().to_string());
    answer.both("Edges", &name_of(&universe.border()));
    let live = census.area.unwrap_or_default();
    answer.line("Size", format_args!("{}x{}", live.width, live.height));
    answer.field("width", live.width);
    answer.field("height", live.height);
    answer.line("Population", census.population);
    answer.field("population", census.population);
    answer
}

fn add_kind(answer: &mut Report, kind: Option<Kind>, looked: u64, universe: &Universe) {
    let Some(kind) = kind else {
        answer.line("Kind", format_args!("unknown after {looked} generations; -n looks further"));
        answer.field("kind", json!("unknown"));
        return answer.field("generations_searched", looked);
    };
    answer.line("Kind", kind);
    let (name, numbers): (_, &[(&str, i128)]) = match kind {
        Kind::StillLife => ("still-life", &[("period", 1)]),
        Kind::Oscillator { period } => ("oscillator", &[("period", period.into())]),
        Kind::Spaceship { period, dx, dy } => {
            ("spaceship", &[("period", period.into()), ("dx", dx.into()), ("dy", dy.into())])
        }
        Kind::Dies { at } => ("dies", &[("settles_at", at.into()), ("final_population", 0)]),
        Kind::Settles { at, population } => {
            ("settles", &[("settles_at", at.into()), ("final_population", population as i128)])
        }
    };
    answer.field("kind", json!(name));
    numbers.iter().for_each(|(key, number)| answer.field(key, number));
    apgcode::of(universe, kind).iter().for_each(|code| answer.both("Apgcode", code));
}
