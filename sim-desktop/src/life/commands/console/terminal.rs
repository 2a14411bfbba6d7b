//! Frames for a terminal, drawn in place with two cells to a character.
//!
//! Each frame is one write that ends with the cursor shown and the colours reset, and no terminal
//! mode is ever changed. So there is nothing to restore, however the program ends.

use std::io::{self, Write};

use crossterm::style::{Color, Print, ResetColor, SetBackgroundColor, SetForegroundColor};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use embedded_graphics::{pixelcolor::Rgb888, prelude::RgbColor};
use embedded_life::Board;
use embedded_life::draw::{Level, Meter};
use embedded_life_plane::Area;

use life_workbench::settings::size::States;
use life_workbench::universe::Universe;

/// The heading, the closing line and the prompt after it.
const OTHER_LINES: usize = 3;
const LIVE: Color = Color::Green;
const DYING: Color = Color::DarkBlue;
const DEFAULT_SIZE: (u16, u16) = (80, 24);

#[derive(Default)]
pub struct Terminal {
    /// The height of the last frame.
    lines: u16,
    /// The part of a large board that was last shown at full size.
    window: Option<Area>,
}

impl Terminal {
    /// Takes the last frame off the screen, to make way for a message.
    pub fn erase(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.lines > 0 {
            queue!(out, cursor::MoveToPreviousLine(self.lines), Clear(ClearType::FromCursorDown))?;
        }
        self.lines = 0;
        out.flush()
    }

    /// The rows of the picture, and what to say about it if it is not simply the whole board.
    fn picture(&mut self, universe: &Universe, columns: u64, rows: u64) -> (Picture, String) {
        let live = universe.census().area;
        let board = universe.frame_for(live);
        let fits = |area: Area| area.width <= columns && area.height <= rows;
        let full_size =
            |area| universe.copy(area).map(|cells| half_blocks(&cells, 1)).unwrap_or_default();
        if fits(board) {
            return (full_size(board), String::new());
        }
        if live.is_none_or(fits) {
            // The window stays still for as long as it can.
            let is_good =
                |window: &Area| fits(*window) && live.is_none_or(|live| window.covers(live));
            let centred = || window_on(live.unwrap_or(board), board, columns, rows);
            let window = self.window.filter(is_good).unwrap_or_else(centred);
            self.window = Some(window);
            return (full_size(window), " (part of the board)".to_owned());
        }
        let live = live.unwrap_or(board);
        let shrink = live.width.div_ceil(columns).max(live.height.div_ceil(rows));
        match universe.copy(live) {
            Ok(cells) => (half_blocks(&cells, shrink as usize), format!(" (shown at 1:{shrink})")),
            Err(_) => (Picture::default(), " (too large to show)".to_owned()),
        }
    }

    /// Returns how much light the picture gives.
    pub fn show(&mut self, generation: u64, universe: Option<&Universe>) -> io::Result<Level> {
        let (columns, lines) =
            terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0).unwrap_or(DEFAULT_SIZE);
        // A full line would leave the cursor where erasing takes the last character with it.
        let columns = usize::from(columns - 1).max(1);
        let rows = 2 * usize::from(lines).saturating_sub(OTHER_LINES).max(1);
        let picture = universe.map(|universe| self.picture(universe, columns as u64, rows as u64));
        let (picture, remark) = picture.unwrap_or_default();
        let mut heading = format!("Generation {generation}{remark}");
        heading.truncate(columns);

        let mut frame = Vec::new();
        queue!(frame, cursor::Hide)?;
        if self.lines > 0 {
            queue!(frame, cursor::MoveToPreviousLine(self.lines))?;
        }
        queue!(frame, Print(heading), Clear(ClearType::UntilNewLine), Print('\n'))?;
        self.lines = 1;
        for line in &picture.lines {
            if has_color() {
                queue!(frame, SetForegroundColor(LIVE), Print(line), ResetColor)?;
            } else {
                queue!(frame, Print(line))?;
            }
            queue!(frame, Clear(ClearType::UntilNewLine), Print('\n'))?;
            self.lines += 1;
        }
        queue!(frame, Clear(ClearType::FromCursorDown), cursor::Show)?;
        let mut out = io::stdout().lock();
        out.write_all(&frame)?;
        out.flush().map(|()| picture.level)
    }
}

#[derive(Default)]
struct Picture {
    lines: Vec<String>,
    level: Level,
}

/// As much of `board` as fits, with `live` as near its middle as can be.
fn window_on(live: Area, board: Area, columns: u64, rows: u64) -> Area {
    let width = board.width.min(columns);
    let height = board.height.min(rows);
    let x = live.x + (live.width as i64 - width as i64) / 2;
    let y = live.y + (live.height as i64 - height as i64) / 2;
    let x = x.clamp(board.x, board.right() - width as i64);
    let y = y.clamp(board.y, board.bottom() - height as i64);
    Area { x, y, width, height }
}

fn has_color() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Each half of a character stands for a square of `shrink` cells a side, and is lit if any is
/// alive. Dying cells have a colour of their own.
fn half_blocks(board: &States, shrink: usize) -> Picture {
    let (width, height) = (board.live().width(), board.live().height());
    let has_any = |left: usize, top: usize, is_wanted: fn(u8) -> bool| {
        let xs = left..width.min(left + shrink);
        (top..height.min(top + shrink)).any(|y| xs.clone().any(|x| is_wanted(board.state(x, y))))
    };
    let halves = |x, y, is_wanted| {
        usize::from(has_any(x, y, is_wanted)) + 2 * usize::from(has_any(x, y + shrink, is_wanted))
    };
    let shows_dying = !board.planes().is_empty() && has_color();
    let mut meter = Meter::default();
    let mut character = |x, y| {
        let live = halves(x, y, |state| state == 1);
        let dying = if shows_dying { halves(x, y, |state| state > 1) & !live } else { 0 };
        // The terminal's own colours are not known, so these are the furthest apart that they could be.
        let (live_halves, dying_halves) = (live.count_ones(), dying.count_ones());
        meter.add(Rgb888::WHITE, live_halves);
        meter.add(Rgb888::BLUE, dying_halves);
        meter.add(Rgb888::BLACK, 1 + u32::from(y + shrink < height) - live_halves - dying_halves);
        let block = |halves: usize| [' ', '▀', '▄', '█'][halves];
        match (live, dying) {
            (_, 0) => block(live).to_string(),
            (0, _) => {
                format!("{}{}{}", SetForegroundColor(DYING), block(dying), SetForegroundColor(LIVE))
            }
            _ => format!(
                "{}{}{}",
                SetBackgroundColor(DYING),
                block(live),
                SetBackgroundColor(Color::Reset)
            ),
        }
    };
    let line = |y| (0..width).step_by(shrink).map(|x| character(x, y)).collect();
    let lines = (0..height).step_by(2 * shrink).map(line).collect();
    Picture { lines, level: meter.level() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use life_workbench::settings::size::BoardSize;

    #[test]
    fn the_level_is_that_of_the_blocks_that_are_shown() {
        let mut cells = States::new(BoardSize::new(4, 3).unwrap().empty_board(), Vec::new());
        (0..3).for_each(|y| cells.set(0, y, true));
        assert_eq!(half_blocks(&cells, 1).level.luminance, Level::FULL / 4);
        assert_eq!(half_blocks(&cells, 2).level.luminance, Level::FULL / 2);
    }
}
