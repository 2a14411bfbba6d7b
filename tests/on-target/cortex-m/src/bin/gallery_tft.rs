//! Instructions for a frame of the gallery on `embassy-st7789`, by packets of 1 KiB.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;
use embedded_life::Grid;
use embedded_life_wall::{Config, Model};
use panic_semihosting as _;
use probes::gallery;

#[cortex_m_rt::entry]
fn main() -> ! {
    let config =
        Config { board: Size::new(80, 60), ..Config::new(Model::St7789, Size::new(320, 240)) };
    gallery::measure::<_, Rgb565>(config, Grid::<80, 60>::new)
}
