//! Completion scripts that know the names of patterns, rules and panels.

use std::io::{self, Write};

use clap::{Arg, CommandFactory, builder::PossibleValuesParser};
use clap_complete::Shell;
use embedded_life::rule::AnyRule;
use embedded_life_wall::Model;

use super::Cli;
use life_workbench::read::builtin;

pub fn print_completions(shell: Shell) -> io::Result<()> {
    let names: Vec<_> = builtin::all().iter().map(|named| named.name).collect();
    let with_names = |arg: Arg| {
        let values: Vec<_> = match arg.get_id().as_str() {
            "rule" => AnyRule::names().collect(),
            "display" => Model::ALL.iter().map(|model| model.spec().name).collect(),
            // Only bash goes on to offer files when a word is none of these.
            "pattern" if shell == Shell::Bash => names.clone(),
            _ => return arg,
        };
        arg.value_parser(PossibleValuesParser::new(values))
    };
    let mut command =
        Cli::command().mut_args(with_names).mut_subcommands(|command| command.mut_args(with_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "life", &mut script);

    let names = names.join(" ");
    let mut out = io::stdout().lock();
    for line in String::from_utf8_lossy(&script).lines() {
        if shell == Shell::Zsh && line.contains(":pattern -- ") {
            writeln!(
                out,
                "{}",
                line.replace(":_files'", &format!(":{{compadd {names}; _files}}'"))
            )?;
        } else {
            writeln!(out, "{line}")?;
        }
    }
    if shell == Shell::Fish {
        writeln!(out, "complete -c life -a \"{names}\"")?;
    }
    Ok(())
}
