//! Life with fading trails on the 128x64 grey OLED of QEMU's LM3S6965 board.
//!
//! The board has no source of entropy, so the seed is chosen when building:
//! `LIFE_SEED=7 cargo run --release`. `LIFE_GENERATIONS=50` stops there and leaves the picture up.
#![no_std]
#![no_main]

mod board;
mod ssd0323;

use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use embedded_graphics::pixelcolor::Gray4;
use embedded_life::{Grid, Player, Theme};
use panic_halt as _;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

const SEED: Option<u64> = setting(option_env!("LIFE_SEED"));
const LAST_GENERATION: Option<u64> = setting(option_env!("LIFE_GENERATIONS"));

/// The chip starts at 12.5 MHz, so this is 20 frames a second.
const CYCLES_PER_FRAME: u32 = 625_000;

#[entry]
fn main() -> ! {
    let mut clock = cortex_m::Peripherals::take().unwrap().SYST;
    clock.set_clock_source(SystClkSource::Core);
    clock.set_reload(CYCLES_PER_FRAME);
    clock.enable_interrupt();
    clock.enable_counter();

    let mut display = ssd0323::Ssd0323::new(board::OledBus::new());
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(SEED.unwrap_or(1));
    let mut player = Player::<Grid<128, 64>, Gray4, 3>::new(Theme::MONO.aged_style());
    board::print("Life is running on the OLED.\n");

    loop {
        let is_last = Some(player.generation()) == LAST_GENERATION;
        let Ok(()) = player.frame(&mut display, &mut rng);
        display.flush();
        if is_last {
            break;
        }
        cortex_m::asm::wfi();
    }
    board::print("The simulation has ended.\n");
    loop {
        cortex_m::asm::wfi();
    }
}

/// The tick only has to wake `wfi`.
#[exception]
fn SysTick() {}

const fn setting(text: Option<&str>) -> Option<u64> {
    let Some(text) = text else { return None };
    match u64::from_str_radix(text, 10) {
        Ok(number) => Some(number),
        Err(_) => panic!("LIFE_SEED and LIFE_GENERATIONS must be whole numbers"),
    }
}
