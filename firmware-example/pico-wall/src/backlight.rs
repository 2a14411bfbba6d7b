//! A TFT's backlight, on any pin. The HAL's PWM needs to know its pin when it is compiled.

use core::convert::Infallible;

use embedded_hal::pwm::{ErrorType, SetDutyCycle};

use crate::chip::hal::gpio::{FunctionPwm, PullDown};
use crate::chip::hal::pac::{PWM, RESETS, pwm::CH};
use crate::pins::Pins;

pub struct Backlight<'a>(&'a CH);

impl<'a> Backlight<'a> {
    /// It starts dark. Its 65,535 steps repeat 1,900 times a second.
    pub fn new(gpio: u8, pins: &mut Pins, pwm: &'a PWM, resets: &mut RESETS) -> Option<Self> {
        resets.reset().modify(|_, reset| reset.pwm().clear_bit());
        while resets.reset_done().read().pwm().bit_is_clear() {}
        // The eight counters take turns, two pins at a time.
        let counter = pwm.ch(usize::from(gpio / 2 % 8));
        // SAFETY: any 16 bits are a valid top. This one lets the highest duty keep the pin high.
        counter.top().write(|top| unsafe { top.top().bits(u16::MAX - 1) });
        counter.csr().write(|control| control.en().set_bit());
        pins.take::<FunctionPwm, PullDown>(gpio)?;
        Some(Self(counter))
    }
}

impl ErrorType for Backlight<'_> {
    type Error = Infallible;
}

impl SetDutyCycle for Backlight<'_> {
    fn max_duty_cycle(&self) -> u16 {
        u16::MAX
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Infallible> {
        // SAFETY: any 16 bits are a valid level. Only one of the counter's two outputs has a pin.
        self.0.cc().write(|levels| unsafe { levels.a().bits(duty).b().bits(duty) });
        Ok(())
    }
}
