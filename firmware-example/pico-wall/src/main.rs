//! The ready firmware: it plays the config that `life firmware` or the page has put in its flash.
//!
//! With no config, or a damaged one, it drives no pin but that of the Pico's LED, which blinks.
#![no_std]
#![no_main]

mod controls;
mod entropy;
mod hub75;
mod i2c;
mod max7219;
mod panel;
mod pins;
mod spi;
mod ssd1306;
mod stage;
mod stored;
mod tft;
mod ws2812;

use core::mem::MaybeUninit;

use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin};
use embedded_life_wall::{Model, pico::POOL_WORDS};
use panic_halt as _;
use rp2040_hal::{self as hal, Timer, Watchdog, dma::DMAExt, fugit::MicrosDurationU32, gpio};

use controls::Controls;
use hub75::Hub75;
use i2c::I2c;
use max7219::Max7219;
use pins::Pins;
use spi::Spi;
use ssd1306::Ssd1306;
use stage::Stage;
use stored::{Acts, Patterns};
use tft::Tft;
use ws2812::Ws2812;

// The Pico's own. It reads flash four bits at a time, which matters since this program is larger
// than the chip's cache.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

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
    let Some(words) = setup.buffer_words() else { blink(pins, timer) };
    let (arena, rest) = POOL.split_at_mut(setup.arena_words());
    let buffers = rest[..2 * words].split_at_mut(words);
    let seed = setup.seed.unwrap_or_else(|| entropy::seed(chip.ROSC));

    watchdog.start(MicrosDurationU32::secs(2));
    let controls = Controls::new(&setup, &mut pins, chip.ADC, resets);
    let stage = Stage { setup: &setup, config: &config, seed, controls, timer, watchdog };
    match config.model {
        Model::Ws2812 => {
            let channel = chip.DMA.split(resets).ch0;
            let mut strip =
                Ws2812::new(&setup, buffers, &mut pins, chip.PIO0, channel, timer, resets);
            stage.play(arena, &mut strip)
        }
        Model::Hub75 => {
            let mut panel = Hub75::new(&setup, buffers, &mut pins, chip.PIO0, chip.DMA, resets);
            stage.play(arena, &mut panel)
        }
        Model::Ssd1306 => {
            let bus = I2c::new(setup.pins, &mut pins, (&chip.I2C0, &chip.I2C1), timer, resets);
            stage.play(arena, &mut Ssd1306::new(&setup, bus))
        }
        Model::Max7219 => {
            let bus = Spi::new(&setup, &mut pins, (chip.SPI0, chip.SPI1), resets);
            stage.play(arena, &mut Max7219::new(&setup, bus))
        }
        Model::St7789 | Model::Ili9341 => {
            let bus = Spi::new(&setup, &mut pins, (chip.SPI0, chip.SPI1), resets);
            stage.play(arena, &mut Tft::new(&setup, bus, &mut pins, timer))
        }
        _ => blink(pins, timer),
    }
}

fn blink(mut pins: Pins, mut timer: Timer) -> ! {
    let mut led = pins.high_output(LED_PIN);
    loop {
        let Ok(()) = led.toggle();
        timer.delay_ms(250);
    }
}
