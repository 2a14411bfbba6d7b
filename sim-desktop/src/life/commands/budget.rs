//! `life budget`, which prints what a board costs on a real display, in words or as JSON.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, value_parser};

use life_workbench::config::Use;
use life_workbench::panels::budget::{Budget, Costs, Trial};
use life_workbench::panels::{report, traffic::Traffic};
use life_workbench::read::start::Output;
use life_workbench::settings::{count::parse_count, usage_error};
use serde_json::{Value, json};

use crate::files::{open, warn};
use crate::{options::StartFlags, wall_flags::WallFlags};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub start: StartFlags,
    /// Generations to measure over
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = at_least_one, allow_negative_numbers = true)]
    generations: u64,
    /// The bus clock [default: that of the ready firmware]
    #[arg(long, value_name = "HZ", value_parser = value_parser!(u32).range(1..))]
    bus_hz: Option<u32>,
    #[command(flatten)]
    pub wall: WallFlags,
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

pub fn print(mut options: Options) -> Result<()> {
    options.wall.complete(&mut options.start, options.wall.show)?;
    let Options { generations, bus_hz, .. } = options;
    options.wall.ensure(Use::Board)?;
    let config = &options.wall.config;
    let panel = config.look().panel;
    let panel =
        panel.ok_or_else(|| usage_error("name a panel, with --display or in a --config"))?;
    let mut universe = open::start_and_warn(&options.start, Output::Panel(panel))?.universe;
    universe.set_inheriting(config.config().inherit);
    let (seed, universe) = (universe.seed, (!options.wall.show).then_some(&universe));
    let budget = Trial { universe, config, seed, generations, bus_hz }.measure()?;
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
        "wall_bytes": budget.memory.wall,
    });
    if let Some(traffic) = budget.traffic {
        fields["bus_hz"] = json!(traffic.bus.hz);
        fields["generations"] = json!(budget.generations);
        fields["full_frame_bytes"] = json!(traffic.full_frame);
        fields["full_fps"] = json!(traffic.frame_rate(traffic.full_frame.into()));
        add_costs(&mut fields, "", budget.frames, traffic);
        add_costs(&mut fields, "page_", budget.pages, traffic);
    }
    if let Some(current) = budget.current {
        fields["mean_milliamps"] = json!(current.mean);
        fields["worst_milliamps"] = json!(f64::from(current.bound));
        fields["capped_share"] = json!(current.capped);
        fields["advised_supply_milliamps"] = json!(budget.advised_supply);
        fields["needs_own_supply"] = json!(budget.panel.needs_own_supply());
    }
    fields
}

fn add_costs(fields: &mut Value, prefix: &str, costs: Option<Costs>, traffic: Traffic) {
    let Some(Costs { mean, worst, .. }) = costs else {
        return;
    };
    fields[format!("{prefix}mean_frame_bytes")] = json!(mean);
    fields[format!("{prefix}mean_fps")] = json!(traffic.frame_rate(mean));
    fields[format!("{prefix}worst_frame_bytes")] = json!(worst);
    fields[format!("{prefix}worst_fps")] = json!(traffic.frame_rate(worst.into()));
}
