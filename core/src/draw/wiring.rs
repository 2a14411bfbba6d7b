//! Where each LED of a strip lies in its matrix.

use embedded_graphics::prelude::{OriginDimensions, Point, Size};

/// How many tiles can be turned one by one.
const TURNABLE_TILES: usize = 64;

/// The way that a strip winds through a matrix. It starts at the top left, unless told otherwise.
///
/// ```
/// use embedded_life::draw::Wiring;
///
/// let wiring = Wiring::rows(3, 2).serpentine();
/// let path: Vec<_> = wiring.points().map(|led| (led.x, led.y)).collect();
/// assert_eq!(path, [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wiring {
    /// The LEDs of one tile.
    leds: Path,
    tiles: Path,
    starts_right: bool,
    starts_bottom: bool,
    is_chain_reversed: bool,
    /// Two bits for each tile, in the order of the chain.
    quarter_turns: [u8; TURNABLE_TILES / 4],
}

impl Wiring {
    /// A matrix whose strip runs along one row after another.
    pub const fn rows(width: u16, height: u16) -> Self {
        let leds = Path::rows(width, height);
        let tiles = Path::rows(1, 1);
        Self {
            leds,
            tiles,
            starts_right: false,
            starts_bottom: false,
            is_chain_reversed: false,
            quarter_turns: [0; TURNABLE_TILES / 4],
        }
    }

    /// A matrix whose strip runs down one column after another.
    pub const fn columns(width: u16, height: u16) -> Self {
        let mut wiring = Self::rows(width, height);
        wiring.leds.is_by_columns = true;
        wiring
    }

    /// Every second row or column runs backwards, as on most flexible panels.
    #[must_use]
    pub const fn serpentine(mut self) -> Self {
        self.leds.is_serpentine = true;
        self
    }

    /// Chains several such matrices, one row of them after another.
    #[must_use]
    pub const fn tiled(mut self, across: u8, down: u8) -> Self {
        self.tiles.width = across as u16;
        self.tiles.height = down as u16;
        self
    }

    /// The tiles are chained down one column of them after another.
    #[must_use]
    pub const fn tiles_by_columns(mut self) -> Self {
        self.tiles.is_by_columns = true;
        self
    }

    /// The chain visits the tiles from the last to the first. Each tile is wired as before.
    #[must_use]
    pub const fn reversed_chain(self) -> Self {
        Self { is_chain_reversed: true, ..self }
    }

    /// Every second row or column of tiles is chained backwards.
    #[must_use]
    pub const fn serpentine_tiles(mut self) -> Self {
        self.tiles.is_serpentine = true;
        self
    }

    /// Says that one tile is mounted so many quarter turns clockwise, as seen from the front.
    /// Tiles count from 0, along the chain.
    ///
    /// A turn moves the tile's first LED on by a corner, and swaps its rows for columns.
    ///
    /// # Panics
    ///
    /// If `tile` is 64 or more. In a `const`, that does not compile.
    #[must_use]
    pub const fn turning(mut self, tile: usize, quarter_turns: u8) -> Self {
        let shift = 2 * (tile % 4);
        self.quarter_turns[tile / 4] &= !(0b11 << shift);
        self.quarter_turns[tile / 4] |= (quarter_turns % 4) << shift;
        self
    }

    /// Mirrors the whole path, so that it starts on the right.
    #[must_use]
    pub const fn starting_right(self) -> Self {
        Self { starts_right: true, ..self }
    }

    /// Mirrors the whole path, so that it starts at the bottom.
    #[must_use]
    pub const fn starting_bottom(self) -> Self {
        Self { starts_bottom: true, ..self }
    }

    /// Where each LED lies, in the strip's order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        self.lines().flat_map(Line::points)
    }

    /// How many LEDs each row or column has, in the strip's order.
    pub fn line_lengths(self) -> impl Iterator<Item = usize> {
        self.lines().map(|line| line.len as usize)
    }

    /// The straight stretches of the strip, in its order.
    pub(super) fn lines(self) -> impl Iterator<Item = Line> {
        let first = Corner { is_right: self.starts_right, is_bottom: self.starts_bottom };
        let tile_size = Point::zero() + self.leds.size();
        let first_tile = if self.is_chain_reversed { self.tiles.end(first) } else { first };
        let tiles = self.tiles.lines(first_tile, Point::zero()).flat_map(Line::points);
        tiles.enumerate().flat_map(move |(tile, place)| {
            let turns =
                self.quarter_turns.get(tile / 4).map_or(0, |four| four >> (2 * (tile % 4)) & 0b11);
            let corner = (0..turns).fold(first, |corner, _| corner.clockwise());
            let is_by_columns = self.leds.is_by_columns != (turns % 2 == 1);
            Path { is_by_columns, ..self.leds }.lines(corner, place.component_mul(tile_size))
        })
    }
}

impl OriginDimensions for Wiring {
    fn size(&self) -> Size {
        self.leds.size().component_mul(self.tiles.size())
    }
}

/// A walk over every point of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Path {
    width: u16,
    height: u16,
    is_by_columns: bool,
    is_serpentine: bool,
}

impl Path {
    const fn rows(width: u16, height: u16) -> Self {
        Self { width, height, is_by_columns: false, is_serpentine: false }
    }

    fn size(self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    /// Where it ends, if it starts at `corner`.
    fn end(self, corner: Corner) -> Corner {
        let lines = if self.is_by_columns { self.width } else { self.height };
        let comes_back = self.is_serpentine && lines % 2 == 0;
        let crosses_width = self.is_by_columns || !comes_back;
        let crosses_height = !self.is_by_columns || !comes_back;
        Corner {
            is_right: corner.is_right != crosses_width,
            is_bottom: corner.is_bottom != crosses_height,
        }
    }

    /// Its rows or columns from `corner` on, if its top left is at `origin`.
    fn lines(self, corner: Corner, origin: Point) -> impl Iterator<Item = Line> {
        let side = |is_far: bool, len: u16| if is_far { (i32::from(len) - 1, -1) } else { (0, 1) };
        let (x, dx) = side(corner.is_right, self.width);
        let (y, dy) = side(corner.is_bottom, self.height);
        let (step, onward, len, lines) = if self.is_by_columns {
            (Point::new(0, dy), Point::new(dx, 0), self.height, self.width)
        } else {
            (Point::new(dx, 0), Point::new(0, dy), self.width, self.height)
        };
        let len = i32::from(len);
        (0..i32::from(lines)).map(move |line| {
            let start = origin + Point::new(x, y) + onward * line;
            if self.is_serpentine && line % 2 == 1 {
                Line { start: start + step * (len - 1), step: -step, len }
            } else {
                Line { start, step, len }
            }
        })
    }
}

#[derive(Clone, Copy)]
struct Corner {
    is_right: bool,
    is_bottom: bool,
}

impl Corner {
    fn clockwise(self) -> Self {
        Self { is_right: !self.is_bottom, is_bottom: self.is_right }
    }
}

/// LEDs in a straight line.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub start: Point,
    /// From each to the next.
    pub step: Point,
    pub len: i32,
}

impl Line {
    fn points(self) -> impl Iterator<Item = Point> {
        (0..self.len).map(move |led| self.start + self.step * led)
    }
}
