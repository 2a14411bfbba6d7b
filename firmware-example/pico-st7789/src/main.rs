//! The Life show on a Raspberry Pi Pico with a 320x240 ST7789 colour panel, and no frame buffer.
//!
//! Wiring: DC to GP16, CS to GP17, SCK to GP18, MOSI to GP19, RST to GP20, VCC and the backlight
//! to 3V3, GND to GND. The Pico's LED changes with each frame that is sent, panel or no panel.
#![no_std]
#![no_main]

mod entropy;

use embedded_graphics::pixelcolor::{Rgb565, RgbColor};
use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin, spi::MODE_0};
use embedded_hal_bus::spi::ExclusiveDevice;
use embedded_life::show::{Event, Stage};
use embedded_life::{Grid, Show, Style};
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use mipidsi::{Builder, interface::SpiInterface, models::ST7789};
use panic_halt as _;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use rp2040_hal::{self as hal, Clock, fugit::RateExtU32, gpio::FunctionSpi};

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

const CRYSTAL_HZ: u32 = 12_000_000;
const STYLE: Style<Rgb565> =
    Style::new(Rgb565::new(31, 40, 4), Rgb565::new(0, 0, 3)).with_cell_size(4).with_window_cost(6);

#[hal::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`, so the boards never touch the stack.
    // With a blank style it is all zeros, and so takes no flash.
    static mut SHOW: Show<Grid<80, 60>, Rgb565> = Show::new(Style::blank(Rgb565::BLACK));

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

    let mosi = pins.gpio19.into_function::<FunctionSpi>();
    let sck = pins.gpio18.into_function::<FunctionSpi>();
    let bus = hal::Spi::<_, _, _, 8>::new(chip.SPI0, (mosi, sck)).init(
        &mut chip.RESETS,
        clocks.peripheral_clock.freq(),
        31_250.kHz(),
        // A module with no CS pin stays blank unless this is `MODE_3`.
        MODE_0,
    );
    let Ok(mut spi) = ExclusiveDevice::new(bus, pins.gpio17.into_push_pull_output(), timer);
    let mut dc = pins.gpio16.into_push_pull_output();
    let mut reset = pins.gpio20.into_push_pull_output();
    let mut buffer = [0; 256];

    SHOW.set_style(STYLE);
    // SPI has no acknowledgement, so neither a spoilt byte nor a panel that lost power can be
    // noticed. The panel is set up afresh before every game, while it is dark anyway.
    loop {
        let panel = Builder::new(ST7789, SpiInterface::new(&mut spi, &mut dc, &mut buffer))
            .reset_pin(&mut reset)
            .orientation(Orientation::new().rotate(Rotation::Deg90))
            .invert_colors(ColorInversion::Inverted)
            .init(&mut timer);
        let Ok(mut display) = panel else { continue };
        SHOW.invalidate();
        while SHOW.frame(&mut display, &mut rng).is_ok() {
            let Ok(()) = led.toggle();
            let has_begun = matches!(SHOW.take_event(), Some(Event::Began { .. }));
            if has_begun && SHOW.stage() == Stage::Entering {
                break;
            }
            timer.delay_ms(40);
        }
    }
}
