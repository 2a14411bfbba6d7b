//! How bright a picture is as a whole, for a [`FlashGuard`].

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life_wall::FlashGuard;

const SAMPLES: u32 = 4096;
/// Steps by these shares of the width and the height cover a picture evenly, and fall in with no
/// grid or stripes.
const STRIDES: (f64, f64) = (0.754_877_666_246_693, 0.569_840_290_998_053);

/// The mean relative luminance of a sample of the pixels.
pub fn level_of(size: Size, color_at: impl Fn(Point) -> Rgb888) -> u32 {
    if size.width == 0 || size.height == 0 {
        return 0;
    }
    let luminance = |sample: u32| {
        let along =
            |stride: f64, len: u32| ((f64::from(sample) * stride).fract() * f64::from(len)) as i32;
        let color =
            color_at(Point::new(along(STRIDES.0, size.width), along(STRIDES.1, size.height)));
        // A square is near enough to a screen's gamma.
        let light = |value: u8| (f32::from(value) / 255.0).powi(2);
        0.2126 * light(color.r()) + 0.7152 * light(color.g()) + 0.0722 * light(color.b())
    };
    ((0..SAMPLES).map(luminance).sum::<f32>() / SAMPLES as f32 * FlashGuard::WHITE as f32) as u32
}
