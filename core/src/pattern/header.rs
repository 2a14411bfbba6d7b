//! What a file says before its cells: size, rule, board, position and generation.
//!
//! Each function here takes the text from some place to its end, and gives back what is left.

use super::Bounds;
use super::error::{Cause, Fault};
use super::runs::{Dialect, MAX_SIDE, Runs};
use crate::rule::{Edges, Family, family};

type Read<'a, T> = Result<(T, &'a [u8]), Fault<'a>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Header<A> {
    pub rule: Option<A>,
    pub bounds: Option<Bounds>,
    /// The columns and rows of the text, with any dead border.
    pub size: (usize, usize),
    /// Where the first cell of the text lies, from the middle of its board.
    pub position: Option<(isize, isize)>,
    pub generation: u64,
    /// The size that rows of plaintext must fill, if we wrote them.
    pub saved_size: Option<(usize, usize)>,
}

/// Whether a line that starts as a comment is read as part of the header.
pub(super) fn is_directive(line: &[u8]) -> bool {
    after(line, "#cxrle").or(after(line, "!rule:")).is_some() || line.starts_with(b"#r ")
}

impl<A: Family> Header<A> {
    pub const fn with_size(width: usize, height: usize) -> Self {
        Self {
            rule: None,
            bounds: None,
            size: (width, height),
            position: None,
            generation: 0,
            saved_size: None,
        }
    }

    /// Reads up to the cells. They may have `states` states, unless the text names a rule.
    pub fn read(mut text: &[u8], states: u16) -> Result<(Self, Runs<'_>), Fault<'_>> {
        let mut header = Self::with_size(0, 0);
        let mut dialect = Dialect::Rle { states };
        let mut has_size = false;
        loop {
            text = text.trim_ascii_start();
            if let Some(rule) = after(text, "!rule:").or(text.strip_prefix(b"#r ")) {
                (dialect, text) = header.read_rule(rule)?;
                text = header.read_fields(text, &mut dialect)?;
            } else if let Some(fields) = after(text, "#cxrle") {
                text = header.read_fields(fields, &mut dialect)?;
            } else if after(text, "x").is_some_and(|rest| after(rest, "=").is_some()) {
                text = header.read_fields(text, &mut dialect)?;
                has_size = true;
            } else if let [b'#', ..] | [b'!', ..] = text
                && !(has_size && text[0] == b'!')
            {
                text = text.split_at(line_len(text)).1;
            } else {
                break;
            }
        }
        let first_line = text.split_at(line_len(text)).0.trim_ascii();
        if !has_size && first_line.iter().all(|byte| b".O*".contains(byte)) {
            dialect = Dialect::Plaintext;
        }
        if text.is_empty() {
            Err(Cause::NoCells.at(text))
        } else {
            Ok((header, Runs::new(text, dialect)))
        }
    }

    /// Reads fields such as `x = 3, y = 3` or `Pos=0,-1 Gen=9`, to the end of the line.
    fn read_fields<'a>(
        &mut self,
        mut text: &'a [u8],
        dialect: &mut Dialect,
    ) -> Result<&'a [u8], Fault<'a>> {
        loop {
            text = skip_spaces(after(text, ",").unwrap_or(text));
            if line_len(text) == 0 {
                return Ok(text);
            }
            let value_of = |key| after(after(text, key)?, "=");
            if let Some(value) = value_of("x") {
                (self.size.0, text) = side(value)?;
            } else if let Some(value) = value_of("y") {
                (self.size.1, text) = side(value)?;
            } else if let Some(value) = value_of("rule") {
                (*dialect, text) = self.read_rule(value)?;
            } else if let Some(value) = value_of("gen") {
                (self.generation, text) = number(value)?;
                self.saved_size = self.bounds.map(|board| (board.width, board.height));
            } else if let Some(value) = value_of("pos") {
                let position;
                (position, text) = point(value)?;
                self.position = Some(position);
            } else if let Some(value) = value_of("size") {
                let size;
                (size, text) = point(value)?;
                self.saved_size = Some((size.0.unsigned_abs(), size.1.unsigned_abs()));
            } else {
                return Err(Cause::Unexpected.at(text));
            }
        }
    }

    /// Reads `B3/S23` or `B3/S23:T64,48`, and gives the letters that go with that rule.
    fn read_rule<'a>(&mut self, text: &'a [u8]) -> Read<'a, Dialect> {
        let text = skip_spaces(text);
        let mut rest = text;
        while let [byte, tail @ ..] = rest
            && !b":,\r\n".contains(byte)
            && after(rest, "gen=").is_none()
        {
            rest = tail;
        }
        let name = text.split_at(text.len() - rest.len()).0.trim_ascii_end();
        let plain = name.strip_suffix(b"History");
        let rule: A =
            family::parse(plain.unwrap_or(name)).map_err(|why| Cause::Rule(why).at(text))?;
        self.rule = Some(rule);
        if let Some(topology) = after(rest, ":") {
            (self.bounds, rest) = bounds(topology)?;
        }
        let states = rule.states();
        Ok((if plain.is_some() { Dialect::History } else { Dialect::Rle { states } }, rest))
    }
}

/// Reads `T64,48`, `P64,48` or `T50`. `T0,0` is no bounds at all.
fn bounds(text: &[u8]) -> Read<'_, Option<Bounds>> {
    let (edges, sizes) = match (after(text, "t"), after(text, "p")) {
        (Some(sizes), _) => (Edges::Wrap, sizes),
        (_, Some(sizes)) => (Edges::Dead, sizes),
        _ => return Err(Cause::Topology.at(text)),
    };
    let (width, rest) = side(sizes)?;
    let (height, rest) = after(rest, ",").map_or(Ok((width, rest)), side)?;
    // To Golly a side of zero is infinite, and a sign or a star shifts or twists an edge.
    if (width == 0) != (height == 0) || matches!(rest, [b'+' | b'-' | b'*', ..]) {
        return Err(Cause::Topology.at(text));
    }
    Ok(((width > 0).then_some(Bounds { width, height, edges }), rest))
}

fn point(text: &[u8]) -> Read<'_, (isize, isize)> {
    let (x, rest) = coordinate(text)?;
    let (y, rest) = coordinate(after(rest, ",").unwrap_or(rest))?;
    Ok(((x, y), rest))
}

/// One that is past every board is read as the furthest.
fn coordinate(text: &[u8]) -> Read<'_, isize> {
    let negated = after(text, "-");
    let (distance, rest) = number(negated.unwrap_or(text))?;
    let distance = distance.min(MAX_SIDE as u64) as isize;
    Ok((if negated.is_some() { -distance } else { distance }, rest))
}

fn side(text: &[u8]) -> Read<'_, usize> {
    let (len, rest) = number(text)?;
    if len > MAX_SIDE as u64 {
        Err(Cause::TooLarge.at(skip_spaces(text)))
    } else {
        Ok((len as usize, rest))
    }
}

fn number(text: &[u8]) -> Read<'_, u64> {
    let start = skip_spaces(text);
    let mut rest = start;
    let mut value = 0u64;
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        let tens = value.checked_mul(10);
        value = tens
            .and_then(|tens| tens.checked_add((digit - b'0').into()))
            .ok_or(Cause::TooLarge.at(start))?;
        rest = tail;
    }
    if rest.len() == start.len() { Err(Cause::NoNumber.at(start)) } else { Ok((value, rest)) }
}

/// The rest of `text`, if it starts with `word` in either case, perhaps after spaces.
fn after<'a>(text: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (start, rest) = skip_spaces(text).split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
}

fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] = text {
        text = rest;
    }
    text
}

fn line_len(text: &[u8]) -> usize {
    text.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len())
}
