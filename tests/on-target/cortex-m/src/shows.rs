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
    measure_frames(SEEDS, FRAMES, show, start, frame)
}

/// The same, over other numbers of seeds and frames.
pub fn measure_frames<S>(
    seeds: u64,
    frames: u64,
    show: &mut S,
    start: impl Fn(&mut S),
    frame: impl Fn(&mut S, &mut Xoshiro128PlusPlus),
) -> ! {
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    let mut most_in_all = 0;
    let mut worst = 0;
    for seed in 1..=seeds {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        start(show);
        let mut total = 0;
        for _ in 0..frames {
            let spent = ticks(|| frame(show, &mut rng));
            total += spent;
            worst = worst.max(spent);
        }
        most_in_all = most_in_all.max(total);
    }
    hprintln!("mean {}", counter.instructions(most_in_all) / frames);
    hprintln!("worst {}", counter.instructions(worst));
    crate::exit()
}
