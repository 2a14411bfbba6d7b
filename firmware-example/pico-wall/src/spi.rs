//! An SPI bus that only sends, on the panel's first two pins: clock and data.
//!
//! The HAL's own waits for each byte to come back. This one does not, and can send by DMA.

use core::sync::atomic::{Ordering, compiler_fence};

use embedded_hal::spi::{ErrorKind, ErrorType, SpiBus};
use embedded_life_wall::{Config, Family};

use crate::chip::CLOCK_HZ;
use crate::chip::hal::gpio::{FunctionSpi, PullNone};
use crate::chip::hal::pac::dma::ch::ch_ctrl_trig::TREQ_SEL_A;
use crate::chip::hal::pac::{DMA, RESETS, SPI0, SPI1, spi0::RegisterBlock};
use crate::pins::Pins;

pub struct Spi {
    blocks: (SPI0, SPI1),
    is_first: bool,
    dma: DMA,
}

impl Spi {
    pub fn new(
        config: &Config,
        pins: &mut Pins,
        blocks: (SPI0, SPI1),
        dma: DMA,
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
        let bus = Self { blocks, is_first: (clock / 8).is_multiple_of(2), dma };
        let block = bus.block();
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
        // SAFETY: this is the bit of channel 0.
        bus.dma.inte0().write(|channels| unsafe { channels.bits(1) });
        Some(bus)
    }

    fn block(&self) -> &RegisterBlock {
        if self.is_first { &self.blocks.0 } else { &self.blocks.1 }
    }

    /// Whether DMA has yet to hand over some bytes. When it has done so, it raises `DMA_IRQ_0`.
    pub fn is_sending(&self) -> bool {
        self.dma.ch(0).ch_ctrl_trig().read().busy().bit_is_set()
    }

    pub fn clear_interrupt(&self) {
        // SAFETY: this is the bit of channel 0.
        self.dma.ints0().write(|channels| unsafe { channels.bits(1) });
    }

    /// Starts to send `len` bytes by DMA.
    ///
    /// # Safety
    ///
    /// It must not be sending already, and the bytes must stay as they are for as long as it is.
    pub unsafe fn start(&mut self, address: u32, len: u32) {
        let request = if self.is_first { TREQ_SEL_A::SPI0_TX } else { TREQ_SEL_A::SPI1_TX };
        let channel = self.dma.ch(0);
        compiler_fence(Ordering::SeqCst);
        // SAFETY: the channel reads only those bytes, and writes only the bus's FIFO.
        unsafe {
            channel.ch_read_addr().write(|from| from.bits(address));
            channel.ch_write_addr().write(|to| to.bits(self.block().sspdr().as_ptr() as u32));
            channel.ch_trans_count().write(|count| count.bits(len));
        }
        channel.ch_ctrl_trig().write(|control| {
            control
                .data_size()
                .size_byte()
                .incr_read()
                .set_bit()
                .treq_sel()
                .variant(request)
                .en()
                .set_bit()
        });
    }
}

impl ErrorType for Spi {
    type Error = ErrorKind;
}

impl SpiBus for Spi {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), ErrorKind> {
        let block = self.block();
        for &byte in bytes {
            while block.sspsr().read().tnf().bit_is_clear() {}
            // SAFETY: any byte is valid data.
            block.sspdr().write(|data| unsafe { data.data().bits(byte.into()) });
        }
        Ok(())
    }

    #[inline(always)]
    fn flush(&mut self) -> Result<(), ErrorKind> {
        while self.block().sspsr().read().bsy().bit_is_set() {}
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
