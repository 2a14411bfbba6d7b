//! Writing a pattern as RLE, plaintext, Macrocell or JSON.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::iter::Peekable;
use std::ops::Range;

use embedded_life::board::{DynGrid, words_needed};
use embedded_life::pattern::write_runs;
use embedded_life::rule::{AnyRule, Edges, Family};
use embedded_life_plane::{Area, Census};
use serde::Serialize;

use crate::file::PatternFile;
use crate::{macrocell, note_lines, placement, turns::at_once};

/// RLE of more cells from the plane might not open again, within the limit on text.
const MAX_RLE_POPULATION: u128 = 1 << 26;
/// Neither this crate nor Golly reads wider RLE.
const MAX_RLE_SIDE: u64 = 1_000_000_000;
const MAX_PLAINTEXT_SIDE: u64 = 1 << 16;
const MAX_PLAINTEXT_CELLS: u64 = 1 << 28;

/// What is written between two rests.
const RUNS_A_TURN: usize = 1 << 17;
const CELLS_A_TURN: u64 = 1 << 21;

/// What can be written. All but JSON read back as the same cells, place, rule, board, generation
/// and notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    /// Runs of cells, as Golly writes them.
    Rle,
    /// Plaintext: a `.` or an `O` for each cell.
    Cells,
    /// Golly's quadtree, which suits patterns of any size.
    Macrocell,
    /// One line with the generation, population, rule, edges and bounding box, but no cells.
    Json,
}

impl FileFormat {
    /// Checks that it can hold the states of `rule`.
    ///
    /// # Errors
    ///
    /// [`WriteError::DyingStates`].
    pub fn check_holds(self, rule: AnyRule) -> Result<(), WriteError> {
        match (self, rule.states()) {
            (Self::Cells, states @ 3..) => {
                Err(WriteError::DyingStates { rule: rule.to_string(), states })
            }
            _ => Ok(()),
        }
    }
}

/// Why a pattern was not written.
#[derive(Debug)]
pub enum WriteError {
    /// The output failed.
    Io(io::Error),
    /// Plaintext was asked for under a Generations rule.
    DyingStates {
        /// As Golly writes it.
        rule: String,
        /// How many it has.
        states: u16,
    },
    /// These cells are past a limit of RLE. Macrocell would hold them.
    TooLargeForRle(Census),
    /// This rectangle is past a limit of plaintext. Macrocell would hold it.
    TooLargeForPlaintext(Area),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::DyingStates { rule, states } => write!(
                f,
                "plaintext has only live and dead cells, and {rule} has {states} states; use .rle or .mc"
            ),
            Self::TooLargeForRle(Census { population, area }) => {
                let Area { width, height, .. } = area.unwrap_or_default();
                write!(f, "{population} cells in {width}x{height} are past RLE's limit of ")?;
                write!(f, "{MAX_RLE_POPULATION} cells and {MAX_RLE_SIDE} a side")
            }
            Self::TooLargeForPlaintext(Area { width, height, .. }) => {
                write!(f, "too large for plaintext: {width}x{height} is past the limit of ")?;
                write!(f, "{MAX_PLAINTEXT_SIDE} cells a side and {MAX_PLAINTEXT_CELLS} in all")
            }
        }
    }
}

impl std::error::Error for WriteError {}

/// Writes a pattern, a little at a time, so give it a buffered output.
///
/// # Errors
///
/// If the output fails, or the format cannot hold the pattern. That is found before any is written.
pub fn write(
    file: &PatternFile<'_>,
    format: FileFormat,
    out: &mut dyn Write,
) -> Result<(), WriteError> {
    at_once(write_in_turns(file, format, out, async || ()))
}

/// As [`write()`], but it awaits `yield_now` after each piece of the text. Dropping it stops the writing.
///
/// # Errors
///
/// As for [`write()`].
pub async fn write_in_turns(
    file: &PatternFile<'_>,
    format: FileFormat,
    out: &mut dyn Write,
    yield_now: impl AsyncFnMut(),
) -> Result<(), WriteError> {
    format.check_holds(file.rule)?;
    let rule = match file.bounds {
        Some(bounds) => format!("{}:{bounds}", file.rule),
        None => file.rule.to_string(),
    };
    match format {
        FileFormat::Rle => write_rle(file, &rule, out, yield_now).await,
        FileFormat::Cells => write_plaintext(file, &rule, out, yield_now).await,
        FileFormat::Macrocell => Ok(macrocell::write::write(file, &rule, out, yield_now).await?),
        FileFormat::Json => Ok(write_json(file, out)?),
    }
}

async fn write_rle(
    file: &PatternFile<'_>,
    rule: &str,
    out: &mut dyn Write,
    mut yield_now: impl AsyncFnMut(),
) -> Result<(), WriteError> {
    let census = file.cells.census();
    let Area { x, y, width, height } = census.area.unwrap_or_default();
    let is_too_full = file.bounds.is_none() && census.population > MAX_RLE_POPULATION;
    if is_too_full || width.max(height) > MAX_RLE_SIDE {
        return Err(WriteError::TooLargeForRle(census));
    }
    // Golly heeds this line only at the very top.
    if file.is_placed {
        writeln!(out, "#CXRLE Pos={x},{y} Gen={}", file.cells.generation())?;
    }
    writeln!(
        out,
        "{}x = {width}, y = {height}, rule = {rule}",
        file.notes.lines(&note_lines::RLE)
    )?;
    let mut runs = file.cells.runs().peekable();
    let mut row = y;
    loop {
        let text = spell_rows(&mut runs, x, &mut row, file.rule.states());
        if runs.peek().is_none() {
            return Ok(out.write_all(text.as_bytes())?);
        }
        writeln!(out, "{}", text.trim_end_matches(['!', '\n']))?;
        yield_now().await;
    }
}

/// RLE for the next rows, which starts from `row`. It leaves that at the last of them.
fn spell_rows(
    runs: &mut Peekable<impl Iterator<Item = (Range<i64>, i64, u8)>>,
    left: i64,
    row: &mut i64,
    states: u16,
) -> String {
    let top = *row;
    let some = (0..).map_while(|count| {
        let (xs, y, state) = runs.next_if(|&(_, y, _)| count < RUNS_A_TURN || y == *row)?;
        *row = y;
        Some((xs.start.abs_diff(left)..xs.end.abs_diff(left), y.abs_diff(top), state))
    });
    let mut text = String::new();
    write_runs(some, states, &mut text).expect("a plane's runs are in order, and in its states");
    text
}

async fn write_plaintext(
    file: &PatternFile<'_>,
    rule: &str,
    out: &mut dyn Write,
    mut yield_now: impl AsyncFnMut(),
) -> Result<(), WriteError> {
    let board = file.bounds.map(|board| placement::centred(board.width, board.height));
    let areas = [board.or(file.frame), file.cells.census().area].into_iter().flatten();
    let frame = areas.filter(|area| area.width > 0 && area.height > 0).reduce(Area::union);
    let frame @ Area { x, y, width, height } = frame.unwrap_or(placement::centred(1, 1));
    if width.max(height) > MAX_PLAINTEXT_SIDE || width * height > MAX_PLAINTEXT_CELLS {
        return Err(WriteError::TooLargeForPlaintext(frame));
    }
    write!(
        out,
        "{}!Rule: {rule} Gen={}",
        file.notes.lines(&note_lines::CELLS),
        file.cells.generation()
    )?;
    if Some(frame) != board {
        write!(out, " Pos={x},{y} Size={width},{height}")?;
    }
    writeln!(out)?;
    let band = CELLS_A_TURN / width;
    for top in (0..height).step_by(band as usize) {
        let (width, height) = (width as usize, band.min(height - top) as usize);
        let words = vec![0; words_needed(width, height)];
        let mut rows = DynGrid::new(width, height, words).expect("the size was checked");
        file.cells.copy_to(&mut rows, x, y + top as i64, 0);
        write!(out, "{rows}")?;
        yield_now().await;
    }
    Ok(())
}

fn write_json(file: &PatternFile<'_>, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Summary {
        generation: u64,
        population: u128,
        rule: String,
        edges: &'static str,
        x: i64,
        y: i64,
        width: u64,
        height: u64,
    }

    let Census { population, area } = file.cells.census();
    let Area { x, y, width, height } = area.unwrap_or_default();
    let edges = match file.bounds.map(|board| board.edges) {
        None => "open",
        Some(Edges::Dead) => "dead",
        Some(_) => "wrap",
    };
    let (generation, rule) = (file.cells.generation(), file.rule.to_string());
    let summary = Summary { generation, population, rule, edges, x, y, width, height };
    summary.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Spaced))?;
    writeln!(out)
}

/// One line, with a space after each colon and comma.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_object_key<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        is_first: bool,
    ) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
