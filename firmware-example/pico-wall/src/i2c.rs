//! An I2C bus that only sends, on the panel's two pins: SDA and SCL.
//!
//! This uses the registers, because rp2040-hal 0.12 can stay stuck after a write that was not
//! answered, and keeps the pins that are needed to free the bus.

use embedded_hal::i2c::{self, ErrorKind, ErrorType, NoAcknowledgeSource, Operation};
use embedded_hal::{delay::DelayNs, digital::InputPin};
use embedded_life_wall::Config;
// I2C lines are only ever pulled low, or let go.
use crate::chip::hal::gpio::OutputEnableOverride::{self, Disable as LetGo, Enable as PullLow};
use crate::chip::hal::gpio::{DynPinId, FunctionI2c, OutputOverride, Pin, PullUp};
use crate::chip::hal::pac::{I2C0, I2C1, RESETS, i2c0::RegisterBlock};

use crate::chip::{CLOCK_HZ, Timer};
use crate::pins::Pins;

pub struct I2c<'a> {
    block: &'a RegisterBlock,
    sda: Pin<DynPinId, FunctionI2c, PullUp>,
    scl: Pin<DynPinId, FunctionI2c, PullUp>,
    timer: Timer,
}

impl<'a> I2c<'a> {
    pub fn new(
        config: &Config,
        pins: &mut Pins,
        blocks: &'a (I2C0, I2C1),
        timer: Timer,
        resets: &mut RESETS,
    ) -> Option<Self> {
        let mut gpios = config.gpios();
        let (sda, scl) = (gpios.next()??, gpios.next()??);
        // In cycles of 8 ns.
        let period = CLOCK_HZ.div_ceil(config.panel().model.spec().bus?.hz) as u16;
        resets.reset().modify(|_, reset| reset.i2c0().clear_bit().i2c1().clear_bit());
        while resets.reset_done().read().i2c0().bit_is_clear() {}
        while resets.reset_done().read().i2c1().bit_is_clear() {}
        // They take turns, two pins at a time.
        let block: &RegisterBlock = if sda.is_multiple_of(4) { &blocks.0 } else { &blocks.1 };
        // It comes out of reset as a controller in fast mode (RP2040 datasheet, section 4.3.17).
        // SAFETY: each value fits its field, and the block is not yet enabled.
        unsafe {
            // The block adds the spike filter and 8 cycles to these (section 4.3.14).
            block.ic_fs_scl_lcnt().write(|low| low.ic_fs_scl_lcnt().bits((period * 3).div_ceil(5)));
            block.ic_fs_scl_hcnt().write(|high| high.ic_fs_scl_hcnt().bits(period * 2 / 5 - 15));
            // Data is held for 300 ns after the clock falls.
            block.ic_sda_hold().write(|hold| hold.ic_sda_tx_hold().bits(38));
        }
        Some(Self { block, sda: pins.take(sda)?, scl: pins.take(scl)?, timer })
    }

    fn send(&mut self, address: u8, bytes: &[u8]) -> Result<(), ErrorKind> {
        if self.sda.as_input().is_low() == Ok(true) {
            self.free();
        }
        let block = self.block;
        block.ic_enable().write(|enable| enable.enable().clear_bit());
        // SAFETY: 7 bits fit the field, which may be written while the block is disabled.
        block.ic_tar().write(|target| unsafe { target.ic_tar().bits(address.into()) });
        block.ic_enable().write(|enable| enable.enable().set_bit());
        for (count, &byte) in (1..).zip(bytes) {
            while block.ic_status().read().tfnf().bit_is_clear() {}
            // SAFETY: any byte is valid data.
            block
                .ic_data_cmd()
                .write(|data| unsafe { data.dat().bits(byte).stop().bit(count == bytes.len()) });
        }
        let events = || block.ic_raw_intr_stat().read();
        while events().stop_det().bit_is_clear() && events().tx_abrt().bit_is_clear() {}
        while block.ic_status().read().mst_activity().bit_is_set() {}
        let was_answered = events().tx_abrt().bit_is_clear();
        // Reading this clears both. After an abort the block would otherwise send nothing more.
        block.ic_clr_intr().read();
        was_answered.then_some(()).ok_or(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown))
    }

    /// A panel that was cut off during its acknowledgement holds SDA low until the next clock. So SCL
    /// is pulsed while SDA reads low, nine times at most (NXP UM10204, section 3.1.16).
    fn free(&mut self) {
        self.sda.set_output_override(OutputOverride::AlwaysLow);
        self.scl.set_output_override(OutputOverride::AlwaysLow);
        self.set_lines(LetGo, LetGo);
        for _ in 0..9 {
            if self.sda.as_input().is_high() == Ok(true) {
                break;
            }
            self.set_lines(PullLow, LetGo);
            self.set_lines(LetGo, LetGo);
        }
        // A STOP ends the old transfer: SDA rises while SCL is high.
        self.set_lines(PullLow, PullLow);
        self.set_lines(LetGo, PullLow);
        self.set_lines(LetGo, LetGo);

        self.sda.set_output_override(OutputOverride::DontInvert);
        self.scl.set_output_override(OutputOverride::DontInvert);
        self.set_lines(OutputEnableOverride::Normal, OutputEnableOverride::Normal);
        // The block has seen that STOP too, and must not take it for the end of the next write.
        self.block.ic_clr_intr().read();
    }

    fn set_lines(&mut self, clock: OutputEnableOverride, data: OutputEnableOverride) {
        self.scl.set_output_enable_override(clock);
        self.sda.set_output_enable_override(data);
        self.timer.delay_us(5);
    }
}

impl ErrorType for I2c<'_> {
    type Error = ErrorKind;
}

impl i2c::I2c for I2c<'_> {
    fn transaction(
        &mut self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), ErrorKind> {
        match operations {
            [Operation::Write(bytes)] if !bytes.is_empty() => self.send(address, bytes),
            _ => Err(ErrorKind::Other),
        }
    }
}
