//! The flags that several commands share, and the workbench's settings that they stand for.
//! The doc comments on their fields are the text of `--help`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint, value_parser};
use embedded_life::{board::Density, rule::AnyRule};
use life_workbench::settings::size::BoardSize;
use life_workbench::settings::start::{Border, StartOptions, parse_density};
use life_workbench::settings::{Choice, count::parse_count};

#[derive(Args, Clone, Default)]
pub struct StartFlags {
    /// A pattern file, - for standard input, a built-in name or an apgcode [default: a random
    /// board]
    #[arg(value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// Board size, as WxH or N; with --edges open, that of a random start [default: the file's,
    /// else 50x50 or room for the pattern]
    #[arg(long, value_name = "WxH")]
    pub size: Option<BoardSize>,
    /// What lies beyond the border [default: the file's; else open for a pattern, wrap for a board,
    /// dead in the console]
    #[arg(long, value_parser = choice::<Border>())]
    pub edges: Option<Border>,
    /// A rule, such as B36/S23, B2-a/S12, 345/2/4 or "Star Wars" [default: the file's, else B3/S23]
    #[arg(long)]
    pub rule: Option<AnyRule>,
    /// Seed for a random board [default: a fresh one, which is reported]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub seed: Option<u64>,
    /// The share of a random board that is alive, from 0 to 1 or as 30% [default: 0.5]
    #[arg(long, value_name = "P", value_parser = parse_density)]
    pub density: Option<Density>,
    /// On the unbounded plane, the most memory that the process may take [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u32).range(1..))]
    pub memory: Option<u32>,
}

impl StartFlags {
    pub fn options(&self) -> StartOptions {
        let Self { size, edges, rule, density, memory, .. } = *self;
        StartOptions { size, edges, rule, density, memory }
    }
}

/// Lets clap list, complete and read the values of a setting.
pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    let describe = |value: &T| match value.meaning() {
        Some(meaning) => PossibleValue::new(value.name()).help(meaning),
        None => PossibleValue::new(value.name()),
    };
    PossibleValuesParser::new(T::ALL.iter().map(describe))
        .map(|name| T::from_name(&name).expect("clap lets only these names through"))
}
