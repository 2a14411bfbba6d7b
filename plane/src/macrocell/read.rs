//! Reading Macrocell.
//!
//! The file's smallest squares are smaller than our tiles. They are kept aside until a line joins
//! them into 32x32 cells, and from there up each line becomes one square of the store.

use alloc::{format, vec::Vec};

use embedded_life::{Bounds, Excerpt, ParseErrorKind, Pattern, Rule, tile::Tile};

use super::error::{ReadError, ReadErrorKind};
use super::{BLOCK_LEVEL, OUR_FIRST_LINE, OUR_LAST_LINE};
use crate::error::Error;
use crate::plane::Plane;
use crate::store::{Id, Store};
use crate::tree::{Root, TILE_LEVEL};

type Result<T> = core::result::Result<T, ReadErrorKind>;

/// What a Macrocell file holds.
#[derive(Debug)]
#[non_exhaustive]
pub struct File {
    /// The cells and the generation. If the file's rule has B0, this has Conway's instead.
    pub plane: Plane,
    /// The file's rule.
    pub rule: Rule,
    /// The bounded board that the file asks for, if any.
    pub bounds: Option<Bounds>,
}

/// Whether some text starts as a Macrocell file does.
pub fn is_macrocell(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with("[M2]")
}

/// Reads a file of two states, or of LifeHistory, in at most `memory_limit` bytes.
///
/// # Errors
///
/// If it is damaged, is past a limit, or needs a rule or a topology that is not supported.
pub fn read(text: &str, memory_limit: usize) -> core::result::Result<File, ReadError> {
    // Lines may end as on any system.
    let lines = text.trim_start_matches('\u{feff}').split('\n');
    let lines = lines.flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let mut lines = lines.map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let (first, mut last_line) = lines.next().unwrap_or(("", 1));
    let at = |line| move |kind| ReadError { kind, line };
    if !is_macrocell(text) {
        return Err(at(last_line)(expected("[M2], with which a Macrocell file starts")));
    }
    if first.contains(['$', '*', '#']) {
        return Err(at(last_line)(expected("a line break after [M2]")));
    }
    let mut reader = Reader::new(memory_limit);
    let mut is_cut_short = first == OUR_FIRST_LINE;
    for (line, number) in lines {
        reader.read_line(line).map_err(at(number))?;
        last_line = number;
        if line == OUR_LAST_LINE {
            is_cut_short = false;
        }
    }
    if is_cut_short {
        return Err(at(last_line)(ReadErrorKind::CutShort));
    }
    reader.finish().map_err(at(last_line))
}

fn expected(what: &'static str) -> ReadErrorKind {
    ReadErrorKind::Text(ParseErrorKind::Expected(what))
}

#[derive(Clone, Copy)]
enum Cells {
    /// Up to 8x8 of them, as a byte for each row.
    Block([u8; 8]),
    /// Too small for a tile yet, so it keeps the numbers of its quarters.
    Quarters([u32; 4]),
    Stored(Id),
}

#[derive(Clone, Copy)]
struct Square {
    level: u8,
    cells: Cells,
    is_used: bool,
}

struct Reader {
    store: Store,
    limit: usize,
    /// In the file's order. Its numbers start at 1, and 0 is the empty square.
    squares: Vec<Square>,
    rule: Rule,
    bounds: Option<Bounds>,
    has_history: bool,
    generation: u64,
}

impl Reader {
    fn new(limit: usize) -> Self {
        let store = Store::new(limit);
        let squares = Vec::new();
        let rule = Rule::LIFE;
        Self { store, limit, squares, rule, bounds: None, has_history: false, generation: 0 }
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let (level, cells) = match line.as_bytes() {
            [b'#', b'R', b' ', ..] => return self.read_rule(&line[3..]),
            [b'#', b'G', b' ', ..] => {
                self.generation = number(line[3..].trim())?;
                return Ok(());
            }
            _ if line.starts_with("#FRAME") => {
                return Err(ReadErrorKind::Text(ParseErrorKind::Format("Golly timeline")));
            }
            [b'#', ..] => return Ok(()),
            [b'0'..=b'9', ..] => self.read_node(line)?,
            _ => (BLOCK_LEVEL as u8, read_block(line)?),
        };
        if self.squares.len() == self.squares.capacity() {
            let more = (self.squares.len() / 2).max(16);
            let bytes = (self.squares.len() + more) * size_of::<Square>();
            self.store.limit = self.limit.saturating_sub(bytes);
            if self.store.bytes() > self.store.limit
                || self.squares.try_reserve_exact(more).is_err()
            {
                return Err(Error::OutOfMemory.into());
            }
        }
        self.squares.push(Square { level, cells, is_used: false });
        Ok(())
    }

    /// The rule is spelt as in RLE, so the core's reader is asked.
    fn read_rule(&mut self, rule: &str) -> Result<()> {
        if rule.len() > 200 || rule.contains(['!', '$', '=', '#']) {
            return Err(expected("a rule"));
        }
        let text = format!("x = 0, y = 0, rule = {rule}\n!");
        let pattern = Pattern::parse(&text).map_err(|error| ReadErrorKind::Text(error.kind))?;
        self.rule = pattern.rule().unwrap_or_default();
        self.bounds = pattern.bounds();
        self.has_history = rule.to_ascii_lowercase().contains("history");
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
            let mut rows = [0; 8];
            for (corner, state) in parts.into_iter().enumerate() {
                rows[corner / 2] |= u8::from(self.is_alive(state)?) << (corner % 2);
            }
            return Ok((level, Cells::Block(rows)));
        }
        for part in parts.into_iter().filter(|&part| part != 0) {
            let square = self.squares.get_mut(part as usize - 1);
            let square = square.ok_or(ReadErrorKind::UnknownSquare(part))?;
            if square.level != level - 1 {
                return Err(ReadErrorKind::WrongSize(part));
            }
            square.is_used = true;
        }
        let cells = match u32::from(level) {
            ..TILE_LEVEL => Cells::Quarters(parts),
            TILE_LEVEL => {
                let mut rows = [0; Tile::SIDE];
                self.paint(Cells::Quarters(parts), level, &mut rows, 0);
                Cells::Stored(self.store.add_tile(Tile::from_rows(rows))?)
            }
            _ => Cells::Stored(self.store.join(parts.map(|part| self.id_of(part)))?),
        };
        Ok((level, cells))
    }

    fn is_alive(&self, state: u32) -> Result<bool> {
        match state {
            0 | 1 => Ok(state == 1),
            2..=5 if self.has_history => Ok(state % 2 == 1),
            _ => Err(ReadErrorKind::State(state)),
        }
    }

    fn square(&self, number: u32) -> Option<Square> {
        self.squares.get((number as usize).checked_sub(1)?).copied()
    }

    fn id_of(&self, number: u32) -> Id {
        match self.square(number) {
            Some(Square { cells: Cells::Stored(id), .. }) => id,
            _ => Id::EMPTY,
        }
    }

    /// Adds a square that is no larger than a tile to the first of `rows`, from column `left`.
    fn paint(&self, cells: Cells, level: u8, rows: &mut [u32], left: usize) {
        let mut add = |new: &mut dyn Iterator<Item = u32>| {
            rows.iter_mut().zip(new).for_each(|(row, new)| *row |= new << left);
        };
        match cells {
            Cells::Block(block) => add(&mut block.into_iter().map(u32::from)),
            Cells::Stored(id) => add(&mut self.store.tile(id).rows().into_iter()),
            Cells::Quarters(parts) => {
                let half = 1 << (level - 1);
                for (corner, part) in parts.into_iter().enumerate() {
                    if let Some(part) = self.square(part) {
                        let top = corner / 2 * half;
                        let left = left + corner % 2 * half;
                        self.paint(part.cells, part.level, &mut rows[top..], left);
                    }
                }
            }
        }
    }

    fn finish(mut self) -> Result<File> {
        let root = match self.squares.split_last() {
            None => Root::EMPTY,
            Some((_, earlier)) if earlier.iter().any(|square| !square.is_used) => {
                return Err(ReadErrorKind::CutShort);
            }
            Some((&last, _)) => self.centred(last)?.trimmed(&mut self.store)?,
        };
        let mut plane = Plane::new(self.rule).or_else(|_| Plane::new(Rule::LIFE))?;
        plane.store = self.store;
        plane.root = root;
        plane.set_memory_limit(self.limit);
        plane.set_generation(self.generation);
        Ok(File { plane, rule: self.rule, bounds: self.bounds })
    }

    fn centred(&mut self, Square { level, cells, .. }: Square) -> Result<Root> {
        if let Cells::Stored(id) = cells
            && u32::from(level) > TILE_LEVEL
        {
            return Ok(Root { id, level: level.into() });
        }
        // A root this small is spread over the four tiles around the centre.
        let mut rows = [0; Tile::SIDE];
        let half = 1 << (level - 1);
        self.paint(cells, level, &mut rows, 0);
        let mut tiles = [[0; Tile::SIDE]; 4];
        for (row, y) in rows.into_iter().take(2 * half).zip(Tile::SIDE - half..) {
            let wide = u64::from(row) << (Tile::SIDE - half);
            let west = y / Tile::SIDE * 2;
            let y = y % Tile::SIDE;
            tiles[west][y] = wide as u32;
            tiles[west + 1][y] = (wide >> Tile::SIDE) as u32;
        }
        let mut quarters = [Id::EMPTY; 4];
        for (id, rows) in quarters.iter_mut().zip(tiles) {
            *id = self.store.add_tile(Tile::from_rows(rows))?;
        }
        Ok(Root { id: self.store.join(quarters)?, level: TILE_LEVEL + 1 })
    }
}

fn read_block(line: &str) -> Result<Cells> {
    let mut rows = [0; 8];
    let mut x = 0;
    let mut y = 0;
    for symbol in line.chars() {
        match symbol {
            '.' | '*' | '$' if y == 8 => return Err(expected("at most 8 rows in a block")),
            '.' | '*' if x == 8 => return Err(expected("at most 8 cells in a block's row")),
            '$' => {
                x = 0;
                y = y + 1;
            }
            '.' | '*' => {
                rows[y] |= u8::from(symbol == '*') << x;
                x += 1;
            }
            _ => return Err(ReadErrorKind::Text(ParseErrorKind::Unexpected(symbol))),
        }
    }
    Ok(Cells::Block(rows))
}

fn number<T: core::str::FromStr>(word: &str) -> Result<T> {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(expected("a whole number"));
    }
    word.parse().map_err(|_| ReadErrorKind::Text(ParseErrorKind::TooLarge(Excerpt::new(word))))
}
