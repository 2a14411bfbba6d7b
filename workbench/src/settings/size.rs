//! Board sizes, and their limits.

use std::{fmt, num::IntErrorKind, str::FromStr};

use embedded_graphics::prelude::Size;
use embedded_life::board::{Board, DynGrid, words_needed};
use embedded_life_plane::Area;

pub const MAX_SIDE: usize = 65_536;
pub const MAX_CELLS: usize = 1 << 28;
const MIN_MARGIN: usize = 16;

pub type Cells = DynGrid<Vec<u32>>;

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
        let side = |text: &str| {
            text.trim().parse::<usize>().map_err(|error| match error.kind() {
                IntErrorKind::PosOverflow => {
                    format!("that is past the limit of {MAX_SIDE} cells a side")
                }
                _ => "expected a size such as 128x64, or 50 for a square".to_owned(),
            })
        };
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(width)?, side(height)?)
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
