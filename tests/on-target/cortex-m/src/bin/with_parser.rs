//! Reading and loading any text. Its flash is this image's less that of `without_step`.
#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_life::{Grid, Pattern};
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut grid = Grid::<128, 64>::new();
    loop {
        let parsed = Pattern::parse(black_box(""));
        black_box(parsed.map(|pattern| (pattern.load(black_box(&mut grid)), pattern.rule()))).ok();
    }
}
