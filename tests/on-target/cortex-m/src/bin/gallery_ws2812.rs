//! Instructions for a frame of the gallery on 16x16, as a strip.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::Grid;
use panic_semihosting as _;
use probes::gallery;

#[cortex_m_rt::entry]
fn main() -> ! {
    let config = gallery::strip(16, 16);
    gallery::measure::<_, Rgb888>(config, Grid::<16, 16>::new)
}
