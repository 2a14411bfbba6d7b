//! Instructions and stack for an in-place 128x64 step, and the board that results.
#![no_std]
#![no_main]

use cortex_m_semihosting::hprintln;
use embedded_life::Grid;
use panic_semihosting as _;
use probes::{Counter, ticks};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

const STEPS: u64 = 100;
const PAINT: u32 = 0xc5c5_c5c5;
const PAINTED_WORDS: usize = 1024;

#[inline(never)]
fn step(grid: &mut Grid<128, 64>) {
    grid.step();
}

#[inline(never)]
fn stack_bytes(grid: &mut Grid<128, 64>) -> usize {
    let top = cortex_m::register::msp::read() as *mut u32;
    // SAFETY: the words below the stack pointer are unused RAM, and no interrupt is enabled.
    unsafe {
        for depth in 1..=PAINTED_WORDS {
            top.sub(depth).write_volatile(PAINT);
        }
        step(grid);
        let mut depth = PAINTED_WORDS;
        while top.sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        depth * size_of::<u32>()
    }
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
    hprintln!("stack {}", stack_bytes(&mut grid));
    probes::exit()
}
