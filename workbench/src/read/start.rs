//! How the flags and a pattern's own text choose a universe.

use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow};
use embedded_life::{Board, Bounds, Density, Edges, Extent, Pattern, Rule};
use embedded_life_plane::{Area, Plane, macrocell};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use super::{Bounded, Notes, Space, Universe, centred, explain, filled_plane, has_b0};
use crate::settings::size::{BoardSize, Cells};
use crate::settings::start::{Border, StartOptions};
use crate::settings::{panel::Panel, usage_error};

/// Saved seeds depend on this choice of generator.
pub fn generator(seed: u64) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed)
}

/// 32 bits, so that it is short enough to copy by hand.
pub fn fresh_seed() -> Result<u64> {
    Ok(getrandom::u32().context("cannot draw a seed; give one with --seed")?.into())
}

pub fn soup(size: BoardSize, density: Option<Density>, seed: u64) -> Cells {
    let mut cells = size.empty_board();
    cells.randomize_with(&mut generator(seed), density.unwrap_or_default());
    cells
}

/// Where a universe is going to be shown.
#[derive(Clone, Copy)]
pub enum Venue {
    /// A window or a file, which can show the plane.
    Anywhere,
    Console,
    Panel(Panel),
}

impl Venue {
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
            (Some(Border::Open), _) if options.rule.is_some_and(has_b0) => Err(usage_error(
                "a rule with B0 would fill the unbounded plane; choose other --edges",
            )),
            _ => Ok(()),
        }
    }
}

/// What a pattern's text says of its board, and how large its cells are.
struct Needs {
    rule: Rule,
    bounds: Option<Bounds>,
    live: Extent,
}

/// A bounded board, with the reason for it if nobody asked for one.
struct Enclosure {
    size: BoardSize,
    edges: Edges,
    unasked: Option<&'static str>,
}

/// `None` for the plane.
fn enclosure(needs: &Needs, options: &StartOptions, venue: Venue) -> Result<Option<Enclosure>> {
    let is_asked = options.size.is_some() || options.edges.is_some() || needs.bounds.is_some();
    let unasked = match venue {
        _ if options.edges == Some(Border::Open) => return Ok(None),
        _ if is_asked => None,
        Venue::Panel(_) => Some("a panel has a border"),
        Venue::Console => Some("--edges open gives the console the plane"),
        Venue::Anywhere if has_b0(needs.rule) => Some("a rule with B0 needs a border"),
        Venue::Anywhere => return Ok(None),
    };
    let Extent { width, height } = needs.live;
    let too_large = |what| move |why| anyhow!("{what} is too large: {why}");
    BoardSize::new(width.max(1), height.max(1)).map_err(too_large("the pattern"))?;
    let size = match (options.size, needs.bounds, venue) {
        (Some(size), ..) => size,
        (_, Some(own), _) => {
            BoardSize::new(own.width, own.height).map_err(too_large("the pattern's board"))?
        }
        (.., Venue::Panel(panel)) => panel.board_for(width, height),
        _ => BoardSize::around(width, height).map_err(Error::msg)?,
    };
    venue.check_holds(size).map_err(Error::msg)?;
    let edges = options.edges.and_then(Border::edges).or(needs.bounds.map(|own| own.edges));
    Ok(Some(Enclosure { size, edges: edges.unwrap_or(venue.usual_edges()), unasked }))
}

impl Universe {
    fn new(space: Space, memory_limit: usize) -> Self {
        let (notes, warnings) = (Arc::default(), Vec::new());
        Self {
            space,
            home: None,
            seed: None,
            notes,
            threads: 0,
            memory_limit,
            unasked_border: None,
            warnings,
        }
    }

    pub(super) fn from_cells(
        cells: Cells,
        rule: Rule,
        border: Border,
        memory: usize,
    ) -> Result<Self> {
        let edges = border.edges().unwrap_or_default();
        let mut universe =
            Self::new(Space::Bounded(Bounded { cells, rule, edges, generation: 0 }), memory);
        if border == Border::Open {
            universe.open_up()?;
        }
        Ok(universe)
    }

    pub fn random(seed: u64, options: &StartOptions, venue: Venue) -> Result<Self> {
        let usual = if let Venue::Panel(panel) = venue {
            panel.usual_board()
        } else {
            BoardSize::CLASSROOM
        };
        let cells = soup(options.size.unwrap_or(usual), options.density, seed);
        let (rule, border) =
            (options.rule.unwrap_or_default(), options.edges.unwrap_or(venue.usual_edges().into()));
        Ok(Self {
            seed: Some(seed),
            ..Self::from_cells(cells, rule, border, options.memory_bytes())?
        })
    }

    /// Reads any format, told by its content.
    pub fn from_text(text: &str, options: &StartOptions, venue: Venue) -> Result<Self> {
        if macrocell::is_macrocell(text) {
            return Self::from_macrocell(text, options, venue);
        }
        let pattern = Pattern::parse(text)?;
        let mut universe = Self::from_pattern(&pattern, options, venue)?;
        universe.notes = Arc::new(Notes::of(&pattern));
        if pattern.is_unclosed() {
            universe.warnings.push("the RLE has no closing '!', so it may be cut short".to_owned());
        }
        Ok(universe)
    }

    pub fn from_pattern(
        pattern: &Pattern<'_>,
        options: &StartOptions,
        venue: Venue,
    ) -> Result<Self> {
        let live = Extent { width: pattern.width(), height: pattern.height() };
        let rule = options.rule.or(pattern.rule()).unwrap_or_default();
        let (needs, memory) =
            (Needs { rule, bounds: pattern.bounds(), live }, options.memory_bytes());
        let Some(Enclosure { size, edges, unasked }) = enclosure(&needs, options, venue)? else {
            return Self::pattern_on_plane(pattern, &needs, memory);
        };
        if let Some(stated) = pattern.stated_size() {
            BoardSize::new(stated.width.max(1), stated.height.max(1))
                .map_err(|why| anyhow!("the pattern is too large: {why}"))?;
        }
        let mut cells = size.empty_board();
        pattern.load(&mut cells)?;
        let board = Bounded { cells, rule, edges, generation: pattern.generation() };
        Ok(Self { unasked_border: unasked, ..Self::new(Space::Bounded(board), memory) })
    }

    fn pattern_on_plane(pattern: &Pattern<'_>, needs: &Needs, memory: usize) -> Result<Self> {
        let Extent { width, height } = needs.live;
        let board = match needs.bounds {
            Some(own) => BoardSize::new(own.width, own.height),
            None => BoardSize::around(width, height),
        };
        // With no place of its own, the pattern lies where it would on that board.
        let on_board = board.ok().map(centred).and_then(|area| {
            let extent = Extent { width: area.width as usize, height: area.height as usize };
            let (left, top) = pattern.corner_on(extent).ok()?;
            Some((area, left as i64, top as i64))
        });
        let usual = on_board.map(|(area, left, top)| (area.x + left, area.y + top));
        let middle = (-(width as i64 / 2), -(height as i64 / 2));
        let (x, y) = pattern.position().or(usual).unwrap_or(middle);
        let fill = |plane: &mut Plane| plane.add_pattern(pattern, x, y);
        let plane = filled_plane(needs.rule, pattern.generation(), memory, fill)?;
        let home = on_board.map(|(area, left, top)| Area { x: x - left, y: y - top, ..area });
        Ok(Self { home, ..Self::new(Space::Open(Box::new(plane)), memory) })
    }

    fn from_macrocell(text: &str, options: &StartOptions, venue: Venue) -> Result<Self> {
        let memory = options.memory_bytes();
        let file = macrocell::read(text, memory).map_err(|error| match error.kind {
            macrocell::ReadErrorKind::Limit(limit) => {
                explain(limit, memory).context(format!("line {}", error.line))
            }
            _ => error.into(),
        })?;
        let area = file.plane.census().area.unwrap_or_default();
        let side = |len: u64| usize::try_from(len).unwrap_or(usize::MAX);
        let live = Extent { width: side(area.width), height: side(area.height) };
        let needs = Needs { rule: options.rule.unwrap_or(file.rule), bounds: file.bounds, live };
        let mut universe = Self::new(Space::Open(Box::new(file.plane)), memory);
        if let Some(Enclosure { size, edges, unasked }) = enclosure(&needs, options, venue)? {
            universe.enclose(size, edges)?;
            universe.unasked_border = unasked;
        } else if BoardSize::new(live.width.max(1), live.height.max(1)).is_ok() {
            universe.home =
                BoardSize::around(live.width, live.height).ok().map(centred).map(|home| Area {
                    x: area.x + home.x + area.width as i64 / 2,
                    y: area.y + home.y + area.height as i64 / 2,
                    ..home
                });
        }
        universe.set_rule(needs.rule)?;
        universe.notes = Arc::new(Notes::of_macrocell(text));
        Ok(universe)
    }
}
