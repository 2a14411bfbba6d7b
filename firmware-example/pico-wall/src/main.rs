//! The ready firmware: it plays the config that `life firmware` or the page has put in its flash.
//!
//! With no config, or a damaged one, it cannot know its board, and so drives no pin.
#![no_std]
#![no_main]

mod backlight;
mod button;
mod chip;
mod controls;
mod entropy;
mod hub75;
mod i2c;
mod main_loop;
mod pins;
mod queued_link;
mod spi;
mod stored;
mod ws2812;

use core::convert::Infallible;
use core::mem::MaybeUninit;

use embedded_hal_bus::spi::ExclusiveDevice;
use embedded_life_drivers::{Max7219, Oled, SpiLink, Tft};
use embedded_life_wall::{Config, Family, Memory, pico};
use panic_halt as _;

use backlight::Backlight;
use chip::{Chip, hal};
use controls::Controls;
use hal::{dma::DMAExt, fugit::MicrosDurationU32};
use hub75::Hub75;
use i2c::I2c;
use main_loop::MainLoop;
use queued_link::QueuedLink;
use spi::Spi;
use ws2812::Ws2812;

#[hal::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`.
    static mut MEMORY: [MaybeUninit<u8>; pico::MEMORY_BYTES] = [MaybeUninit::uninit(); _];

    let chip = Chip::start();
    let None = stored::read().and_then(|config| play(&config, chip, Memory(MEMORY)));
    loop {
        cortex_m::asm::wfi();
    }
}

/// Returns only if the config cannot be played.
fn play(
    config: &Config<'static>,
    mut chip: Chip,
    mut memory: Memory<'static>,
) -> Option<Infallible> {
    let Chip { timer, mut watchdog, .. } = chip;
    watchdog.start(MicrosDurationU32::secs(2));
    let (pins, resets) = (&mut chip.pins, &mut chip.resets);
    if let Some(gpio) = config.fitted_parts().and_then(|parts| parts.power) {
        pins.high_output(gpio)?;
    }
    let words = pico::buffer_words(config)?;
    let buffers = memory.words(2 * words)?;
    let seed = config.seed.unwrap_or_else(|| entropy::seed(chip.rosc));
    let controls = Controls::new(config, pins, chip.adc, chip.systick, resets)?;
    let main_loop = MainLoop { config, seed, memory, controls, timer, watchdog };
    let gpio = |input| config.gpios().nth(input).flatten();
    match config.panel().family() {
        Family::Strip => {
            let channel = chip.dma.split(resets).ch0;
            main_loop.play(&mut Ws2812::new(
                config,
                buffers.split_at_mut(words),
                pins,
                chip.pio,
                channel,
                timer,
                resets,
            )?)
        }
        Family::Hub75 => main_loop.play(&mut Hub75::new(
            config,
            buffers.split_at_mut(words),
            pins,
            chip.pio,
            chip.dma,
            resets,
        )?),
        Family::Oled => {
            let bus = I2c::new(config, pins, &chip.i2c, timer, resets)?;
            main_loop.play(&mut Oled::new(config, bus)?)
        }
        // Its inputs are CLK, DIN and CS.
        Family::Max7219 => {
            let select = pins.high_output(gpio(2)?)?;
            let bus = Spi::new(config, pins, chip.spi, chip.dma, resets)?;
            main_loop
                .play(&mut Max7219::new(config, ExclusiveDevice::new(bus, select, timer).ok()?)?)
        }
        // Its inputs are SCK, MOSI, CS, DC and RST.
        Family::Tft => {
            let [select, is_data, mut reset] =
                [2, 3, 4].map(|input| pins.high_output(gpio(input)?));
            let bus = Spi::new(config, pins, chip.spi, chip.dma, resets)?;
            let backlight = config
                .backlight_gpio()
                .and_then(|gpio| Backlight::new(gpio, pins, &chip.pwm, resets));
            let link = QueuedLink::new(SpiLink { bus, is_data: is_data?, select }, buffers);
            let mut tft = Tft::new(config, link, timer, backlight)?;
            tft.reset(reset.as_mut()).ok()?;
            main_loop.play(&mut tft)
        }
        Family::GreyOled | Family::Microbit | Family::Epaper => None,
    }
}
