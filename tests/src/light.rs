//! Flashes and current, judged from pixels by the formulas of WCAG and of the datasheets.

use crate::images::Rgb;

/// A picture's light, channel by channel and pixel by pixel, from 0 to 1.
pub type Picture = Vec<[f64; 3]>;

/// An LED's light is in proportion to its value.
pub fn on_leds(pixels: &[Rgb]) -> Picture {
    pixels.iter().map(|pixel| pixel.map(|value| f64::from(value) / 255.0)).collect()
}

/// A screen follows the curve of sRGB.
pub fn on_screen(pixels: &[Rgb]) -> Picture {
    let decode = |value: f64| {
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    };
    let lights = Vec::from_iter((0..=255).map(|value| decode(f64::from(value) / 255.0)));
    pixels.iter().map(|pixel| pixel.map(|value| lights[usize::from(value)])).collect()
}

/// A picture's mean relative luminance, and its mean saturated red, which is out of 320.
pub fn measures(picture: &Picture) -> [f64; 2] {
    let mean =
        |of: &dyn Fn(&[f64; 3]) -> f64| picture.iter().map(of).sum::<f64>() / picture.len() as f64;
    [
        mean(&|[r, g, b]| 0.2126 * r + 0.7152 * g + 0.0722 * b),
        mean(&|&[r, g, b]| if r >= 0.8 * (r + g + b) { (r - g - b) * 320.0 } else { 0.0 }),
    ]
}

/// The most flashes in any second of a film. Each picture has the millisecond at which it goes up.
/// A flash is two opposed changes: of a tenth in luminance, or of 20 in saturated red.
pub fn most_flashes(film: &[(u64, [f64; 2])]) -> f64 {
    let most_changes = |measure: usize, least: f64| {
        let mut changes = Vec::new();
        let (mut lowest, mut highest, mut is_rising) = (f64::MAX, f64::MIN, None);
        for &(time, measures) in film {
            let level = measures[measure];
            (lowest, highest) = (lowest.min(level), highest.max(level));
            let has_risen = level - lowest >= least && is_rising != Some(true);
            if has_risen || (highest - level >= least && is_rising != Some(false)) {
                (lowest, highest, is_rising) = (level, level, Some(has_risen));
                changes.push(time);
            }
        }
        let within_a_second =
            |first: usize| changes[first..].partition_point(|&time| time <= changes[first] + 1000);
        (0..changes.len()).map(within_a_second).max().unwrap_or(0)
    };
    most_changes(0, 0.1).max(most_changes(1, 20.0)) as f64 / 2.0
}

/// All that a Pico and a matrix of WS2812s draw: 50 mA, 1 for each LED, and 20 for each full channel.
pub fn ws2812_milliamps(pixels: &[Rgb]) -> f64 {
    50.0 + pixels.len() as f64 + 20.0 * on_leds(pixels).iter().flatten().sum::<f64>()
}

/// The same for a HUB75, which lights two of its rows at a time. A white 64x32 draws 7 A.
pub fn hub75_milliamps(pixels: &[Rgb], rows: usize) -> f64 {
    let channel = 7000.0 / (3.0 * 64.0 * 2.0) / (rows / 2) as f64;
    50.0 + channel * on_leds(pixels).iter().flatten().sum::<f64>()
}
