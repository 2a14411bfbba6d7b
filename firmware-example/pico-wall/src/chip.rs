//! Starting the chip, and the parts of it that the firmware uses.

pub use rp2040_hal::{self as hal, Timer};

use hal::{Watchdog, gpio, pac};

use crate::pins::Pins;

/// The drivers' timings assume this.
pub const CLOCK_HZ: u32 = 125_000_000;
const CRYSTAL_HZ: u32 = 12_000_000;

// `life firmware` puts the one that suits the config's `hardware` in its place.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_GENERIC_03H;

/// Two buffers of the same length: one is filled while DMA sends the other.
pub type Buffers = (&'static mut [u32], &'static mut [u32]);

pub struct Chip {
    pub pins: Pins,
    pub timer: Timer,
    pub watchdog: Watchdog,
    pub systick: pac::SYST,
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
        let timer = Timer::new(chip.TIMER, &mut chip.RESETS, &clocks);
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
