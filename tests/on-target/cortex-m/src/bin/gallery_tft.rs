//! Instructions for a frame of the gallery on `embassy-st7789`, by packets of 1 KiB.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::{Rgb565, RgbColor};
use embedded_life::{Grid, Style, show::programmes::GalleryShow};
use embedded_life_wall::{Config, Model, Panel};
use panic_semihosting as _;
use probes::gallery;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SHOW: GalleryShow<Grid<80, 60>, Rgb565> =
        GalleryShow::new(Style::blank(Rgb565::BLACK));
    let config = Config { display: Some(Panel::usual(Model::St7789)), ..Config::DEFAULT };
    gallery::measure(config, SHOW)
}
