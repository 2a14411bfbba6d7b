//! Palettes whose colours go together, made as a painter would: from a wheel, by a scheme.

use embedded_graphics::pixelcolor::Rgb888;

use super::Ticket;
use crate::draw::Spectrum;
use crate::draw::hues::scramble;
use crate::draw::theme::{Blend, rgb};

/// Opposite colours set each other off. A screen's own wheel has too much green, and a blue too dark to see.
const WHEEL: [u32; 12] = [
    0xff2030, 0xff5018, 0xff8810, 0xffb400, 0xffe020, 0xa0f020, 0x20e060, 0x00d8c0, 0x10a0ff,
    0x3858ff, 0x9040ff, 0xff30b0,
];
/// From one colour of the wheel to the next.
const STEPS: u32 = 8;
const FULL_TURN: u32 = STEPS * WHEEL.len() as u32;

/// The 16 hues come in four groups. A scheme gives where each group starts, and the steps within one.
const SCHEMES: [([u8; 4], u8); 4] = [
    ([0, 13, 26, 39], 3), // neighbours, half-way round
    ([0, 8, 40, 60], 2),  // one colour, and those on either side of its opposite
    ([0, 8, 48, 56], 2),  // opposites
    ([0, 8, 16, 56], 2),  // neighbours, with an accent from the far side
];

pub(super) fn spectrum(ticket: Ticket) -> Spectrum {
    let random = scramble(ticket.into());
    let (groups, step) = SCHEMES[(random >> 16) as usize % SCHEMES.len()];
    let color = |hue: usize| {
        on_wheel(random % FULL_TURN + u32::from(groups[hue / 4] + step * (hue % 4) as u8))
    };
    let colors: [Rgb888; 16] = core::array::from_fn(color);
    Spectrum::between(&colors).filter(|_| ticket > 0).unwrap_or(Spectrum::RAINBOW)
}

fn on_wheel(position: u32) -> Rgb888 {
    let color = |index: u32| rgb(WHEEL[index as usize % WHEEL.len()]);
    Blend::new(position % STEPS, STEPS).of(color(position / STEPS), color(position / STEPS + 1))
}
