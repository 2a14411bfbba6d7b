//! An SPI bus that only sends. Its pins are the first three of the panel's: clock, data and select.

use embedded_hal::digital::OutputPin;
use embedded_hal::spi::{MODE_0, MODE_3, SpiBus};
use embedded_life_wall::{Config, Family};
use rp2040_hal::fugit::RateExtU32;
use rp2040_hal::gpio::{DynPinId, FunctionSpi, Pin, PullNone};
use rp2040_hal::pac::{RESETS, SPI0, SPI1};
use rp2040_hal::spi::{self, Enabled, SpiDevice, ValidatedPinSck, ValidatedPinTx};

use crate::pins::{Output, Pins};

type SpiPin = Pin<DynPinId, FunctionSpi, PullNone>;
type Running<D> = spi::Spi<Enabled, D, (ValidatedPinTx<SpiPin, D>, ValidatedPinSck<SpiPin, D>)>;

/// The chip has two, and each pin belongs to one of them.
enum Block {
    First(Running<SPI0>),
    Second(Running<SPI1>),
}

pub struct Spi {
    block: Block,
    select: Output,
}

impl Spi {
    pub fn new(
        config: &Config,
        pins: &mut Pins,
        blocks: (SPI0, SPI1),
        resets: &mut RESETS,
    ) -> Option<Self> {
        let select = pins.high_output(config.gpios().nth(2)?)?;
        // They take turns, eight pins at a time.
        let block = match config.gpios().next()? / 8 % 2 {
            0 => Block::First(start(blocks.0, config, pins, resets)?),
            _ => Block::Second(start(blocks.1, config, pins, resets)?),
        };
        Some(Self { block, select })
    }

    /// Selects the panel for as long as `send` takes.
    pub fn transaction(&mut self, send: impl FnOnce(&mut Self)) {
        let Ok(()) = self.select.set_low();
        send(self);
        let Ok(()) = self.select.set_high();
    }

    /// Returns once the last bit is out.
    pub fn write(&mut self, bytes: &[u8]) {
        let Ok(()) = match &mut self.block {
            Block::First(bus) => bus.write(bytes).and(bus.flush()),
            Block::Second(bus) => bus.write(bytes).and(bus.flush()),
        };
    }
}

fn start<D: SpiDevice>(
    block: D,
    config: &Config,
    pins: &mut Pins,
    resets: &mut RESETS,
) -> Option<Running<D>> {
    let mut gpios = config.gpios();
    let clock = ValidatedPinSck::validate(pins.take(gpios.next()?)?, &block).ok()?;
    let data = ValidatedPinTx::validate(pins.take(gpios.next()?)?, &block).ok()?;
    let spec = config.panel().model.spec();
    // Both sample on the rising edge. A TFT with no select pin needs its clock to rest high.
    let mode = if spec.family == Family::Tft { MODE_3 } else { MODE_0 };
    Some(spi::Spi::new(block, (data, clock)).init(resets, 125.MHz(), spec.bus?.hz.Hz(), mode))
}
