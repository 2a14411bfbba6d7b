//! A static player on a `DrawTarget`. Its flash is this image's less that of `without_step`.
#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_life::{Grid, Player, Style};
use panic_halt as _;
use probes::NoDisplay;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PLAYER: Player<Grid<128, 64>, BinaryColor> =
        Player::new(Style::blank(BinaryColor::Off));
    PLAYER.set_style(Style::new(BinaryColor::On, BinaryColor::Off));
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(black_box(1));
    loop {
        let Ok(()) = PLAYER.frame(&mut NoDisplay, &mut rng);
    }
}
