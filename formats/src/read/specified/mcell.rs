//! MCell's files: a `#MCell` line, settings such as `#RULE`, and then RLE on lines that start `#L`.

use embedded_life::pattern::Bounds;
use embedded_life::rule::{Edges, Rule};

use super::header::Header;
use super::rle;
use crate::error::{Cause, Excerpt};
use crate::read::body::{BodySize, CellRun, Decoder, Result};
use crate::read::lines::{lines, lines_in_block};
use crate::read::scan;

/// States past 24 have one of the letters from this one on before them.
const FIRST_PREFIX: char = 'a';

/// The text from its `#MCell` line on, if it has one.
pub fn find_start(text: &str) -> Option<&str> {
    // Looking at the bytes first spares other formats a walk through every line.
    if !text.contains("#MCell") {
        return None;
    }
    lines(text).find(|line| line.text.starts_with("#MCell")).map(|line| line.onward)
}

/// What follows `key`, on the first line that starts with it.
fn setting<'a>(file: &'a str, key: &str) -> Option<&'a str> {
    lines_in_block(file).find_map(|line| scan::after(line.text, key)).map(scan::skip_blanks)
}

pub fn read_header<'a>(file: &'a str, header: &mut Header) -> Result<'a, Decoder> {
    let game = setting(file, "#GAME").unwrap_or("Life");
    let is = |name: &str| game.eq_ignore_ascii_case(name);
    match (setting(file, "#GOLLY"), setting(file, "#RULE")) {
        // A file that was made for Golly names its rule there as Golly does.
        (Some(rule), _) => header.read_rule(rule)?,
        (_, Some(totals)) if is("Vote for Life") => header.rule = Some(voting_rule(totals)?.into()),
        (_, Some(rule)) if is("Life") || is("Generations") || is("Larger than Life") => {
            header.read_rule(rule)?
        }
        (_, None) if is("Life") => {}
        _ => return Err(Cause::Game(Excerpt::new(game)).at(game)),
    }
    // Golly puts the live cells in the middle.
    header.is_centred = true;
    if let (Some(size), Some(wrap)) = (setting(file, "#BOARD"), setting(file, "#WRAP")) {
        let (width, rest) = scan::size(size)?;
        let (height, _) =
            scan::size(scan::after(rest, "x").ok_or_else(|| scan::unexpected(rest))?)?;
        let edges = if wrap == "0" { Edges::Dead } else { Edges::Wrap };
        header.bounds = (width > 0 && height > 0).then_some(Bounds::new(width, height, edges));
    }
    if cell_lines(file).next().is_none() {
        return Err(Cause::Expected("cells, on lines that start with #L").at(file));
    }
    if header.rule.is_none_or(|rule| rule.life_like().is_some()) && !is("Generations") {
        return Ok(decode_coloured);
    }
    let mut letters = rle::states_below(header.states, FIRST_PREFIX);
    rle::decode_lines(cell_lines(file), &mut |_| (), &mut letters)?;
    Ok(decode)
}

/// In a vote, a cell is alive next if one of `totals` is the count of its block, itself included.
fn voting_rule(totals: &str) -> Result<'_, Rule> {
    scan::end(totals.trim_start_matches(|c: char| c.is_ascii_digit()))?;
    let counts = |itself: u8| {
        Vec::from_iter((0..=8).filter(|count| totals.contains(char::from(b'0' + count + itself))))
    };
    Ok(Rule::new(&counts(0), &counts(1)))
}

fn cell_lines(file: &str) -> impl Iterator<Item = &str> {
    lines_in_block(file).filter_map(|line| line.text.strip_prefix("#L "))
}

/// Whether a line is a setting or cells, and so no remark.
pub fn is_directive(line: &str) -> bool {
    let keys = [
        "#MCell",
        "#GAME",
        "#GOLLY",
        "#RULE",
        "#BOARD",
        "#WRAP",
        "#SPEED",
        "#CCOLORS",
        "#COLORING",
        "#PALETTE",
        "#L ",
    ];
    keys.iter().any(|key| line.starts_with(key))
}

fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    rle::decode_lines(cell_lines(body), sink, &mut rle::states_below(256, FIRST_PREFIX))?;
    // It has no closing mark to miss.
    Ok(BodySize::Unknown)
}

/// Under a Life-like rule, MCell's states only colour the live cells by their age.
fn decode_coloured<'a>(body: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    decode(body, &mut |run| sink(CellRun { state: 1, ..run }))
}
