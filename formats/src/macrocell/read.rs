//! Reading Macrocell.
//!
//! After a few lines that give the rule and the generation, each line is a square. It is either
//! 8x8 cells, or made of four earlier squares. The last is the whole pattern.

use alloc::format;

use embedded_life::pattern::AnyPattern;
use embedded_life::rule::{AnyRule, Family, Generations};
use embedded_life::{Bounds, Excerpt, ParseError, ParseErrorKind, Pattern, Rule, tile::Tile};

use super::error::{ReadError, ReadErrorKind};
use super::squares::{Cells, Small, Squares};
use super::{BLOCK_LEVEL, OUR_FIRST_LINE, OUR_LAST_LINE};
use crate::error::Error;
use crate::leaf::{self, DIGITS, NO_ROWS};
use crate::plane::Plane;
use crate::store::{Id, Store};
use crate::tree::{Root, TILE_LEVEL};

type Result<T> = core::result::Result<T, ReadErrorKind>;

/// What a Macrocell file holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct File<A: Family = Rule> {
    /// The cells and the generation. If the file's rule has B0, this has Conway's instead, with
    /// as many states.
    pub plane: Plane<A>,
    /// The file's rule.
    pub rule: A,
    /// The bounded board that the file asks for, if any.
    pub bounds: Option<Bounds>,
}

/// Whether some text is a Macrocell file, or a post that has one in it.
pub fn is_macrocell(text: &str) -> bool {
    start_of(text).is_some()
}

/// Where the `[M2]` is that starts a line, or follows the tag that opens a block of code.
fn start_of(text: &str) -> Option<usize> {
    let start = text.find("[M2]")?;
    let before = text[..start]
        .rsplit(['\n', '\r'])
        .next()?
        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_tag = !before.starts_with(['#', '!']) && before.ends_with([']', '>', '`']);
    (before.is_empty() || is_tag).then_some(start)
}

/// The file's own part of a line, and whether a block of code ends there.
fn without_wrapping(line: &str) -> (&str, bool) {
    let line = line.trim_start_matches(['>', ' ']).trim();
    let is_comment = line.starts_with('#') && !line.starts_with(OUR_LAST_LINE);
    let end = line.find(['[', '<', '`', '~']).filter(|_| !is_comment);
    let end =
        end.filter(|&end| ["[/", "</", "`", "~~~"].iter().any(|tag| line[end..].starts_with(tag)));
    (line[..end.unwrap_or(line.len())].trim_end(), end.is_some())
}

/// Reads a file of a Life-like rule, or of LifeHistory, into a plane of at most `memory_limit`
/// bytes.
///
/// # Errors
///
/// If it is damaged, is past a limit, or needs a rule or a topology that is not supported.
pub fn read(text: &str, memory_limit: usize) -> core::result::Result<File, ReadError> {
    let read_rule = |text: &str| {
        Pattern::parse(text)
            .map(|pattern| (AnyRule::from(pattern.rule().unwrap_or_default()), pattern.bounds()))
    };
    let life_like = |rule: AnyRule| rule.life_like().unwrap_or_default();
    read_with(text, Reader::new(memory_limit, read_rule), life_like)
}

/// As [`read`], with a rule of any family.
///
/// # Errors
///
/// As for [`read`].
pub fn read_any(text: &str, memory_limit: usize) -> core::result::Result<File<AnyRule>, ReadError> {
    let read_rule = |text: &str| {
        AnyPattern::parse(text)
            .map(|pattern| (pattern.rule().unwrap_or_default(), pattern.shape().bounds()))
    };
    read_with(text, Reader::new(memory_limit, read_rule), |rule| rule)
}

/// Gives the rule and the bounds of an RLE header.
type RuleReader = fn(&str) -> core::result::Result<(AnyRule, Option<Bounds>), ParseError>;

fn read_with<A: Family>(
    text: &str,
    mut reader: Reader,
    in_family: fn(AnyRule) -> A,
) -> core::result::Result<File<A>, ReadError> {
    let start = start_of(text);
    // Lines may end as on any system.
    let lines_of =
        |text| str::split(text, '\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let skipped = start.unwrap_or(text.len() - text.trim_start().len());
    let mut last_line = lines_of(&text[..skipped]).count();
    let mut lines = lines_of(&text[skipped..]).zip(last_line..);
    let first = lines.next().map_or("", |(line, _)| line.trim());
    let at = |line| move |kind| ReadError { kind, line };
    if start.is_none() {
        return Err(at(last_line)(expected("[M2], with which a Macrocell file starts")));
    }
    if first.contains(['$', '*', '#']) {
        return Err(at(last_line)(expected("a line break after [M2]")));
    }
    let mut is_cut_short = first == OUR_FIRST_LINE;
    let mut closing_words = None;
    for (line, number) in lines {
        let (line, ends_block) = without_wrapping(line);
        let is_words =
            !line.starts_with('#') && line.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
        let is_set_off = number > last_line + 1 && reader.squares.last() > 0;
        if is_words && is_set_off {
            closing_words.get_or_insert(number);
        } else if !line.is_empty() {
            // Words are a closing remark only if no square follows them.
            if let Some(words) = closing_words
                .filter(|_| line.starts_with(['.', '*', '$']) || reader.read_node(line).is_ok())
            {
                return Err(at(words)(expected("a square")));
            }
            if closing_words.is_none() {
                reader.read_line(line).map_err(at(number))?;
                last_line = number;
                is_cut_short &= line != OUR_LAST_LINE;
            }
        }
        if ends_block {
            break;
        }
    }
    if is_cut_short {
        return Err(at(last_line)(ReadErrorKind::CutShort));
    }
    reader.finish(in_family).map_err(at(last_line))
}

fn expected(what: &'static str) -> ReadErrorKind {
    ReadErrorKind::Text(ParseErrorKind::Expected(what))
}

struct Reader {
    store: Store,
    read_rule: RuleReader,
    squares: Squares,
    rule: AnyRule,
    bounds: Option<Bounds>,
    /// The states only mark where cells have been, and the odd ones are alive.
    most_marker_state: u32,
    generation: u64,
}

impl Reader {
    fn new(limit: usize, read_rule: RuleReader) -> Self {
        Self {
            store: Store::new(limit),
            read_rule,
            squares: Squares::default(),
            rule: AnyRule::LIFE,
            bounds: None,
            most_marker_state: 0,
            generation: 0,
        }
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let (level, cells) = match line.as_bytes() {
            // A word such as `#Random` only starts like a key.
            [b'#', b'R', b'a'..=b'z', b'a'..=b'z', ..] => return Ok(()),
            [b'#', b'R', ..] => return self.read_rule(line[2..].trim()),
            [b'#', b'G', b' ' | b'\t' | b'0'..=b'9', ..] => {
                self.generation = number(line[2..].trim())?;
                return Ok(());
            }
            _ if line.starts_with("#FRAME") => {
                return Err(ReadErrorKind::Text(ParseErrorKind::Format("Golly timeline")));
            }
            [b'#', ..] => return Ok(()),
            [b'0'..=b'9', ..] => self.read_node(line)?,
            _ => (BLOCK_LEVEL as u8, Cells::Small(read_block(line)?)),
        };
        // Only the unused squares are held to the limit, or a file might need more than its run
        // had.
        if self.squares.unused() * size_of::<Small>() > self.store.limit {
            return Err(Error::OutOfMemory.into());
        }
        Ok(self.squares.push(level, cells)?)
    }

    /// The rule is spelt as in RLE, so the core's reader is asked.
    fn read_rule(&mut self, rule: &str) -> Result<()> {
        if rule.len() > 200
            || rule.contains(['!', '$', '#'])
            || rule.trim_end_matches('=').contains('=')
        {
            return Err(expected("a rule"));
        }
        let text = format!("x = 0, y = 0, rule = {rule}\n!");
        (self.rule, self.bounds) =
            (self.read_rule)(&text).map_err(|error| ReadErrorKind::Text(error.kind))?;
        let rule = rule.to_ascii_lowercase();
        let has_markers =
            !rule.starts_with("map") && (rule.contains("history") || rule.contains("super"));
        self.most_marker_state = if has_markers { 5 } else { 0 };
        Ok(())
    }

    fn read_node(&mut self, line: &str) -> Result<(u8, Cells)> {
        let mut words = line.split_ascii_whitespace();
        let mut next = || words.next().ok_or(expected("a level and the numbers of four squares"));
        let level: u8 = number(next()?)?;
        let parts: [u32; 4] =
            [number(next()?)?, number(next()?)?, number(next()?)?, number(next()?)?];
        if level == 0 || words.next().is_some() {
            return Err(expected("a level of at least 1, and the numbers of four squares"));
        }
        if level == 1 {
            let [a, b, c, d] = parts.map(|state| self.state(state));
            return Ok((level, Cells::Small(Small::States([a?, b?, c?, d?]))));
        }
        for part in parts.into_iter().filter(|&part| part != 0) {
            self.squares.mark_used(part, level - 1)?;
        }
        let cells = match u32::from(level) {
            ..TILE_LEVEL => Cells::Small(Small::Quarters(parts)),
            TILE_LEVEL => {
                let mut digits = [NO_ROWS; DIGITS];
                self.squares.paint(Small::Quarters(parts), level, &mut digits, 0, 0);
                Cells::Stored(self.store.add_leaf(&digits)?)
            }
            _ => Cells::Stored(self.store.join(parts.map(|part| self.squares.id_of(part)))?),
        };
        Ok((level, cells))
    }

    fn state(&self, state: u32) -> Result<u8> {
        if state <= self.most_marker_state {
            Ok(state as u8 % 2)
        } else if state < self.rule.states().into() {
            Ok(state as u8)
        } else {
            Err(ReadErrorKind::State(state))
        }
    }

    fn finish<A: Family>(mut self, in_family: fn(AnyRule) -> A) -> Result<File<A>> {
        let root = match self.squares.get(self.squares.last()) {
            None => Root::EMPTY,
            Some(_) if self.squares.unused() > 1 => {
                return Err(ReadErrorKind::CutShort);
            }
            Some((level, cells)) => self.centred(level, cells)?.trimmed(&mut self.store)?,
        };
        let stand_in = AnyRule::new(&Generations::new(Rule::LIFE, self.rule.states()));
        let mut plane =
            Plane::of_family(in_family(if self.rule.has_b0() { stand_in } else { self.rule }))?;
        plane.store = self.store;
        plane.root = root;
        plane.set_generation(self.generation);
        Ok(File { plane, rule: in_family(self.rule), bounds: self.bounds })
    }

    fn centred(&mut self, level: u8, cells: Cells) -> Result<Root> {
        let mut digits = [NO_ROWS; DIGITS];
        match cells {
            Cells::Stored(id) if u32::from(level) > TILE_LEVEL => {
                return Ok(Root { id, level: level.into() });
            }
            Cells::Stored(id) => digits = self.store.digits(id),
            Cells::Small(small) => self.squares.paint(small, level, &mut digits, 0, 0),
        }
        // A root this small is spread over the four tiles around the centre.
        let side = 1 << level;
        let corner = Tile::SIDE - side / 2;
        let mut leaves = [[NO_ROWS; DIGITS]; 4];
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let state = leaf::state_at(&digits, x, y);
            let (x, y) = (corner + x, corner + y);
            let quarter = &mut leaves[y / Tile::SIDE * 2 + x / Tile::SIDE];
            leaf::paint(quarter, 1 << (x % Tile::SIDE), y % Tile::SIDE, state);
        }
        let mut quarters = [Id::EMPTY; 4];
        for (id, digits) in quarters.iter_mut().zip(&leaves) {
            *id = self.store.add_leaf(digits)?;
        }
        Ok(Root { id: self.store.join(quarters)?, level: TILE_LEVEL + 1 })
    }
}

fn read_block(line: &str) -> Result<Small> {
    let mut rows = [0; 8];
    let mut x = 0;
    let mut y = 0;
    for symbol in line.chars() {
        match symbol {
            '.' | '*' | '$' if y == 8 => return Err(expected("at most 8 rows in a block")),
            '.' | '*' if x == 8 => return Err(expected("at most 8 cells in a block's row")),
            '$' => {
                x = 0;
                y += 1;
            }
            '.' | '*' => {
                rows[y] |= u8::from(symbol == '*') << x;
                x += 1;
            }
            _ => return Err(ReadErrorKind::Text(ParseErrorKind::Unexpected(symbol))),
        }
    }
    Ok(Small::Block(rows))
}

fn number<T: core::str::FromStr>(word: &str) -> Result<T> {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(expected("a whole number"));
    }
    word.parse().map_err(|_| ReadErrorKind::Text(ParseErrorKind::TooLarge(Excerpt::new(word))))
}
