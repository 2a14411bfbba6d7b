//! Frames for a terminal, drawn in place with two cells to a character.
//!
//! Each frame is one write that ends with the cursor shown and the colours reset, and no terminal
//! mode is ever changed. So there is nothing to restore, however the program ends.

use std::io::{self, Write};

use crossterm::style::{Color, Print, ResetColor, SetForegroundColor};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use embedded_life::Board;

use crate::size::Cells;

/// The heading, the closing line and the prompt after it.
const OTHER_LINES: usize = 3;
const USUAL_SIZE: (u16, u16) = (80, 24);

#[derive(Default)]
pub struct Terminal {
    /// The height of the last frame.
    lines: u16,
}

impl Terminal {
    pub fn show(&mut self, generation: u64, board: Option<&Cells>) -> io::Result<()> {
        let (columns, lines) =
            terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0).unwrap_or(USUAL_SIZE);
        // A full line would leave the cursor where erasing takes the last character with it.
        let columns = usize::from(columns - 1).max(1);
        let rows = 2 * usize::from(lines).saturating_sub(OTHER_LINES).max(1);
        let shrink = board
            .map_or(1, |board| board.width().div_ceil(columns).max(board.height().div_ceil(rows)));
        let mut heading = format!("Generation {generation}");
        if shrink > 1 {
            heading += &format!(" (shown at 1:{shrink})");
        }
        heading.truncate(columns);
        let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());

        let mut frame = Vec::new();
        queue!(frame, cursor::Hide)?;
        if self.lines > 0 {
            queue!(frame, cursor::MoveToPreviousLine(self.lines))?;
        }
        queue!(frame, Print(heading), Clear(ClearType::UntilNewLine), Print('\n'))?;
        self.lines = 1;
        for line in board.map(|board| half_blocks(board, shrink)).unwrap_or_default() {
            if has_color {
                queue!(frame, SetForegroundColor(Color::Green), Print(line), ResetColor)?;
            } else {
                queue!(frame, Print(line))?;
            }
            queue!(frame, Clear(ClearType::UntilNewLine), Print('\n'))?;
            self.lines += 1;
        }
        queue!(frame, Clear(ClearType::FromCursorDown), cursor::Show)?;
        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush()
    }
}

/// Each half of a character stands for a square of `shrink` cells a side, and is lit if any is alive.
fn half_blocks(board: &Cells, shrink: usize) -> Vec<String> {
    let is_lit = |left: usize, top: usize| {
        let (xs, ys) =
            (left..board.width().min(left + shrink), top..board.height().min(top + shrink));
        ys.into_iter().any(|y| xs.clone().any(|x| board.get(x, y)))
    };
    let character = |x, y| {
        [' ', '▀', '▄', '█'][usize::from(is_lit(x, y)) + 2 * usize::from(is_lit(x, y + shrink))]
    };
    let line = |y| (0..board.width()).step_by(shrink).map(|x| character(x, y)).collect();
    (0..board.height()).step_by(2 * shrink).map(line).collect()
}
