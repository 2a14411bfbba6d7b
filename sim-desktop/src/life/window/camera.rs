//! Zooming and panning.

use embedded_graphics::prelude::{Point, Size};

const MAX_SCALE: f64 = 256.0;

/// Where a subject, the board or a panel, lies in the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The subject's top-left corner.
    pub corner: Point,
    /// Window pixels to one of the subject's: a whole number, or one over a power of two, so that
    /// the picture is always sharp.
    pub scale: f64,
}

impl Camera {
    /// All of the subject, as large as fits, though no smaller than `min_scale`.
    pub fn fitting(subject: Size, view: Size, min_scale: f64) -> Self {
        let ratio = |view: u32, subject: u32| f64::from(view.max(1)) / f64::from(subject);
        let scale = ratio(view.width, subject.width).min(ratio(view.height, subject.height));
        let scale =
            if scale >= 1.0 { scale.floor().min(MAX_SCALE) } else { scale.log2().floor().exp2() };
        Self::centred(subject, view, scale.max(min_scale))
    }

    pub fn centred(subject: Size, view: Size, scale: f64) -> Self {
        let mut camera = Self { corner: Point::zero(), scale };
        camera.corner = (Point::zero() + view - camera.extent(subject)) / 2;
        camera
    }

    /// The subject's size in the window.
    pub fn extent(self, subject: Size) -> Size {
        let scaled = |len: u32| (f64::from(len) * self.scale).ceil() as u32;
        Size::new(scaled(subject.width), scaled(subject.height))
    }

    /// The subject's pixel under a pixel of the window.
    pub fn to_subject(self, point: Point) -> Point {
        let unscaled = |offset: i32| (f64::from(offset) / self.scale).floor() as i32;
        Point::new(unscaled(point.x - self.corner.x), unscaled(point.y - self.corner.y))
    }

    /// One step closer or further, keeping still whatever is under `anchor`.
    pub fn zoom(&mut self, closer: bool, anchor: Point, min_scale: f64) {
        let scale = match closer {
            true if self.scale < 1.0 => self.scale * 2.0,
            true => (self.scale * 1.4).ceil(),
            false if self.scale <= 1.0 => self.scale / 2.0,
            false => (self.scale / 1.4).floor(),
        };
        let scale = scale.clamp(min_scale.min(self.scale), MAX_SCALE.max(self.scale));
        let rescaled = |offset: i32| (f64::from(offset) * scale / self.scale).round() as i32;
        let offset = anchor - self.corner;
        *self = Self { corner: anchor - Point::new(rescaled(offset.x), rescaled(offset.y)), scale };
    }

    /// Stops the subject from leaving the view.
    pub fn keep_in(&mut self, subject: Size, view: Size) {
        let middle = Point::zero() + view / 2;
        self.corner =
            self.corner.component_min(middle).component_max(middle - self.extent(subject));
    }
}
