//! The gallery's whole frames: in a show whose size is in its type, and then through a wall.

use core::mem::MaybeUninit;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_life::draw::{Frame, Wiring};
use embedded_life::show::programmes::{GALLERY, GalleryShow};
use embedded_life::{Board, Theme};
use embedded_life_wall::{
    BOARD_MILLIAMPS, Cap, Config, Model, Panel, PanelColor, ProgrammeName, Wall,
};

use cortex_m_semihosting::hprintln;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use crate::{Counter, send_packets, send_strip, ticks};

const FRAMES: u64 = 2000;
const SEED: u64 = 1;
const MEMORY_BYTES: usize = Wall::<Rgb888>::bytes_for(80, 60, GALLERY.len());

/// A colour type, and the way that its panel is sent a frame.
pub trait Sent: PanelColor {
    fn send(frame: Frame<'_, impl Board, Self>, wiring: Wiring);
}

impl Sent for Rgb888 {
    fn send(frame: Frame<'_, impl Board, Self>, wiring: Wiring) {
        send_strip(frame, wiring);
    }
}

impl Sent for Rgb565 {
    fn send(frame: Frame<'_, impl Board, Self>, _: Wiring) {
        send_packets(frame);
    }
}

/// The gallery on WS2812s, under a cap that it meets.
pub fn strip(width: u32, height: u32) -> Config<'static> {
    let leds = width * height;
    let supply = BOARD_MILLIAMPS + leds + leds * 200 / 256;
    let display = Some(Panel::new(Model::Ws2812, width, height));
    Config { display, brightness: Some(110), milliamps: Cap::Milliamps(supply), ..Config::DEFAULT }
}

/// Prints the mean and the worst frame of each.
pub fn measure<B: Board, C: Sent>(config: Config, show: &mut GalleryShow<B, C>) -> ! {
    let config = Config { programme: Some(ProgrammeName::Gallery), ..config };
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    by_hand::<B, C>(&counter, &config, show);
    through_wall::<C>(&counter, &config);
    crate::exit()
}

#[inline(never)]
fn by_hand<B: Board, C: Sent>(counter: &Counter, config: &Config, show: &mut GalleryShow<B, C>) {
    let (panel, wiring) = (config.panel(), config.wiring());
    let style = config.arrange(Theme::FIRE.aged_style());
    show.set_style(style);
    show.set_programme(GALLERY).unwrap();
    show.set_lighting(config.light().lighting(panel));
    show.set_frames_per_generation(config.frames_per_generation);
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(SEED);
    report("", counter, || {
        C::send(show.begin_frame(Rectangle::new(Point::zero(), panel.size), &mut rng), wiring);
        show.advance(&mut rng);
    });
}

#[inline(never)]
fn through_wall<C: Sent>(counter: &Counter, config: &Config) {
    let mut memory = [MaybeUninit::uninit(); MEMORY_BYTES];
    let wall = Wall::<C>::open(config, SEED, &mut memory).unwrap();
    let wiring = config.wiring();
    report("wall_", counter, || {
        C::send(wall.begin_frame(), wiring);
        wall.advance();
    });
}

fn report(prefix: &str, counter: &Counter, mut frame: impl FnMut()) {
    let (mut total, mut worst) = (0, 0);
    for _ in 0..FRAMES {
        let spent = ticks(&mut frame);
        total += spent;
        worst = worst.max(spent);
    }
    hprintln!("{}mean {}", prefix, counter.instructions(total) / FRAMES);
    hprintln!("{}worst {}", prefix, counter.instructions(worst));
}
