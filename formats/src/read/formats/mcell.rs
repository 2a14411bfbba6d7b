//! MCell's files: a `#MCell` line, settings such as `#RULE`, and then RLE on lines that start `#L`.

use super::header::Header;
use super::rle;
use crate::pattern::read::lines::{lines, lines_in_block};
use crate::pattern::read::{BodySize, Found, Result, RuleReader, Run, scan};
use crate::pattern::{Bounds, Excerpt, ParseErrorKind};
use crate::rule::{Edges, RuleError};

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

pub fn read_header<'a>(file: &'a str, rules: RuleReader<'_>) -> Result<'a, Found<'a>> {
    let mut header = Header::new(rules);
    // A file that was made for Golly names its rule there as Golly does.
    if let Some(rule) = setting(file, "#GOLLY") {
        header.read_rule(rule)?;
    } else if let Some(rule) = setting(file, "#RULE") {
        let game = setting(file, "#GAME").unwrap_or("Life");
        if !["Life", "Generations", "Larger than Life"]
            .iter()
            .any(|known| game.eq_ignore_ascii_case(known))
        {
            return Err(ParseErrorKind::Rule(Excerpt::new(game), RuleError::UnknownName).at(game));
        }
        header.read_rule(rule)?;
    }
    if let (Some(size), Some(wrap)) = (setting(file, "#BOARD"), setting(file, "#WRAP")) {
        let (width, rest) = scan::size(size)?;
        let (height, _) =
            scan::size(scan::after(rest, "x").ok_or_else(|| scan::unexpected(rest))?)?;
        let edges = if wrap == "0" { Edges::Dead } else { Edges::Wrap };
        header.set_bounds((width > 0 && height > 0).then_some(Bounds::new(width, height, edges)));
    }
    if cell_lines(file).next().is_none() {
        return Err(ParseErrorKind::Expected("cells, on lines that start with #L").at(file));
    }
    rle::decode_lines(
        cell_lines(file),
        &mut |_| (),
        &mut rle::states_below(header.states, FIRST_PREFIX),
    )?;
    Ok(header.found(file, decode))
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

fn decode<'a>(body: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    rle::decode_lines(cell_lines(body), sink, &mut rle::states_below(256, FIRST_PREFIX))?;
    // It has no closing mark to miss.
    Ok(BodySize::Unknown)
}
