//! JSON: an array of rows or of points, alone or in an object with a `"rule"`.
//!
//! A row is a string of cells, or an array of `0` and `1`, `true` and `false`, or single symbols.
//! A point is an object, as in `{"x": 1, "y": 0}`.
//! Values are kept as slices of the text, so that an error can point at one.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::specified::header::Header;
use crate::error::Cause;
use crate::placement::Extent;
use crate::read::body::{BodySize, CellRun, Decoder, Fault, MAX_EXTENT, Result};
use crate::read::lines::Line;
use crate::read::typed::{array, decimals};
use crate::read::{scan, symbols};

/// Of several arrays of rows, the one with such a key is the board.
const BOARD_KEYS: [&str; 7] = ["cells", "board", "grid", "pattern", "rows", "matrix", "state"];
/// Objects within objects are searched this far. Each level reads its text again.
const MAX_DEPTH: usize = 4;

fn parse<'a, T: Deserialize<'a>>(value: &'a str) -> Option<T> {
    serde_json::from_str(value).ok()
}

fn is_array_of(value: &str, openers: &[char]) -> bool {
    value.strip_prefix('[').is_some_and(|inside| inside.trim_start().starts_with(openers))
}

fn is_rows(value: &str) -> bool {
    is_array_of(value, &['[', '"', '{'])
}

/// If JSON with a board starts on this line, that board and its decoder.
pub fn find_board<'a>(
    line: Line<'a>,
    header: &mut Header,
) -> Result<'a, Option<(&'a str, Decoder)>> {
    let Some(board) = find_array(line, header)? else { return Ok(None) };
    header.has_coordinates = is_array_of(board, &['{']);
    Ok(Some((board, decode)))
}

/// Where an object that starts on this line stops being JSON.
pub fn syntax_fault(line: Line<'_>) -> Option<Fault<'_>> {
    let onward = scan::from_part(line.onward, line.text);
    onward.strip_prefix('{').filter(|inside| inside.trim_start().starts_with('"'))?;
    let error =
        serde_json::Deserializer::from_str(onward).into_iter::<&RawValue>().next()?.err()?;
    let line_start: usize = onward.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
    let (before, here) = onward.split_at_checked(line_start + error.column().saturating_sub(1))?;
    let before = before.trim_end();
    Some(match (before.chars().next_back()?, here.chars().next()?) {
        _ if error.is_eof() => Cause::Expected("a closing bracket; the JSON is cut short").at(here),
        (',', '}' | ']' | ',') => Cause::Expected("no comma here, since no value follows it")
            .at(&before[before.len() - 1..]),
        (',' | ':' | '{' | '[', _) => {
            Cause::Expected("JSON, with double quotes and no comments").at(here)
        }
        _ => Cause::Expected("a comma in this JSON").at(here),
    })
}

fn find_array<'a>(line: Line<'a>, header: &mut Header) -> Result<'a, Option<&'a str>> {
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

fn decode<'a>(rows: &'a str, sink: &mut dyn FnMut(CellRun)) -> Result<'a, BodySize> {
    if is_array_of(rows, &['{']) {
        for point in parse::<Vec<&RawValue>>(rows).unwrap_or_default() {
            read_point(point.get())?.into_iter().for_each(&mut *sink);
        }
        return Ok(BodySize::Unknown);
    }
    let mut size = Extent::default();
    for row in parse::<Vec<&RawValue>>(rows).unwrap_or_default() {
        let cells = read_row(row.get())?;
        if size.height > 0 && cells.len() != size.width {
            return Err(Cause::Expected("as many cells as in the first row").at(row.get()));
        }
        for (x, _) in (0..).zip(&cells).filter(|&(_, &is_alive)| is_alive) {
            sink(CellRun { x, y: size.height as i64, len: 1, state: 1 });
        }
        size = Extent { width: cells.len(), height: size.height + 1 };
    }
    Ok(BodySize::Framed(size))
}

/// `None` for a cell that is listed as dead.
fn read_point(point: &str) -> Result<'_, Option<CellRun>> {
    let fields = parse::<BTreeMap<String, &RawValue>>(point).unwrap_or_default();
    let field = |names: &[&str]| {
        let is_named = |key: &str| names.iter().any(|name| key.eq_ignore_ascii_case(name));
        fields.iter().find(|(key, _)| is_named(key)).map(|(_, value)| value.get())
    };
    let coordinate = |names: &[&str]| {
        let number = field(names).and_then(parse::<i64>);
        let number = number.filter(|number| number.unsigned_abs() <= MAX_EXTENT.unsigned_abs());
        number.ok_or(Cause::Expected("a whole \"x\" and \"y\", each within 10^9").at(point))
    };
    let (x, y) = (coordinate(&["x", "col", "column"])?, coordinate(&["y", "row"])?);
    match field(&["alive", "isAlive", "is_alive", "live", "state", "value"]) {
        None | Some("1" | "true") => Ok(Some(CellRun { x, y, len: 1, state: 1 })),
        Some("0" | "false") => Ok(None),
        Some(other) => Err(Cause::Expected("true or false, or 1 or 0").at(other)),
    }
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
