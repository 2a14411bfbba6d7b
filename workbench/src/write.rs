//! A universe as text.

use std::fmt::{self, Display};
use std::io::Write;

use anyhow::{Result, anyhow, ensure};
use embedded_life::{Board, Bounds, Plaintext, Rle, RleRuns, Rule};
use embedded_life_plane::{Area, Census, Plane, macrocell};

use super::notes::{self, Notes};
use super::{Bounded, Space, Universe};
use crate::settings::name_of;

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
        match (format, &self.space) {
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
                let (rule, generation) = (plane.rule(), plane.generation());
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
                let plane = board.on_plane(Rule::LIFE, self.memory_limit)?;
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
        let (generation, rule, edges) = (self.generation(), self.rule(), name_of(&self.border()));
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
        struct Inserter<'a, W>(W, &'a str);

        impl<W: fmt::Write> fmt::Write for Inserter<'_, W> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                match text.split_once('\n').filter(|_| !self.1.is_empty()) {
                    Some((first, rest)) => {
                        write!(self.0, "{first}\n{}{rest}", std::mem::take(&mut self.1))
                    }
                    None => self.0.write_str(text),
                }
            }
        }
        fmt::write(&mut Inserter(f, self.1), format_args!("{}", self.0))
    }
}
