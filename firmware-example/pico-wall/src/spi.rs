//! An SPI bus that only sends, on the panel's first two pins: clock and data.
//!
//! The HAL's own waits for each byte to come back. This one hands its bytes to DMA and returns.

use core::sync::atomic::{Ordering, compiler_fence};

use embedded_hal::spi::{ErrorKind, ErrorType, SpiBus};
use embedded_life_drivers::PACKET_BYTES;
use embedded_life_wall::{Config, Family};

use crate::chip::CLOCK_HZ;
use crate::chip::hal::gpio::{FunctionSpi, PullNone};
use crate::chip::hal::pac::dma::{CH, ch::ch_ctrl_trig::TREQ_SEL_A};
use crate::chip::hal::pac::{DMA, RESETS, SPI0, SPI1, spi0::RegisterBlock};
use crate::pins::Pins;

const FIFO_BYTES: usize = 8;

/// Aligned, it can be filled a word at a time.
#[repr(align(4))]
struct Buffer([u8; PACKET_BYTES]);

pub struct Spi<'a> {
    block: &'a RegisterBlock,
    channel: &'a CH,
    /// What paces the channel.
    request: TREQ_SEL_A,
    /// A copy of the bytes that are being sent.
    buffer: &'static mut Buffer,
}

impl<'a> Spi<'a> {
    pub fn new(
        config: &Config,
        pins: &mut Pins,
        blocks: &'a (SPI0, SPI1),
        dma: &'a DMA,
        resets: &mut RESETS,
    ) -> Option<Self> {
        let mut gpios = config.gpios();
        let (clock, data) = (gpios.next()??, gpios.next()??);
        resets
            .reset()
            .modify(|_, reset| reset.spi0().clear_bit().spi1().clear_bit().dma().clear_bit());
        while resets.reset_done().read().spi0().bit_is_clear() {}
        while resets.reset_done().read().spi1().bit_is_clear() {}
        while resets.reset_done().read().dma().bit_is_clear() {}
        // They take turns, eight pins at a time.
        let (block, request): (&RegisterBlock, _) = match clock / 8 % 2 {
            0 => (&blocks.0, TREQ_SEL_A::SPI0_TX),
            _ => (&blocks.1, TREQ_SEL_A::SPI1_TX),
        };
        let spec = config.panel().model.spec();
        let divisor = (CLOCK_HZ / 2).div_ceil(spec.bus?.hz);
        // Modes 0 and 3 both sample on the rising edge. A TFT with no select pin needs its clock to rest high.
        let is_mode_3 = spec.family == Family::Tft;
        // SAFETY: each value fits its field, and the block is not yet enabled.
        unsafe {
            block.sspcpsr().write(|prescale| prescale.cpsdvsr().bits(2));
            block.sspcr0().write(|control| {
                control
                    .dss()
                    .bits(8 - 1)
                    .scr()
                    .bits(divisor as u8 - 1)
                    .spo()
                    .bit(is_mode_3)
                    .sph()
                    .bit(is_mode_3)
            });
        }
        block.sspdmacr().write(|dma| dma.txdmae().set_bit());
        block.sspcr1().write(|control| control.sse().set_bit());
        pins.take::<FunctionSpi, PullNone>(clock)?;
        pins.take::<FunctionSpi, PullNone>(data)?;
        let buffer = cortex_m::singleton!(: Buffer = Buffer([0; PACKET_BYTES]))?;
        Some(Self { block, channel: dma.ch(0), request, buffer })
    }

    fn wait_for_dma(&self) {
        while self.channel.ch_ctrl_trig().read().busy().bit_is_set() {}
        compiler_fence(Ordering::SeqCst);
    }

    fn start_dma(&mut self, bytes: &[u8]) {
        self.buffer.0[..bytes.len()].copy_from_slice(bytes);
        compiler_fence(Ordering::SeqCst);
        // SAFETY: the channel is idle. It reads only the buffer, which is static and is not filled
        // again until the channel is done, and writes only the bus's FIFO.
        unsafe {
            self.channel.ch_read_addr().write(|from| from.bits(self.buffer.0.as_ptr() as u32));
            self.channel.ch_write_addr().write(|to| to.bits(self.block.sspdr().as_ptr() as u32));
            self.channel.ch_trans_count().write(|count| count.bits(bytes.len() as u32));
        }
        self.channel.ch_ctrl_trig().write(|control| {
            control
                .data_size()
                .size_byte()
                .incr_read()
                .set_bit()
                .treq_sel()
                .variant(self.request)
                .en()
                .set_bit()
        });
    }
}

impl ErrorType for Spi<'_> {
    type Error = ErrorKind;
}

impl SpiBus for Spi<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), ErrorKind> {
        if bytes.len() > FIFO_BYTES {
            for piece in bytes.chunks(PACKET_BYTES) {
                self.wait_for_dma();
                self.start_dma(piece);
            }
            return Ok(());
        }
        self.wait_for_dma();
        for &byte in bytes {
            while self.block.sspsr().read().tnf().bit_is_clear() {}
            // SAFETY: any byte is valid data.
            self.block.sspdr().write(|data| unsafe { data.data().bits(byte.into()) });
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.wait_for_dma();
        while self.block.sspsr().read().bsy().bit_is_set() {}
        Ok(())
    }

    // No wire comes back from the panel.

    fn read(&mut self, _: &mut [u8]) -> Result<(), ErrorKind> {
        Err(ErrorKind::Other)
    }

    fn transfer(&mut self, read: &mut [u8], _: &[u8]) -> Result<(), ErrorKind> {
        self.read(read)
    }

    fn transfer_in_place(&mut self, bytes: &mut [u8]) -> Result<(), ErrorKind> {
        self.read(bytes)
    }
}
