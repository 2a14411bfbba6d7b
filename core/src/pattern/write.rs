//! Writing cells as RLE.

use core::fmt::{self, Write};
use core::ops::Range;

use super::Bounds;
use crate::board::{self, Board, shape_of};
use crate::kernel::shape::next_set_bit;
use crate::rule::{Edges, Family, Rule};

/// The longest line that RLE allows.
const LINE_LEN: usize = 70;

/// A board that displays as RLE. It reads back as the same board, rule, edges and generation, and
/// Golly opens it with every cell in the same place.
///
/// ```
/// use embedded_life::{Edges, Grid, Rule, pattern::Rle};
///
/// let grid = Grid::<4, 2>::from([[0, 1, 1, 1], [0, 0, 1, 0]]);
/// assert_eq!(
///     Rle::new(&grid, Rule::LIFE, Edges::Wrap, 7).to_string(),
///     "#CXRLE Pos=-1,-1 Gen=7\nx = 3, y = 2, rule = B3/S23:T4,2\n3o$bo!\n",
/// );
/// ```
#[derive(Debug)]
pub struct Rle<'a, B, A = Rule> {
    board: &'a B,
    rule: A,
    edges: Edges,
    generation: u64,
}

impl<'a, B: Board, A: Family> Rle<'a, B, A> {
    /// Gathers what the text will hold.
    pub const fn new(board: &'a B, rule: A, edges: Edges, generation: u64) -> Self {
        Self { board, rule, edges, generation }
    }
}

impl<B: Board, A: Family> fmt::Display for Rle<'_, B, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, rule, edges, generation } = *self;
        let (middle_x, middle_y) = (board.width() / 2, board.height() / 2);
        let (xs, ys) = board.live_box().unwrap_or((middle_x..middle_x, middle_y..middle_y));
        let left = xs.start as i64 - middle_x as i64;
        let top = ys.start as i64 - middle_y as i64;
        let bounds = Bounds::new(board.width(), board.height(), edges);
        writeln!(f, "#CXRLE Pos={left},{top} Gen={generation}")?;
        writeln!(f, "x = {}, y = {}, rule = {rule}:{bounds}", xs.len(), ys.len())?;

        let runs = ys.clone().flat_map(|y| {
            let row = runs_in_row(board, xs.clone(), y);
            let from_left = |x: usize| (x - xs.start) as u64;
            row.map(move |(run, state)| {
                (from_left(run.start)..from_left(run.end), (y - ys.start) as u64, state)
            })
        });
        write_runs(runs, rule.states(), f)
    }
}

/// The runs among these columns of row `y`. Each dying cell is a run of its own.
fn runs_in_row(
    board: &impl Board,
    mut xs: Range<usize>,
    y: usize,
) -> impl Iterator<Item = (Range<usize>, u8)> {
    let first_word = y * shape_of(board).row_words();
    let live = board.row(y);
    core::iter::from_fn(move || {
        let start = next_set_bit(xs.start, xs.end, |i| board::occupied_word(board, first_word + i));
        let live_end = next_set_bit(start, xs.end, |i| !live[i]);
        xs.start = live_end.max(start + 1).min(xs.end);
        (start < xs.end)
            .then(|| (start..xs.start, if live_end > start { 1 } else { board.state(start, y) }))
    })
}

/// Writes the cells of RLE with no header, for a rule with this many states.
///
/// Each run is its columns, its row and its state, which is not 0. They count from the top-left
/// corner of the cells' box.
///
/// ```
/// let mut text = String::new();
/// embedded_life::pattern::write_runs([(1..2, 0, 1), (2..3, 0, 1), (0..1, 2, 1)], 2, &mut text).unwrap();
/// assert_eq!(text, "b2o2$o!\n");
/// ```
///
/// # Errors
///
/// If writing fails, the runs are not in reading order, or one has a state that the rule has not.
pub fn write_runs(
    runs: impl IntoIterator<Item = (Range<u64>, u64, u8)>,
    states: u16,
    out: impl Write,
) -> fmt::Result {
    let mut lines = Lines { out, line: heapless::String::new(), states };
    // The latest run is held back, because the next may join it.
    let (mut held, mut held_y, mut held_state) = (0..0, 0, 1);
    for (columns, y, state) in runs {
        if (columns.start, y, state) != (held.end, held_y, held_state) {
            lines.cells(held.end - held.start, held_state)?;
            lines.run(y.checked_sub(held_y).ok_or(fmt::Error)?, "$")?;
            let x = if y == held_y { held.end } else { 0 };
            lines.cells(columns.start.checked_sub(x).ok_or(fmt::Error)?, 0)?;
            (held.start, held_y, held_state) = (columns.start, y, state);
        }
        held.end = columns.end.max(held.start);
    }
    lines.cells(held.end - held.start, held_state)?;
    lines.run(1, "!")?;
    lines.end_line()
}

/// Gathers runs into lines that are as long as RLE allows.
struct Lines<W> {
    out: W,
    line: heapless::String<LINE_LEN>,
    states: u16,
}

impl<W: Write> Lines<W> {
    fn cells(&mut self, count: u64, state: u8) -> fmt::Result {
        match (self.states, state) {
            (2, 0) => self.run(count, "b"),
            (2, 1) => self.run(count, "o"),
            (_, 0) => self.run(count, "."),
            _ if u16::from(state) >= self.states => Err(fmt::Error),
            _ => {
                // States past 24 have a small letter before their capital.
                let letters = [b'o' + (state - 1) / 24, b'A' + (state - 1) % 24];
                let letters = if state <= 24 { &letters[1..] } else { &letters[..] };
                self.run(count, str::from_utf8(letters).map_err(|_| fmt::Error)?)
            }
        }
    }

    fn run(&mut self, count: u64, tag: &str) -> fmt::Result {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
        if self.line.len() + digits + tag.len() > LINE_LEN {
            self.end_line()?;
        }
        match digits {
            0 => {}
            // Most runs are this short, and formatting a number is slow.
            1 => self.line.write_char(char::from(b'0' + count as u8))?,
            _ => write!(self.line, "{count}")?,
        }
        self.line.write_str(tag)
    }

    fn end_line(&mut self) -> fmt::Result {
        writeln!(self.out, "{}", self.line)?;
        self.line.clear();
        Ok(())
    }
}
