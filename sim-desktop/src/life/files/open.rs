//! From the flags to the first universe: finding what `PATTERN` names, or drawing a seed.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use embedded_life_formats::{ReadError, looks_like_apgcode};
use life_workbench::config::file::{ReadPattern, has_comments, is_config};
use life_workbench::config::uf2::{MAX_UF2_BYTES, is_uf2};
use life_workbench::export::Format;
use life_workbench::read::start::{self, Opened, Output};
use life_workbench::read::{MAX_TEXT_BYTES, builtin};
use life_workbench::settings::start::StartOptions;
use life_workbench::universe::Universe;

use super::sources::{self, Content, Origin};
use super::{printable, report, warn};
use crate::options::StartFlags;

/// No file system takes a longer name, and some refuse even to look for one.
const MAX_NAME_LEN: usize = 255;

/// The pattern that the flags name, or else a random board, whose seed is reported if it is new.
pub fn start(flags: &StartFlags, output: Output) -> Result<Opened> {
    let options = &flags.options;
    output.check(options)?;
    if let Some(path) = &flags.pattern {
        return pattern(path, options, output);
    }
    let seed = match flags.seed {
        Some(seed) => seed,
        None => {
            let seed = fresh_seed()?;
            report(format_args!("seed {seed}"));
            seed
        }
    };
    Ok(start::random(seed, options, output)?.into())
}

/// As [`start`], for a command: any warning goes to standard error.
pub fn start_and_warn(flags: &StartFlags, output: Output) -> Result<Opened> {
    let opened = start(flags, output)?;
    if let Some(warning) = opened.warning {
        warn(warning);
    }
    Ok(opened)
}

/// Whether a file is a wall's config. A pipe can be read only once, and so is never taken for one.
pub fn holds_config(path: &Path) -> bool {
    let mut bytes = Vec::new();
    let mut read = || File::open(path)?.take(MAX_UF2_BYTES).read_to_end(&mut bytes);
    path.is_file() && read().is_ok() && is_config(&bytes)
}

/// Gives `read` the bytes of a config, and a way to open the pattern files that it names.
/// A later save may replace it only if that is in one of the formats `replaceable`, and loses no comment.
pub fn config<T>(
    path: &Path,
    replaceable: &[Format],
    read: impl FnOnce(&[u8], ReadPattern<'_>) -> Result<T>,
) -> Result<T> {
    let pattern_beside = |name: &str| {
        let path = Some(path.parent()?.join(name)).filter(|path| path.is_file())?;
        let opened = pattern(&path, &StartOptions::default(), Output::Anywhere);
        sources::note(Origin::File(path), Content::Act);
        Some(opened)
    };
    let attempt = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_UF2_BYTES + 1).read_to_end(&mut bytes)?;
        let format = if is_uf2(&bytes) { Format::Uf2 } else { Format::Toml };
        let is_lossless = replaceable.contains(&format) && !has_comments(&bytes);
        sources::note(
            Origin::File(path.to_owned()),
            Content::Config(is_lossless.then_some(format)),
        );
        read(&bytes, &pattern_beside)
    };
    attempt().with_context(|| printable(path))
}

/// Carries out `--inherit`.
pub fn inherit_colour(universe: &mut Universe) {
    universe.set_inheriting(true);
    if !universe.inherits_colour() {
        warn("--inherit has no effect on the unbounded plane; give a --size");
    }
}

/// 32 bits, so that it is short enough to copy by hand.
pub fn fresh_seed() -> Result<u64> {
    Ok(getrandom::u32().context("cannot draw a seed; give one with --seed")?.into())
}

/// Puts the pattern's name on any error.
pub fn pattern(path: &Path, options: &StartOptions, output: Output) -> Result<Opened> {
    if path == Path::new("-") {
        let input = &mut io::stdin().lock();
        let opened = start::from_bytes(input, MAX_TEXT_BYTES, options.rule, options, output)
            .context("standard input")?;
        sources::note(Origin::StandardInput, Content::Pattern(opened.extra));
        return Ok(opened);
    }
    find(path, options, output).with_context(|| printable(path))
}

/// A file wins over a built-in pattern of the same name, and both win over an apgcode.
fn find(path: &Path, options: &StartOptions, output: Output) -> Result<Opened> {
    let name = path.to_string_lossy();
    if let Some(named) = builtin::find(&name)
        && !path.is_file()
    {
        return Ok(start::built_in(named, options, output)?.into());
    }
    ensure!(
        !holds_config(path),
        "it is a wall's config, and not a pattern; `life --config` plays it"
    );
    // If it cannot be told whether the file exists, opening it will say why.
    if path.try_exists().unwrap_or(name.len() <= MAX_NAME_LEN) {
        let file = &mut File::open(path)?;
        // A file that is too long need not be read to tell.
        if file.metadata()?.len() > MAX_TEXT_BYTES {
            bail!(ReadError::TooLong { limit: MAX_TEXT_BYTES });
        }
        let opened = start::from_bytes(file, MAX_TEXT_BYTES, options.rule, options, output)?;
        sources::note(Origin::File(path.to_owned()), Content::Pattern(opened.extra));
        return Ok(Opened { path: Some(path.to_owned()), ..opened });
    }
    if looks_like_apgcode(&name) {
        return start::from_text(&name, options, output);
    }
    match builtin::suggest(&name) {
        Some(meant) => bail!("no such file or built-in pattern; did you mean `{meant}`?"),
        None => bail!("no such file or built-in pattern; `life patterns` lists them"),
    }
}
