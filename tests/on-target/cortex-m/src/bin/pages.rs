//! Instructions for a whole 128x64 frame by the page path, through the `ssd1306` crate.
#![no_std]
#![no_main]

use cortex_m_semihosting::hprintln;
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_life::{Grid, Player, Style};
use panic_semihosting as _;
use probes::{Counter, NoBus, send_pages, ticks};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

const SEEDS: u64 = 10;
const GENERATIONS: u64 = 1000;
const PANEL: Rectangle = Rectangle::new(Point::zero(), Size::new(128, 64));

#[cortex_m_rt::entry]
fn main() -> ! {
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    let interface = I2CDisplayInterface::new(NoBus);
    let mut display = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0);
    display.init().unwrap();
    let mut total = 0;
    for seed in 0..SEEDS {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        let mut player =
            Player::<Grid<128, 64>, _>::new(Style::new(BinaryColor::On, BinaryColor::Off));
        let player = core::hint::black_box(&mut player);
        for _ in 0..GENERATIONS {
            total += ticks(|| send_pages(player.begin_frame(PANEL, &mut rng), &mut display));
            total += ticks(|| player.advance(&mut rng));
        }
    }
    hprintln!("instructions {}", counter.instructions(total) / (SEEDS * GENERATIONS));
    probes::exit()
}
