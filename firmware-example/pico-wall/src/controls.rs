//! The button, the light sensor and the board's LED. Any may be missing.

use cortex_m::peripheral::SYST;
use embedded_hal::digital::OutputPin;
use embedded_life_drivers::Dimmer;
use embedded_life_wall::{Config, Pin, pico};

use crate::button;
use crate::chip::hal::adc::{Adc, AdcPin};
use crate::chip::hal::gpio::{FunctionSioInput, PullNone};
use crate::chip::hal::pac::{ADC, RESETS};
use crate::pins::{Output, Pins};

const BLINK_MILLIS: u64 = 128;

/// What the LED tells.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    /// It is lit.
    Playing,
    /// It is dark, as the panel is.
    Out,
    /// It blinks.
    NoAnswer,
}

pub struct Controls {
    pub dimmer: Dimmer,
    sensor: Option<Adc>,
    next_reading: u64,
    /// With whether it lights while its pin is low.
    led: Option<(Output, bool)>,
}

impl Controls {
    pub fn new(
        config: &Config,
        pins: &mut Pins,
        adc: ADC,
        systick: SYST,
        resets: &mut RESETS,
    ) -> Option<Self> {
        let mut controls =
            Self { dimmer: Dimmer::new(config), sensor: None, next_reading: 0, led: None };
        if let Some(Pin::Gpio(number)) = config.sensor {
            let pin = AdcPin::new(pins.take::<FunctionSioInput, PullNone>(number)?).ok()?;
            controls.sensor.insert(Adc::new(adc, resets)).free_running(&pin);
        }
        if let Some(Pin::Gpio(number)) = config.button {
            button::watch(pins.take(number)?, systick);
        }
        if let Some(led) = pico::led(config) {
            controls.led = Some((pins.high_output(led.gpio)?, led.is_active_low));
        }
        Some(controls)
    }

    /// Call this often.
    pub fn poll(&mut self, millis: u64, status: Status) {
        if let Some(adc) = self.sensor.as_ref().filter(|_| millis >= self.next_reading) {
            self.dimmer.sense(adc.read_single().unwrap_or(u16::MAX));
            self.next_reading = millis + u64::from(Dimmer::SENSE_MILLIS);
        }
        if let Some((pin, is_active_low)) = &mut self.led {
            let is_lit = match status {
                Status::Playing => true,
                Status::Out => false,
                Status::NoAnswer => (millis / BLINK_MILLIS).is_multiple_of(2),
            };
            let Ok(()) = pin.set_state((is_lit != *is_active_low).into());
        }
    }
}
