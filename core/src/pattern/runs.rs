//! The cells of RLE or `.cells` text, one run at a time.
//!
//! RLE has runs such as `3o`, rows ended by `$`, and `!` at the end. Plaintext has a line for each
//! row and a symbol for each cell. This is all `const`, so a pattern can be checked at compile time.

use core::ops::Range;

use super::LiveBox;
use super::error::{Cause, Fault};

/// The largest size or count. Two of them still add up within a `usize`.
pub(super) const MAX_SIDE: usize =
    if usize::BITS < 32 { i16::MAX as usize } else { 1_000_000_000u32 as usize };

#[derive(Clone, Copy, Debug)]
pub(super) enum Dialect {
    Rle {
        states: u16,
    },
    /// RLE under LifeHistory, whose odd states are alive and whose even ones are dead.
    History,
    Plaintext,
}

/// Cells side by side in one state, which is not dead.
pub(super) struct Run {
    pub columns: Range<usize>,
    pub y: usize,
    pub state: u8,
}

/// A place in the text, and on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Runs<'a> {
    pub rest: &'a [u8],
    pub dialect: Dialect,
    x: usize,
    y: usize,
    /// The length of the longest row so far, and of the latest that has any cells.
    pub widest: usize,
    pub last_width: usize,
    last_row: usize,
}

impl<'a> Runs<'a> {
    pub const fn new(text: &'a [u8], dialect: Dialect) -> Self {
        Self { rest: text, dialect, x: 0, y: 0, widest: 0, last_width: 0, last_row: 0 }
    }

    /// How many rows have been spelt out.
    pub const fn rows(&self) -> usize {
        if self.last_width == 0 { 0 } else { self.last_row + 1 }
    }

    /// Checks all the cells. Gives the box around them, and a reader that stands at their end.
    pub const fn measure(mut self) -> Result<(LiveBox, Self), Fault<'a>> {
        let mut live = LiveBox { left: 0, top: 0, width: 0, height: 0, highest_state: 0 };
        loop {
            let Run { columns, y, state } = match self.next() {
                Ok(Some(run)) => run,
                Ok(None) => return Ok((live, self)),
                Err(fault) => return Err(fault),
            };
            if live.height == 0 {
                (live.left, live.top) = (columns.start, y);
            }
            let right = larger(live.left + live.width, columns.end);
            live.left = if columns.start < live.left { columns.start } else { live.left };
            live.width = right - live.left;
            live.height = y + 1 - live.top;
            live.highest_state =
                if state > live.highest_state { state } else { live.highest_state };
        }
    }

    /// `None` at the end of the cells.
    pub const fn next(&mut self) -> Result<Option<Run>, Fault<'a>> {
        let is_plaintext = matches!(self.dialect, Dialect::Plaintext);
        let mut start = self.rest;
        let mut count = None;
        // States past 24 have one of the letters from `p` on before their capital.
        let mut prefix = 0;
        loop {
            let here = self.rest;
            let [symbol, rest @ ..] = here else { break };
            self.rest = rest;
            let state = match *symbol {
                b'\r' if matches!(rest, [b'\n', ..]) => continue,
                b'\n' | b'\r' if is_plaintext => None,
                b' ' | b'\t' if is_plaintext && !matches!(rest, [b'.' | b'O' | b'*', ..]) => {
                    continue;
                }
                b'!' if is_plaintext && self.x == 0 => {
                    self.skip_line();
                    continue;
                }
                b'.' => Some(0),
                b'O' | b'*' if is_plaintext => Some(1),
                _ if is_plaintext => return Err(Cause::Unexpected.at(here)),
                b'b' => Some(0),
                b'o' => Some(1),
                b'$' => None,
                b'0'..=b'9' => {
                    let so_far = if let Some(so_far) = count {
                        so_far
                    } else {
                        start = here;
                        0
                    };
                    count = Some(if so_far > MAX_SIDE / 10 {
                        MAX_SIDE + 1
                    } else {
                        so_far * 10 + (*symbol - b'0') as usize
                    });
                    continue;
                }
                b'A'..=b'X' => Some(prefix + (*symbol - b'A') as u16 + 1),
                b'p'..=b'y' if matches!(rest, [b'A'..=b'X', ..]) => {
                    prefix = 24 * (*symbol - b'o') as u16;
                    continue;
                }
                b' ' | b'\t' | b'\n' | b'\r' => continue,
                b'#' => {
                    self.skip_line();
                    continue;
                }
                b'!' => {
                    self.rest = here;
                    break;
                }
                _ => return Err(Cause::Unexpected.at(here)),
            };
            let len = match count.take() {
                None => 1,
                Some(0) => return Err(Cause::Unexpected.at(start)),
                Some(len) => len,
            };
            let left = self.x;
            (self.x, self.y) =
                if state.is_some() { (left + len, self.y) } else { (0, self.y + len) };
            if self.x > MAX_SIDE || self.y > MAX_SIDE {
                return Err(Cause::TooLarge.at(start));
            }
            let state = match (state, self.dialect) {
                (None, _) => continue,
                (Some(state @ ..6), Dialect::History) => state % 2,
                (Some(state), Dialect::Rle { states }) if state < states => state,
                (Some(state), Dialect::Plaintext) => state,
                (Some(state), _) => return Err(Cause::State(state).at(here)),
            };
            (self.last_width, self.last_row) = (self.x, self.y);
            self.widest = larger(self.widest, self.x);
            if state > 0 {
                return Ok(Some(Run { columns: left..self.x, y: self.y, state: state as u8 }));
            }
        }
        if count.is_some() { Err(Cause::CutShort.at(start)) } else { Ok(None) }
    }

    const fn skip_line(&mut self) {
        while let [byte, rest @ ..] = self.rest {
            self.rest = rest;
            if *byte == b'\n' || (*byte == b'\r' && !matches!(rest, [b'\n', ..])) {
                break;
            }
        }
    }
}

const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
