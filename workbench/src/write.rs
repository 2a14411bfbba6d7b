//! A universe as text: RLE, plaintext, Macrocell or JSON.
//!
//! The core writes a board and the plane writes Macrocell. This adds the pattern's notes, and makes
//! each format serve both kinds of universe.

use std::fmt::{self, Display};
use std::io::Write;

use anyhow::{Result, anyhow, ensure};
use embedded_life::pattern::{Bounds, Plaintext, Rle, RleRuns};
use embedded_life::{Board, Rule};
use embedded_life_plane::{Area, Census, Plane, macrocell};

use crate::settings::Choice;
use crate::universe::notes::{self, Notes};
use crate::universe::{Bounded, Space, Universe};

/// RLE of more cells might not open again, within the limit on text.
const MAX_RLE_POPULATION: u128 = 1 << 26;
/// Neither this program nor Golly reads wider RLE.
const MAX_RLE_SIDE: u64 = 1_000_000_000;
pub const WAY_OUT: &str = "save it as Macrocell with -o FILE.mc, or count it with --format json";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Text {
    Rle,
    Cells,
    Macrocell,
    Json,
}

impl Universe {
    /// With `notes` for a file, and without for a pipe or the clipboard.
    pub fn write(&self, format: Text, notes: &Notes, out: &mut dyn Write) -> Result<()> {
        match (format, self.space()) {
            (Text::Json, _) => writeln!(out, "{}", self.json())?,
            (Text::Rle, Space::Bounded(Bounded { cells, rule, edges, generation })) => {
                let rle = Rle::new(cells, *rule, *edges, *generation);
                write!(out, "{}", AfterFirstLine(rle, &notes.lines(&notes::RLE)))?;
            }
            (Text::Rle, Space::Open(plane)) => {
                let rle = PlaneRle::new(plane)?;
                write!(out, "{}", AfterFirstLine(rle, &notes.lines(&notes::RLE)))?;
            }
            (Text::Cells, Space::Bounded(Bounded { cells, rule, edges, generation })) => {
                let rows = Plaintext::new(cells, *rule, *edges, *generation);
                write!(out, "{}{rows}", notes.lines(&notes::CELLS))?;
            }
            (Text::Cells, Space::Open(plane)) => {
                let frame @ Area { x, y, width, height } = self.frame_for(plane.census().area);
                let rows = self
                    .copy(frame)
                    .map_err(|why| anyhow!("too large for plaintext: {why}; {WAY_OUT}"))?;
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
                // The board's own rule may have B0, which no plane takes.
                let plane = board.on_plane(Rule::LIFE, self.memory_limit())?;
                let bounds = Bounds::new(board.cells.width(), board.cells.height(), board.edges);
                let text = macrocell::Text::new(&plane).on_board(board.rule, bounds);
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

struct PlaneRle<'a> {
    plane: &'a Plane,
    live: Area,
}

impl<'a> PlaneRle<'a> {
    fn new(plane: &'a Plane) -> Result<Self> {
        let Census { population, area } = plane.census();
        let live @ Area { width, height, .. } = area.unwrap_or_default();
        ensure!(
            population <= MAX_RLE_POPULATION && width.max(height) <= MAX_RLE_SIDE,
            "{population} cells in {width}x{height} are past RLE's limit of {MAX_RLE_POPULATION} cells and {MAX_RLE_SIDE} a side; {WAY_OUT}"
        );
        Ok(Self { plane, live })
    }
}

impl Display for PlaneRle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { plane, live } = self;
        writeln!(f, "#CXRLE Pos={},{} Gen={}", live.x, live.y, plane.generation())?;
        writeln!(f, "x = {}, y = {}, rule = {}", live.width, live.height, plane.rule())?;
        let mut runs = RleRuns::new(f);
        plane.try_for_each_cell(|x, y| {
            let x = x.abs_diff(live.x);
            runs.add(x..x + 1, y.abs_diff(live.y))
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
