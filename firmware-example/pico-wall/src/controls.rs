//! The button and the light sensor. Either may be missing.

use embedded_hal::digital::InputPin;
use embedded_life_wall::Config;
use rp2040_hal::adc::{Adc, AdcPin};
use rp2040_hal::gpio::{DynPinId, FunctionSioInput, Pin, PullNone, PullUp};
use rp2040_hal::pac::{ADC, RESETS};

use crate::pins::Pins;

/// Times are in microseconds. A shorter press than this is the contacts bouncing.
const SHORTEST_PRESS: u64 = 20_000;
/// For each time that the button is held this long, the brightness takes a step.
const LONG_PRESS: u64 = 700_000;
const SAMPLE_INTERVAL: u64 = 10_000;
/// Each sample moves the average by one part in this many, so that a shadow does not show.
const SMOOTHING: u32 = 128;
const FULL_READING: u32 = 4095;
/// Shares of the config's brightness, out of 255.
const STEPS: [u32; 4] = [255, 170, 100, 50];
const IN_THE_DARK: u32 = 40;

pub struct Controls {
    button: Option<Pin<DynPinId, FunctionSioInput, PullUp>>,
    /// When the button went down, and how many steps it has been held for.
    press: Option<(u64, u64)>,
    step: usize,
    sensor: Option<Adc>,
    next_sample: u64,
    /// The average reading, times `SMOOTHING`.
    ambient: u32,
}

impl Controls {
    pub fn new(config: &Config, pins: &mut Pins, adc: ADC, resets: &mut RESETS) -> Option<Self> {
        let ambient = FULL_READING * SMOOTHING;
        let mut controls =
            Self { button: None, press: None, step: 0, sensor: None, next_sample: 0, ambient };
        if let Some(number) = config.sensor {
            let pin = AdcPin::new(pins.take::<FunctionSioInput, PullNone>(number)?).ok()?;
            controls.sensor.insert(Adc::new(adc, resets)).free_running(&pin);
        }
        if let Some(number) = config.button {
            controls.button = Some(pins.take(number)?);
        }
        Some(controls)
    }

    /// Call this often. Returns whether a short press has just ended.
    pub fn poll(&mut self, now: u64) -> bool {
        if let Some(adc) = self.sensor.as_ref().filter(|_| now >= self.next_sample) {
            let reading = adc.read_single().map_or(FULL_READING, u32::from);
            self.ambient = self.ambient - self.ambient / SMOOTHING + reading;
            self.next_sample = now + SAMPLE_INTERVAL;
        }
        let is_down = self.button.as_mut().is_some_and(|button| button.is_low() == Ok(true));
        if !is_down {
            return self
                .press
                .take()
                .is_some_and(|(since, steps)| steps == 0 && now - since >= SHORTEST_PRESS);
        }
        let (since, steps) = self.press.get_or_insert((now, 0));
        if now - *since >= (*steps + 1) * LONG_PRESS {
            *steps += 1;
            self.step = (self.step + 1) % STEPS.len();
        }
        false
    }

    /// What the button and the sensor leave of a brightness. They never put the light out.
    pub fn dimmed(&self, brightness: Option<u8>) -> Option<u8> {
        if self.sensor.is_none() && self.step == 0 {
            return brightness;
        }
        let brightness = u32::from(brightness.unwrap_or(u8::MAX));
        let ambient = (self.ambient / SMOOTHING).min(FULL_READING);
        let by_sensor = IN_THE_DARK + (255 - IN_THE_DARK) * ambient / FULL_READING;
        Some((brightness * STEPS[self.step] * by_sensor).div_ceil(255 * 255) as u8)
    }
}
