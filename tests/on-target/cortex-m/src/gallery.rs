//! The gallery's whole frames: in a show whose size is in its type, and then through a wall.

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_life::board::DynGrid;
use embedded_life::draw::{Frame, ShowColor};
use embedded_life::show::programmes::{GALLERY, GalleryShow};
use embedded_life::{Board, Theme};
use embedded_life_wall::{BOARD_MILLIAMPS, Cap, Config, Light, Model, Wall, arrange};

use cortex_m_semihosting::hprintln;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use crate::{Counter, send_packets, send_strip, ticks};

const FRAMES: u64 = 2000;
const SEED: u64 = 1;
const ARENA_WORDS: usize = Wall::<DynGrid<&mut [u32]>, Rgb565>::arena_words(80, 60);

/// A colour type, and the way that its panel is sent a frame.
pub trait Sent: ShowColor {
    fn send(frame: Frame<'_, impl Board, Self>, config: &Config);
}

impl Sent for Rgb888 {
    fn send(frame: Frame<'_, impl Board, Self>, config: &Config) {
        send_strip(frame, config.wiring);
    }
}

impl Sent for Rgb565 {
    fn send(frame: Frame<'_, impl Board, Self>, _: &Config) {
        send_packets(frame);
    }
}

/// The gallery on WS2812s, under a cap that it meets.
pub fn strip(width: u32, height: u32) -> Config {
    let leds = width * height;
    let supply = BOARD_MILLIAMPS + leds + leds * 200 / 256;
    let light = Light { brightness: Some(110), cap: Cap::Milliamps(supply) };
    Config { light, ..Config::new(Model::Ws2812, Size::new(width, height)) }
}

/// Prints the mean and the worst frame of each.
pub fn measure<B: Board, C: Sent>(config: Config, board: fn() -> B) -> ! {
    let config = Config { programme: GALLERY, ..config };
    let counter = Counter::start(cortex_m::Peripherals::take().unwrap().SYST);
    by_hand::<B, C>(&counter, &config, board);
    through_wall::<C>(&counter, &config);
    crate::exit()
}

#[inline(never)]
fn by_hand<B: Board, C: Sent>(counter: &Counter, config: &Config, board: fn() -> B) {
    let style = arrange(Theme::FIRE.aged_style(), config.model, config.panel, config.board);
    let mut show = GalleryShow::<B, C>::from_fn(board, style);
    show.set_programme(GALLERY).unwrap();
    show.set_lighting(config.light.lighting(config.model, config.panel));
    show.set_frames_per_generation(config.frames_per_generation);
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(SEED);
    report("", counter, || {
        C::send(show.begin_frame(Rectangle::new(Point::zero(), config.panel), &mut rng), config);
        show.advance(&mut rng);
    });
}

#[inline(never)]
fn through_wall<C: Sent>(counter: &Counter, config: &Config) {
    let mut arena = [0; ARENA_WORDS];
    let mut wall = Wall::<_, C>::in_arena(config, SEED, &mut arena).unwrap();
    report("wall_", counter, || {
        C::send(wall.begin_frame(), config);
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
