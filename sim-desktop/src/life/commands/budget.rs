//! `life budget`, which prints what a board costs on a real display, in words or as JSON.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, value_parser};

use life_workbench::panels::budget::{Budget, Bus, Costs, Trial};
use life_workbench::panels::report;
use life_workbench::read::start::Output;
use life_workbench::settings::look::{Look, ThemeName};
use life_workbench::settings::{count::parse_count, panel::Panel};
use serde_json::{Value, json};

use crate::files::{open, warn};
use crate::options::{LightFlags, ShowFlags, StartFlags, choice, panel_help};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub start: StartFlags,
    /// The panel
    #[arg(long, value_name = "NAME", long_help = panel_help("The panel."))]
    pub display: Panel,
    /// Generations to measure over
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = at_least_one, allow_negative_numbers = true)]
    generations: u64,
    /// The bus clock [default: 400000 for I2C, 31250000 for the ST7789, 10000000 for the ILI9341]
    #[arg(long, value_name = "HZ", value_parser = value_parser!(u32).range(1..))]
    bus_hz: Option<u32>,
    /// The colours whose LED current is counted [default: what suits the panel]
    #[arg(long, value_name = "NAME", value_parser = choice::<ThemeName>())]
    theme: Option<ThemeName>,
    /// Count colouring by age [default: plain two-colour drawing]
    #[arg(long)]
    ages: bool,
    #[command(flatten)]
    pub show: ShowFlags,
    #[command(flatten)]
    pub light: LightFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn at_least_one(text: &str) -> Result<u64, String> {
    match parse_count(text)? {
        0 => Err("it must be at least 1".to_owned()),
        count => Ok(count),
    }
}

pub fn print(options: &Options) -> Result<()> {
    let Options { display: panel, generations, bus_hz, .. } = *options;
    let universe = open::start_and_warn(&options.start, Output::Panel(panel))?.universe;
    let look = Look {
        light: options.light.light(),
        ..Look::new(Some(panel), options.theme, options.ages)
    };
    let show = options.show.plan(&options.start, universe.seed);
    let budget = Trial { universe: &universe, panel, look, generations, bus_hz, show }.measure()?;
    if let Some(contact) = budget.border_contact {
        warn(contact);
    }
    let mut out = io::stdout().lock();
    if options.json {
        return Ok(writeln!(out, "{:#}", as_json(&budget))?);
    }
    for (label, text) in [report::heading(&budget)].into_iter().chain(report::rows(&budget)) {
        writeln!(out, "{label:<12} {text}")?;
    }
    Ok(())
}

fn as_json(budget: &Budget) -> Value {
    let mut fields = json!({
        "display": budget.panel.to_string(),
        "width": budget.board.width(),
        "height": budget.board.height(),
        "cell_pixels": budget.cell_pixels,
        "seed": budget.seed,
        "board_bytes": budget.memory.board,
        "player_bytes": budget.memory.player,
        "show_bytes": budget.memory.show,
    });
    if let Some(bus) = budget.bus {
        fields["bus_hz"] = json!(bus.hz);
        fields["generations"] = json!(budget.generations);
        fields["full_frame_bytes"] = json!(bus.full_frame);
        fields["full_fps"] = json!(bus.frame_rate(bus.full_frame.into()));
        add_costs(&mut fields, "", budget.frames, bus);
        add_costs(&mut fields, "page_", budget.pages, bus);
    }
    if let Some(current) = budget.milliamps {
        fields["mean_milliamps"] = json!(current.mean);
        fields["worst_milliamps"] = json!(f64::from(current.worst));
    }
    fields
}

fn add_costs(fields: &mut Value, prefix: &str, costs: Option<Costs>, bus: Bus) {
    let Some(Costs { mean, worst }) = costs else {
        return;
    };
    fields[format!("{prefix}mean_frame_bytes")] = json!(mean);
    fields[format!("{prefix}mean_fps")] = json!(bus.frame_rate(mean));
    fields[format!("{prefix}worst_frame_bytes")] = json!(worst);
    fields[format!("{prefix}worst_fps")] = json!(bus.frame_rate(worst.into()));
}
