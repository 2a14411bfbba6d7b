//! The Life show on a Raspberry Pi Pico with a 128x64 SSD1306 OLED, and no frame buffer.
//!
//! Wiring: SDA to GP4, SCL to GP5, VCC to 3V3, GND to GND.
//! The Pico's LED changes with each frame that reaches the panel.
#![no_std]
#![no_main]

mod bus;
mod entropy;

use display_interface::DisplayError;
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin};
use embedded_life::{Grid, Show, Style, draw::Frame};
use panic_halt as _;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use rp2040_hal::{self as hal, Clock, fugit::RateExtU32};
use ssd1306::{I2CDisplayInterface, Ssd1306, mode::BasicMode, prelude::*};

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

/// For another size, change these two.
type Panel = DisplaySize128x64;
type Board = Grid<128, 64>;

const CRYSTAL_HZ: u32 = 12_000_000;
const PANEL: Rectangle =
    Rectangle::new(Point::zero(), Size::new(Panel::WIDTH as u32, Panel::HEIGHT as u32));

#[hal::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`, so the boards never touch the stack.
    // With a blank style it is all zeros, and so takes no flash.
    static mut SHOW: Show<Board, BinaryColor> = Show::new(Style::blank(BinaryColor::Off));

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

    let mut block = chip.I2C0;
    let mut sda = pins.gpio4.reconfigure();
    let mut scl = pins.gpio5.reconfigure();
    let system_clock = clocks.system_clock.freq();

    SHOW.set_style(Style::new(BinaryColor::On, BinaryColor::Off));
    // A stuck line can also block the driver for ever. The restart then leads back to `bus::free`.
    watchdog.start(hal::fugit::MicrosDurationU32::secs(2));
    // After an error the bus may be stuck and the panel may have lost power, so both start afresh.
    loop {
        bus::free(&mut sda, &mut scl, &mut timer);
        let mut i2c = hal::I2C::i2c0(block, sda, scl, 400.kHz(), &mut chip.RESETS, system_clock);
        let interface = I2CDisplayInterface::new(bus::Checked(&mut i2c));
        let mut display = Ssd1306::new(interface, Panel {}, DisplayRotation::Rotate0);
        let mut outcome = display.init();
        while outcome.is_ok() {
            outcome = send(SHOW.begin_frame(PANEL, &mut rng), &mut display);
            if outcome.is_ok() {
                let Ok(()) = led.toggle();
            }
            SHOW.advance(&mut rng);
            watchdog.feed();
            timer.delay_ms(20);
        }
        (block, (sda, scl)) = i2c.free(&mut chip.RESETS);
        watchdog.feed();
        timer.delay_ms(100);
    }
}

/// Sends the columns that changed. After an error the frame is dropped, so the next is whole.
// Out of line, its stack is not added to that of stepping.
#[inline(never)]
fn send(
    frame: Frame<'_, Board, BinaryColor>,
    display: &mut Ssd1306<impl WriteOnlyDataCommand, Panel, BasicMode>,
) -> Result<(), DisplayError> {
    // A small panel is wired to the middle of the controller's 128 columns.
    let offset = Point::new(Panel::OFFSETX.into(), Panel::OFFSETY.into());
    for window in frame.pages() {
        let start = window.start() + offset;
        let end = window.end() + offset;
        display.set_draw_area((start.x as u8, start.y as u8), (end.x as u8, end.y as u8))?;
        for bytes in window.bytes() {
            display.draw(&bytes)?;
        }
    }
    frame.finish();
    Ok(())
}
