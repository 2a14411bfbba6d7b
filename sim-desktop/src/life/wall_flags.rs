//! A config's options as flags, and `--config`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use embedded_life_formats::{FileFormat, Notes};
use life_workbench::config::MAX_CONFIG_BYTES;
use life_workbench::config::{Config, Options, Setting};
use life_workbench::export::saving::text_within;
use life_workbench::panels::report::supply_advice;
use life_workbench::read::start::Output;
use life_workbench::settings::{panel::PANELS, usage_error};

use crate::files::{open, printable, warn};
use crate::options::StartFlags;

/// [`StartFlags`] has these, since every command takes them.
const OF_THE_START: [&str; 6] = ["size", "edges", "rule", "density", "seed", "memory"];

#[derive(Clone, Default)]
pub struct WallFlags {
    pub show: bool,
    pub file: Option<PathBuf>,
    /// What the flags say, and after [`complete`](Self::complete) what the file says too.
    pub config: Config,
}

impl WallFlags {
    /// Reads any `--config`, and gives this and `start` the same options.
    pub fn complete(&mut self, start: &mut StartFlags) -> Result<()> {
        let StartFlags { size, edges, rule, density, seed, memory, .. } = *start;
        let memory = memory.and_then(std::num::NonZeroU32::new);
        self.config = Config { size, edges, rule, density, seed, memory, ..self.config.clone() };
        if let Some(path) = &self.file {
            let read = || {
                Config::read(File::open(path)?, &self.config, &|name| pattern_beside(path, name))
            };
            self.config = read().with_context(|| printable(path))?;
            let Config { size, edges, rule, density, seed, .. } = self.config;
            *start = StartFlags { size, edges, rule, density, seed, ..start.clone() };
        }
        self.config.check().map_err(|error| usage_error(format_args!("{error:#}")))
    }

    /// `life budget` has this in its report.
    pub fn warn_of_supply(&self) {
        let advice =
            self.config.display.and_then(|panel| supply_advice(panel, self.config.look().light));
        advice.filter(|_| self.show).into_iter().for_each(warn);
    }
}

/// The pattern in the file that a config names, as RLE. `None` if there is no such file.
pub fn pattern_beside(config: &Path, name: &str) -> Option<Result<String>> {
    let path = Some(config.parent()?.join(name)).filter(|path| path.is_file())?;
    let read = || {
        let universe = open::pattern(&path, &Default::default(), Output::Anywhere)?.universe;
        text_within(MAX_CONFIG_BYTES, |out| universe.write(FileFormat::Rle, &Notes::default(), out))
    };
    Some(read())
}

fn settings() -> impl Iterator<Item = &'static Setting<Config>> {
    Config::SETTINGS.iter().filter(|setting| !OF_THE_START.contains(&setting.key))
}

fn flag(setting: &'static Setting<Config>) -> Arg {
    let flag = Arg::new(setting.key).long(setting.key).help(setting.help);
    if setting.is_switch() {
        return flag.action(ArgAction::SetTrue);
    }
    let flag = flag.value_name(setting.value_name);
    match setting.names() {
        names if names.is_empty() => flag.value_parser(|text: &str| {
            let outcome = setting.set(&mut Config::default(), text);
            outcome.map(|()| text.to_owned()).map_err(|error| format!("{error:#}"))
        }),
        names => flag.value_parser(PossibleValuesParser::new(names)),
    }
}

fn panel_help() -> String {
    let list: String = PANELS.iter().map(|panel| format!("- {panel}\n")).collect();
    format!(
        "The panel, with cells as large as fit.\n\n{list}- KIND:WxH: your own size of any of these, or of oled, grey, tft or led"
    )
}

impl Args for WallFlags {
    fn augment_args(command: Command) -> Command {
        let show = Arg::new("show")
            .long("show")
            .action(ArgAction::SetTrue)
            .help("Play the show that firmware plays: one auditioned game after another. -n then counts frames");
        let file = Arg::new("config")
            .long("config")
            .value_name("FILE")
            .value_hint(ValueHint::FilePath)
            .value_parser(value_parser!(PathBuf))
            .help("Play the show that a TOML file or a UF2 describes. Flags win over it");
        let command = command.args([show, file]).args(settings().map(flag));
        command.mut_arg("display", |display| display.long_help(panel_help()))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for WallFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut config = Config::default();
        for setting in settings() {
            let text = match setting.is_switch() {
                true => matches.get_flag(setting.key).then_some("true"),
                false => matches.get_one::<String>(setting.key).map(String::as_str),
            };
            text.inspect(|text| setting.set(&mut config, text).expect("clap has checked it"));
        }
        let file = matches.get_one::<PathBuf>("config").cloned();
        Ok(Self { show: matches.get_flag("show") || file.is_some(), file, config })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
