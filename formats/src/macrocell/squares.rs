//! The squares that a file has given so far, by their numbers.
//!
//! The file's smallest squares are smaller than our tiles. They are kept aside until a line joins
//! them into 32x32 cells, and from there up each line becomes one square of the store.

use embedded_life_plane::Error;
use embedded_life_plane::quadtree::{Leaf, SquareId};

use crate::error::Cause;

/// The cells of a square that is smaller than a tile.
#[derive(Clone, Copy)]
pub(super) enum Small {
    /// Up to 8x8 of them, as a byte for each row.
    Block([u8; 8]),
    /// 2x2 of them, by their states.
    States([u8; 4]),
    /// The numbers of its quarters.
    Quarters([u32; 4]),
}

#[derive(Clone, Copy)]
pub(super) enum Cells {
    Small(Small),
    Stored(SquareId),
}

/// A file can have millions of lines, so each is remembered in 6 bytes, and a small square's cells
/// in 8 or 16 more. The first is its level, with [`IS_USED`] once it is part of another.
#[derive(Clone, Copy)]
struct Line(u8, Content);

const IS_USED: u8 = 0x80;
pub(super) const MAX_LEVEL: u8 = IS_USED - 1;

/// An index in a list is kept as bytes, which need no padding.
#[derive(Clone, Copy)]
enum Content {
    Block([u8; 4]),
    Quarters([u8; 4]),
    States([u8; 4]),
    Stored(SquareId),
}

#[derive(Default)]
pub(super) struct Squares {
    /// In the file's order. Its numbers start at 1, and 0 is the empty square.
    lines: Vec<Line>,
    blocks: Vec<[u8; 8]>,
    quarters: Vec<[u32; 4]>,
    unused: usize,
}

/// Returns the item's index.
fn add<T>(list: &mut Vec<T>, item: T) -> Result<[u8; 4], Error> {
    if list.len() == list.capacity() {
        // Doubling could take much of the limit on memory for nothing.
        list.try_reserve_exact(64 + list.len() / 16).map_err(|_| Error::OutOfMemory)?;
    }
    list.push(item);
    Ok((list.len() as u32 - 1).to_ne_bytes())
}

impl Squares {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.lines[..])
            + size_of_val(&self.blocks[..])
            + size_of_val(&self.quarters[..])
    }

    /// The number of the last square, or 0.
    pub fn last(&self) -> u32 {
        self.lines.len() as u32
    }

    /// How many are not yet part of another. In a whole file, that is only the last.
    pub fn unused(&self) -> usize {
        self.unused
    }

    pub fn push(&mut self, level: u8, cells: Cells) -> Result<(), Error> {
        let content = match cells {
            Cells::Stored(id) => Content::Stored(id),
            Cells::Small(Small::States(states)) => Content::States(states),
            Cells::Small(Small::Block(rows)) => Content::Block(add(&mut self.blocks, rows)?),
            Cells::Small(Small::Quarters(parts)) => {
                Content::Quarters(add(&mut self.quarters, parts)?)
            }
        };
        add(&mut self.lines, Line(level, content))?;
        self.unused += 1;
        Ok(())
    }

    /// Notes that a square is a quarter of another, for which it must have `expected_level`.
    pub fn mark_used(&mut self, number: u32, expected_level: u8) -> Result<(), Cause> {
        let line = self.lines.get_mut(number as usize - 1);
        let Line(mark, _) = line.ok_or(Cause::UnknownSquare(number))?;
        if *mark & !IS_USED != expected_level {
            return Err(Cause::WrongSquareSize(number));
        }
        self.unused -= usize::from(*mark & IS_USED == 0);
        *mark |= IS_USED;
        Ok(())
    }

    /// A square's level and cells. `None` for the empty one.
    pub fn get(&self, number: u32) -> Option<(u8, Cells)> {
        let Line(mark, content) = *self.lines.get((number as usize).checked_sub(1)?)?;
        let at = |index| u32::from_ne_bytes(index) as usize;
        let cells = match content {
            Content::Block(index) => Cells::Small(Small::Block(self.blocks[at(index)])),
            Content::Quarters(index) => Cells::Small(Small::Quarters(self.quarters[at(index)])),
            Content::States(states) => Cells::Small(Small::States(states)),
            Content::Stored(id) => Cells::Stored(id),
        };
        Some((mark & !IS_USED, cells))
    }

    pub fn id_of(&self, number: u32) -> SquareId {
        match self.get(number) {
            Some((_, Cells::Stored(id))) => id,
            _ => SquareId::EMPTY,
        }
    }

    /// Adds a square to `leaf`, with its corner at (`left`, `top`).
    pub fn paint(&self, square: Small, level: u8, leaf: &mut Leaf, left: usize, top: usize) {
        match square {
            Small::Block(block) => {
                for (y, row) in (top..).zip(block) {
                    leaf.paint(u32::from(row) << left, y, 1);
                }
            }
            Small::States(states) => {
                for (corner, state) in states.into_iter().enumerate() {
                    leaf.paint(1 << (left + corner % 2), top + corner / 2, state);
                }
            }
            Small::Quarters(parts) => {
                let half = 1 << (level - 1);
                for (corner, part) in parts.into_iter().enumerate() {
                    if let Some((level, Cells::Small(part))) = self.get(part) {
                        let left = left + corner % 2 * half;
                        let top = top + corner / 2 * half;
                        self.paint(part, level, leaf, left, top);
                    }
                }
            }
        }
    }
}
