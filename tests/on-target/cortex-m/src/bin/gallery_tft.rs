//! Instructions for a frame of `embassy-st7789`'s show, by packets of 1 KiB.
#![no_std]
#![no_main]

use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_life::show::programmes;
use embedded_life::{Grid, Show, Style, Theme};
use panic_semihosting as _;

type Life = programmes::GalleryShow<Grid<80, 60>, Rgb565>;

const PANEL: Rectangle = Rectangle::new(Point::zero(), Size::new(320, 240));

fn start(show: &mut Life) {
    *show = const { Show::new(Style::blank(Rgb565::BLACK)) };
    show.set_style(Theme::FIRE.aged_style().with_cell_size(4).with_window_cost(6));
    show.set_programme(programmes::GALLERY).unwrap();
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SHOW: Life = Show::new(Style::blank(Rgb565::BLACK));
    probes::measure_frames(1, 1000, SHOW, start, |show, rng| {
        probes::send_packets(show.begin_frame(PANEL, rng));
        show.advance(rng);
    })
}
