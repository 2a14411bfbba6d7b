//! How recently each cell changed, as a countdown that is spread over bit planes.
//!
//! A change sets a cell's countdown to all ones, and each frame takes 1 from it. 1 and 0 look
//! alike. The frame at 1 paints the settled colour, so from 0 on the cell needs no more drawing.

use super::palette::SETTLED;
use crate::board::Board;
use crate::board::sealed::Seal;

/// Restarts the countdown of the cells that differ between the boards. If `time_passed`, the
/// others count down.
pub(super) fn update<B: Board>(planes: &mut [B], board: &B, shown: &B, time_passed: bool) {
    for (i, (now, before)) in board.words().iter().zip(shown.words()).enumerate() {
        let changed = now ^ before;
        // Subtract 1 from every running countdown at once, lowest binary digit first.
        let mut borrow = if time_passed { nonzero(planes, i) } else { 0 };
        for plane in &mut *planes {
            let digits = &mut plane.words_mut(Seal)[i];
            let lowered = *digits ^ borrow;
            borrow &= !*digits;
            *digits = lowered | changed;
        }
    }
}

/// The cells of word `i` whose number in these planes is above zero.
#[inline]
pub(super) fn nonzero(planes: &[impl Board], i: usize) -> u32 {
    planes.iter().fold(0, |any, plane| any | plane.word(i, Seal))
}

/// For each value of the countdown, a step of a colour ramp.
pub(super) type Steps = [u8; 16];

/// Spreads the values of a countdown with this many bits evenly over the ramp.
pub(super) const fn steps(bits: usize) -> Steps {
    let highest = (1 << bits) - 1;
    let mut steps = [SETTLED; 16];
    let mut countdown = 2;
    while countdown <= highest {
        steps[countdown as usize] = (highest - countdown) * SETTLED / (highest - 1);
        countdown += 1;
    }
    steps
}
