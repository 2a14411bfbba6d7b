//! Zooming and panning, over coordinates as large as the plane's.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use embedded_life_plane::Area;

const MAX_PITCH: u32 = 256;
const MAX_SHRINK: u32 = 54;
/// Further off the screen than this, places are all alike.
const FAR: i128 = 1 << 20;

/// Where a subject lies in the view. Its units are cells, or a panel's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The pixel at which the subject's (0, 0) starts.
    origin: [i128; 2],
    /// Pixels to a unit. Whole numbers keep the picture sharp.
    pub pitch: u32,
    /// With a pitch of 1: a pixel stands for 2 to this power units each way.
    pub shrink: u32,
}

impl Camera {
    /// All of `area`, as large as fits, up to `max_pitch`.
    pub fn fitting(area: Area, view: Size, max_pitch: u32) -> Self {
        let width = u64::from(view.width.max(1));
        let height = u64::from(view.height.max(1));
        let pitch = (width / area.width.max(1)).min(height / area.height.max(1));
        let crowding = area.width.div_ceil(width).max(area.height.div_ceil(height));
        let shrink = crowding.checked_next_power_of_two().map_or(MAX_SHRINK, u64::ilog2);
        Self::centred(area, view, pitch.clamp(1, max_pitch.into()) as u32, shrink.min(MAX_SHRINK))
    }

    pub fn centred(area: Area, view: Size, pitch: u32, shrink: u32) -> Self {
        let mut camera = Self { origin: [0; 2], pitch, shrink };
        let origin = |start: i64, end: i64, view: u32| {
            (i128::from(view) - camera.scaled(start) - camera.scaled(end)).div_euclid(2)
        };
        camera.origin =
            [origin(area.x, area.right(), view.width), origin(area.y, area.bottom(), view.height)];
        camera
    }

    fn scaled(self, units: i64) -> i128 {
        (i128::from(units) * i128::from(self.pitch)) >> self.shrink
    }

    /// The unit under a pixel, or the first of them.
    pub fn unit_at(self, point: Point) -> (i64, i64) {
        let unscaled = |pixel: i32, origin: i128| {
            let units = (i128::from(pixel) - origin).div_euclid(self.pitch.into()) << self.shrink;
            units.clamp(-(1 << 62), 1 << 62) as i64
        };
        (unscaled(point.x, self.origin[0]), unscaled(point.y, self.origin[1]))
    }

    /// The pixels that show some of `area`, cut short far off the screen.
    pub fn pixels_of(self, area: Area) -> Rectangle {
        let pixel =
            |units: i64, origin: i128| (origin + self.scaled(units)).clamp(-FAR, FAR) as i32;
        let first = Point::new(pixel(area.x, self.origin[0]), pixel(area.y, self.origin[1]));
        let last = Point::new(
            pixel(area.right().saturating_sub(1), self.origin[0]),
            pixel(area.bottom().saturating_sub(1), self.origin[1]),
        );
        Rectangle::with_corners(first, last + Size::new_equal(self.pitch - 1))
    }

    /// The units of which `pixels` shows anything.
    pub fn units_in(self, pixels: Rectangle) -> Area {
        let (x, y) = self.unit_at(pixels.top_left);
        let (right, bottom) = self.unit_at(pixels.bottom_right().unwrap_or(pixels.top_left));
        let len = |first: i64, last: i64| last.abs_diff(first) + (1 << self.shrink);
        Area { x, y, width: len(x, right), height: len(y, bottom) }
    }

    /// One step closer or further, keeping still whatever is under `anchor`.
    pub fn zoom(&mut self, is_closer: bool, anchor: Point, max_shrink: u32) {
        let (pitch, shrink) = match (is_closer, self.pitch, self.shrink) {
            (true, pitch, 0) => ((pitch * 7).div_ceil(5).min(MAX_PITCH.max(pitch)), 0),
            (true, _, shrink) => (1, shrink - 1),
            (false, 1, shrink) => (1, (shrink + 1).min(max_shrink.min(MAX_SHRINK).max(shrink))),
            (false, pitch, _) => (pitch * 5 / 7, 0),
        };
        for (origin, anchor) in self.origin.iter_mut().zip([anchor.x, anchor.y].map(i128::from)) {
            let scaled_up = ((anchor - *origin) * i128::from(pitch)) << self.shrink;
            *origin = anchor - scaled_up.div_euclid(i128::from(self.pitch) << shrink);
        }
        self.pitch = pitch;
        self.shrink = shrink;
    }

    pub fn pan(&mut self, by: Point) {
        self.origin = [self.origin[0] + i128::from(by.x), self.origin[1] + i128::from(by.y)];
    }

    /// Stops `area` from leaving the view.
    pub fn keep_in(&mut self, area: Area, view: Size) {
        let kept = |origin: i128, start: i64, end: i64, view: u32| {
            let middle = i128::from(view / 2);
            origin.clamp(middle - self.scaled(end), middle - self.scaled(start))
        };
        self.origin = [
            kept(self.origin[0], area.x, area.right(), view.width),
            kept(self.origin[1], area.y, area.bottom(), view.height),
        ];
    }
}
