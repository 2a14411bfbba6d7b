//! How the settings and a pattern's own text choose a universe.
//!
//! The settings win over the text. A pattern that is given no board by either goes on the plane,
//! unless the [`Output`] or the rule needs a border.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Context, Error, Result, anyhow, ensure};
use embedded_life::Edges;
use embedded_life::pattern::{AnyPattern, Bounds, Extent};
use embedded_life::rule::{AnyRule, Family};
use embedded_life_plane::{Area, macrocell};

use super::{builtin::BuiltIn, rewriting::Extra, rewriting::extra_in};
use crate::settings::size::{BoardSize, with_room_for};
use crate::settings::start::{Border, StartOptions};
use crate::settings::{panel::Panel, usage_error};
use crate::universe::border::BorderReason;
use crate::universe::notes::Notes;
use crate::universe::{AnyPlane, Universe, explain, filled_plane, soup};

/// A universe that was just read, and what the user should know of the text.
pub struct Opened {
    pub universe: Universe,
    pub warning: Option<Warning>,
    /// What would be lost by saving over the text.
    pub extra: Option<Extra>,
    /// The file that it came from. The shell fills this in.
    pub path: Option<PathBuf>,
}

impl From<Universe> for Opened {
    fn from(universe: Universe) -> Self {
        Self { universe, warning: None, extra: None, path: None }
    }
}

/// Something doubtful in text that has loaded all the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Warning {
    UnclosedRle,
    SeveralPatterns,
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::SeveralPatterns => {
                f.write_str("the text has several patterns, and only the first was read")
            }
            Self::UnclosedRle => f.write_str("the RLE has no closing '!', so it may be cut short"),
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

    fn usual_edges(self) -> Edges {
        if matches!(self, Self::Console) { Edges::Dead } else { Edges::Wrap }
    }

    fn check_holds(self, size: BoardSize) -> Result<(), String> {
        if let Self::Panel(panel) = self { panel.check_holds(size) } else { Ok(()) }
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

/// What a pattern's text says of its board, and how large its cells are.
struct Needs {
    rule: AnyRule,
    bounds: Option<Bounds>,
    live: Extent,
}

/// A bounded board, with the reason for it if nobody asked for one.
struct Enclosure {
    size: BoardSize,
    edges: Edges,
    unasked: Option<BorderReason>,
}

/// `None` for the plane.
fn enclosure(needs: &Needs, options: &StartOptions, output: Output) -> Result<Option<Enclosure>> {
    let is_asked = options.size.is_some() || options.edges.is_some() || needs.bounds.is_some();
    let unasked = match output {
        _ if options.edges == Some(Border::Open) => return Ok(None),
        _ if is_asked => None,
        Output::Panel(_) => Some(BorderReason::Panel),
        Output::Console => Some(BorderReason::Console),
        Output::Anywhere if needs.rule.has_b0() => Some(BorderReason::BirthOnZero),
        Output::Anywhere => return Ok(None),
    };
    let Extent { width, height } = needs.live;
    let too_large = |what| move |why| anyhow!("{what} is too large: {why}");
    BoardSize::new(width.max(1), height.max(1)).map_err(too_large("the pattern"))?;
    let size = match (options.size, needs.bounds, output) {
        (Some(size), ..) => size,
        (_, Some(own), _) => {
            BoardSize::new(own.width, own.height).map_err(too_large("the pattern's board"))?
        }
        (.., Output::Panel(panel)) => panel.board_for(width, height),
        _ => BoardSize::around(width, height).map_err(Error::msg)?,
    };
    output.check_holds(size).map_err(Error::msg)?;
    let edges = options.edges.and_then(Border::edges).or(needs.bounds.map(|own| own.edges));
    Ok(Some(Enclosure { size, edges: edges.unwrap_or(output.usual_edges()), unasked }))
}

/// A random board.
pub fn random(seed: u64, options: &StartOptions, output: Output) -> Result<Universe> {
    let usual_size = match output {
        Output::Panel(panel) => panel.usual_board(),
        Output::Anywhere | Output::Console => BoardSize::CLASSROOM,
    };
    let cells = soup(options.size.unwrap_or(usual_size), options.density, seed);
    let rule = options.rule.unwrap_or_default();
    let border = options.edges.unwrap_or(output.usual_edges().into());
    let mut universe = Universe::from_cells(cells, rule, border, options.memory_bytes())?;
    universe.seed = Some(seed);
    universe.density = options.density;
    Ok(universe)
}

pub fn built_in(named: &BuiltIn, options: &StartOptions, output: Output) -> Result<Universe> {
    let mut universe = from_pattern(&named.pattern, options, output)?;
    let mut notes = Notes::of_built_in(named.name, named.description);
    if universe.rule() != named.pattern.rule().unwrap_or_default() {
        notes = notes.name_alone();
    }
    universe.notes = Arc::new(notes);
    Ok(universe)
}

/// Reads any format, told by its content.
pub fn from_text(text: &str, options: &StartOptions, output: Output) -> Result<Opened> {
    from_text_under(text, options.rule.unwrap_or_default(), options, output)
}

/// The same, where `default_rule` is for text that names none.
pub fn from_text_under(
    text: &str,
    default_rule: AnyRule,
    options: &StartOptions,
    output: Output,
) -> Result<Opened> {
    if macrocell::is_macrocell(text) {
        return Ok(Opened {
            extra: extra_in(text),
            ..from_macrocell(text, options, output)?.into()
        });
    }
    let pattern = AnyPattern::parse_under(text, default_rule)?;
    let rule = options.rule.or(pattern.rule()).unwrap_or(default_rule);
    let options = &StartOptions { rule: Some(rule), ..options.clone() };
    let mut universe = from_pattern(&pattern, options, output)?;
    universe.notes = Arc::new(Notes::of(pattern.shape()));
    let warning = pattern.shape().is_unclosed().then_some(Warning::UnclosedRle);
    let warning =
        warning.or(pattern.shape().is_first_of_several().then_some(Warning::SeveralPatterns));
    Ok(Opened { universe, warning, extra: extra_in(text), path: None })
}

fn from_pattern(any: &AnyPattern<'_>, options: &StartOptions, output: Output) -> Result<Universe> {
    let pattern = any.shape();
    let live = Extent { width: pattern.width(), height: pattern.height() };
    let rule = options.rule.or(any.rule()).unwrap_or_default();
    if any.rule().is_some_and(|own| own.states() > rule.states()) {
        let mut highest = 0;
        any.for_each_run(|_, _, state| highest = highest.max(state));
        ensure!(
            u16::from(highest) < rule.states(),
            "the pattern has cells in state {highest}, and {rule} has only {} states",
            rule.states()
        );
    }
    let needs = Needs { rule, bounds: pattern.bounds(), live };
    let memory = options.memory_bytes();
    let Some(Enclosure { size, edges, unasked }) = enclosure(&needs, options, output)? else {
        return pattern_on_plane(any, &needs, memory);
    };
    if let Some(stated) = pattern.stated_size() {
        BoardSize::new(stated.width.max(1), stated.height.max(1))
            .map_err(|why| anyhow!("the pattern is too large: {why}"))?;
    }
    let mut cells = with_room_for(&rule, size.empty_board());
    any.load(&mut cells)?;
    let mut universe = Universe::from_states(cells, rule, edges.into(), memory)?;
    universe.set_generation(pattern.generation());
    universe.set_unasked_border(unasked);
    Ok(universe)
}

fn pattern_on_plane(any: &AnyPattern<'_>, needs: &Needs, memory: usize) -> Result<Universe> {
    let pattern = any.shape();
    let Extent { width, height } = needs.live;
    let board = match needs.bounds {
        Some(own) => BoardSize::new(own.width, own.height),
        None => BoardSize::around(width, height),
    };
    // With no place of its own, the pattern lies where it would on that board.
    let on_board = board.ok().and_then(|size| {
        let extent = Extent { width: size.width(), height: size.height() };
        let (left, top) = pattern.corner_on(extent).ok()?;
        Some((size.centred(), left as i64, top as i64))
    });
    let usual = on_board.map(|(area, left, top)| (area.x + left, area.y + top));
    let middle = (-(width as i64 / 2), -(height as i64 / 2));
    let (x, y) = pattern.position().or(usual).unwrap_or(middle);
    let fill = |plane: &mut AnyPlane| plane.add_any_pattern(any, x, y);
    let plane = filled_plane(needs.rule, pattern.generation(), memory, fill)?;
    let home = on_board.map(|(area, left, top)| Area { x: x - left, y: y - top, ..area });
    Ok(Universe::from_plane(plane, home))
}

fn from_macrocell(text: &str, options: &StartOptions, output: Output) -> Result<Universe> {
    // The limit is not for boards, though their cells arrive on a plane.
    let rule_line = text.lines().nth(1).filter(|line| line.starts_with("#R"));
    let is_board =
        rule_line.is_some_and(|line| line.contains(':')) && options.edges != Some(Border::Open);
    let least = if is_board { StartOptions::default().memory_bytes() } else { 0 };
    let memory = options.memory_bytes().max(least);
    let file = match macrocell::read_any(text, memory) {
        Ok(file) => file,
        Err(error) => match error.kind {
            macrocell::ReadErrorKind::Limit(limit) => {
                return Err(explain(limit, memory)).context(format!("line {}", error.line));
            }
            _ => return Err(error.into()),
        },
    };
    let census = file.plane.census();
    let area = census.area.unwrap_or_default();
    let side = |len: u64| usize::try_from(len).unwrap_or(usize::MAX);
    let live = Extent { width: side(area.width), height: side(area.height) };
    let needs = Needs { rule: options.rule.unwrap_or(file.rule), bounds: file.bounds, live };
    let mut universe = Universe::from_plane(file.plane, home_around(area, live));
    if let Some(Enclosure { size, edges, unasked }) = enclosure(&needs, options, output)? {
        universe.enclose(size, edges)?;
        universe.set_unasked_border(unasked);
    }
    universe.set_rule(needs.rule)?;
    ensure!(
        universe.population() == census.population,
        "the pattern has cells in more than the {} states of {}",
        needs.rule.states(),
        needs.rule
    );
    universe.notes = Arc::new(Notes::of_macrocell(text));
    Ok(universe)
}

/// The usual board for cells that lie in `area`, centred on them. `None` if no board holds them.
fn home_around(area: Area, live: Extent) -> Option<Area> {
    BoardSize::new(live.width.max(1), live.height.max(1)).ok()?;
    let home = BoardSize::around(live.width, live.height).ok()?.centred();
    let x = area.x + area.width as i64 / 2 + home.x;
    let y = area.y + area.height as i64 / 2 + home.y;
    Some(Area { x, y, ..home })
}
