//! Instructions for a whole 128x64 frame into ssd1306's buffer: the player's, and a plain loop's.
#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m_semihosting::hprintln;
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};
use embedded_life::{Grid, Player, Style};
use panic_semihosting as _;
use probes::{Counter, NoBus, ticks};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

const SEEDS: u64 = 10;
const GENERATIONS: u64 = 1000;

fn plain_frame(grid: &mut Grid<128, 64>, display: &mut impl DrawTarget<Color = BinaryColor>) {
    let pixels = (0..64).flat_map(|y| (0..128).map(move |x| (x, y)));
    let pixels = pixels.map(|(x, y)| Pixel(Point::new(x as i32, y as i32), grid.get(x, y).into()));
    assert!(display.draw_iter(pixels).is_ok());
    let mut next = Grid::<128, 64>::new();
    for y in 0..64 {
        for x in 0..128 {
            next.set(x, y, grid.is_alive(x, y));
        }
    }
    *grid = next;
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    let interface = I2CDisplayInterface::new(NoBus);
    let mut display = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0)
        .into_buffered_graphics_mode();
    let (mut player_ticks, mut plain_ticks) = (0, 0);
    for seed in 0..SEEDS {
        let mut rng = Xoshiro128PlusPlus::seed_from_u64(seed);
        let mut grid = Grid::random(&mut rng.clone());
        let mut player =
            Player::<Grid<128, 64>, _>::new(Style::new(BinaryColor::On, BinaryColor::Off));
        // A fresh soup in mid-run would make the two sides play different boards.
        player.set_reseeding(false);
        player.reseed(&mut rng);
        for _ in 0..GENERATIONS {
            player_ticks +=
                ticks(|| black_box(&mut player).frame(black_box(&mut display), &mut rng).unwrap());
            plain_ticks += ticks(|| plain_frame(&mut grid, black_box(&mut display)));
        }
        assert!(*player.board() == grid);
    }
    hprintln!("player {}", counter.instructions(player_ticks) / (SEEDS * GENERATIONS));
    hprintln!("plain {}", counter.instructions(plain_ticks) / (SEEDS * GENERATIONS));
    probes::exit()
}
