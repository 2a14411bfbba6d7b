//! The ready firmware: it plays the config that `life firmware` or the page has put in its flash.
//!
//! With no config, or a damaged one, it drives no pin but that of the Pico's LED, which blinks.
#![no_std]
#![no_main]

mod controls;
mod entropy;
mod hub75;
mod panel;
mod pins;
mod stored;
mod ws2812;

use core::mem::MaybeUninit;

use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin};
use embedded_life_wall::pico::{POOL_WORDS, PicoWall, Setup};
use embedded_life_wall::{Config, Light, Model, test_color};
use panic_halt as _;
use rp2040_hal::{self as hal, Timer, Watchdog, dma::DMAExt, fugit::MicrosDurationU32, gpio};

use controls::Controls;
use hub75::Hub75;
use panel::Panel;
use pins::Pins;
use stored::{Acts, Patterns};
use ws2812::Ws2812;

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

const CRYSTAL_HZ: u32 = 12_000_000;
const LED_PIN: u8 = 25;

#[hal::entry]
fn main() -> ! {
    // `entry` turns each of these into a `&'static mut`.
    static mut POOL: [u32; POOL_WORDS] = [0; POOL_WORDS];
    static mut ACTS: Acts = Acts::new();
    static mut PATTERNS: Patterns = [const { MaybeUninit::uninit() }; _];

    let mut chip = hal::pac::Peripherals::take().unwrap();
    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    // This gives 125 MHz, which the drivers' timings assume.
    let clocks = hal::clocks::init_clocks_and_plls(
        CRYSTAL_HZ,
        chip.XOSC,
        chip.CLOCKS,
        chip.PLL_SYS,
        chip.PLL_USB,
        &mut chip.RESETS,
        &mut watchdog,
    )
    .ok()
    .unwrap();
    let resets = &mut chip.RESETS;
    let timer = Timer::new(chip.TIMER, resets, &clocks);
    let bank = hal::Sio::new(chip.SIO).gpio_bank0;
    let mut pins = Pins::new(gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, bank, resets));

    let Some((setup, config)) = stored::read(ACTS, PATTERNS) else { blink(pins, timer) };
    let Some((bits, words)) = setup.buffers() else { blink(pins, timer) };
    let (arena, rest) = POOL.split_at_mut(setup.arena_words());
    let buffers = rest[..2 * words].split_at_mut(words);
    let seed = setup.seed.unwrap_or_else(|| entropy::seed(chip.ROSC));
    let Ok(wall) = &mut PicoWall::in_arena(&config, seed, arena) else { blink(pins, timer) };

    watchdog.start(MicrosDurationU32::secs(2));
    let controls = Controls::new(&setup, &mut pins, chip.ADC, resets);
    let stage = Stage { wall, setup: &setup, config: &config, controls, timer, watchdog };
    if config.model == Model::Hub75 {
        stage.play(Hub75::new(&setup, bits, buffers, &mut pins, chip.PIO0, chip.DMA, resets))
    } else {
        let channel = chip.DMA.split(resets).ch0;
        stage.play(Ws2812::new(&setup, buffers, &mut pins, chip.PIO0, channel, timer, resets))
    }
}

fn blink(mut pins: Pins, mut timer: Timer) -> ! {
    let mut led = pins.take::<gpio::FunctionSioOutput, gpio::PullNone>(LED_PIN);
    loop {
        let Ok(()) = led.toggle();
        timer.delay_ms(250);
    }
}

/// All that plays, whatever the panel.
struct Stage<'a> {
    wall: &'a mut PicoWall<'static>,
    setup: &'a Setup<'static>,
    config: &'a Config,
    controls: Controls,
    timer: Timer,
    watchdog: Watchdog,
}

impl Stage<'_> {
    fn play(mut self, mut panel: impl Panel) -> ! {
        let mut due = self.timer.get_counter().ticks();
        loop {
            self.send_frame(&mut panel);
            // Frames keep to the clock. After a late one, the next is not hurried.
            due = (due + 1000 * u64::from(self.config.frame_ms()))
                .max(self.timer.get_counter().ticks());
            self.wall.advance();
            self.wait_until(due);
        }
    }

    fn send_frame(&mut self, panel: &mut impl Panel) {
        let config = self.config;
        let brightness = self.controls.dimmed(config.light.brightness.unwrap_or(u8::MAX));
        let lighting = panel.set_light(Light { brightness: Some(brightness), ..config.light });
        self.wall.show_mut().set_lighting(lighting);
        let wiring = panel.wiring(config);
        if self.setup.shows_test_picture {
            return panel.show(wiring.points().map(|point| test_color(config, point)));
        }
        let frame = self.wall.begin_frame();
        panel.show(frame.strip(wiring));
        frame.finish();
    }

    /// Times are in microseconds.
    fn wait_until(&mut self, due: u64) {
        loop {
            let now = self.timer.get_counter().ticks();
            self.watchdog.feed();
            if self.controls.poll(now) {
                self.wall.show_mut().next_game();
            }
            if now >= due {
                return;
            }
        }
    }
}
