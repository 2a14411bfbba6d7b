//! How the settings and a pattern's own text choose a universe.
//!
//! The settings win over the text. A pattern that is given no board by either goes on the plane,
//! unless the [`Output`] or the rule needs a border.

use std::{borrow::Cow, io::Read, path::PathBuf, sync::Arc};

use anyhow::{Error, Result, anyhow, ensure};
use embedded_life::Edges;
use embedded_life::rule::{AnyRule, Family};
use embedded_life_formats::{Extra, Notes, PatternFile, ReadError, ReadOptions, Warning};
use embedded_life_wall::Panel;

use super::picture::{Picture, is_picture};
use super::{MAX_TEXT_BYTES, builtin::BuiltIn};
use crate::settings::size::{BoardSize, with_room_for};
use crate::settings::start::{Border, StartOptions};
use crate::settings::usage_error;
use crate::universe::border::BorderReason;
use crate::universe::{Universe, explain, filled_plane, memory, pace::Pace, soup};

/// A universe that was just read, and what the user should know of the text.
pub struct Opened {
    pub universe: Universe,
    pub warning: Option<Warning>,
    /// What would be lost by saving over the text.
    pub extra: Option<Extra>,
    /// The text named no rule.
    pub has_default_rule: bool,
    /// The file that it came from. The shell fills this in.
    pub path: Option<PathBuf>,
    /// If it was a picture: that, in its colours, as a config keeps it.
    pub picture: Option<String>,
}

impl From<Universe> for Opened {
    fn from(universe: Universe) -> Self {
        Self {
            universe,
            warning: None,
            extra: None,
            has_default_rule: false,
            path: None,
            picture: None,
        }
    }
}

/// Where a universe is going to be shown.
#[derive(Clone, Copy)]
pub enum Output {
    /// A window or a file, which can show the plane.
    Anywhere,
    Console,
    Panel(Panel),
}

impl Output {
    pub fn of(panel: Option<Panel>) -> Self {
        panel.map_or(Self::Anywhere, Self::Panel)
    }

    fn default_edges(self) -> Edges {
        if matches!(self, Self::Console) { Edges::Dead } else { Edges::Wrap }
    }

    fn check_holds(self, size: BoardSize) -> Result<(), String> {
        if let Self::Panel(panel) = self { size.check_fits(panel) } else { Ok(()) }
    }

    /// Refuses flags that cannot be met here.
    pub fn check(self, options: &StartOptions) -> Result<()> {
        options.size.map_or(Ok(()), |size| self.check_holds(size)).map_err(usage_error)?;
        match (options.edges, self) {
            (Some(Border::Open), Self::Panel(_)) => {
                Err(usage_error("a panel has a border, so --display cannot go with --edges open"))
            }
            (Some(Border::Open), _) if options.rule.is_some_and(|rule| rule.has_b0()) => Err(
                usage_error("a rule with B0 would fill the unbounded plane; choose other --edges"),
            ),
            _ => Ok(()),
        }
    }
}

/// A bounded board, with the reason for it if nobody asked for one.
struct Enclosure {
    size: BoardSize,
    edges: Edges,
    reason: Option<BorderReason>,
}

/// `None` for the plane.
fn enclosure(
    file: &PatternFile<'_>,
    options: &StartOptions,
    output: Output,
) -> Result<Option<Enclosure>> {
    let is_asked = options.size.is_some() || options.edges.is_some() || file.bounds.is_some();
    let reason = match output {
        _ if options.edges == Some(Border::Open) => return Ok(None),
        _ if is_asked => None,
        Output::Panel(_) => Some(BorderReason::Panel),
        Output::Console => Some(BorderReason::Console),
        Output::Anywhere if file.rule.has_b0() => Some(BorderReason::BirthOnZero),
        Output::Anywhere => return Ok(None),
    };
    let (width, height) = size_of_cells(file);
    let too_large = |what| move |why| anyhow!("{what} is too large: {why}");
    BoardSize::new(width.max(1), height.max(1)).map_err(too_large("the pattern"))?;
    let size = match (options.size, file.bounds, output) {
        (Some(size), ..) => size,
        (_, Some(own), _) => {
            BoardSize::new(own.width, own.height).map_err(too_large("the pattern's board"))?
        }
        (.., Output::Panel(panel)) => BoardSize::on_panel(panel, width, height),
        _ => BoardSize::around(width, height).map_err(Error::msg)?,
    };
    output.check_holds(size).map_err(Error::msg)?;
    let edges = options.edges.and_then(Border::edges).or(file.bounds.map(|own| own.edges));
    Ok(Some(Enclosure { size, edges: edges.unwrap_or(output.default_edges()), reason }))
}

/// A random board.
pub fn random(seed: u64, options: &StartOptions, output: Output) -> Result<Universe> {
    let default_size = match output {
        Output::Panel(panel) => BoardSize::on_panel(panel, 1, 1),
        Output::Anywhere | Output::Console => BoardSize::CLASSROOM,
    };
    let cells = soup(options.size.unwrap_or(default_size), options.density, seed);
    let rule = options.rule.unwrap_or_default();
    let border = options.edges.unwrap_or(output.default_edges().into());
    let mut universe = Universe::from_cells(cells, rule, border, options.memory_bytes())?;
    universe.seed = Some(seed);
    universe.density = options.density;
    Ok(universe)
}

pub fn built_in(named: &BuiltIn, options: &StartOptions, output: Output) -> Result<Universe> {
    let own_rule = named.rule.unwrap_or_default();
    let (left, top) = (-(named.width as i64 / 2), -(named.height as i64 / 2));
    let cells = filled_plane(own_rule, 0, options.memory_bytes(), |plane| {
        plane.add_runs(|add| {
            for &(x, y, state) in &named.cells {
                add(left + x..left + x + 1, top + y, state);
            }
        })
    })?;
    let mut universe = from_file(PatternFile::new(Cow::Owned(cells), own_rule), options, output)?;
    universe.has_built_in_comments = universe.rule() == own_rule;
    let comments = if universe.has_built_in_comments {
        format!("{}\n", named.description)
    } else {
        String::new()
    };
    universe.notes =
        Arc::new(Notes { name: Some(named.name.to_owned()), discoverer: None, comments });
    Ok(universe)
}

/// Reads any format, told by its content.
pub fn from_text(text: &str, options: &StartOptions, output: Output) -> Result<Opened> {
    from_bytes(&mut text.as_bytes(), MAX_TEXT_BYTES, options.rule, options, output)
}

/// The same from a file's bytes, which may unpack to `text_limit`. `default_rule` is for text that
/// names none.
pub fn from_bytes(
    source: &mut dyn Read,
    text_limit: u64,
    default_rule: Option<AnyRule>,
    options: &StartOptions,
    output: Output,
) -> Result<Opened> {
    let pace = Pace::unhurried();
    pace.finish(from_bytes_at(&pace, source, text_limit, default_rule, options, output))
}

/// The same, yielding now and then.
pub async fn from_bytes_at(
    pace: &Pace,
    source: &mut dyn Read,
    text_limit: u64,
    default_rule: Option<AnyRule>,
    options: &StartOptions,
    output: Output,
) -> Result<Opened> {
    let mut start = Vec::new();
    source.take(16).read_to_end(&mut start)?;
    let source = start.as_slice().chain(source);
    if is_picture(&start) {
        return from_picture(
            &Picture::read(source)?,
            default_rule.unwrap_or_default(),
            options,
            output,
        );
    }
    // The user's limit is not for boards, though their cells arrive on a plane.
    let is_open = options.edges == Some(Border::Open);
    let is_board =
        options.size.is_some() || options.edges.is_some() || !matches!(output, Output::Anywhere);
    let own_limit = options.memory_bytes();
    let board_memory_limit =
        if is_open { own_limit } else { own_limit.max(ReadOptions::DEFAULT.board_memory_limit) };
    let memory_limit = if is_board { board_memory_limit } else { own_limit };
    let reading = ReadOptions {
        rule: default_rule.unwrap_or_default(),
        text_limit,
        memory_limit: memory::for_patterns(memory_limit),
        board_memory_limit: memory::for_patterns(board_memory_limit),
    };
    let file =
        embedded_life_formats::read_in_turns(source, &reading, async || pace.yield_now().await);
    let file = file.await.map_err(|error| match error {
        ReadError::Limit(limit) => explain(limit, memory_limit),
        ReadError::Io(error) => error.into(),
        _ => error.into(),
    })?;
    let PatternFile { warning, extra, has_default_rule, .. } = file;
    Ok(Opened {
        universe: from_file(file, options, output)?,
        warning,
        extra,
        has_default_rule,
        path: None,
        picture: None,
    })
}

/// It is fitted to the board or the panel, if there is one. Otherwise each pixel is a cell.
fn from_picture(
    picture: &Picture,
    rule: AnyRule,
    options: &StartOptions,
    output: Output,
) -> Result<Opened> {
    let board = match output {
        Output::Panel(panel) => Some(BoardSize::on_panel(panel, 1, 1)),
        Output::Console => Some(BoardSize::CLASSROOM),
        Output::Anywhere => None,
    };
    let shown =
        picture.fitted(options.size.or(board).map_or(picture.size(), BoardSize::pixels)).dithered();
    let (left, top) = (-i64::from(shown.size().width / 2), -i64::from(shown.size().height / 2));
    let cells =
        filled_plane(PatternFile::holding_rule(rule), 0, options.memory_bytes(), |plane| {
            plane.add_runs(|add| {
                shown.live_cells().for_each(|(x, y)| add(left + x..left + x + 1, top + y, 1))
            })
        })?;
    let universe = from_file(PatternFile::new(Cow::Owned(cells), rule), options, output)?;
    Ok(Opened { has_default_rule: true, picture: Some(picture.to_text()), ..universe.into() })
}

fn from_file(
    mut file: PatternFile<'_>,
    options: &StartOptions,
    output: Output,
) -> Result<Universe> {
    let memory = options.memory_bytes();
    let explained = |error| explain(error, memory);
    if let Some(rule) = options.rule {
        let population = file.cells.population();
        file.rule = rule;
        file.cells.to_mut().set_rule(PatternFile::holding_rule(rule)).map_err(explained)?;
        ensure!(
            file.cells.population() == population,
            "the pattern has cells in more than the {} states of {rule}",
            rule.states()
        );
    }
    let notes = Arc::new(std::mem::take(&mut file.notes));
    let mut universe = match enclosure(&file, options, output)? {
        Some(enclosure) => on_board(&file, enclosure, memory)?,
        None => {
            let (width, height) = size_of_cells(&file);
            let board = match file.bounds {
                Some(own) => BoardSize::new(own.width, own.height),
                None => BoardSize::new(width.max(1), height.max(1))
                    .and_then(|_| BoardSize::around(width, height)),
            };
            let home =
                board.ok().and_then(|size| file.area_of_board(size.width(), size.height()).ok());
            let mut plane = file.cells.into_owned();
            plane.set_rule(file.rule).map_err(explained)?;
            Universe::from_plane(plane, home, memory)
        }
    };
    universe.notes = notes;
    Ok(universe)
}

fn on_board(file: &PatternFile<'_>, enclosure: Enclosure, memory: usize) -> Result<Universe> {
    let Enclosure { size, edges, reason } = enclosure;
    if let Some(frame) = file.frame {
        BoardSize::new(frame.width.max(1) as usize, frame.height.max(1) as usize)
            .map_err(|why| anyhow!("the pattern is too large: {why}"))?;
    }
    let area = file.area_of_board(size.width(), size.height())?;
    let mut cells = with_room_for(&file.rule, size.empty_board());
    file.cells.copy_to(&mut cells, area.x, area.y, 0);
    let mut universe = Universe::from_states(cells, file.rule, edges.into(), memory)?;
    universe.set_generation(file.cells.generation());
    universe.set_border_reason(reason);
    Ok(universe)
}

fn size_of_cells(file: &PatternFile<'_>) -> (usize, usize) {
    let area = file.cells.census().area.unwrap_or_default();
    let side = |len: u64| usize::try_from(len).unwrap_or(usize::MAX);
    (side(area.width), side(area.height))
}
