//! A universe as text: RLE, plaintext, Macrocell or JSON.
//!
//! The core writes a board and the plane writes Macrocell. This adds the pattern's notes, and makes
//! each format serve both kinds of universe.

use std::fmt::{self, Display};
use std::io::Write;

use anyhow::{Result, ensure};
use embedded_life::pattern::{Bounds, Rle, RleRuns};
use embedded_life::rule::{AnyRule, Family};
use embedded_life_plane::{Area, Census, macrocell};

use crate::settings::Choice;
use crate::settings::size::{States, occupied_cells};
use crate::universe::advice::Remedy;
use crate::universe::clip::{Clip, stand_in_for};
use crate::universe::notes::{self, Notes};
use crate::universe::{AnyPlane, Bounded, Space, Universe};

/// RLE of more cells might not open again, within the limit on text.
const MAX_RLE_POPULATION: u128 = 1 << 26;
/// Neither this program nor Golly reads wider RLE.
const MAX_RLE_SIDE: u64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Rle,
    Cells,
    Macrocell,
    Json,
}

impl Text {
    /// Refuses a format that cannot hold the states of `rule`.
    pub fn check_holds(self, rule: AnyRule) -> Result<()> {
        ensure!(
            self != Self::Cells || rule.states() == 2,
            "plaintext has only live and dead cells, and {rule} has {} states; use .rle or .mc",
            rule.states()
        );
        Ok(())
    }
}

impl Universe {
    /// With `notes` for a file, and without for a pipe or the clipboard.
    pub fn write(&self, format: Text, notes: &Notes, out: &mut dyn Write) -> Result<()> {
        format.check_holds(self.rule())?;
        match (format, self.space()) {
            (Text::Json, _) => writeln!(out, "{}", self.json())?,
            (Text::Rle, Space::Bounded(board)) => {
                let rle = BoardRle(board);
                write!(out, "{}", AfterFirstLine(rle, &notes.lines(&notes::RLE)))?;
            }
            (Text::Rle, Space::Open(plane)) => {
                let rle = PlaneRle::new(plane, plane.rule())?;
                writeln!(
                    out,
                    "#CXRLE Pos={},{} Gen={}",
                    rle.live.x,
                    rle.live.y,
                    plane.generation()
                )?;
                write!(out, "{}{rle}", notes.lines(&notes::RLE))?;
            }
            (Text::Cells, Space::Bounded(board)) => {
                let Bounded { cells, rule, generation, .. } = &**board;
                write!(out, "{}", notes.lines(&notes::CELLS))?;
                write!(
                    out,
                    "!Rule: {rule}:{} Gen={generation}\n{}",
                    bounds_of(board),
                    cells.live()
                )?;
            }
            (Text::Cells, Space::Open(plane)) => {
                let frame @ Area { x, y, width, height } = self.frame_for(plane.census().area);
                let rows = self
                    .copy(frame)
                    .map_err(|why| {
                        Remedy::Macrocell.after(format_args!("too large for plaintext: {why}"))
                    })?
                    .into_parts()
                    .0;
                let rule = plane.rule();
                let generation = plane.generation();
                write!(out, "{}", notes.lines(&notes::CELLS))?;
                write!(
                    out,
                    "!Rule: {rule} Gen={generation} Pos={x},{y} Size={width},{height}\n{rows}"
                )?;
            }
            (Text::Macrocell, Space::Open(plane)) => {
                write!(
                    out,
                    "{}",
                    macrocell::Text::new(plane).with_comments(&notes.for_macrocell())
                )?;
            }
            (Text::Macrocell, Space::Bounded(board)) => {
                // That plane is only a way to write the board, so the user's limit is not for it.
                let plane = board.on_plane(stand_in_for(board.rule), usize::MAX)?;
                let text = macrocell::Text::new(&plane).on_any_board(board.rule, bounds_of(board));
                write!(out, "{}", text.with_comments(&notes.for_macrocell()))?;
            }
        }
        Ok(())
    }

    /// Written by hand, because a population may not fit the 64 bits of a JSON library's numbers.
    fn json(&self) -> String {
        let Census { population, area } = self.census();
        let Area { x, y, width, height } = area.unwrap_or_default();
        let generation = self.generation();
        let rule = self.rule();
        let edges = self.border().name();
        format!(
            r#"{{"generation": {generation}, "population": {population}, "rule": "{rule}", "edges": "{edges}", "x": {x}, "y": {y}, "width": {width}, "height": {height}}}"#
        )
    }
}

impl Clip {
    /// As RLE. A part of a universe has no place, generation or bounds of its own.
    pub fn write(&self, rule: AnyRule, out: &mut dyn Write) -> Result<()> {
        Ok(write!(out, "{}", PlaneRle::new(&self.plane, rule)?)?)
    }
}

fn bounds_of(board: &Bounded) -> Bounds {
    Bounds::new(board.size().width(), board.size().height(), board.edges)
}

fn runs_under<W: fmt::Write>(rule: AnyRule, out: W) -> RleRuns<W> {
    let runs = RleRuns::new(out);
    if rule.states() > 2 { runs.with_dying_states() } else { runs }
}

/// The body of RLE, for the cells from column `left` and row `top` on.
fn write_runs(
    cells: &States,
    rule: AnyRule,
    (left, top): (usize, usize),
    out: impl fmt::Write,
) -> fmt::Result {
    let mut runs = runs_under(rule, out);
    for (x, y, state) in occupied_cells(cells) {
        let x = (x - left) as u64;
        runs.add_state(x..x + 1, (y - top) as u64, state)?;
    }
    runs.finish()
}

struct BoardRle<'a>(&'a Bounded);

impl Display for BoardRle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounded { cells, rule, edges, generation, .. } = self.0;
        if let Some(rule) = rule.life_like() {
            return Rle::new(cells.live(), rule, *edges, *generation).fmt(f);
        }
        let board = self.0.area();
        let live = self.0.live_area().unwrap_or_default();
        writeln!(f, "#CXRLE Pos={},{} Gen={generation}", live.x, live.y)?;
        writeln!(
            f,
            "x = {}, y = {}, rule = {rule}:{}",
            live.width,
            live.height,
            bounds_of(self.0)
        )?;
        write_runs(cells, *rule, ((live.x - board.x) as usize, (live.y - board.y) as usize), f)
    }
}

struct PlaneRle<'a> {
    plane: &'a AnyPlane,
    rule: AnyRule,
    live: Area,
}

impl<'a> PlaneRle<'a> {
    fn new(plane: &'a AnyPlane, rule: AnyRule) -> Result<Self> {
        let Census { population, area } = plane.census();
        let live @ Area { width, height, .. } = area.unwrap_or_default();
        if population > MAX_RLE_POPULATION || width.max(height) > MAX_RLE_SIDE {
            return Err(Remedy::Macrocell.after(format_args!("{population} cells in {width}x{height} are past RLE's limit of {MAX_RLE_POPULATION} cells and {MAX_RLE_SIDE} a side")));
        }
        Ok(Self { plane, rule, live })
    }
}

impl Display for PlaneRle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { plane, rule, live } = self;
        writeln!(f, "x = {}, y = {}, rule = {rule}", live.width, live.height)?;
        let mut runs = runs_under(*rule, f);
        plane.try_for_each_state(|x, y, state| {
            let x = x.abs_diff(live.x);
            runs.add_state(x..x + 1, y.abs_diff(live.y), state)
        })?;
        runs.finish()
    }
}

/// Some text, with more lines after its first. Golly heeds `#CXRLE` only at the very top.
struct AfterFirstLine<'a, T>(T, &'a str);

impl<T: Display> Display for AfterFirstLine<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Inserter<'a, W> {
            out: W,
            /// Empty once it has been written.
            lines: &'a str,
        }

        impl<W: fmt::Write> fmt::Write for Inserter<'_, W> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                if !self.lines.is_empty()
                    && let Some((first, rest)) = text.split_once('\n')
                {
                    let lines = std::mem::take(&mut self.lines);
                    return write!(self.out, "{first}\n{lines}{rest}");
                }
                self.out.write_str(text)
            }
        }
        let Self(text, lines) = self;
        fmt::write(&mut Inserter { out: f, lines }, format_args!("{text}"))
    }
}
