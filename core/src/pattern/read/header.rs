//! What a file says before its cells: size, rule, board, position and generation.

use super::lines::{lines, lines_in_block};
use super::scan::{
    self, after, after_key, is_blank, skip_blanks, skip_separators, split_before_key,
};
use super::{Decoder, Found, Result};
use crate::pattern::About;
use crate::{Bounds, Edges, Excerpt, Extent, ParseErrorKind, Rule};

#[derive(Clone, Copy)]
pub(super) struct Header {
    about: About,
    frame: Extent,
    /// The rule is LifeHistory, whose RLE has more states.
    pub has_history: bool,
}

/// The text from the `x =` of an RLE header on. One that starts its line is preferred to one that
/// follows other words, which may be only a remark about coordinates.
pub(super) fn find_size_line(text: &str) -> Option<&str> {
    let mut after_words = None;
    for line in lines(text).filter(|line| !line.is_comment()) {
        let (Some(x), Some(y)) =
            (split_before_key(line.text, "x"), split_before_key(line.text, "y"))
        else {
            continue;
        };
        let (before, fields) = if x.0.len() < y.0.len() { x } else { y };
        if before.is_empty() || starts_with_field(before) {
            return Some(scan::from_part(text, line.text));
        }
        after_words = after_words.or(Some(scan::from_part(text, fields)));
    }
    after_words
}

pub(super) fn starts_with_field(line: &str) -> bool {
    ["x", "y", "rule"].iter().any(|key| after_key(line, key).is_some())
}

impl Header {
    pub const NOTHING: Self =
        Self { about: About::NOTHING, frame: Extent::ZERO, has_history: false };

    pub fn found(self, body: &str, decode: Decoder) -> Found<'_> {
        Found { body, decode, about: self.about, frame: self.frame }
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`, in any order and even if it has been wrapped.
    /// Returns the text after it.
    pub fn read_fields<'a>(&mut self, text: &'a str) -> Result<'a, &'a str> {
        for line in lines(text) {
            let mut rest = line.text;
            while !rest.is_empty() {
                rest = skip_separators(if let Some(value) = after_key(rest, "x") {
                    (self.frame.width, rest) = scan::size(value)?;
                    rest
                } else if let Some(value) = after_key(rest, "y") {
                    (self.frame.height, rest) = scan::size(value)?;
                    rest
                } else if let Some(value) = after_key(rest, "rule") {
                    let (rule, rest) = split_rule(value);
                    self.read_rule(rule)?;
                    rest
                } else {
                    return Ok(scan::from_part(text, rest));
                });
            }
            if line.at_fence {
                return Ok(scan::from_part(text, rest));
            }
        }
        Ok(&text[text.len()..])
    }

    /// Takes in a line that is not cells. Most say nothing of interest.
    pub fn read_line<'a>(&mut self, line: &'a str) -> Result<'a, ()> {
        let remark = skip_blanks(line.trim_start_matches(['#', '!']));
        if let Some(fields) = after(line, "#CXRLE") {
            self.read_position_and_generation(fields)
        } else if let Some(rule) =
            after(remark, "rule").and_then(|rest| skip_blanks(rest).strip_prefix([':', '=']))
        {
            let rule = split_before_key(rule, "gen").map_or(rule, |(rule, _)| rule);
            self.read_rule(rule)?;
            self.read_position_and_generation(line)
        } else if let Some(rule) =
            after(line, "#r").filter(|rest| !rest.starts_with(|c: char| c.is_alphabetic()))
        {
            // `#R` may also give a position, as two numbers.
            if scan::point(rule).is_ok_and(|(_, rest)| rest.is_empty()) {
                Ok(())
            } else {
                self.read_rule(rule)
            }
        } else {
            Ok(())
        }
    }

    /// For the formats whose comments may stand anywhere.
    pub fn with_comments_in(mut self, body: &str) -> Result<'_, Self> {
        for line in lines_in_block(body).filter(|line| line.is_comment()) {
            self.read_line(line.text)?;
        }
        Ok(self)
    }

    /// Catagolue writes the rule after the code: `xs4_33/b3s23`.
    pub fn read_apgcode_rule<'a>(&mut self, line: &'a str) -> Result<'a, ()> {
        line.split_once('/').map_or(Ok(()), |(_, rule)| self.read_rule(rule))
    }

    fn read_position_and_generation<'a>(&mut self, fields: &'a str) -> Result<'a, ()> {
        let value_of = |key| after_key(split_before_key(fields, key)?.1, key);
        if let Some(value) = value_of("pos") {
            self.about.position = Some(scan::point(value)?.0);
        }
        if let Some(value) = value_of("gen") {
            let rest;
            (self.about.generation, rest) = scan::number(value, u64::MAX)?;
            if !rest.is_empty() && !rest.starts_with(is_blank) {
                return Err(scan::unexpected(rest));
            }
        }
        Ok(())
    }

    fn read_rule<'a>(&mut self, text: &'a str) -> Result<'a, ()> {
        let text = text.trim_matches(|c| scan::is_separator(c) || c == '"' || c == '\'');
        let (name, topology) =
            text.split_once(':').map_or((text, None), |(name, grid)| (name, Some(grid)));
        let rest = after(name, "life").and_then(|rest| after(skip_blanks(rest), "history"));
        self.has_history = rest.is_some_and(|rest| skip_blanks(rest).is_empty());
        self.about.rule = Some(if self.has_history {
            Rule::LIFE
        } else {
            name.parse().map_err(|why| ParseErrorKind::Rule(Excerpt::new(name), why).at(text))?
        });
        self.about.bounds = topology.map(|grid| read_bounds(skip_blanks(grid))).transpose()?;
        Ok(())
    }
}

/// Splits a rule, which may have spaces in it, from any fields or cells on the same line.
fn split_rule(text: &str) -> (&str, &str) {
    let ends_rule = |word: &&str| {
        let is_runs = word.ends_with(['b', 'o'])
            && word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o'));
        is_runs
            || word.contains(['$', '!'])
            || word.starts_with('#')
            || starts_with_field(scan::from_part(text, word))
    };
    let end = text.split(scan::is_separator).skip(1).find(ends_rule);
    text.split_at(end.map_or(text.len(), |word| scan::offset_of(word, text)))
}

/// Reads `T64,48`, `P64,48` or `T50`.
fn read_bounds(text: &str) -> Result<'_, Bounds> {
    let refusal = || ParseErrorKind::Topology(Excerpt::new(text)).at(text);
    let side = |text| match skip_blanks(text) {
        digits if digits.starts_with(|c: char| c.is_ascii_digit()) => scan::size(digits),
        _ => Err(refusal()),
    };
    let (edges, sizes) = match (after(text, "t"), after(text, "p")) {
        (Some(sizes), _) => (Edges::Wrap, sizes),
        (_, Some(sizes)) => (Edges::Dead, sizes),
        _ => return Err(refusal()),
    };
    let (width, rest) = side(sizes)?;
    let (height, rest) = skip_blanks(rest).strip_prefix(',').map_or(Ok((width, rest)), side)?;
    // To Golly a side of zero is infinite.
    if width == 0 || height == 0 || !rest.is_empty() {
        return Err(refusal());
    }
    Ok(Bounds { width, height, edges })
}
