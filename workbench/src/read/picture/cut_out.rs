//! Telling a picture from its background.

use embedded_life_wall::Rgb;
use image::{Rgba, RgbaImage};

use super::palette::{luma, mean, nearest};

/// Colours that differ by no more than this in each channel count as one. That allows for a JPEG's noise.
const ALIKE: u8 = 56;
/// LEDs cannot show a colour with no channel above this.
const DARK: u8 = 48;
const WHITE: Rgb = Rgb(255, 255, 255);

/// `None` if it is transparent.
pub(super) fn color_of(&Rgba([red, green, blue, alpha]): &Rgba<u8>) -> Option<Rgb> {
    (alpha >= 128).then_some(Rgb(red, green, blue))
}

fn are_alike(a: Rgb, b: Rgb) -> bool {
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)).max(a.2.abs_diff(b.2)) <= ALIKE
}

fn is_dark(Rgb(red, green, blue): Rgb) -> bool {
    red.max(green).max(blue) <= DARK
}

/// Makes the background transparent. Black ink becomes white, since the wall's own background is black.
pub(super) fn foreground(mut image: RgbaImage) -> RgbaImage {
    let is_transparent = image.pixels().any(|pixel| color_of(pixel).is_none());
    let background = border_color(&image).filter(|_| !is_transparent);
    let is_black_ink = match background {
        Some(background) => luma(background) > 128,
        // Beside white, black is a logo's outline or its shadow.
        None => {
            is_transparent
                && !image.pixels().filter_map(color_of).any(|color| are_alike(color, WHITE))
        }
    };
    for pixel in image.pixels_mut() {
        match color_of(pixel) {
            Some(color) if background.is_some_and(|background| are_alike(color, background)) => {
                pixel[3] = 0
            }
            Some(color) if is_dark(color) => {
                *pixel = Rgba([255, 255, 255, if is_black_ink { 255 } else { 0 }])
            }
            _ => {}
        }
    }
    image
}

/// The colour of most of its border, which a photograph seldom has. White and black need only a third of it,
/// since a logo may be cropped so closely that it touches the border.
fn border_color(image: &RgbaImage) -> Option<Rgb> {
    let (right, bottom) = (image.width().checked_sub(1)?, image.height().checked_sub(1)?);
    let rows = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]);
    let places = rows.chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
    let border = Vec::from_iter(places.filter_map(|(x, y)| color_of(image.get_pixel(x, y))));
    let percent = |like: Rgb| {
        100 * border.iter().filter(|&&color| are_alike(color, like)).count() / border.len()
    };
    let usual = border[nearest(&border, mean(&border)?)];
    let plain = [Rgb(0, 0, 0), WHITE]
        .into_iter()
        .max_by_key(|&color| percent(color))
        .filter(|&color| percent(color) >= 33);
    plain.or((percent(usual) >= 90).then_some(usual))
}

/// The left, top, right and bottom of what is not transparent.
pub(super) fn bounds(image: &RgbaImage) -> Option<[u32; 4]> {
    let boxes = image
        .enumerate_pixels()
        .filter_map(|(x, y, pixel)| color_of(pixel).map(|_| [x, y, x + 1, y + 1]));
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}
