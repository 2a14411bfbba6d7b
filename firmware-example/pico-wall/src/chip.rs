//! Starting the chip, and the parts of it that the firmware uses. Only this file knows which it is.

#[cfg(rp2350)]
pub use rp235x_hal as hal;
#[cfg(rp2040)]
pub use rp2040_hal::{self as hal, Timer};
#[cfg(rp2350)]
pub type Timer = hal::Timer<hal::timer::CopyableTimer0>;

use cortex_m::peripheral::SYST;
use hal::clocks::ClocksManager;
use hal::fugit::HertzU32;
use hal::pll::{PLLConfig, common_configs::PLL_USB_48MHZ, setup_pll_blocking};
use hal::{Watchdog, gpio, pac};

use crate::pins::Pins;

/// The drivers' timings assume this, so an RP2350 does not run at its usual 150 MHz.
pub const CLOCK_HZ: u32 = 125_000_000;
const SYSTEM_PLL: PLLConfig =
    PLLConfig { vco_freq: HertzU32::MHz(1500), refdiv: 1, post_div1: 6, post_div2: 2 };
const CRYSTAL: HertzU32 = HertzU32::MHz(12);

// `life firmware` puts the one that suits the config's `hardware` in its place.
#[cfg(rp2040)]
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

#[cfg(rp2350)]
#[unsafe(link_section = ".image_def")]
#[used]
static IMAGE_DEF: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

/// Two buffers of the same length: one is filled while DMA sends the other.
pub type Buffers = (&'static mut [u32], &'static mut [u32]);

pub struct Chip {
    pub pins: Pins,
    pub timer: Timer,
    pub watchdog: Watchdog,
    pub systick: SYST,
    pub resets: pac::RESETS,
    pub rosc: pac::ROSC,
    pub adc: pac::ADC,
    pub dma: pac::DMA,
    pub pio: pac::PIO0,
    pub pwm: pac::PWM,
    pub i2c: (pac::I2C0, pac::I2C1),
    pub spi: (pac::SPI0, pac::SPI1),
}

impl Chip {
    pub fn start() -> Self {
        let mut chip = pac::Peripherals::take().unwrap();
        let mut watchdog = Watchdog::new(chip.WATCHDOG);
        let resets = &mut chip.RESETS;
        let crystal = hal::xosc::setup_xosc_blocking(chip.XOSC, CRYSTAL).ok().unwrap();
        // The timer and the watchdog count microseconds.
        watchdog.enable_tick_generation(CRYSTAL.to_MHz() as _);
        let mut clocks = ClocksManager::new(chip.CLOCKS);
        let system = setup_pll_blocking(chip.PLL_SYS, CRYSTAL, SYSTEM_PLL, &mut clocks, resets)
            .ok()
            .unwrap();
        // The ADC runs from this one.
        let usb = setup_pll_blocking(chip.PLL_USB, CRYSTAL, PLL_USB_48MHZ, &mut clocks, resets)
            .ok()
            .unwrap();
        clocks.init_default(&crystal, &system, &usb).ok().unwrap();

        #[cfg(rp2040)]
        let timer = Timer::new(chip.TIMER, resets, &clocks);
        #[cfg(rp2350)]
        let timer = Timer::new_timer0(chip.TIMER0, resets, &clocks);
        let bank = hal::Sio::new(chip.SIO).gpio_bank0;
        Self {
            pins: Pins::new(gpio::Pins::new(
                chip.IO_BANK0,
                chip.PADS_BANK0,
                bank,
                &mut chip.RESETS,
            )),
            timer,
            watchdog,
            systick: cortex_m::Peripherals::take().unwrap().SYST,
            resets: chip.RESETS,
            rosc: chip.ROSC,
            adc: chip.ADC,
            dma: chip.DMA,
            pio: chip.PIO0,
            pwm: chip.PWM,
            i2c: (chip.I2C0, chip.I2C1),
            spi: (chip.SPI0, chip.SPI1),
        }
    }
}
