//! A config's options as flags, and `--config`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use embedded_life_wall::{Border, Model, Panel};
use life_workbench::config::file::Lines;
use life_workbench::config::written::{Typed, WALL};
use life_workbench::config::{Checked, Use, Written, patterns::pattern_text};
use life_workbench::export::Format;
use life_workbench::panels::{report::catalogue_line, supply};
use life_workbench::read::{builtin, start::Output};
use life_workbench::settings::usage_error;

use crate::files::{open, printable, warn};
use crate::options::{StartFlags, flag, is_of_start, typed_in};

#[derive(Clone, Default)]
pub struct WallFlags {
    pub show: bool,
    pub file: Option<PathBuf>,
    /// What the flags say.
    pub typed: Typed,
    /// After [`complete`](Self::complete), that and what the file says.
    pub config: Checked,
    lines: Lines,
}

impl WallFlags {
    /// Reads any `--config`, gives this and `start` the same options, and warns of those that do
    /// nothing. `is_wall` says that the config is for a show, or is to be saved.
    pub fn complete(&mut self, start: &mut StartFlags, is_wall: bool) -> Result<()> {
        self.read(start)?;
        self.warn_of_options(start, is_wall);
        Ok(())
    }

    /// A config may stand where a pattern would, as when it is dropped on the program.
    pub fn take_config_from(&mut self, start: &mut StartFlags) {
        if let Some(path) =
            start.pattern.take_if(|path| self.file.is_none() && open::holds_config(path))
        {
            (self.file, self.show) = (Some(path), true);
        }
    }

    fn flags(&self, start: &StartFlags) -> Written {
        let mut written = Written { options: self.typed.clone(), acts: Vec::new() };
        written.overlay(&start.typed);
        written
    }

    /// The first half of [`complete`](Self::complete).
    pub fn read(&mut self, start: &mut StartFlags) -> Result<()> {
        let mut written = self.flags(start);
        let flags = written.options.clone();
        if let Some(path) = &self.file {
            // A UF2 may be brought up to date in place, unless that would drop its acts.
            let replaceable: &[_] = if flags.has("programme") { &[] } else { &[Format::Uf2] };
            (written, self.lines) = open::config(path, replaceable, |bytes, patterns| {
                Written::read(bytes, &flags, patterns)
            })?;
        }
        self.config = Checked::new(written);
        (start.options, start.seed) = (self.config.start_options(), self.config.config().seed);
        Ok(())
    }

    /// Gives the config these options, except where it has its own.
    pub fn add_defaults(&mut self, defaults: Typed) {
        let mut written = Written { options: defaults, acts: Vec::new() };
        written.overlay(&self.config.written().options);
        self.config = Checked::new(Written { acts: self.config.written().acts.clone(), ..written });
    }

    /// Its second half.
    pub fn warn_of_options(&self, start: &StartFlags, is_wall: bool) {
        let flags = self.flags(start).options;
        for idle in self.config.idle_keys(is_wall) {
            match idle.key.act.is_none() && flags.has(idle.key.name) {
                true => warn(format_args!("--{} has no effect {}", idle.key.name, idle.when)),
                false => warn(idle),
            }
        }
        self.config.darkness().filter(|_| is_wall).into_iter().for_each(warn);
    }

    /// Refuses a config that is wrong for this use. A file's is always for a show.
    pub fn ensure(&self, wanted: Use) -> Result<()> {
        let wanted = if self.show && wanted == Use::Board { Use::Show } else { wanted };
        self.config.ensure(wanted).map_err(|problem| match &self.file {
            Some(path) => self.lines.locate(problem).context(printable(path)),
            None if problem.stops == Use::Firmware => problem.into(),
            None => usage_error(problem),
        })
    }

    /// Makes the pattern that `start` names the first act, so that a saved config does not lose it.
    pub fn take_pattern(&mut self, start: &StartFlags) -> Result<()> {
        let Some(name) = &start.pattern else { return Ok(()) };
        let opened = open::start_and_warn(start, Output::of(self.config.config().display))?;
        let name = name.to_string_lossy().into_owned();
        let is_built_in = opened.path.is_none() && builtin::find(&name).is_some();
        let mut act = match &opened.picture {
            Some(picture) => Typed::of(&[("picture", picture)]),
            None => {
                Typed::of(&[("pattern", &if is_built_in { name } else { pattern_text(&opened)? })])
            }
        };
        act.set("rule", start.typed.get("rule"));
        let mut written = self.config.written().clone();
        written.add_act(act);
        written.acts.rotate_right(1);
        // The board is the one that the pattern would have been shown on.
        let (board, options) = (opened.universe.home_size(), &mut written.options);
        if board != self.config.board() && !options.has("size") {
            options.set("size", Some(board));
        }
        if opened.universe.border() == Border::Dead {
            options.set("edges", Some("dead"));
        }
        self.config = Checked::new(written);
        Ok(self.config.ensure(Use::Show)?)
    }

    /// `life budget` has this in its report.
    pub fn warn_of_supply(&self) {
        supply::warning(self.config.config()).filter(|_| self.show).into_iter().for_each(warn);
    }
}

fn panel_help() -> String {
    let list: String = Model::ALL
        .iter()
        .map(|&model| format!("- {}\n", catalogue_line(Panel::usual(model))))
        .collect();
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
        let command = command
            .args([show, file])
            .args(WALL.iter().filter(|setting| !is_of_start(setting)).map(flag));
        command.mut_arg("display", |display| display.long_help(panel_help()))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for WallFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let file = matches.get_one::<PathBuf>("config").cloned();
        let typed = typed_in(matches, |setting| !is_of_start(setting));
        Ok(Self {
            show: matches.get_flag("show") || file.is_some(),
            file,
            typed,
            ..Self::default()
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
