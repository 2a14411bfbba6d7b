//! Counting the instructions of a show's frames, through many change-overs.

use cortex_m_semihosting::hprintln;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use crate::{Counter, ticks};

const SEEDS: u64 = 5;
const FRAMES: u64 = 200;

/// Prints the highest mean of any seed, and the worst frame. `start` makes each show afresh, and
/// `frame` draws one frame and advances it.
pub fn measure_show<S>(
    show: &mut S,
    start: impl Fn(&mut S),
    frame: impl Fn(&mut S, &mut Xoshiro128PlusPlus),
) -> ! {
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    let mut most_in_all = 0;
    let mut worst = 0;
    for seed in 1..=SEEDS {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        start(show);
        let mut total = 0;
        for _ in 0..FRAMES {
            let spent = ticks(|| frame(show, &mut rng));
            total += spent;
            worst = worst.max(spent);
        }
        most_in_all = most_in_all.max(total);
    }
    hprintln!("mean {}", counter.instructions(most_in_all) / FRAMES);
    hprintln!("worst {}", counter.instructions(worst));
    crate::exit()
}
