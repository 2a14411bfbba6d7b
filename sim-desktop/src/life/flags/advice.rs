//! Noticing a command line that does not say what was meant.

use std::path::Path;

use clap::CommandFactory;
use life_workbench::export::Format;
use life_workbench::read::builtin;
use life_workbench::settings::start::Border;

use super::{Cli, Command};
use crate::commands::run;
use crate::files::printable;
use crate::{options::StartFlags, wall_flags::WallFlags};

/// If a command is misspelt or comes too late, says so, with the line as it should be.
pub fn line_meant() -> Option<String> {
    let mut words: Vec<String> =
        std::env::args_os().skip(1).map(|word| printable(Path::new(&word))).collect();
    let cli = Cli::command();
    let names = || cli.get_subcommands().map(clap::Command::get_name);
    if names().any(|name| Some(name) == words.first().map(String::as_str)) {
        return None;
    }
    let is_pattern = |word: &str| Path::new(word).is_file() || builtin::find(word).is_some();
    let meant = |word: &str| {
        names().find(|name| strsim::damerau_levenshtein(name, word) <= name.len() / 6 + 1)
    };
    let (index, name) = words.iter().enumerate().find_map(|(index, word)| {
        // A later word may be a flag's value, so it must be a command's very name.
        let name = meant(word).filter(|name| (index == 0 || name == word) && !is_pattern(word))?;
        Some((index, name))
    })?;
    let typed = words.remove(index);
    words.insert(0, name.to_owned());
    let fault = if typed == name {
        "the command comes first".to_owned()
    } else {
        format!("there is no command `{typed}`")
    };
    Some(format!("{fault}; did you mean `life {}`?", words.join(" ")))
}

fn start_and_show(cli: &Cli) -> Option<(&StartFlags, WallFlags)> {
    match &cli.command {
        None => Some((&cli.window.start, cli.window.wall.clone())),
        Some(Command::Run(options)) => Some((&options.start, options.wall.clone())),
        Some(Command::Console(options)) => Some((&options.start, WallFlags::default())),
        Some(Command::Budget(options)) => Some((&options.start, options.wall.clone())),
        Some(Command::Firmware(options)) => Some((&options.start, options.wall.clone())),
        Some(Command::Stream(options)) => {
            let mut wall = options.wall.clone();
            wall.show = true;
            Some((&options.start, wall))
        }
        _ => None,
    }
}

pub fn conflict(cli: &Cli) -> Option<&'static str> {
    let (start, show) = start_and_show(cli)?;
    (show.show && start.pattern.is_some())
        .then_some("the show brings its own patterns, so --show takes none; see --programme")
}

pub fn idle_flags(cli: &Cli) -> Vec<String> {
    let Some((start, show)) = start_and_show(cli) else {
        return Vec::new();
    };
    let has_pattern = start.pattern.is_some();
    // The window can draw a random board later.
    let is_ever_random = !has_pattern || cli.command.is_none();
    let saves_config = match &cli.command {
        Some(Command::Run(options)) => options.format().is_ok_and(Format::is_of_config),
        command => matches!(command, Some(Command::Firmware(_))),
    };
    let never_shows = !show.show && !saves_config && cli.command.is_some();
    let mut idle = vec![
        (start.options.density.is_some() && !is_ever_random, "--density", "with a pattern"),
        (start.seed.is_some() && !is_ever_random, "--seed", "with a pattern"),
        (
            start.options.size.is_some()
                && has_pattern
                && start.options.edges == Some(Border::Open),
            "--size",
            "with a pattern and --edges open",
        ),
        (cli.window.reseed && show.show, "--reseed", "with --show"),
    ];
    if let Some(Command::Run(options)) = &cli.command {
        idle.extend(idle_in_run(options));
    }
    for flag in ["--programme", "--spectrum", "--frames-per-generation", "--hold", "--change-over"]
    {
        idle.push((show.typed.has(&flag[2..]) && never_shows, flag, "without --show"));
    }
    let idle = idle.into_iter().filter(|(is_idle, ..)| *is_idle);
    idle.map(|(_, flag, when)| format!("{flag} has no effect {when}")).collect()
}

fn idle_in_run(options: &run::Options) -> Vec<(bool, &'static str, &'static str)> {
    let Ok(format) = options.format() else {
        return Vec::new();
    };
    let look = &options.wall.typed;
    let is_text = !format.is_picture() && !format.is_of_config();
    vec![
        (
            options.format.is_some() && options.file().is_some(),
            "--format",
            "with -o, whose ending gives the format",
        ),
        (
            look.has("delay")
                && format != Format::Gif
                && !format.is_of_config()
                && !options.wall.show,
            "--delay",
            "except on a GIF",
        ),
        (options.generations > 0 && format.is_of_config(), "-n", "on a config"),
        (look.has("theme") && is_text, "--theme", "except on a picture"),
        (look.has("ages") && is_text, "--ages", "except on a picture"),
        (look.has("inherit") && is_text, "--inherit", "except on a picture"),
        (look.has("scale") && is_text, "--scale", "except on a picture"),
        (options.no_caption && is_text, "--no-caption", "except on a picture"),
    ]
}
