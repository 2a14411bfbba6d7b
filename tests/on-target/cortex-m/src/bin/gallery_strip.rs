//! Instructions for a frame of the gallery on 64x32, as a strip.
#![no_std]
#![no_main]

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use embedded_life::{Grid, Style, show::programmes::GalleryShow};
use panic_semihosting as _;
use probes::gallery;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SHOW: GalleryShow<Grid<64, 32>, Rgb888> =
        GalleryShow::new(Style::blank(Rgb888::BLACK));
    let config = gallery::strip(64, 32);
    gallery::measure(config, SHOW)
}
