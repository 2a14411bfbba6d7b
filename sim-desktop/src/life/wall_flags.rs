//! A config's options as flags, and `--config`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use life_workbench::config::{ActConfig, Config, Options, Setting, pattern_text};
use life_workbench::export::Format;
use life_workbench::panels::supply;
use life_workbench::read::{builtin, start::Output};
use life_workbench::settings::{panel::PANELS, size::BoardSize, start::Border, usage_error};

use crate::files::{open, spelt_out, warn};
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
    /// Reads any `--config`, gives this and `start` the same options, and warns of those that do
    /// nothing. `is_wall` says that the config is for a show, or is to be saved.
    pub fn complete(&mut self, start: &mut StartFlags, is_wall: bool) -> Result<()> {
        let StartFlags { size, edges, rule, density, seed, memory, .. } = *start;
        let memory = memory.and_then(std::num::NonZeroU32::new);
        let flags = Config { size, edges, rule, density, seed, memory, ..self.config.clone() };
        self.config = flags.clone();
        if let Some(path) = &self.file {
            // A UF2 may be brought up to date in place, unless that would drop its acts.
            let replaceable: &[_] = if flags.programme.is_none() { &[Format::Uf2] } else { &[] };
            self.config = open::config(path, replaceable, |bytes, patterns| {
                Config::read(bytes, &flags, patterns)
            })?;
            let Config { size, edges, rule, density, seed, .. } = self.config;
            *start = StartFlags { size, edges, rule, density, seed, ..start.clone() };
        }
        self.config.check().map_err(|error| usage_error(format_args!("{error:#}")))?;
        for idle in self.config.idle_keys(is_wall) {
            match idle.act.is_none() && flags.given().any(|(setting, _)| setting.key == idle.key) {
                true => warn(format_args!("--{} has no effect {}", idle.key, idle.when)),
                false => warn(idle),
            }
        }
        self.config.darkness().filter(|_| is_wall).into_iter().for_each(warn);
        Ok(())
    }

    /// Makes the pattern that `start` names the first act, so that a saved config does not lose it.
    pub fn take_pattern(&mut self, start: &StartFlags) -> Result<()> {
        let Some(name) = &start.pattern else { return Ok(()) };
        let config = &mut self.config;
        let opened = open::start_and_warn(start, Output::of(config.display))?;
        let universe = &opened.universe;
        let name = name.to_string_lossy().into_owned();
        let is_built_in = opened.path.is_none() && builtin::find(&name).is_some();
        let pattern = Some(if is_built_in { name } else { pattern_text(&opened)? });
        config.acts.push(ActConfig { pattern, rule: start.rule, ..Default::default() });
        let programme = config.programme.take();
        config.acts.extend(programme.map(|_| ActConfig { programme, ..Default::default() }));
        // The board is the one that the pattern would have been shown on.
        let board = universe.board().map_or(universe.home_size(), BoardSize::of);
        config.size = config.size.or(Some(board).filter(|&board| board != config.board()));
        config.edges =
            config.edges.or(Some(universe.border()).filter(|&border| border == Border::Dead));
        config.wall().map(drop)
    }

    /// `life budget` has this in its report.
    pub fn warn_of_supply(&self) {
        supply::warning(&self.config).filter(|_| self.show).into_iter().for_each(warn);
    }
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
            outcome.map(|()| text.to_owned()).map_err(|error| spelt_out(&format!("{error:#}")))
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
