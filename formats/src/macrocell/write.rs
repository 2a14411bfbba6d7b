//! Writing Macrocell.
//!
//! The tree is walked depth first, so a square is written after its quarters. Each tile is cut into
//! the format's blocks of 8x8, or of 2x2 if the rule has dying states. Every distinct square gets
//! one line, though small ones are remembered only for a while, to bound the memory.

use std::io::{self, Write};

use embedded_life::rule::Family;
use embedded_life_plane::Plane;
use embedded_life_plane::quadtree::{LEAF_LEVEL, Leaf, SquareId, SquareNumbers};
use foldhash::HashMap;

use super::marks::{BLOCK_LEVEL, OUR_FIRST_LINE, OUR_LAST_LINE};
use crate::file::PatternFile;

/// Their table then takes under a MiB.
const MAX_REMEMBERED: usize = 28_000;
const LINES_A_TURN: u32 = 1 << 13;

/// `rule` has the board too, if there is one.
pub async fn write(
    file: &PatternFile<'_>,
    rule: &str,
    out: &mut dyn Write,
    mut yield_now: impl AsyncFnMut(),
) -> io::Result<()> {
    let plane = &*file.cells;
    writeln!(out, "{OUR_FIRST_LINE}\n#R {rule}")?;
    if plane.generation() > 0 {
        writeln!(out, "#G {}", plane.generation())?;
    }
    for comment in file.notes.for_macrocell().split_terminator(['\n', '\r']) {
        writeln!(out, "#C {comment}")?;
    }
    let has_states = file.rule.states() > 2;
    let mut writer = Writer {
        out,
        plane,
        has_states,
        lines: 0,
        line: Vec::new(),
        large: SquareNumbers::default(),
        path: vec![plane.root()],
        small: HashMap::default(),
    };
    while !writer.path.is_empty() {
        writer.write_some()?;
        yield_now().await;
    }
    writeln!(writer.out, "{OUR_LAST_LINE}")
}

/// What a square that is no larger than a tile is known by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Block([u8; 8]),
    /// Its level, and the numbers of its quarters. At level 1 those are states.
    Quarters(u8, [u32; 4]),
}

/// Each method writes a square unless it has been already, and returns its number.
struct Writer<'a> {
    out: &'a mut dyn Write,
    plane: &'a Plane,
    has_states: bool,
    lines: u32,
    /// Room to spell a block in.
    line: Vec<u8>,
    large: SquareNumbers,
    /// The squares that wait for a quarter, and that quarter, with their levels.
    path: Vec<(SquareId, u32)>,
    small: HashMap<Key, u32>,
}

impl Writer<'_> {
    fn write_some(&mut self) -> io::Result<()> {
        let first = self.lines;
        while let Some(&(id, level)) =
            self.path.last().filter(|_| self.lines - first < LINES_A_TURN)
        {
            let number = if level == LEAF_LEVEL {
                self.part_of_leaf(&self.plane.leaf(id), 0, 0, level)?
            } else if id == SquareId::EMPTY {
                0
            } else {
                let quarters = self.plane.quarters(id);
                let parts = quarters.map(|quarter| *self.large.of(quarter));
                if let Some(next) =
                    (0..4).find(|&i| parts[i] == 0 && quarters[i] != SquareId::EMPTY)
                {
                    self.path.push((quarters[next], level - 1));
                    continue;
                }
                self.line(Key::Quarters(level as u8, parts))?
            };
            *self.large.of(id) = number;
            self.path.pop();
        }
        Ok(())
    }

    fn part_of_leaf(
        &mut self,
        leaf: &Leaf,
        left: usize,
        top: usize,
        level: u32,
    ) -> io::Result<u32> {
        if level == 0 {
            return Ok(leaf.state(left, top).into());
        }
        if level == BLOCK_LEVEL && !self.has_states {
            return self
                .small(Key::Block(std::array::from_fn(|y| (leaf.row(top + y) >> left) as u8)));
        }
        let mut parts = [0; 4];
        let half = 1 << (level - 1);
        for (corner, part) in parts.iter_mut().enumerate() {
            *part = self.part_of_leaf(
                leaf,
                left + corner % 2 * half,
                top + corner / 2 * half,
                level - 1,
            )?;
        }
        let key = Key::Quarters(level as u8, parts);
        // Each tile is met only once, so it need not take the place of a smaller square.
        if level == LEAF_LEVEL && parts != [0; 4] { self.line(key) } else { self.small(key) }
    }

    fn small(&mut self, key: Key) -> io::Result<u32> {
        if matches!(key, Key::Block([0, 0, 0, 0, 0, 0, 0, 0]) | Key::Quarters(_, [0, 0, 0, 0])) {
            return Ok(0);
        }
        if let Some(&number) = self.small.get(&key) {
            return Ok(number);
        }
        if self.small.len() == MAX_REMEMBERED {
            self.small.clear();
        }
        let number = self.line(key)?;
        self.small.insert(key, number);
        Ok(number)
    }

    fn line(&mut self, key: Key) -> io::Result<u32> {
        match key {
            Key::Quarters(level, [a, b, c, d]) => writeln!(self.out, "{level} {a} {b} {c} {d}")?,
            Key::Block(rows) => {
                let used = rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
                self.line.clear();
                for row in &rows[..used] {
                    let cells = 0..u8::BITS - row.leading_zeros();
                    self.line.extend(cells.map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }));
                    self.line.push(b'$');
                }
                self.line.push(b'\n');
                self.out.write_all(&self.line)?;
            }
        }
        self.lines = self.lines.checked_add(1).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(self.lines)
    }
}
