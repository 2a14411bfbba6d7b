//! The flash that `step` takes is the size of `with_step` less that of `without_step`.
#![no_std]
#![no_main]

use embedded_life::Grid;
use panic_halt as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut GRID: Grid<128, 64> = Grid::new();
    loop {
        core::hint::black_box(&mut *GRID).step();
    }
}
