//! Writing Macrocell.
//!
//! The tree is walked depth first, so a square is written after its quarters. Each tile is cut into
//! the format's blocks of 8x8, or of 2x2 if the rule has dying states. Every distinct square gets
//! one line, though small ones are remembered only for a while, to bound the memory.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use embedded_life::rule::{AnyRule, Family};
use embedded_life::{Bounds, Rule};
use hashbrown::HashMap;

use super::{BLOCK_LEVEL, OUR_FIRST_LINE, OUR_LAST_LINE};
use crate::leaf::{self, Digits};
use crate::plane::Plane;
use crate::store::{Id, Store};
use crate::tree::{Root, TILE_LEVEL};

const MOST_REMEMBERED: usize = 100_000;

/// A plane that displays as a Macrocell file, which Golly opens with every cell in the same place.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    store: &'a Store,
    root: Root,
    generation: u64,
    rule: AnyRule,
    bounds: Option<Bounds>,
    comments: &'a str,
}

impl<'a> Text<'a> {
    /// Gathers what the text will hold.
    pub const fn new(plane: &'a Plane<impl Family>) -> Self {
        Self {
            store: &plane.store,
            root: plane.root,
            generation: plane.generation(),
            rule: *plane.stepper.rule(),
            bounds: None,
            comments: "",
        }
    }

    /// Says that the cells are those of a bounded board, centred on the origin, with this rule.
    #[must_use]
    pub fn on_board(self, rule: Rule, bounds: Bounds) -> Self {
        self.on_any_board(rule.into(), bounds)
    }

    /// The same, with a rule of any family that has as many states as the plane's.
    #[must_use]
    pub const fn on_any_board(self, rule: AnyRule, bounds: Bounds) -> Self {
        Self { rule, bounds: Some(bounds), ..self }
    }

    /// Adds each line of `comments` as a `#C` line.
    #[must_use]
    pub const fn with_comments(self, comments: &'a str) -> Self {
        Self { comments, ..self }
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").field("rule", &self.rule).finish_non_exhaustive()
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{OUR_FIRST_LINE}")?;
        match self.bounds {
            Some(bounds) => writeln!(f, "#R {}:{bounds}", self.rule)?,
            None => writeln!(f, "#R {}", self.rule)?,
        }
        if self.generation > 0 {
            writeln!(f, "#G {}", self.generation)?;
        }
        for comment in self.comments.split_terminator(['\n', '\r']) {
            writeln!(f, "#C {comment}")?;
        }
        let (tiles, nodes) = self.store.lens();
        let mut writer = Writer {
            out: f,
            store: self.store,
            has_states: self.rule.states() > 2,
            lines: 0,
            tiles: alloc::vec![0; tiles],
            nodes: alloc::vec![0; nodes],
            small: HashMap::new(),
        };
        writer.stored(self.root.id, self.root.level)?;
        writeln!(f, "{OUR_LAST_LINE}")
    }
}

/// What a square that is no larger than a tile is known by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Block([u8; 8]),
    /// Its level, and the numbers of its quarters. At level 1 those are states.
    Quarters(u8, [u32; 4]),
}

/// Each method writes a square unless it has been already, and returns its number.
struct Writer<'a, W> {
    out: &'a mut W,
    store: &'a Store,
    has_states: bool,
    lines: u32,
    /// The numbers of the store's squares, by their places there. 0 until they are written.
    tiles: Vec<u32>,
    nodes: Vec<u32>,
    small: HashMap<Key, u32>,
}

impl<W: Write> Writer<'_, W> {
    fn stored(&mut self, id: Id, level: u32) -> Result<u32, fmt::Error> {
        if id == Id::EMPTY {
            return Ok(0);
        }
        // A stack shares its node with a larger square, so it can have no number there.
        if id.is_stack() {
            return self.part_of_leaf(&self.store.digits(id), 0, 0, level);
        }
        if *self.number_of(id) == 0 {
            *self.number_of(id) = if level == TILE_LEVEL {
                self.part_of_leaf(&self.store.digits(id), 0, 0, level)?
            } else {
                let mut parts = [0; 4];
                for (part, quarter) in parts.iter_mut().zip(self.store.quarters(id)) {
                    *part = self.stored(quarter, level - 1)?;
                }
                self.line(Key::Quarters(level as u8, parts))?
            };
        }
        Ok(*self.number_of(id))
    }

    fn number_of(&mut self, id: Id) -> &mut u32 {
        let numbers = if id.is_tile() { &mut self.tiles } else { &mut self.nodes };
        &mut numbers[id.index()]
    }

    fn part_of_leaf(
        &mut self,
        digits: &Digits,
        left: usize,
        top: usize,
        level: u32,
    ) -> Result<u32, fmt::Error> {
        if level == 0 {
            return Ok(leaf::state_at(digits, left, top).into());
        }
        if level == BLOCK_LEVEL && !self.has_states {
            return self
                .small(Key::Block(core::array::from_fn(|y| (digits[0][top + y] >> left) as u8)));
        }
        let mut parts = [0; 4];
        let half = 1 << (level - 1);
        for (corner, part) in parts.iter_mut().enumerate() {
            *part = self.part_of_leaf(
                digits,
                left + corner % 2 * half,
                top + corner / 2 * half,
                level - 1,
            )?;
        }
        self.small(Key::Quarters(level as u8, parts))
    }

    fn small(&mut self, key: Key) -> Result<u32, fmt::Error> {
        if matches!(key, Key::Block([0, 0, 0, 0, 0, 0, 0, 0]) | Key::Quarters(_, [0, 0, 0, 0])) {
            return Ok(0);
        }
        if let Some(&number) = self.small.get(&key) {
            return Ok(number);
        }
        if self.small.len() == MOST_REMEMBERED {
            self.small.clear();
        }
        let number = self.line(key)?;
        self.small.insert(key, number);
        Ok(number)
    }

    fn line(&mut self, key: Key) -> Result<u32, fmt::Error> {
        match key {
            Key::Quarters(level, [a, b, c, d]) => write!(self.out, "{level} {a} {b} {c} {d}")?,
            Key::Block(rows) => {
                let used = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
                for row in &rows[..used] {
                    for x in 0..u8::BITS - row.leading_zeros() {
                        self.out.write_char(if row >> x & 1 == 1 { '*' } else { '.' })?;
                    }
                    self.out.write_char('$')?;
                }
            }
        }
        self.out.write_char('\n')?;
        self.lines = self.lines.checked_add(1).ok_or(fmt::Error)?;
        Ok(self.lines)
    }
}
