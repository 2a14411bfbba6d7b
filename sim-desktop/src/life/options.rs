//! Flags that are made from the table of options, and those of them that every command takes.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use embedded_life_wall::{Group, Setting};
use life_workbench::config::written::{Typed, WALL};
use life_workbench::config::{Checked, Use, Written};
use life_workbench::settings::start::StartOptions;

/// What to start from.
#[derive(Clone, Default)]
pub struct StartFlags {
    pub pattern: Option<PathBuf>,
    pub typed: Typed,
    pub options: StartOptions,
    pub seed: Option<u64>,
}

pub fn is_of_start(setting: &Setting) -> bool {
    setting.group == Group::Board || setting.key == "memory"
}

pub fn flag(setting: &'static Setting) -> Arg {
    let default = Some(setting.default).filter(|default| !default.is_empty());
    let names = Vec::from_iter(
        setting.names.iter().map(|&(name, _)| name).filter(|_| !setting.is_choice()),
    );
    let help = setting.help.to_owned()
        + &if names.is_empty() { String::new() } else { format!(" [names: {}]", names.join(", ")) }
        + &default.map(|default| format!(" [default: {default}]")).unwrap_or_default();
    let flag = Arg::new(setting.key).long(setting.key).help(help);
    if setting.is_switch() {
        return flag.action(ArgAction::SetTrue);
    }
    let flag = flag.value_name(setting.value_name);
    if !setting.is_choice() {
        return flag.value_parser(|text: &str| {
            let alone = Checked::new(Written {
                options: Typed::of(&[(setting.key, text)]),
                acts: Vec::new(),
            });
            alone.ensure(Use::Board).map(|()| text.to_owned()).map_err(|problem| problem.why)
        });
    }
    let describe = |&(name, meaning): &(&'static str, &'static str)| match meaning {
        "" => PossibleValue::new(name),
        _ => PossibleValue::new(name).help(meaning),
    };
    flag.value_parser(PossibleValuesParser::new(setting.names.iter().map(describe)))
}

/// What was given for the options that `is_wanted` picks.
pub fn typed_in(matches: &ArgMatches, is_wanted: impl Fn(&Setting) -> bool) -> Typed {
    let mut typed = Typed::default();
    for setting in WALL.iter().filter(|setting| is_wanted(setting)) {
        match setting.is_switch() {
            true => typed.set(setting.key, matches.get_flag(setting.key).then_some(1)),
            false => typed.set(setting.key, matches.get_one::<String>(setting.key)),
        }
    }
    typed
}

impl Args for StartFlags {
    fn augment_args(command: Command) -> Command {
        let pattern = Arg::new("pattern")
            .value_name("PATTERN")
            .value_hint(ValueHint::FilePath)
            .value_parser(value_parser!(PathBuf))
            .help("A pattern file, a picture, - for standard input, a built-in name or an apgcode [default: a random board]");
        command.arg(pattern).args(WALL.iter().filter(|setting| is_of_start(setting)).map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for StartFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = typed_in(matches, is_of_start);
        let checked = Checked::new(Written { options: typed.clone(), acts: Vec::new() });
        let pattern = matches.get_one::<PathBuf>("pattern").cloned();
        Ok(Self { pattern, typed, options: checked.start_options(), seed: checked.config().seed })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
