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

/// A file can have millions of lines, so each is remembered in 8 bytes.
#[derive(Clone, Copy)]
enum Line {
    Small { level: u8, is_used: bool, place: u32 },
    Stored { level: u8, is_used: bool, id: SquareId },
}

#[derive(Default)]
pub(super) struct Squares {
    /// In the file's order. Its numbers start at 1, and 0 is the empty square.
    lines: Vec<Line>,
    small: Vec<Small>,
    unused: usize,
}

impl Squares {
    /// The number of the last square, or 0.
    pub fn last(&self) -> u32 {
        self.lines.len() as u32
    }

    /// How many are not yet part of another. In a whole file, that is only the last.
    pub fn unused(&self) -> usize {
        self.unused
    }

    pub fn push(&mut self, level: u8, cells: Cells) -> Result<(), Error> {
        self.lines.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        self.small.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        self.lines.push(match cells {
            Cells::Stored(id) => Line::Stored { level, is_used: false, id },
            Cells::Small(small) => {
                let place = self.small.len() as u32;
                self.small.push(small);
                Line::Small { level, is_used: false, place }
            }
        });
        self.unused += 1;
        Ok(())
    }

    /// Notes that a square is a quarter of another, for which it must have `expected_level`.
    pub fn mark_used(&mut self, number: u32, expected_level: u8) -> Result<(), Cause> {
        let line = self.lines.get_mut(number as usize - 1);
        let (Line::Small { level, is_used, .. } | Line::Stored { level, is_used, .. }) =
            line.ok_or(Cause::UnknownSquare(number))?;
        if *level != expected_level {
            return Err(Cause::WrongSquareSize(number));
        }
        self.unused -= usize::from(!*is_used);
        *is_used = true;
        Ok(())
    }

    /// A square's level and cells. `None` for the empty one.
    pub fn get(&self, number: u32) -> Option<(u8, Cells)> {
        Some(match *self.lines.get((number as usize).checked_sub(1)?)? {
            Line::Small { level, place, .. } => (level, Cells::Small(self.small[place as usize])),
            Line::Stored { level, id, .. } => (level, Cells::Stored(id)),
        })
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
