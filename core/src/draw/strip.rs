//! LED matrices that are one long strip, such as those of WS2812s.

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, PixelColor, Point, Size};

use super::frame::Frame;
use crate::board::Board;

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
}

impl Wiring {
    /// A matrix whose strip runs along one row after another.
    pub const fn rows(width: u16, height: u16) -> Self {
        let leds = Path::rows(width, height);
        let tiles = Path::rows(1, 1);
        Self { leds, tiles, starts_right: false, starts_bottom: false }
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

    /// Chains several such matrices, all the same way up, one row of them after another.
    #[must_use]
    pub const fn tiled(mut self, across: u8, down: u8) -> Self {
        self.tiles.width = across as u16;
        self.tiles.height = down as u16;
        self
    }

    /// Every second row of tiles is chained backwards.
    #[must_use]
    pub const fn serpentine_tiles(mut self) -> Self {
        self.tiles.is_serpentine = true;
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
        let tile_size = Point::zero() + self.leds.size();
        let last = Point::new(-1, -1) + self.size();
        let corners = self.tiles.points().map(move |tile| tile.component_mul(tile_size));
        let points =
            corners.flat_map(move |corner| self.leds.points().map(move |led| corner + led));
        points.map(move |Point { x, y }| Point {
            x: if self.starts_right { last.x - x } else { x },
            y: if self.starts_bottom { last.y - y } else { y },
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

    fn points(self) -> impl Iterator<Item = Point> {
        let width = i32::from(self.width);
        let height = i32::from(self.height);
        let (lines, len) = if self.is_by_columns { (width, height) } else { (height, width) };
        (0..lines).flat_map(move |line| {
            let is_backwards = self.is_serpentine && line % 2 == 1;
            (0..len).map(move |step| {
                let along = if is_backwards { len - 1 - step } else { step };
                if self.is_by_columns { Point::new(line, along) } else { Point::new(along, line) }
            })
        })
    }
}

impl<B: Board, C: PixelColor + From<BinaryColor>> Frame<'_, B, C> {
    /// The colour of every LED, in the strip's order. Those outside the frame are off.
    pub fn strip(&self, wiring: Wiring) -> impl Iterator<Item = C> {
        let area = self.area();
        let picture = self.picture();
        wiring.points().map(move |led| {
            if area.contains(led) { picture.color_within(led) } else { BinaryColor::Off.into() }
        })
    }
}
