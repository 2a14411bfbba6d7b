//! Writing a board as text. Both formats read back as the same board, rule, edges and generation.

use core::fmt::{self, Write};
use core::ops::Range;

use crate::board::{self, Board};
use crate::shape::{WORD_BITS, next_set_bit};
use crate::{Edges, Rule};

/// The longest line that RLE allows.
const LINE_LEN: usize = 70;

/// A board that displays as RLE, which Golly opens with every cell in the same place.
///
/// ```
/// use embedded_life::{Edges, Grid, Rle, Rule};
///
/// let grid = Grid::<4, 2>::from([[0, 1, 1, 1], [0, 0, 1, 0]]);
/// assert_eq!(
///     Rle::new(&grid, Rule::LIFE, Edges::Wrap, 7).to_string(),
///     "#CXRLE Pos=-1,-1 Gen=7\nx = 3, y = 2, rule = B3/S23:T4,2\n3o$bo!\n",
/// );
/// ```
#[derive(Debug)]
pub struct Rle<'a, B>(Saved<'a, B>);

/// A board that displays as plaintext: one comment line, then every row in `.` and `O`.
///
/// ```
/// use embedded_life::{Edges, Grid, Plaintext, Rule};
///
/// let grid = Grid::<4, 2>::from([[0, 1, 1, 1], [0, 0, 1, 0]]);
/// assert_eq!(
///     Plaintext::new(&grid, Rule::LIFE, Edges::Dead, 7).to_string(),
///     "!Rule: B3/S23:P4,2 Gen=7\n.OOO\n..O.\n",
/// );
/// ```
#[derive(Debug)]
pub struct Plaintext<'a, B>(Saved<'a, B>);

#[derive(Debug)]
struct Saved<'a, B> {
    board: &'a B,
    rule: Rule,
    edges: Edges,
    generation: u64,
}

impl<'a, B: Board> Rle<'a, B> {
    /// Gathers what the text will hold.
    pub const fn new(board: &'a B, rule: Rule, edges: Edges, generation: u64) -> Self {
        Self(Saved { board, rule, edges, generation })
    }
}

impl<'a, B: Board> Plaintext<'a, B> {
    /// Gathers what the text will hold.
    pub const fn new(board: &'a B, rule: Rule, edges: Edges, generation: u64) -> Self {
        Self(Saved { board, rule, edges, generation })
    }
}

impl<B: Board> Saved<'_, B> {
    fn write_rule(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let topology = match self.edges {
            Edges::Wrap => 'T',
            Edges::Dead => 'P',
        };
        write!(f, "{}:{topology}{},{}", self.rule, self.board.width(), self.board.height())
    }
}

impl<B: Board> fmt::Display for Plaintext<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("!Rule: ")?;
        self.0.write_rule(f)?;
        writeln!(f, " Gen={}", self.0.generation)?;
        board::write_rows(self.0.board, f)
    }
}

impl<B: Board> fmt::Display for Rle<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Saved { board, generation, .. } = self.0;
        let (middle_x, middle_y) = (board.width() / 2, board.height() / 2);
        let (xs, ys) = live_box(board).unwrap_or((middle_x..middle_x, middle_y..middle_y));
        let (left, top) = (xs.start as i64 - middle_x as i64, ys.start as i64 - middle_y as i64);
        writeln!(f, "#CXRLE Pos={left},{top} Gen={generation}")?;
        write!(f, "x = {}, y = {}, rule = ", xs.len(), ys.len())?;
        self.0.write_rule(f)?;
        f.write_char('\n')?;

        let mut body = Body { out: f, line: heapless::String::new() };
        let mut written_y = ys.start;
        for y in ys {
            let row = board.row(y);
            let mut x = xs.start;
            loop {
                let start = next_set_bit(x, xs.end, |i| row[i]);
                if start == xs.end {
                    break;
                }
                let end = next_set_bit(start, xs.end, |i| !row[i]);
                body.run(y - written_y, '$')?;
                body.run(start - x, 'b')?;
                body.run(end - start, 'o')?;
                (x, written_y) = (end, y);
            }
        }
        body.run(1, '!')?;
        body.end_line()
    }
}

/// The columns and rows of the box around the live cells.
fn live_box(board: &impl Board) -> Option<(Range<usize>, Range<usize>)> {
    let row_boxes = (0..board.height()).filter_map(|y| {
        let row = board.row(y);
        let last = row.iter().rposition(|&word| word != 0)?;
        let end = (last + 1) * WORD_BITS - row[last].leading_zeros() as usize;
        Some((next_set_bit(0, end, |i| row[i])..end, y..y + 1))
    });
    row_boxes.reduce(|(xs, ys), (row_xs, row)| {
        (xs.start.min(row_xs.start)..xs.end.max(row_xs.end), ys.start..row.end)
    })
}

/// Gathers runs into lines.
struct Body<'a, W> {
    out: &'a mut W,
    line: heapless::String<LINE_LEN>,
}

impl<W: Write> Body<'_, W> {
    fn run(&mut self, count: usize, tag: char) -> fmt::Result {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.line.len() + digits >= LINE_LEN {
            self.end_line()?;
        }
        if digits > 0 {
            write!(self.line, "{count}")?;
        }
        self.line.write_char(tag)
    }

    fn end_line(&mut self) -> fmt::Result {
        writeln!(self.out, "{}", self.line)?;
        self.line.clear();
        Ok(())
    }
}
