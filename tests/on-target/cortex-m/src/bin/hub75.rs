//! Instructions for a frame of a show on a 64x32 LED panel with a cap on its current, by patches.
#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*, primitives::Rectangle};
use embedded_life::show::{Lighting, programmes};
use embedded_life::{Grid, Show, Style, Theme};
use panic_semihosting as _;

type Life = Show<Grid<64, 32>, Rgb888, 3>;

const PANEL: Rectangle = Rectangle::new(Point::zero(), Size::new(64, 32));

fn start(show: &mut Life) {
    *show = const { Show::new(Style::blank(Rgb888::BLACK)) };
    show.set_style(Theme::FIRE.aged_style());
    show.set_programme(programmes::VARIETY).unwrap();
    show.set_lighting(Some(Lighting::new(200).with_milliamps(2000)));
    show.set_time_limit(60);
    show.set_hold(0);
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SHOW: Life = Show::new(Style::blank(Rgb888::BLACK));
    probes::measure_show(SHOW, start, |show, rng| {
        let frame = show.begin_frame(PANEL, rng);
        for patch in frame.patches() {
            black_box(patch.area());
            for color in patch.colors() {
                black_box(color);
            }
        }
        frame.finish();
        show.advance(rng);
    })
}
