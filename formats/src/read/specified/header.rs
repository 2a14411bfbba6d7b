//! What a file says before its cells: size, rule, board, position and generation.

use embedded_life::pattern::Bounds;
use embedded_life::rule::{AnyRule, Edges, Family};

use super::xlife;
use crate::error::{Cause, Excerpt};
use crate::placement::Extent;
use crate::read::body::Result;
use crate::read::lines::{Line, lines, lines_in_block};
use crate::read::scan::{
    self, after, after_key, is_blank, skip_blanks, skip_separators, split_before_key,
};

/// As far as the unbounded plane reaches.
const MAX_POSITION: u64 = 1 << 62;

/// History and Super only add states that mark live and dead cells. The odd ones are alive.
pub const HISTORY_STATES: u16 = 7;
pub const SUPER_STATES: u16 = 26;
/// In either, a cell that can never be born. No rule of two states has such a thing.
pub const BOUNDARY_STATE: u16 = 6;

#[derive(Clone, Copy, Default)]
pub struct Header {
    pub rule: Option<AnyRule>,
    /// How many states the cells may have.
    pub states: u16,
    /// How many the rule has, if it is one with History or Super.
    pub marked_states: Option<u16>,
    pub bounds: Option<Bounds>,
    pub generation: u64,
    pub frame: Extent,
    /// The size that plaintext's rows fill, if this crate wrote them.
    pub promised: Option<Extent>,
    /// Where the first row and column lie, in Golly's coordinates.
    pub stated_position: Option<(i64, i64)>,
    /// The cells give their own places.
    pub has_coordinates: bool,
    /// The box around the cells goes in the middle.
    pub is_centred: bool,
    pub is_rle: bool,
}

/// The text from the `x =` of an RLE header on. One that starts its line is preferred to one that
/// follows other words, which may be only a remark about coordinates.
pub fn find_size_line(text: &str) -> Option<&str> {
    let mut after_words = None;
    for line in lines(text).filter(|line| !line.is_comment()) {
        let Some(x) = split_before_key(line.text, "x") else { continue };
        let Some(y) = split_before_key(line.text, "y") else { continue };
        let (before, fields) = if x.0.len() < y.0.len() { x } else { y };
        if before.is_empty() || starts_with_field(before) {
            return Some(scan::from_part(text, line.text));
        }
        after_words = after_words.or(Some(scan::from_part(text, fields)));
    }
    after_words
}

pub fn starts_with_field(line: &str) -> bool {
    ["x", "y", "rule"].iter().any(|key| after_key(line, key).is_some())
}

/// Golly looks only at this key's first letter, so people shorten it and lengthen it.
fn after_rule_key(text: &str) -> Option<&str> {
    ["rule", "r", "ru", "rul", "rules", "rulestring"].iter().find_map(|key| after_key(text, key))
}

impl Header {
    /// On a bounded board, coordinates give no position.
    pub fn position(&self) -> Option<(i64, i64)> {
        self.stated_position.or((self.has_coordinates && self.bounds.is_none()).then_some((0, 0)))
    }

    /// Reads `x = 3, y = 3, rule = B3/S23`, in any order and even if it has been wrapped.
    /// Returns the text after it.
    pub fn read_fields<'a>(&mut self, text: &'a str) -> Result<'a, &'a str> {
        for line in lines(text) {
            let mut rest = line.text;
            while !rest.is_empty() {
                let Some(after_field) = self.read_field(rest)? else {
                    return Ok(scan::from_part(text, rest));
                };
                rest = skip_separators(after_field);
            }
            if line.at_fence {
                return Ok(scan::from_part(text, rest));
            }
        }
        Ok(&text[text.len()..])
    }

    /// Reads one `key = value`, and returns the text after it. `None` if `text` starts otherwise.
    fn read_field<'a>(&mut self, text: &'a str) -> Result<'a, Option<&'a str>> {
        if let Some(value) = after_key(text, "x") {
            let (width, rest) = stated_side(value)?;
            self.frame.width = width;
            Ok(Some(rest))
        } else if let Some(value) = after_key(text, "y") {
            let (height, rest) = stated_side(value)?;
            self.frame.height = height;
            Ok(Some(rest))
        } else if let Some(value) = after_rule_key(text) {
            let (rule, rest) = split_rule(value);
            self.read_rule(rule)?;
            Ok(Some(rest))
        } else if let Some(value) = scan::after_any_key(text) {
            // Viewers add settings of their own, such as `fps = 12`.
            let rest = value.trim_start_matches(|c| !scan::is_separator(c));
            let key = &text[..scan::offset_of(value, text)];
            let value = &value[..value.len() - rest.len()];
            let names_rule = key.char_indices().any(|(i, _)| after(&key[i..], "rule").is_some());
            let has_digit = value.contains(|c: char| c.is_ascii_digit());
            let is_spelt_as_rule =
                has_digit && (value.contains('/') || value.starts_with(['B', 'b']));
            if names_rule
                || (is_spelt_as_rule
                    && value.split(':').next().unwrap_or(value).parse::<AnyRule>().is_ok())
            {
                return Err(Cause::Expected("`rule =` before a rule").at(text));
            }
            Ok(Some(rest))
        } else {
            Ok(None)
        }
    }

    /// Takes in a line that is not cells. Most say nothing of interest.
    pub fn read_line<'a>(&mut self, line: &'a str) -> Result<'a, ()> {
        if let Some(fields) = after(line, "#CXRLE") {
            self.read_position_and_generation(fields)
        } else if let Some(rule) = labelled_rule(line) {
            let saved = split_before_key(rule, "gen");
            self.read_rule(saved.map_or(rule, |(rule, _)| rule))?;
            // Only our own `.cells` files have this line, and their rows fill their board.
            if saved.is_some() && line.starts_with('!') {
                let board = self.bounds.map(|Bounds { width, height, .. }| (width, height));
                self.promised = board.map(|(width, height)| Extent { width, height });
            }
            self.read_position_and_generation(line)
        } else {
            match xlife::directive(line, "#r") {
                // `#R` may also give a position, or start a list of them.
                Some(rule) if xlife::coordinates_offset(line).is_none() => self.read_rule(rule),
                _ => Ok(()),
            }
        }
    }

    /// A format with no place for a rule often has one alone on a line above its cells.
    pub fn read_lone_rule<'a>(
        &mut self,
        preamble: impl Iterator<Item = Line<'a>>,
    ) -> Result<'a, ()> {
        for line in preamble {
            let remark = xlife::directive(line.text, "#C").or(xlife::directive(line.text, "#D"));
            let remark = skip_blanks(remark.unwrap_or(line.text).trim_start_matches(['!', '#']));
            let words = after(remark, "rule").unwrap_or(remark);
            let words = words.trim_matches(|c| is_blank(c) || "()[]\"'".contains(c));
            // A rule's name alone may well be the pattern's.
            let is_spelt_out = words.contains(|c: char| c.is_ascii_digit())
                && (words.contains('/')
                    || words.starts_with(['B', 'b']) && words.contains(['S', 's']));
            let mut with_rule = *self;
            if self.rule.is_some() || !is_spelt_out || with_rule.read_rule(words).is_err() {
                continue;
            }
            // `12/3` may be a date.
            if !words.contains(['B', 'b']) && with_rule.rule != Some(AnyRule::LIFE) {
                return Err(
                    Cause::Expected("`!Rule:` before a rule, or a word before a date").at(words)
                );
            }
            *self = with_rule;
        }
        Ok(())
    }

    /// Whether [`read_line`](Self::read_line) would act on a line.
    pub fn is_directive(line: &str) -> bool {
        after(line, "#CXRLE").or(labelled_rule(line)).or(xlife::directive(line, "#r")).is_some()
    }

    /// For the formats whose comments may stand anywhere.
    pub fn read_comments_in<'a>(&mut self, body: &'a str) -> Result<'a, ()> {
        let mut comments = lines_in_block(body).filter(|line| line.is_comment());
        comments.try_for_each(|line| self.read_line(line.text))
    }

    /// Golly heeds a `#r` line anywhere before the closing `!`.
    pub fn read_directives_in_rle<'a>(&mut self, body: &'a str) -> Result<'a, ()> {
        self.is_rle = true;
        for line in lines_in_block(body) {
            if xlife::directive(line.text, "#r").or(after(line.text, "#CXRLE")).is_some() {
                self.read_line(line.text)?;
            } else if !line.text.starts_with('#') && line.text.contains('!') {
                break;
            }
        }
        Ok(())
    }

    /// Catagolue writes the rule after the code: `xs4_33/b3s23`.
    pub fn read_apgcode_rule<'a>(&mut self, line: &'a str) -> Result<'a, ()> {
        line.split_once('/').map_or(Ok(()), |(_, rule)| self.read_rule(rule))
    }

    fn read_position_and_generation<'a>(&mut self, fields: &'a str) -> Result<'a, ()> {
        let value_of = |key| after_key(split_before_key(fields, key)?.1, key);
        if let Some(value) = value_of("pos") {
            self.stated_position = Some(scan::point_within(value, MAX_POSITION)?.0);
        }
        if let Some(value) = value_of("size").filter(|_| fields.starts_with('!')) {
            let ((width, height), _) = scan::point(value)?;
            let side = |len: i64| len.max(0) as usize;
            self.promised = Some(Extent { width: side(width), height: side(height) });
        }
        if let Some(value) = value_of("gen") {
            let (generation, rest) = scan::number(value, u64::MAX)?;
            self.generation = generation;
            if !rest.is_empty() && !rest.starts_with(is_blank) {
                return Err(scan::unexpected(rest));
            }
        }
        Ok(())
    }

    /// Takes a rule with no topology.
    pub fn set_rule(&mut self, name: &str) -> std::result::Result<(), Cause> {
        let compact = name.replace(is_blank, "");
        let marked = without_marks(&compact);
        let rule = match marked {
            Some(("", _)) => Ok(AnyRule::LIFE),
            Some((plain, _)) => plain.parse(),
            None => compact.parse(),
        };
        let rule: AnyRule = rule.map_err(|why| Cause::Rule(Excerpt::new(name), why))?;
        self.marked_states = marked.map(|(_, states)| states);
        self.rule = Some(rule);
        self.states = rule.states();
        Ok(())
    }

    pub fn read_rule<'a>(&mut self, text: &'a str) -> Result<'a, ()> {
        let text = text.trim_matches(|c| scan::is_separator(c) || c == '"' || c == '\'');
        let (name, topology) =
            text.split_once(':').map_or((text, None), |(name, grid)| (name, Some(grid)));
        self.set_rule(name).map_err(|cause| cause.at(text))?;
        self.bounds = topology.map_or(Ok(None), |grid| read_bounds(skip_blanks(grid)))?;
        Ok(())
    }
}

/// The rule in `!Rule: B3/S23`.
fn labelled_rule(line: &str) -> Option<&str> {
    let remark = skip_blanks(line.trim_start_matches(['#', '!']));
    skip_blanks(after(remark, "rule")?.trim_start_matches(['"', '\''])).strip_prefix([':', '='])
}

/// The rule before `History` or `Super`, and how many states that ending gives it.
fn without_marks(name: &str) -> Option<(&str, u16)> {
    [("history", HISTORY_STATES), ("super", SUPER_STATES)].into_iter().find_map(
        |(ending, states)| {
            let (rule, suffix) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            after(suffix, ending).map(|_| (rule, states))
        },
    )
}

/// Splits off the value of `x` or `y`. Some programs write a negative one, which gives no size.
fn stated_side(text: &str) -> Result<'_, (usize, &str)> {
    match text.strip_prefix('-') {
        Some(digits) => scan::size(digits).map(|(_, rest)| (0, rest)),
        None => scan::size(text),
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
            || scan::after_any_key(scan::from_part(text, word)).is_some()
    };
    let end = text.split(scan::is_separator).skip(1).find(ends_rule);
    text.split_at(end.map_or(text.len(), |word| scan::offset_of(word, text)))
}

/// Reads `T64,48`, `P64,48` or `T50`. `T0,0` is no bounds at all.
fn read_bounds(text: &str) -> Result<'_, Option<Bounds>> {
    let refusal = || Cause::Topology(Excerpt::new(text)).at(text);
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
    if (width == 0) != (height == 0) || !rest.is_empty() {
        return Err(refusal());
    }
    Ok((width > 0).then_some(Bounds::new(width, height, edges)))
}
