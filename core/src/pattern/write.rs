//! Writing a board as text. Both formats read back as the same board, rule, edges and generation.

use core::fmt::{self, Write};
use core::ops::Range;

use super::Bounds;
use crate::board::{self, Board};
use crate::kernel::shape::next_set_bit;
use crate::rule::{Edges, Rule};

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
        let bounds = Bounds::new(self.board.width(), self.board.height(), self.edges);
        write!(f, "{}:{bounds}", self.rule)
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
        let middle_x = board.width() / 2;
        let middle_y = board.height() / 2;
        let (xs, ys) = board.live_box().unwrap_or((middle_x..middle_x, middle_y..middle_y));
        let left = xs.start as i64 - middle_x as i64;
        let top = ys.start as i64 - middle_y as i64;
        writeln!(f, "#CXRLE Pos={left},{top} Gen={generation}")?;
        write!(f, "x = {}, y = {}, rule = ", xs.len(), ys.len())?;
        self.0.write_rule(f)?;
        f.write_char('\n')?;

        let mut runs = RleRuns::new(f);
        for y in ys.clone() {
            let row = board.row(y);
            let mut end = xs.start;
            loop {
                let start = next_set_bit(end, xs.end, |i| row[i]);
                if start == xs.end {
                    break;
                }
                end = next_set_bit(start, xs.end, |i| !row[i]);
                runs.add(
                    (start - xs.start) as u64..(end - xs.start) as u64,
                    (y - ys.start) as u64,
                )?;
            }
        }
        runs.finish()
    }
}

/// Writes the cells of RLE, without its header, for cells that are not on a [`Board`].
///
/// ```
/// let mut text = String::new();
/// let mut runs = embedded_life::RleRuns::new(&mut text);
/// runs.add(1..2, 0)?;
/// runs.add(2..3, 0)?;
/// runs.add(0..1, 2)?;
/// runs.finish()?;
/// assert_eq!(text, "b2o2$o!\n");
/// # Ok::<(), core::fmt::Error>(())
/// ```
#[derive(Debug)]
pub struct RleRuns<W> {
    out: W,
    line: heapless::String<LINE_LEN>,
    /// The live cells that are not written yet, because the next ones may join them.
    open: Range<u64>,
    y: u64,
    /// The state of the open cells.
    state: u8,
    has_dying_states: bool,
}

impl<W: Write> RleRuns<W> {
    /// Starts at the top-left corner of the cells' box.
    pub const fn new(out: W) -> Self {
        Self {
            out,
            line: heapless::String::new(),
            open: 0..0,
            y: 0,
            state: 1,
            has_dying_states: false,
        }
    }

    /// Writes `.` and capitals in place of `b` and `o`, as a rule with dying states needs.
    #[must_use]
    pub const fn with_dying_states(mut self) -> Self {
        self.has_dying_states = true;
        self
    }

    /// Adds live cells in row `y`.
    ///
    /// # Errors
    ///
    /// If writing fails, or the cells do not come in reading order.
    pub fn add(&mut self, xs: Range<u64>, y: u64) -> fmt::Result {
        self.add_state(xs, y, 1)
    }

    /// Adds cells in a state that is not 0.
    ///
    /// # Errors
    ///
    /// As for [`add`](Self::add), or if they are dying and that was not
    /// [announced](Self::with_dying_states).
    pub fn add_state(&mut self, xs: Range<u64>, y: u64, state: u8) -> fmt::Result {
        if (xs.start, y, state) != (self.open.end, self.y, self.state) {
            self.cells(self.open.end.saturating_sub(self.open.start), self.state)?;
            self.run(y.checked_sub(self.y).ok_or(fmt::Error)?, "$")?;
            let x = if y == self.y { self.open.end } else { 0 };
            self.cells(xs.start.checked_sub(x).ok_or(fmt::Error)?, 0)?;
            self.state = state;
            self.open.start = xs.start;
            self.y = y;
        }
        self.open.end = xs.end;
        Ok(())
    }

    /// Writes what is left, and the closing `!`.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn finish(mut self) -> fmt::Result {
        self.cells(self.open.end.saturating_sub(self.open.start), self.state)?;
        self.run(1, "!")?;
        self.end_line()
    }

    fn cells(&mut self, count: u64, state: u8) -> fmt::Result {
        match (self.has_dying_states, state) {
            (false, 0) => self.run(count, "b"),
            (false, 1) => self.run(count, "o"),
            (false, _) => Err(fmt::Error),
            (true, 0) => self.run(count, "."),
            (true, _) => {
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
        if digits > 0 {
            write!(self.line, "{count}")?;
        }
        self.line.write_str(tag)
    }

    fn end_line(&mut self) -> fmt::Result {
        writeln!(self.out, "{}", self.line)?;
        self.line.clear();
        Ok(())
    }
}
