//! Life on a Raspberry Pi Pico with a 128x64 SSD1306 OLED.
//!
//! Wiring: SDA to GP4, SCL to GP5, VCC to 3V3, GND to GND.
//! The Pico's LED changes with each frame that reaches the panel.
#![no_std]
#![no_main]

mod checked_i2c;
mod entropy;

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin};
use embedded_life::{Grid, Player, Style};
use panic_halt as _;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use rp2040_hal::{self as hal, Clock, fugit::RateExtU32};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

const CRYSTAL_HZ: u32 = 12_000_000;
const STYLE: Style<BinaryColor> = Style::new(BinaryColor::On, BinaryColor::Off);

#[hal::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`, so the boards never touch the stack.
    static mut PLAYER: Player<Grid<128, 64>, BinaryColor> = Player::new(STYLE);

    let mut chip = hal::pac::Peripherals::take().unwrap();
    let mut watchdog = hal::Watchdog::new(chip.WATCHDOG);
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
    let mut timer = hal::Timer::new(chip.TIMER, &mut chip.RESETS, &clocks);
    let gpio = hal::Sio::new(chip.SIO).gpio_bank0;
    let pins = hal::gpio::Pins::new(chip.IO_BANK0, chip.PADS_BANK0, gpio, &mut chip.RESETS);
    let mut led = pins.gpio25.into_push_pull_output();
    let mut rng = Xoshiro128PlusPlus::seed_from_u64(entropy::seed(chip.ROSC));

    let (sda, scl) = (pins.gpio4.reconfigure(), pins.gpio5.reconfigure());
    let i2c = hal::I2C::i2c0(
        chip.I2C0,
        sda,
        scl,
        400.kHz(),
        &mut chip.RESETS,
        clocks.system_clock.freq(),
    );
    let mut display = Ssd1306::new(
        I2CDisplayInterface::new(checked_i2c::CheckedI2c0(i2c)),
        DisplaySize128x64,
        DisplayRotation::Rotate0,
    )
    .into_buffered_graphics_mode();

    // A stuck I2C line blocks the driver for ever, and only a restart gets out of that.
    watchdog.start(hal::fugit::MicrosDurationU32::secs(2));
    loop {
        // After a bus error the panel may have lost power, so it is set up afresh.
        if display.init().is_ok() {
            PLAYER.invalidate();
            while PLAYER.frame(&mut display, &mut rng).and_then(|()| display.flush()).is_ok() {
                let Ok(()) = led.toggle();
                watchdog.feed();
                timer.delay_ms(20);
            }
        }
        watchdog.feed();
        timer.delay_ms(100);
    }
}
