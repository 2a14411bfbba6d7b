//! Board sizes, and their limits.

use std::{borrow::Cow, fmt, str::FromStr};

use embedded_graphics::prelude::Size;
use embedded_life::board::{Board, DynGrid, StateGrid, words_needed};
use embedded_life::rule::Family;
use embedded_life_plane::Area;
use embedded_life_wall::{self as wall, Panel, value::Value};

pub const MAX_SIDE: usize = wall::MAX_SIDE as usize;
pub const MAX_CELLS: usize = wall::MAX_CELLS as usize;
const MIN_MARGIN: usize = 16;

pub type Cells = DynGrid<Vec<u32>>;
/// Live cells, with as many planes of dying ones as their rule needs.
pub type States = StateGrid<Cells, Vec<Cells>>;

/// These live cells, and room for the dying cells of `rule`.
pub fn with_room_for(rule: &impl Family, live: Cells) -> States {
    let size = BoardSize::of(&live);
    States::new(live, (0..rule.state_bits()).map(|_| size.empty_board()).collect())
}

/// The column, row and state of each cell that is not dead, in reading order.
pub fn occupied_cells(cells: &States) -> impl Iterator<Item = (usize, usize, u8)> {
    let row_words = cells.live().row(0).len();
    let words = cells.occupied_words().enumerate().filter(|&(_, word)| word != 0);
    words.flat_map(move |(i, word)| {
        let (left, y) = (i % row_words * 32, i / row_words);
        let xs = (0..32).filter(move |bit| word >> bit & 1 == 1).map(move |bit| left + bit);
        xs.map(move |x| (x, y, cells.state(x, y)))
    })
}

/// The cells in any state but 0.
pub fn occupied(cells: &States) -> Cow<'_, Cells> {
    if cells.planes().is_empty() {
        return Cow::Borrowed(cells.live());
    }
    let mut any = cells.live().clone();
    any.load_words(&Vec::from_iter(cells.occupied_words())).expect("the size is the same");
    Cow::Owned(any)
}

/// A size within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSize {
    width: usize,
    height: usize,
}

impl BoardSize {
    pub const CLASSROOM: Self = Self { width: 50, height: 50 };

    pub fn new(width: usize, height: usize) -> Result<Self, String> {
        if width == 0 || height == 0 {
            Err(format!("{width}x{height} has no cells; a board must be at least 1x1"))
        } else if width > MAX_SIDE || height > MAX_SIDE {
            Err(format!("{width}x{height} is past the limit of {MAX_SIDE} cells a side"))
        } else if width.saturating_mul(height) > MAX_CELLS {
            Err(format!("{width}x{height} is past the limit of {MAX_CELLS} (2^28) cells in all"))
        } else {
            Ok(Self { width, height })
        }
    }

    /// The panel's usual board, or one of smaller cells if a pattern of this size needs it.
    pub fn on_panel(panel: Panel, width: usize, height: usize) -> Self {
        let side = |len: usize| len.try_into().unwrap_or(u32::MAX);
        let Size { width, height } = panel.board_for(Size::new(side(width), side(height)));
        Self { width: width as usize, height: height as usize }
    }

    pub fn check_fits(self, panel: Panel) -> Result<(), String> {
        let Size { width, height } = panel.size;
        match panel.placement(self.pixels()) {
            (_, 0) => {
                let meant = Panel::new(panel.model, self.pixels().width, self.pixels().height);
                Err(format!(
                    "a {self} board does not fit the {width}x{height} {panel} display; a panel of that size is {meant}"
                ))
            }
            _ => Ok(()),
        }
    }

    pub fn of(board: &Cells) -> Self {
        Self { width: board.width(), height: board.height() }
    }

    /// Room for a pattern to grow: half of its size on each side, or as much as the limits allow.
    pub fn around(width: usize, height: usize) -> Result<Self, String> {
        let with_margin = |halvings: u32| {
            let side = |len: usize, least| {
                let margin = (len / 2).max(MIN_MARGIN) >> halvings;
                (len + 2 * margin).min(MAX_SIDE).max(len).max(least)
            };
            Self::new(side(width, Self::CLASSROOM.width), side(height, Self::CLASSROOM.height))
        };
        (0..MAX_SIDE.ilog2())
            .find_map(|halvings| with_margin(halvings).ok())
            .map_or_else(|| Self::new(width, height), Ok)
    }

    /// The same limits, for a side that the plane gives.
    pub fn of_area(area: Area) -> Result<Self, String> {
        let side = |len: u64| usize::try_from(len).unwrap_or(usize::MAX);
        Self::new(side(area.width), side(area.height))
    }

    /// Where a board of this size lies in Golly's coordinates, which put (0, 0) in its middle.
    pub fn centred(self) -> Area {
        let (width, height) = (self.width as u64, self.height as u64);
        Area { x: -(width as i64 / 2), y: -(height as i64 / 2), width, height }
    }

    pub fn width(self) -> usize {
        self.width
    }

    pub fn height(self) -> usize {
        self.height
    }

    pub fn holds(self, width: usize, height: usize) -> bool {
        width <= self.width && height <= self.height
    }

    pub fn empty_board(self) -> Cells {
        let words = vec![0; words_needed(self.width, self.height)];
        Cells::new(self.width, self.height, words).expect("the size was checked")
    }

    /// At one pixel a cell.
    pub fn pixels(self) -> Size {
        Size::new(self.width as u32, self.height as u32)
    }
}

impl FromStr for BoardSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = <(u32, u32)>::parse(text)
            .ok_or("expected a size such as 128x64, or 50 for a square")?;
        Self::new(size.0 as usize, size.1 as usize)
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
