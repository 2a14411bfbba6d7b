//! How recently each cell changed, as a small counter spread over bit planes.
//!
//! A change sets a cell's counter, its heat, to all ones, and each frame counts it down. Heat 1
//! and heat 0 look alike. The frame at heat 1 paints the settled colour, so from 0 on the cell
//! needs no more drawing.

use super::palette::SETTLED;
use crate::board::Board;
use crate::board::sealed::Seal;

/// Heats the cells that differ between the boards. If `time_passed`, cools the others.
pub(super) fn update<B: Board>(planes: &mut [B], board: &B, shown: &B, time_passed: bool) {
    for (i, (now, before)) in board.words().iter().zip(shown.words()).enumerate() {
        let changed = now ^ before;
        // Subtract 1 from every warm cell at once, lowest binary digit first.
        let mut borrow = if time_passed { warm(planes, i) } else { 0 };
        for plane in &mut *planes {
            let digits = &mut plane.words_mut(Seal)[i];
            let cooled = *digits ^ borrow;
            borrow &= !*digits;
            *digits = cooled | changed;
        }
    }
}

/// The cells of word `i` whose heat is above zero.
#[inline]
pub(super) fn warm(planes: &[impl Board], i: usize) -> u32 {
    planes.iter().fold(0, |warm, plane| warm | plane.words()[i])
}

/// The step of its ladder that a cell of each heat stands on.
pub(super) type Steps = [u8; 16];

/// Spreads the heats of a counter with this many bits evenly over the ladder.
pub(super) const fn steps(bits: usize) -> Steps {
    let hottest = (1 << bits) - 1;
    let mut steps = [SETTLED; 16];
    let mut heat = 2;
    while heat <= hottest {
        steps[heat as usize] = (hottest - heat) * SETTLED / (hottest - 1);
        heat += 1;
    }
    steps
}
