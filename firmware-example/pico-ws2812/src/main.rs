//! The gallery on a Raspberry Pi Pico with a 16x16 serpentine WS2812 matrix.
//!
//! Wiring: GP19 to DIN through a 74AHCT125 on 5 V, 5V to VBUS, GND to GND. A higher cap needs a
//! supply of its own. GP18 carries an unused clock. The Pico's LED changes with each frame that is sent.
#![no_std]
#![no_main]

mod entropy;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_hal::{delay::DelayNs, digital::StatefulOutputPin};
use embedded_life::show::{Lighting, programmes::GALLERY, programmes::GalleryShow};
use embedded_life::{Grid, Style, Theme, draw::Wiring};
use panic_halt as _;
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};
use rp2040_hal::{self as hal, Clock, fugit::RateExtU32, gpio::FunctionSpi};
use smart_leds::{RGB8, SmartLedsWrite};
use ws2812_spi::prerendered::Ws2812;

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

const CRYSTAL_HZ: u32 = 12_000_000;
const WIRING: Wiring = Wiring::rows(16, 16).serpentine();
/// USB gives 500 mA, of which the Pico and 256 dark LEDs take about 310.
const LIGHTING: Lighting = Lighting::new(255).with_milliamps(190);
/// The driver sends each LED as 12 bytes of SPI.
const WIRE_BYTES: usize = 16 * 16 * 12;

#[hal::entry]
fn main() -> ! {
    // `entry` turns this into a `&'static mut`, so the boards never touch the stack.
    // With a blank style it is all zeros, and so takes no flash.
    static mut SHOW: GalleryShow<Grid<16, 16>, Rgb888> =
        GalleryShow::new(Style::blank(Rgb888::BLACK));
    static mut WIRE: [u8; WIRE_BYTES] = [0; WIRE_BYTES];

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
        // This gives pulses of 304 and 912 ns. At 3 MHz the long one is past its limit of 1,000.
        3_300.kHz(),
        ws2812_spi::MODE,
    );
    // A pause in mid-frame would latch the LEDs, so this driver works out every byte first.
    let mut matrix = Ws2812::new(bus, WIRE);

    SHOW.set_style(Theme::FIRE.aged_style());
    SHOW.set_programme(GALLERY).unwrap();
    SHOW.set_lighting(Some(LIGHTING));
    loop {
        let frame = SHOW.begin_frame(WIRING.bounding_box(), &mut rng);
        let colors = frame.strip(WIRING).map(|color| RGB8::new(color.r(), color.g(), color.b()));
        matrix.write(colors).expect("`WIRE` holds every LED");
        frame.finish();
        let Ok(()) = led.toggle();
        SHOW.advance(&mut rng);
        timer.delay_ms(80);
    }
}
