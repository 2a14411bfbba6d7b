//! Plays the ESP32-C3 example's show on its instruction set, and prints every hundredth frame's
//! pages, then a snapshot.
#![no_std]
#![no_main]

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_life::{Grid, Show, Style};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use semihosting::println;

type Life = Show<Grid<128, 64>, BinaryColor>;

const PANEL: Rectangle = Rectangle::new(Point::zero(), Size::new(128, 64));

#[riscv_rt::entry]
fn main() -> ! {
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(7);
    let mut show = Life::new(Style::new(BinaryColor::On, BinaryColor::Off));
    show.set_time_limit(250);
    for number in 0..1000 {
        let frame = show.begin_frame(PANEL, &mut rng);
        for window in frame.pages().filter(|_| number % 100 == 0) {
            window.bytes().for_each(|bytes| println!("{} {:?}", bytes.position(), &*bytes));
        }
        frame.finish();
        show.advance(&mut rng);
    }
    let mut snapshot = [0; Life::SNAPSHOT_LEN];
    show.save(&mut snapshot).unwrap();
    println!("{snapshot:?}");
    semihosting::process::exit(0)
}
