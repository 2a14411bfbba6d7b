//! The ready firmware: it plays the config that `life firmware` or the page has put in its flash.
//!
//! With no config, or a damaged one, it drives no pin but that of the Pico's LED, which blinks.
#![no_std]
#![no_main]

mod controls;
mod driver;
mod entropy;
mod hub75;
mod i2c;
mod main_loop;
mod max7219;
mod pins;
mod spi;
mod ssd1306;
mod stored;
mod tft;
mod ws2812;

use core::mem::MaybeUninit;

use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin};
use embedded_life_wall::{Family, Memory, pico};
use panic_halt as _;
use rp2040_hal::{self as hal, Timer, Watchdog, dma::DMAExt, gpio};

use controls::Controls;
use hub75::Hub75;
use i2c::I2c;
use main_loop::MainLoop;
use max7219::Max7219;
use pins::Pins;
use spi::Spi;
use ssd1306::Ssd1306;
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
    // `entry` turns this into a `&'static mut`.
    static mut MEMORY: [MaybeUninit<u8>; pico::MEMORY_BYTES] = [MaybeUninit::uninit(); _];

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

    let play = || {
        let config = &stored::read()?;
        let mut memory = Memory(MEMORY);
        let words = pico::buffer_words(config)?;
        let buffers = (memory.words(words)?, memory.words(words)?);
        let seed = config.seed.unwrap_or_else(|| entropy::seed(chip.ROSC));
        let pins = &mut pins;
        let controls = Controls::new(config, pins, chip.ADC, resets)?;
        let main_loop = MainLoop { config, seed, memory, controls, timer, watchdog };
        match config.panel().family() {
            Family::Strip => {
                let channel = chip.DMA.split(resets).ch0;
                main_loop.play(&mut Ws2812::new(
                    config, buffers, pins, chip.PIO0, channel, timer, resets,
                )?)
            }
            Family::Hub75 => {
                main_loop.play(&mut Hub75::new(config, buffers, pins, chip.PIO0, chip.DMA, resets)?)
            }
            Family::Oled => {
                let bus = I2c::new(config, pins, (&chip.I2C0, &chip.I2C1), timer, resets)?;
                main_loop.play(&mut Ssd1306::new(config, bus)?)
            }
            Family::Max7219 => {
                let bus = Spi::new(config, pins, (chip.SPI0, chip.SPI1), resets)?;
                main_loop.play(&mut Max7219::new(config, bus))
            }
            Family::Tft => {
                let bus = Spi::new(config, pins, (chip.SPI0, chip.SPI1), resets)?;
                main_loop.play(&mut Tft::new(config, bus, pins, timer)?)
            }
            Family::GreyOled | Family::Microbit | Family::Epaper => None,
        }
    };
    let None = play();
    blink(pins, timer)
}

fn blink(mut pins: Pins, mut timer: Timer) -> ! {
    let mut led = pins.high_output(LED_PIN);
    loop {
        led.as_mut().map(StatefulOutputPin::toggle);
        timer.delay_ms(250);
    }
}
