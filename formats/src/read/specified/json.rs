//! JSON: an array of rows, alone or in an object with a `"rule"`.
//!
//! A row is a string of cells, or an array of `0` and `1`, `true` and `false`, or single symbols.
//! Values are kept as slices of the text, so that an error can point at one.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::header::Header;
use crate::error::Cause;
use crate::placement::Extent;
use crate::read::lines::Line;
use crate::read::typed::{array, decimals};
use crate::read::{BodySize, Result, Run, scan, symbols};

/// Of several arrays of rows, the one with such a key is the board.
const BOARD_KEYS: [&str; 7] = ["cells", "board", "grid", "pattern", "rows", "matrix", "state"];
/// Objects within objects are searched this far. Each level reads its text again.
const MAX_DEPTH: usize = 4;

fn parse<'a, T: Deserialize<'a>>(value: &'a str) -> Option<T> {
    serde_json::from_str(value).ok()
}

fn is_rows(value: &str) -> bool {
    value.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with(['[', '"']))
}

/// If JSON with a board starts on this line, the array of its rows.
pub fn find_rows<'a>(line: Line<'a>, header: &mut Header) -> Result<'a, Option<&'a str>> {
    let onward = scan::from_part(line.onward, line.text);
    if !onward.starts_with('{') && !is_rows(onward) {
        return Ok(None);
    }
    let mut values = serde_json::Deserializer::from_str(onward).into_iter::<&RawValue>();
    let Some(Ok(value)) = values.next() else { return Ok(None) };
    let value = value.get();
    array::only_words(&onward[value.len()..])?;
    if is_rows(value) {
        return Ok(Some(value));
    }
    let mut boards = Vec::new();
    search(value, MAX_DEPTH, header, &mut boards)?;
    if boards.iter().any(|&(is_named, _)| is_named) {
        boards.retain(|&(is_named, _)| is_named);
    } else if boards.len() > 1 {
        boards.retain(|(_, rows)| decode(rows, &mut |_| ()).is_ok());
    }
    match boards[..] {
        [] => Err(Cause::Expected("an array of rows in this JSON").at(value)),
        [(_, rows)] => Ok(Some(rows)),
        [_, (_, rows), ..] => {
            Err(Cause::Expected("one array of rows; keep the board as \"cells\"").at(rows))
        }
    }
}

/// Reads an object's rule, and gathers its arrays of rows, each with whether its key names a board.
fn search<'a>(
    object: &'a str,
    depth: usize,
    header: &mut Header,
    boards: &mut Vec<(bool, &'a str)>,
) -> Result<'a, ()> {
    for (key, value) in parse::<BTreeMap<String, &RawValue>>(object).unwrap_or_default() {
        let (key, value) = (key.to_ascii_lowercase(), value.get());
        if array::is_about_rule(&key) && value != "null" {
            let rule = parse::<String>(value).filter(|_| key.contains("rule"));
            let rule = rule.ok_or(Cause::Expected("the rule as \"rule\": \"B3/S23\"").at(value))?;
            header.read_rule(&rule).map_err(|fault| fault.cause.at(value))?;
        } else if is_rows(value) {
            boards.push((BOARD_KEYS.contains(&&*key), value));
        } else if value.starts_with('{') && depth > 0 {
            search(value, depth - 1, header, boards)?;
        }
    }
    Ok(())
}

pub fn decode<'a>(rows: &'a str, sink: &mut dyn FnMut(Run)) -> Result<'a, BodySize> {
    let mut size = Extent::default();
    for row in parse::<Vec<&RawValue>>(rows).unwrap_or_default() {
        let cells = read_row(row.get())?;
        if size.height > 0 && cells.len() != size.width {
            return Err(Cause::Expected("as many cells as in the first row").at(row.get()));
        }
        for (x, _) in (0..).zip(&cells).filter(|&(_, &is_alive)| is_alive) {
            sink(Run { x, y: size.height as i64, len: 1, state: 1 });
        }
        size = Extent { width: cells.len(), height: size.height + 1 };
    }
    Ok(BodySize::Framed(size))
}

fn read_row(row: &str) -> Result<'_, Vec<bool>> {
    let of_symbol = |symbol| if symbol == ' ' { Some(false) } else { symbols::state(symbol) };
    if let Some(symbols) = parse::<String>(row) {
        let cell = |symbol| of_symbol(symbol).ok_or(Cause::Unexpected(symbol).at(row));
        return symbols.chars().map(cell).collect();
    }
    let values = parse::<Vec<&RawValue>>(row).ok_or(Cause::Expected("a row of cells").at(row))?;
    let cell = |value| match value {
        "0" | "false" => Some(false),
        "1" | "true" => Some(true),
        _ => decimals::value(value).or_else(|| of_symbol(parse(value)?)),
    };
    let not_a_cell = Cause::Expected("0 or 1 for each cell of an array");
    values.iter().map(|value| cell(value.get()).ok_or(not_a_cell.at(value.get()))).collect()
}
