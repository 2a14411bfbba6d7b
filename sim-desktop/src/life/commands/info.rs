//! `life info`, which steps a pattern until the identifier can say what it is.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueHint, value_parser};
use embedded_life::rule::AnyRule;
use life_workbench::identify::{Identifier, Kind, apgcode};
use life_workbench::read::start::Output;
use life_workbench::settings::size::BoardSize;
use life_workbench::settings::start::Border;
use life_workbench::settings::{Choice, count::parse_count};
use life_workbench::universe::{Universe, threads::OneThread};
use serde_json::json;

use super::progress::{INTERRUPTED_STATUS, Progress};
use crate::files::{open, report, warn};
use crate::options::{StartFlags, choice};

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
    /// A rule [default: the file's, else B3/S23]
    #[arg(long)]
    rule: Option<AnyRule>,
    /// Put it on a board of this size [default: the file's, else the unbounded plane]
    #[arg(long, value_name = "WxH")]
    size: Option<BoardSize>,
    /// What lies beyond the border [default: the file's, else open]
    #[arg(long, value_parser = choice::<Border>())]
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

    fn both(&mut self, label: &str, key: &str, text: &str) {
        self.line(label, text);
        self.field(key, json!(text));
    }
}

pub fn print(options: &Options) -> Result<ExitCode> {
    let Options { rule, size, edges, memory, .. } = *options;
    let pattern = Some(options.pattern.clone());
    let start = StartFlags { pattern, rule, size, edges, memory, ..StartFlags::default() };
    let mut universe = open::start_and_warn(&start, Output::Anywhere)?;
    let mut answer = describe(&universe);

    let first = universe.generation();
    let mut identifier = Identifier::new(&universe);
    let most =
        options.generations.unwrap_or(USUAL_GENERATIONS).min(MAX_GENERATIONS).min(u64::MAX - first);
    let progress = Progress::start(most, "generations")?;
    let mut looked = 0;
    let mut cells = 0;
    let mut limit = None;
    while identifier.kind().is_none()
        && looked < most
        && (options.generations.is_some() || cells < USUAL_CELLS)
    {
        limit = universe.advance(1, &OneThread, &mut |_| progress.update(looked)).err();
        if universe.generation() == first + looked {
            break;
        }
        let census = universe.census();
        identifier.observe(&universe, census);
        looked = looked + 1;
        cells = cells + census.population;
    }
    identifier.conclude(&universe);
    progress.finish();
    if let Some(contact) = universe.border_contact() {
        warn(contact);
    }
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
    let mut answer = Report::default();
    let census = universe.census();
    if let Some(name) = &universe.notes.name {
        answer.both("Name", "name", name);
    }
    if let Some(discoverer) = &universe.notes.discoverer {
        answer.both("Discoverer", "discoverer", discoverer);
    }
    answer.both("Rule", "rule", &universe.rule().to_string());
    answer.both("Edges", "edges", universe.border().name());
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
    for (key, number) in numbers {
        answer.field(key, number);
    }
    if let Some(code) = apgcode::of(universe, kind) {
        answer.both("Apgcode", "apgcode", &code);
    }
}
