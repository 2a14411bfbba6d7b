//! An I2C bus that notices a missing panel, and frees a stuck one.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::InputPin;
use embedded_hal::i2c::{ErrorKind, ErrorType, I2c, Operation};
// I2C lines are only ever pulled low, or let go.
use rp2040_hal::gpio::OutputEnableOverride::{Disable as LetGo, Enable as PullLow};
use rp2040_hal::gpio::{FunctionI2c, OutputEnableOverride, OutputOverride, Pin, PullUp, bank0};
use rp2040_hal::{I2C, pac::I2C0};

pub type Sda = Pin<bank0::Gpio4, FunctionI2c, PullUp>;
pub type Scl = Pin<bank0::Gpio5, FunctionI2c, PullUp>;

const FIFO_LEN: u32 = 16;

/// Frees a bus that a panel is holding, which restarting the Pico does not.
///
/// A panel that was cut off during its acknowledgement holds SDA low until the next clock. So SCL
/// is pulsed while SDA reads low, nine times at most (NXP UM10204, section 3.1.16). Pulsing any
/// further would clock in a byte and end on the next acknowledgement. A STOP then ends the old
/// transfer.
pub fn free(sda: &mut Sda, scl: &mut Scl, delay: &mut impl DelayNs) {
    sda.set_output_override(OutputOverride::AlwaysLow);
    scl.set_output_override(OutputOverride::AlwaysLow);
    let mut set = |sda: &mut Sda, clock, data| set_lines(sda, scl, clock, data, delay);
    set(sda, LetGo, LetGo);
    for _ in 0..9 {
        let Ok(is_free) = sda.as_input().is_high();
        if is_free {
            break;
        }
        set(sda, PullLow, LetGo);
        set(sda, LetGo, LetGo);
    }
    // A STOP is SDA rising while SCL is high.
    set(sda, PullLow, PullLow);
    set(sda, LetGo, PullLow);
    set(sda, LetGo, LetGo);

    sda.set_output_override(OutputOverride::DontInvert);
    scl.set_output_override(OutputOverride::DontInvert);
    sda.set_output_enable_override(OutputEnableOverride::Normal);
    scl.set_output_enable_override(OutputEnableOverride::Normal);
}

// One copy of this takes less flash than six.
#[inline(never)]
fn set_lines(
    sda: &mut Sda,
    scl: &mut Scl,
    clock: OutputEnableOverride,
    data: OutputEnableOverride,
    delay: &mut impl DelayNs,
) {
    scl.set_output_enable_override(clock);
    sda.set_output_enable_override(data);
    delay.delay_us(5);
}

/// Writes through the HAL's driver, and reports every write that was not answered.
///
/// rp2040-hal 0.12 returns `Ok` for those. It does not look for an abort while its FIFO has room,
/// and once the FIFO is full it clears the abort before it reports it.
pub struct Checked<'a>(pub &'a mut I2C<I2C0, (Sda, Scl)>);

impl ErrorType for Checked<'_> {
    type Error = ErrorKind;
}

impl I2c for Checked<'_> {
    fn transaction(&mut self, address: u8, steps: &mut [Operation<'_>]) -> Result<(), ErrorKind> {
        // The panel's driver only ever writes.
        let [Operation::Write(bytes)] = steps else {
            return Err(ErrorKind::Other);
        };
        // SAFETY: the driver that owns these registers is ours. While it runs, they are only read.
        let registers = unsafe { I2C0::steal() };
        // The HAL fetches one byte ahead, so room for two keeps the FIFO from ever being full.
        let wait_for_room = |_: &u8| while registers.ic_txflr().read().bits() > FIFO_LEN - 2 {};
        let sent = self.0.write_iter(address, bytes.iter().copied().inspect(wait_for_room));
        if sent.is_ok() && registers.ic_tx_abrt_source().read().bits() == 0 {
            return Ok(());
        }
        // Reading this clears the abort, without which the controller sends nothing more.
        registers.ic_clr_tx_abrt().read();
        Err(ErrorKind::Other)
    }
}
