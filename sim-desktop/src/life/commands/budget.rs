//! `life budget`.

use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, value_parser};

use crate::files::warn;
use crate::preview::{budget::Trial, open};
use crate::settings::look::{Look, ThemeName};
use crate::settings::{count::parse_count, panel::Panel, start::StartOptions};
use crate::universe::start::Venue;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    pub start: StartOptions,
    /// The panel
    #[arg(long, value_name = "NAME", long_help = Panel::help("The panel."))]
    display: Panel,
    /// Generations to measure over
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1000, value_parser = at_least_one, allow_negative_numbers = true)]
    generations: u64,
    /// The bus clock [default: 400000 for I2C, 31250000 for the ST7789, 10000000 for the ILI9341]
    #[arg(long, value_name = "HZ", value_parser = value_parser!(u32).range(1..))]
    bus_hz: Option<u32>,
    /// The colours whose LED current is counted [default: what suits the panel]
    #[arg(long, value_name = "NAME")]
    theme: Option<ThemeName>,
    /// Count colouring by age [default: plain two-colour drawing]
    #[arg(long)]
    ages: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn at_least_one(text: &str) -> Result<u64, String> {
    Some(parse_count(text)?).filter(|&count| count > 0).ok_or("it must be at least 1".to_owned())
}

pub fn print(options: &Options) -> Result<()> {
    let Options { display: panel, generations, bus_hz, ages, .. } = *options;
    let mut universe = open::start(&options.start, Venue::Panel(panel))?;
    universe.take_warnings().iter().for_each(warn);
    let theme_name = options.theme.unwrap_or(ThemeName::suiting(Some(panel)));
    let look = Look { theme_name, ages, panel: Some(panel) };
    let budget = Trial { universe: &universe, panel, look, generations, bus_hz }.measure()?;
    budget.warnings.iter().for_each(warn);
    let mut out = io::stdout().lock();
    if options.json {
        return Ok(writeln!(out, "{:#}", budget.fields)?);
    }
    Ok(budget.lines.iter().try_for_each(|(label, text)| writeln!(out, "{label:<12} {text}"))?)
}
