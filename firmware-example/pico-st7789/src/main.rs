//! Life on a Raspberry Pi Pico with a 320x240 ST7789 colour panel, and no frame buffer.
//!
//! Wiring: DC to GP16, CS to GP17, SCK to GP18, MOSI to GP19, RST to GP20, VCC and the backlight
//! to 3V3, GND to GND. The Pico's LED changes with each frame that reaches the panel.
#![no_std]
#![no_main]

mod entropy;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin, spi::MODE_0};
use embedded_hal_bus::spi::ExclusiveDevice;
use embedded_life::{Grid, Player, Style};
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

/// SPI has no acknowledgement, so a byte spoilt on the wire goes unnoticed. A whole frame every
/// so often repairs the picture.
const FRAMES_BETWEEN_REPAINTS: u32 = 1000;

#[hal::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`, so the boards never touch the stack.
    static mut PLAYER: Player<Grid<80, 60>, Rgb565> = Player::new(STYLE);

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

    let (mosi, sck) =
        (pins.gpio19.into_function::<FunctionSpi>(), pins.gpio18.into_function::<FunctionSpi>());
    let bus = hal::Spi::<_, _, _, 8>::new(chip.SPI0, (mosi, sck)).init(
        &mut chip.RESETS,
        clocks.peripheral_clock.freq(),
        31_250.kHz(),
        MODE_0,
    );
    let Ok(mut spi) = ExclusiveDevice::new(bus, pins.gpio17.into_push_pull_output(), timer);
    let mut dc = pins.gpio16.into_push_pull_output();
    let mut reset = pins.gpio20.into_push_pull_output();
    let mut buffer = [0; 256];

    loop {
        // The driver only borrows the bus and the pins, so after an error it can be built afresh.
        let panel = Builder::new(ST7789, SpiInterface::new(&mut spi, &mut dc, &mut buffer))
            .reset_pin(&mut reset)
            .orientation(Orientation::new().rotate(Rotation::Deg90))
            .invert_colors(ColorInversion::Inverted)
            .init(&mut timer);
        if let Ok(mut display) = panel {
            for frame in (0..FRAMES_BETWEEN_REPAINTS).cycle() {
                if frame == 0 {
                    PLAYER.invalidate();
                }
                if PLAYER.frame(&mut display, &mut rng).is_err() {
                    break;
                }
                let Ok(()) = led.toggle();
                timer.delay_ms(40);
            }
        }
        timer.delay_ms(100);
    }
}
