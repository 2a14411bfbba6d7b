//! Noticing that the panel did not answer.
//!
//! rp2040-hal 0.12 looks for an aborted write only while its FIFO is full, so it reports most
//! unanswered writes as successes. This asks the controller after every one.

use embedded_hal::i2c::{Error, ErrorKind, ErrorType, I2c, Operation};
use rp2040_hal::pac::I2C0;

/// Wraps the HAL's driver for I2C0.
pub struct CheckedI2c0<T>(pub T);

impl<T> ErrorType for CheckedI2c0<T> {
    type Error = ErrorKind;
}

impl<T: I2c> I2c for CheckedI2c0<T> {
    fn transaction(
        &mut self,
        address: u8,
        operations: &mut [Operation<'_>],
    ) -> Result<(), ErrorKind> {
        self.0.transaction(address, operations).map_err(|error| error.kind())?;
        // SAFETY: the driver that owns these registers is ours, and is between transactions.
        let registers = unsafe { I2C0::steal() };
        if registers.ic_tx_abrt_source().read().bits() == 0 {
            return Ok(());
        }
        // Reading this clears the abort, without which the controller sends nothing more.
        registers.ic_clr_tx_abrt().read();
        Err(ErrorKind::Other)
    }
}
