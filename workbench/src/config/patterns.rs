//! An act's pattern: from a name or any pattern text, to the bare RLE that a wall plays.

use anyhow::{Context, Result, anyhow, ensure};
use embedded_life::{Board, rule::AnyRule};
use embedded_life_formats::{FileFormat, Notes};
use embedded_life_wall::{Border, Span};

use super::written::{MAX_CONFIG_BYTES, Typed};
use crate::read::builtin;
use crate::read::start::{self, Opened, Output};
use crate::settings::start::StartOptions;
use crate::universe::Universe;
use crate::write::text_within;

/// Long enough for a picture to be seen.
pub(super) const GLANCE: Span = Span::Millis(2500);

pub(super) struct ActCells {
    pub rle: String,
    pub rule: String,
    /// It would be seen for only one generation, unless it is held.
    pub is_picture: bool,
}

/// `own_rule` wins over the text's, and that over `wall_rule`.
pub(super) fn read(
    text: &str,
    own_rule: Option<AnyRule>,
    wall_rule: Option<AnyRule>,
) -> Result<ActCells> {
    let options = StartOptions { rule: own_rule, ..Default::default() };
    let named = builtin::find(text);
    let universe = match named {
        Some(named) => start::built_in(named, &options, Output::Anywhere)?,
        None => {
            let default_rule = own_rule.or(wall_rule);
            let opened = start::from_bytes(
                &mut text.as_bytes(),
                MAX_CONFIG_BYTES,
                default_rule,
                &options,
                Output::Anywhere,
            );
            let is_name = !text.contains(['\n', '!', ' ']);
            opened.map_err(|error| if is_name { unknown_name(text) } else { error })?.universe
        }
    };
    let rle = bare_rle(&universe)?;
    Ok(ActCells {
        rle,
        rule: universe.rule().to_string(),
        is_picture: named.is_none() && !comes_again(&universe),
    })
}

fn unknown_name(name: &str) -> anyhow::Error {
    let meant = builtin::suggest(name).map(|name| format!("; did you mean `{name}`?"));
    anyhow!("no such file or built-in pattern{}", meant.unwrap_or_default())
}

/// An act that starts from the cells of `universe`, under its rule.
pub fn act_of_drawing(universe: &Universe) -> Result<Typed> {
    Ok(Typed::of(&[
        ("pattern", &bare_rle(universe)?),
        ("rule", &universe.rule().to_string()),
        ("opening", "2.5 s"),
    ]))
}

/// As RLE. It names a rule only if the file did, so that it otherwise follows the config's.
pub fn pattern_text(opened: &Opened) -> Result<String> {
    let universe = &opened.universe;
    if opened.has_default_rule {
        return bare_rle(universe);
    }
    text_within(MAX_CONFIG_BYTES, |out| universe.write(FileFormat::Rle, &Notes::default(), out))
}

/// Whether these cells soon have the same shape again, as an oscillator's or a ship's do.
/// Any others would be seen for only one generation.
fn comes_again(universe: &Universe) -> bool {
    const LONGEST_PERIOD: usize = 15;
    /// More cells than this are a picture, and would take long to try.
    const MAX_CELLS: u128 = 2000;
    let shape_of = |universe: &Universe| universe.copy(universe.census().area?).ok();
    if universe.population() > MAX_CELLS {
        return false;
    }
    let (first, mut later) = (shape_of(universe), universe.clone());
    (0..LONGEST_PERIOD).any(|_| {
        later.step().is_ok()
            && later.population() == universe.population()
            && shape_of(&later) == first
    })
}

/// RLE with no header and no comments, on one line.
fn bare_rle(universe: &Universe) -> Result<String> {
    let area = universe.census().area.context("it has no cells")?;
    let cells = universe.copy(area)?;
    ensure!(
        cells.population() == cells.live().population(),
        "it has dying cells, and an act starts from live ones only"
    );
    let plain = Universe::from_cells(
        cells.live().clone(),
        AnyRule::LIFE,
        Border::Open,
        universe.memory_limit(),
    )?;
    let text =
        text_within(MAX_CONFIG_BYTES, |out| plain.write(FileFormat::Rle, &Notes::default(), out))?;
    Ok(text.lines().filter(|line| !line.starts_with(['#', 'x'])).collect())
}
