//! Instructions for a frame of the gallery on 64x32, as a strip.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::Rgb888;
use embedded_life::Grid;
use panic_semihosting as _;
use probes::gallery;

#[cortex_m_rt::entry]
fn main() -> ! {
    let config = gallery::strip(64, 32);
    gallery::measure::<_, Rgb888>(config, Grid::<64, 32>::new)
}
