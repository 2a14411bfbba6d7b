//! Reading Macrocell.
//!
//! After a few lines that give the rule and the generation, each line is a square. It is either
//! 8x8 cells, or made of four earlier squares. The last is the whole pattern.

use std::borrow::Cow;

use embedded_life::rule::Family;
use embedded_life_plane::quadtree::{Builder, LEAF_LEVEL, Leaf, SquareId};
use embedded_life_plane::{Error, Plane};

use super::squares::{Cells, Small, Squares};
use super::{BLOCK_LEVEL, OUR_FIRST_LINE, OUR_LAST_LINE};
use crate::error::{Cause, Excerpt, ReadError};
use crate::file::PatternFile;
use crate::notes::Notes;
use crate::read::ReadOptions;
use crate::read::specified::header::{BOUNDARY_STATE, Header};

/// Why a line cannot be taken in.
enum Failure {
    Text(Cause),
    Limit(Error),
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Text(cause)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Limit(error)
    }
}

type Result<T> = std::result::Result<T, Failure>;

/// Where the `[M2]` is that starts a line, or follows the tag that opens a block of code.
pub fn find_start(text: &str) -> Option<usize> {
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

/// Reads the file that starts at byte `start` of `text`.
pub fn read(
    text: &str,
    start: usize,
    options: &ReadOptions,
) -> std::result::Result<PatternFile<'static>, ReadError> {
    let at = |line| {
        move |failure| match failure {
            Failure::Text(cause) => Cause::at(cause, line).locate(text),
            Failure::Limit(error) => ReadError::Limit(error),
        }
    };
    // Lines may end as on any system.
    let mut lines =
        text[start..].split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let mut last_line = lines.next().unwrap_or(text).trim_end();
    if last_line.contains(['$', '*', '#']) {
        return Err(at(last_line)(expected("a line break after [M2]")));
    }
    let mut reader = Reader::new(options);
    let mut is_cut_short = last_line == OUR_FIRST_LINE;
    let mut follows_blank = false;
    let mut closing_words = None;
    for line in lines {
        let (line, ends_block) = without_wrapping(line);
        match closing_words {
            _ if line.is_empty() => {}
            // Words are a closing remark only if no square follows them.
            Some(words) if is_block(line) || reader.read_node(line).is_ok() => {
                return Err(at(words)(expected("a square")));
            }
            Some(_) => {}
            None if follows_blank && reader.squares.last() > 0 && is_words(line) => {
                closing_words = Some(line)
            }
            None => {
                reader.read_line(line).map_err(at(line))?;
                last_line = line;
                is_cut_short &= line != OUR_LAST_LINE;
            }
        }
        follows_blank = line.is_empty();
        if ends_block {
            break;
        }
    }
    if is_cut_short {
        return Err(at(last_line)(Cause::SquaresMissing.into()));
    }
    let Header { rule, bounds, .. } = reader.header;
    let cells = Cow::Owned(reader.finish().map_err(at(last_line))?);
    let file = PatternFile::new(cells, rule.unwrap_or(options.rule));
    Ok(PatternFile { bounds, notes: Notes::of_macrocell(text), ..file })
}

fn is_block(line: &str) -> bool {
    line.contains('$') && line.chars().all(|c| ".*$".contains(c))
}

/// Whether a line is a remark or a signature, and could not be even a damaged square.
fn is_words(line: &str) -> bool {
    let has_letters = line.chars().filter(|c| c.is_alphabetic()).nth(1).is_some();
    let has_square = line.contains(|c: char| c == '$' || c.is_ascii_digit());
    !line.starts_with('#') && (has_letters || !has_square)
}

fn expected(what: &'static str) -> Failure {
    Cause::Expected(what).into()
}

struct Reader<'a> {
    options: &'a ReadOptions,
    memory_limit: usize,
    tree: Builder,
    squares: Squares,
    header: Header,
}

impl<'a> Reader<'a> {
    fn new(options: &'a ReadOptions) -> Self {
        let memory_limit = options.memory_for(false, options.rule);
        let header = Header { states: options.rule.states(), ..Header::default() };
        Self {
            options,
            memory_limit,
            tree: Builder::new(memory_limit),
            squares: Squares::default(),
            header,
        }
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let (level, cells) = match line.as_bytes() {
            // A word such as `#Random` only starts like a key.
            [b'#', b'R', b'a'..=b'z', b'a'..=b'z', ..] => return Ok(()),
            [b'#', b'R', ..] if self.squares.last() > 0 && self.header.states > 2 => {
                return Err(expected("the rule before the squares"));
            }
            [b'#', b'R', ..] => return self.read_rule(line[2..].trim()),
            [b'#', b'G', b' ' | b'\t' | b'0'..=b'9', ..] => {
                self.header.generation = number(line[2..].trim())?;
                return Ok(());
            }
            _ if line.starts_with("#FRAME") => {
                return Err(Cause::Format("Golly timeline").into());
            }
            [b'#', ..] => return Ok(()),
            [b'0'..=b'9', ..] => self.read_node(line)?,
            _ => (BLOCK_LEVEL as u8, Cells::Small(read_block(line)?)),
        };
        // Only the unused squares are held to the limit, or a file might need more than its run
        // had.
        if self.squares.unused() * size_of::<Small>() > self.memory_limit {
            return Err(Error::OutOfMemory.into());
        }
        Ok(self.squares.push(level, cells)?)
    }

    fn read_rule(&mut self, rule: &str) -> Result<()> {
        self.header.read_rule(rule).map_err(|fault| fault.cause)?;
        let rule = self.header.rule.unwrap_or_default();
        self.memory_limit = self.options.memory_for(self.header.bounds.is_some(), rule);
        self.tree.set_memory_limit(self.memory_limit);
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
            ..LEAF_LEVEL => Cells::Small(Small::Quarters(parts)),
            LEAF_LEVEL => Cells::Stored(self.leaf_around(Small::Quarters(parts), level)?),
            _ => Cells::Stored(self.tree.join(parts.map(|part| self.squares.id_of(part)))?),
        };
        Ok((level, cells))
    }

    fn state(&self, state: u32) -> Result<u8> {
        let state = u16::try_from(state).unwrap_or(u16::MAX);
        match self.header.marked_states {
            Some(states) if state < states && state != BOUNDARY_STATE => Ok(state as u8 % 2),
            None if state < self.header.states => Ok(state as u8),
            _ => Err(Cause::StateOutsideRule(state).into()),
        }
    }

    /// A leaf with this square in its middle.
    fn leaf_around(&mut self, square: Small, level: u8) -> Result<SquareId> {
        let margin = ((1 << LEAF_LEVEL) - (1 << level)) / 2;
        let mut leaf = Leaf::EMPTY;
        self.squares.paint(square, level, &mut leaf, margin, margin);
        Ok(self.tree.leaf(&leaf)?)
    }

    fn finish(mut self) -> Result<Plane> {
        let (root, level) = match self.squares.get(self.squares.last()) {
            None => (SquareId::EMPTY, LEAF_LEVEL),
            Some(_) if self.squares.unused() > 1 => return Err(Cause::SquaresMissing.into()),
            Some((level, Cells::Small(small))) => (self.leaf_around(small, level)?, LEAF_LEVEL),
            Some((level, Cells::Stored(id))) => (id, level.into()),
        };
        let rule = PatternFile::holding_rule(self.header.rule.unwrap_or(self.options.rule));
        let mut plane = self.tree.finish(root, level, rule)?;
        plane.set_generation(self.header.generation);
        Ok(plane)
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
            _ => return Err(Cause::Unexpected(symbol).into()),
        }
    }
    Ok(Small::Block(rows))
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(expected("a whole number"));
    }
    word.parse().map_err(|_| Cause::TooLarge(Excerpt::new(word)).into())
}
