//! `life info`, which surveys a pattern and prints the findings.

use std::io::{self, Write};
use std::process::ExitCode;
use std::{sync::Arc, time::Instant};

use anyhow::Result;
use clap::Args;
use embedded_life_wall::{Border, Choice};
use life_workbench::identify::Kind;
use life_workbench::identify::survey::{
    DEFAULT_GENERATIONS, Findings, MAX_GENERATIONS, Tally, survey,
};
use life_workbench::read::start::Output;
use life_workbench::settings::{count::parse_count, words::printable};
use life_workbench::universe::{Universe, pace::Job};
use serde_json::json;

use super::progress::{INTERRUPTED_STATUS, Progress, is_interrupted};
use crate::files::{open, report, warn};
use crate::options::StartFlags;

#[derive(Args)]
#[command(
    mut_arg("pattern", |pattern| pattern.required_unless_present_any(["size", "seed"])),
    mut_arg("seed", |seed| seed.conflicts_with("pattern")),
    mut_arg("density", |density| density.conflicts_with("pattern")),
    mut_arg("edges", |edges| edges.help("What lies beyond the border [default: the file's, else open]"))
)]
pub struct Options {
    #[command(flatten)]
    start: StartFlags,
    /// How many generations to look ahead [default: 50000, or fewer for a large pattern]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<u64>,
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
    let mut start = options.start.clone();
    // Objects are found only on the plane, so a soup goes there if its rule allows.
    if start.pattern.is_none() && !start.options.rule.is_some_and(|rule| rule.has_b0()) {
        start.options.edges.get_or_insert(Border::Open);
    }
    let universe = open::start_and_warn(&start, Output::Anywhere)?.universe;
    let mut answer = describe(&universe);

    let most = options.generations.unwrap_or(DEFAULT_GENERATIONS).min(MAX_GENERATIONS);
    if options.generations > Some(most) {
        warn(format_args!("`life info` looks at most {MAX_GENERATIONS} generations ahead"));
    }
    let progress = Progress::start(most, "generations")?;
    let began = Instant::now();
    let generations = options.generations;
    let mut job = Job::new(Arc::new(move || began.elapsed()), async move |pace| {
        survey(universe, generations, &pace).await
    });
    let findings = loop {
        if let Some(findings) = job.take_turn() {
            break findings;
        }
        if progress.update(job.done()).is_break() {
            break Findings { searched: job.done(), ..Findings::default() };
        }
    };
    progress.finish();
    if let Some(contact) = findings.border_contact {
        warn(contact);
    }

    add_findings(&mut answer, &findings);
    let text = if options.json {
        format!("{{\n{}\n}}", answer.fields.join(",\n"))
    } else {
        answer.lines.join("\n")
    };
    writeln!(io::stdout(), "{text}")?;
    if let Some(limit) = findings.limit {
        report(format_args!("error: {limit:#}"));
        return Ok(ExitCode::FAILURE);
    }
    Ok(if is_interrupted() { INTERRUPTED_STATUS.into() } else { ExitCode::SUCCESS })
}

fn describe(universe: &Universe) -> Report {
    let mut answer = Report::default();
    let census = universe.census();
    if let Some(name) = &universe.notes.name {
        answer.both("Name", "name", &printable(name));
    }
    if let Some(discoverer) = &universe.notes.discoverer {
        answer.both("Discoverer", "discoverer", &printable(discoverer));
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

fn add_findings(answer: &mut Report, findings: &Findings) {
    let could_look_further =
        findings.kind.is_none() && findings.limit.is_none() && findings.searched < MAX_GENERATIONS;
    // The first row is the kind.
    for (row, (label, text)) in findings.rows().into_iter().enumerate() {
        let advice = if row == 0 && could_look_further { "; -n looks further" } else { "" };
        answer.line(label, format_args!("{text}{advice}"));
    }
    if let Some(name) = findings.known_as {
        answer.field("known_as", json!(name));
    }
    let Some(kind) = findings.kind else {
        answer.field("kind", json!("unknown"));
        return answer.field("generations_searched", findings.searched);
    };
    let (name, numbers): (_, &[(&str, i128)]) = match kind {
        Kind::StillLife => ("still-life", &[("period", 1)]),
        Kind::Oscillator { period } => ("oscillator", &[("period", period.into())]),
        Kind::Spaceship { period, dx, dy } => {
            ("spaceship", &[("period", period.into()), ("dx", dx.into()), ("dy", dy.into())])
        }
        Kind::HasSettled { by } => ("settles", &[("settled_by", by.into())]),
        Kind::Grows { period, cells } => {
            ("grows", &[("period", period.into()), ("cells_per_period", cells as i128)])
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
    if let Some(code) = &findings.apgcode {
        answer.field("apgcode", json!(code));
    }
    if let Some(lifespan) = findings.lifespan {
        answer.field("lifespan", lifespan);
    }
    if let Some(why) = findings.no_objects {
        answer.field("no_objects", json!(why));
    }
    if let Some(objects) = &findings.objects {
        let entry = |Tally { apgcode, name, count }: &Tally| match name {
            Some(name) => json!({"apgcode": apgcode, "count": count, "name": name}),
            None => json!({"apgcode": apgcode, "count": count}),
        };
        answer.field("objects", json!(Vec::from_iter(objects.iter().map(entry))));
    }
}
