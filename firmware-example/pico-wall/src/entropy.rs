//! A seed that differs from boot to boot.

use crate::chip::hal::{pac::ROSC, rosc::RingOscillator};

/// Samples the jitter of the ring oscillator. Its bits are biased and follow one another, so each
/// bit of the seed is the XOR of several. That is plenty for Life, but not for keys.
pub fn seed(rosc: ROSC) -> u64 {
    let oscillator = RingOscillator::new(rosc).initialize();
    (0..8 * u64::BITS).fold(0, |seed, _| {
        cortex_m::asm::delay(100);
        seed.rotate_left(1) ^ u64::from(oscillator.get_random_bit())
    })
}
