//! Instructions and stack for an in-place 128x64 step, and the board that results.
#![no_std]
#![no_main]

use cortex_m_semihosting::hprintln;
use embedded_life::Grid;
use panic_semihosting as _;
use probes::{Counter, stack_of, ticks};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

const STEPS: u64 = 100;

#[inline(never)]
fn step(grid: &mut Grid<128, 64>) {
    grid.step();
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    let mut grid = Grid::random(&mut Xoshiro128PlusPlus::seed_from_u64(1));
    let total = ticks(|| (0..STEPS).for_each(|_| step(&mut grid)));
    hprintln!("instructions {}", counter.instructions(total) / STEPS);
    hprintln!("population {}", grid.population());
    // Inlined into a caller's own loop, the kernel has fewer registers to itself.
    let total = ticks(|| core::hint::black_box(&mut grid).simulate(STEPS as usize));
    hprintln!("inlined {}", counter.instructions(total) / STEPS);
    hprintln!("stack {}", stack_of(|| step(&mut grid)));
    probes::exit()
}
