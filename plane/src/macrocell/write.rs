//! Writing Macrocell.
//!
//! The tree is walked depth first, so a square is written after its quarters. Each tile is cut into
//! the format's blocks of 8x8, and a table gives every distinct square one line.

use core::fmt::{self, Write};

use embedded_life::{Bounds, Rule};
use hashbrown::HashMap;

use super::{BLOCK_LEVEL, OUR_FIRST_LINE, OUR_LAST_LINE};
use crate::plane::Plane;
use crate::store::{Id, Store};
use crate::tree::TILE_LEVEL;

/// A plane that displays as a Macrocell file, which Golly opens with every cell in the same place.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    plane: &'a Plane,
    bounds: Option<(Rule, Bounds)>,
    comments: &'a str,
}

impl<'a> Text<'a> {
    /// Gathers what the text will hold.
    pub const fn new(plane: &'a Plane) -> Self {
        Self { plane, bounds: None, comments: "" }
    }

    /// Says that the cells are those of a bounded board, centred on the origin, with this rule.
    #[must_use]
    pub const fn on_board(self, rule: Rule, bounds: Bounds) -> Self {
        Self { bounds: Some((rule, bounds)), ..self }
    }

    /// Adds each line of `comments` as a `#C` line.
    #[must_use]
    pub const fn with_comments(self, comments: &'a str) -> Self {
        Self { comments, ..self }
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{OUR_FIRST_LINE}")?;
        match self.bounds {
            Some((rule, bounds)) => writeln!(f, "#R {rule}:{bounds}")?,
            None => writeln!(f, "#R {}", self.plane.rule())?,
        }
        if self.plane.generation() > 0 {
            writeln!(f, "#G {}", self.plane.generation())?;
        }
        for comment in self.comments.split_terminator(['\n', '\r']) {
            writeln!(f, "#C {comment}")?;
        }
        let store = &self.plane.store;
        let root = self.plane.root;
        let mut writer = Writer { out: f, store, numbers: HashMap::new() };
        writer.stored(root.id, root.level)?;
        writeln!(f, "{OUR_LAST_LINE}")
    }
}

/// What a square that has been written is known by.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Stored(Id),
    Block([u8; 8]),
    /// Between a block and a tile, by the numbers of its quarters.
    Quarters([u32; 4]),
}

/// Each method writes a square unless it has been already, and returns its number.
struct Writer<'a, W> {
    out: &'a mut W,
    store: &'a Store,
    numbers: HashMap<Key, u32>,
}

impl<W: Write> Writer<'_, W> {
    fn stored(&mut self, id: Id, level: u32) -> Result<u32, fmt::Error> {
        if id == Id::EMPTY {
            return Ok(0);
        }
        if let Some(&number) = self.numbers.get(&Key::Stored(id)) {
            return Ok(number);
        }
        if level == TILE_LEVEL {
            return self.part_of_tile(&self.store.tile(id).rows(), 0, level);
        }
        let mut parts = [0; 4];
        for (part, quarter) in parts.iter_mut().zip(self.store.quarters(id)) {
            *part = self.stored(quarter, level - 1)?;
        }
        self.node(Key::Stored(id), level, parts)
    }

    fn part_of_tile(&mut self, rows: &[u32], left: usize, level: u32) -> Result<u32, fmt::Error> {
        if level == BLOCK_LEVEL {
            return self.block(core::array::from_fn(|y| (rows[y] >> left) as u8));
        }
        let mut parts = [0; 4];
        let half = 1 << (level - 1);
        for (corner, part) in parts.iter_mut().enumerate() {
            let top = corner / 2 * half;
            let left = left + corner % 2 * half;
            *part = self.part_of_tile(&rows[top..], left, level - 1)?;
        }
        match self.numbers.get(&Key::Quarters(parts)) {
            Some(&number) => Ok(number),
            None if parts == [0; 4] => Ok(0),
            None => self.node(Key::Quarters(parts), level, parts),
        }
    }

    fn block(&mut self, rows: [u8; 8]) -> Result<u32, fmt::Error> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else {
            return Ok(0);
        };
        if let Some(&number) = self.numbers.get(&Key::Block(rows)) {
            return Ok(number);
        }
        for row in &rows[..=last] {
            for x in 0..u8::BITS - row.leading_zeros() {
                self.out.write_char(if row >> x & 1 == 1 { '*' } else { '.' })?;
            }
            self.out.write_char('$')?;
        }
        self.end_line(Key::Block(rows))
    }

    fn node(&mut self, key: Key, level: u32, [a, b, c, d]: [u32; 4]) -> Result<u32, fmt::Error> {
        write!(self.out, "{level} {a} {b} {c} {d}")?;
        self.end_line(key)
    }

    fn end_line(&mut self, key: Key) -> Result<u32, fmt::Error> {
        self.out.write_char('\n')?;
        let number = u32::try_from(self.numbers.len() + 1).map_err(|_| fmt::Error)?;
        self.numbers.insert(key, number);
        Ok(number)
    }
}
