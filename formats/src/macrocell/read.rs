//! Reading Macrocell.
//!
//! After a few lines that give the rule and the generation, each line is a square. It is either
//! 8x8 cells, or made of four earlier squares. The last is the whole pattern.

use embedded_life::rule::{AnyRule, Family};
use embedded_life_plane::quadtree::{Builder, LEAF_LEVEL, Leaf, SquareId};
use embedded_life_plane::{Error, Plane};

use super::marks::BLOCK_LEVEL;
use super::squares::{Cells, MAX_LEVEL, Small, Squares};
use crate::error::{Cause, Excerpt};
use crate::file::PatternFile;
use crate::read::options::ReadOptions;
use crate::read::specified::header::{BOUNDARY_STATE, Header};

/// So much of the table of lines is allowed besides the limit, as other formats have their buffers.
const UNCOUNTED_BYTES: usize = 3 << 20;

/// Why a line cannot be taken in.
pub(super) enum Failure {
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

pub(super) fn expected(what: &'static str) -> Failure {
    Cause::Expected(what).into()
}

pub(super) struct Reader<'a> {
    options: &'a ReadOptions,
    memory_limit: usize,
    tree: Builder,
    squares: Squares,
    pub header: Header,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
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

    pub fn rule(&self) -> AnyRule {
        self.header.rule.unwrap_or(self.options.rule)
    }

    pub fn has_squares(&self) -> bool {
        self.squares.last() > 0
    }

    pub fn read_line(&mut self, line: &str) -> Result<()> {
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
        self.squares.push(level, cells)?;
        // The tree's lists grow in large steps, so it leaves the table of lines a share to grow in.
        let counted = self.squares.bytes().saturating_sub(UNCOUNTED_BYTES);
        let for_lines = counted.max((self.memory_limit / 7).saturating_sub(UNCOUNTED_BYTES));
        self.tree.set_memory_limit(self.memory_limit.saturating_sub(for_lines));
        let is_over = counted + self.tree.memory_used() > self.memory_limit;
        if is_over { Err(Error::OutOfMemory.into()) } else { Ok(()) }
    }

    fn read_rule(&mut self, rule: &str) -> Result<()> {
        self.header.read_rule(rule).map_err(|fault| fault.cause)?;
        let rule = self.header.rule.unwrap_or_default();
        self.memory_limit = self.options.memory_for(self.header.bounds.is_some(), rule);
        Ok(())
    }

    pub fn read_node(&mut self, line: &str) -> Result<(u8, Cells)> {
        let mut words = line.split_ascii_whitespace();
        let mut next = || words.next().ok_or(expected("a level and the numbers of four squares"));
        let level: u8 = number(next()?)?;
        let parts: [u32; 4] =
            [number(next()?)?, number(next()?)?, number(next()?)?, number(next()?)?];
        if level == 0 || words.next().is_some() {
            return Err(expected("a level of at least 1, and the numbers of four squares"));
        }
        if level > MAX_LEVEL {
            return Err(Error::OutOfRange.into());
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

    pub fn finish(mut self) -> Result<Plane> {
        let (root, level) = match self.squares.get(self.squares.last()) {
            None => (SquareId::EMPTY, LEAF_LEVEL),
            Some(_) if self.squares.unused() > 1 => return Err(Cause::SquaresMissing.into()),
            Some((level, Cells::Small(small))) => (self.leaf_around(small, level)?, LEAF_LEVEL),
            Some((level, Cells::Stored(id))) => (id, level.into()),
        };
        let rule = PatternFile::holding_rule(self.rule());
        let mut plane = self.tree.finish(root, level, rule)?;
        plane.set_memory_limit(self.memory_limit);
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
