//! Instructions for an in-place 128x64 step, under one rule of each family.
#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m_semihosting::hprintln;
use embedded_life::board::{Density, StateGrid};
use embedded_life::rule::{Family, Generations, TableRule};
use embedded_life::{Board, Edges, Grid};
use panic_semihosting as _;
use probes::{Counter, ticks};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

const STEPS: u64 = 20;
const ISOTROPIC: TableRule = TableRule::from_notation("B2-a3/S23-i");
const HEXAGONAL: TableRule = TableRule::from_notation("B2/S34H");
const VON_NEUMANN: TableRule = TableRule::from_notation("B13/S012V");

#[inline(never)]
fn measure(name: &str, rule: &impl Family, counter: &Counter) {
    let mut board = StateGrid::<Grid<128, 64>, [_; 2]>::EMPTY;
    board.randomize_with(&mut Xoshiro128PlusPlus::seed_from_u64(1), Density::HALF);
    let total = ticks(|| (0..STEPS).for_each(|_| black_box(&mut board).step(rule, Edges::Wrap)));
    hprintln!("{} {}", name, counter.instructions(total) / STEPS);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    measure("B2-a3/S23-i", &ISOTROPIC, &counter);
    measure("B2/S34H", &HEXAGONAL, &counter);
    measure("B13/S012V", &VON_NEUMANN, &counter);
    measure("345/2/4", &Generations::STAR_WARS, &counter);
    probes::exit()
}
