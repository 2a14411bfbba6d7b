//! Pins by number, since the config chooses them at run time.

use crate::chip::hal::gpio::{self, DynPinId, Function, FunctionNull, Pin, PullDown, PullType};
use embedded_hal::digital::OutputPin;

pub type Output = Pin<DynPinId, gpio::FunctionSioOutput, gpio::PullNone>;
type Unused = Pin<DynPinId, FunctionNull, PullDown>;

/// Those that have not been taken.
pub struct Pins([Option<Unused>; 30]);

impl Pins {
    pub fn new(pins: gpio::Pins) -> Self {
        // Each pin has a type of its own, so no loop can visit them.
        macro_rules! numbered {
            ($($name:ident)+) => { [$(Some(pins.$name.into_dyn_pin())),+] };
        }
        Self(numbered!(
            gpio0 gpio1 gpio2 gpio3 gpio4 gpio5 gpio6 gpio7 gpio8 gpio9 gpio10 gpio11 gpio12 gpio13 gpio14
            gpio15 gpio16 gpio17 gpio18 gpio19 gpio20 gpio21 gpio22 gpio23 gpio24 gpio25 gpio26 gpio27
            gpio28 gpio29
        ))
    }

    /// `None` if there is no such pin, it has been taken, or it cannot do that job.
    pub fn take<F: Function, P: PullType>(&mut self, number: u8) -> Option<Pin<DynPinId, F, P>> {
        let pin = self.0.get_mut(usize::from(number))?.take()?;
        pin.into_pull_type().try_into_function().ok()
    }

    pub fn high_output(&mut self, number: u8) -> Option<Output> {
        let mut pin: Output = self.take(number)?;
        let Ok(()) = pin.set_high();
        Some(pin)
    }
}
