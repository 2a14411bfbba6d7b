//! Instructions for a frame of `VARIETY` on a 16x16 matrix, as far as the colour of each LED.
#![no_std]
#![no_main]

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_life::draw::Wiring;
use embedded_life::show::{Lighting, programmes};
use embedded_life::{Grid, Show, Style, Theme};
use panic_semihosting as _;

type Life = Show<Grid<16, 16>, Rgb888, 3>;

const WIRING: Wiring = Wiring::rows(16, 16).serpentine();

fn start(show: &mut Life) {
    *show = const { Show::new(Style::blank(Rgb888::BLACK)) };
    show.set_style(Theme::FIRE.aged_style());
    show.set_programme(programmes::VARIETY).unwrap();
    show.set_lighting(Some(Lighting::new(110).with_milliamps(200)));
    show.set_time_limit(60);
    show.set_hold(0);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SHOW: Life = Show::new(Style::blank(Rgb888::BLACK));
    probes::measure_show(SHOW, start, |show, rng| {
        probes::send_strip(show.begin_frame(WIRING.bounding_box(), rng), WIRING);
        show.advance(rng);
    })
}
