//! The stack that opening a wall and playing it take, and the memory that it is opened in.
#![no_std]
#![no_main]

use core::hint::black_box;
use core::mem::MaybeUninit;

use cortex_m_semihosting::hprintln;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_life_wall::{ActConfig, Acts, Config, Model, Panel, ProgrammeName, Wall};
use panic_semihosting as _;
use probes::{send_strip, stack_of};

/// It has every kind of act, and rules that need a table.
const CONFIG: Config = Config {
    display: Some(Panel::new(Model::Ws2812, 24, 10)),
    rule: Some("B2-a3/S23-i"),
    frames_per_generation: 2,
    acts: Acts::List(&[
        ActConfig { text: Some("HELLO"), length: Some(9), ..ActConfig::DEFAULT },
        ActConfig {
            pattern: Some("bo$2bo$3o!"),
            rule: Some("tlife"),
            length: Some(9),
            ..ActConfig::DEFAULT
        },
        ActConfig {
            programme: Some(ProgrammeName::Gallery),
            length: Some(9),
            ..ActConfig::DEFAULT
        },
    ]),
    ..Config::DEFAULT
};

#[inline(never)]
fn send_frame(wall: &mut Wall<Rgb888>, config: &Config) {
    send_strip(wall.begin_frame(), config.wiring());
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [MaybeUninit<u8>; 12_000] = [MaybeUninit::uninit(); _];
    let stack = stack_of(|| {
        let config = black_box(&CONFIG);
        let wall = Wall::<Rgb888>::open(config, 1, MEMORY).unwrap();
        for _ in 0..1000 {
            send_frame(wall, config);
            wall.advance();
        }
    });
    hprintln!("stack {}", stack);
    let gallery =
        Config { acts: Acts::List(&[]), programme: Some(ProgrammeName::Gallery), ..CONFIG };
    hprintln!("memory {}", Wall::<Rgb888>::bytes_needed(&gallery));
    probes::exit()
}
