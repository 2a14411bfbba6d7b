//! Choosing the colours that stand for a picture's, by k-means.

use embedded_life::draw::Spectrum;
use embedded_life_wall::Rgb;

const ROUNDS: usize = 4;

pub(super) fn luma(Rgb(red, green, blue): Rgb) -> u32 {
    (77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) / 256
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    squared(a.0, b.0) + squared(a.1, b.1) + squared(a.2, b.2)
}

/// The index of the one that is most like `color`.
pub(super) fn nearest(colors: &[Rgb], color: Rgb) -> usize {
    (0..colors.len()).min_by_key(|&index| distance(colors[index], color)).unwrap_or(0)
}

pub(super) fn mean(colors: &[Rgb]) -> Option<Rgb> {
    let mean = |channel: fn(&Rgb) -> u8| {
        let sum: u64 = colors.iter().map(|color| u64::from(channel(color))).sum();
        sum.checked_div(colors.len() as u64).map(|mean| mean as u8)
    };
    Some(Rgb(mean(|color| color.0)?, mean(|color| color.1)?, mean(|color| color.2)?))
}

/// From 1 to 16, the darkest first. A picture that has no more keeps its very own.
pub(super) fn of(cells: &[Option<Rgb>]) -> Vec<Rgb> {
    let colors = Vec::from_iter(cells.iter().flatten().copied());
    let mut palette = vec![colors.first().copied().unwrap_or(Rgb(255, 255, 255))];
    // Each next colour is the one that is served worst so far.
    while palette.len() < Spectrum::MAX_COLORS {
        let error = |&color: &Rgb| distance(color, palette[nearest(&palette, color)]);
        let Some(worst) = colors.iter().copied().max_by_key(error).filter(|color| error(color) > 0)
        else {
            break;
        };
        palette.push(worst);
    }
    for _ in 0..ROUNDS {
        let mut served = vec![Vec::new(); palette.len()];
        colors.iter().for_each(|&color| served[nearest(&palette, color)].push(color));
        for (color, served) in palette.iter_mut().zip(served) {
            *color = mean(&served).unwrap_or(*color);
        }
    }
    palette.sort_by_key(|&color| luma(color));
    palette
}
