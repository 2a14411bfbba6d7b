//! What the button, the light sensor and the hour leave of a wall's light.

use embedded_life_wall::{Config, Light, Pin};

const FULL_READING: u32 = 4095;
/// Each reading moves the average by one part in this many, so that a shadow does not show.
const SMOOTHING: u32 = 128;
/// The room must be this much lighter than `dark-below` for the wall to wake, or it would blink at dusk.
const WAKING_MARGIN: u32 = FULL_READING / 32;
/// Shares of the config's brightness, out of 255.
const STEPS: [u32; 4] = [255, 170, 100, 50];
const IN_THE_DARK: u32 = 40;
const HOUR_MILLIS: u64 = 3_600_000;

/// Decides how bright a wall is, and when it is out.
#[derive(Clone, Debug)]
pub struct Dimmer {
    full: Light,
    has_sensor: bool,
    dark_reading: u32,
    hours_on: u8,
    /// Its place in `STEPS`. Past their end, the light is out.
    step: usize,
    /// The average reading, times `SMOOTHING`.
    ambient: u32,
    is_dark: bool,
}

impl Dimmer {
    /// The time between two readings of the sensor.
    pub const SENSE_MILLIS: u32 = 10;

    /// It starts at the config's brightness.
    pub fn new(config: &Config<'_>) -> Self {
        Self {
            full: Light { brightness: config.brightness, ..config.light() },
            has_sensor: config.sensor.and_then(Pin::gpio).is_some(),
            dark_reading: config.dark_below.map_or(0, |share| (share * FULL_READING as f32) as u32),
            hours_on: config.hours_on.unwrap_or(24),
            step: 0,
            ambient: FULL_READING * SMOOTHING,
            is_dark: false,
        }
    }

    /// Dims it by one step. The last puts it out.
    pub fn step_down(&mut self) {
        self.step = (self.step + 1).min(STEPS.len());
    }

    /// Gives it all its light again, if it had been stepped down to off. Returns whether it had.
    pub fn switch_on(&mut self) -> bool {
        let was_off = self.step == STEPS.len();
        self.step %= STEPS.len();
        was_off
    }

    /// Takes a reading of 12 bits.
    pub fn sense(&mut self, reading: u16) {
        self.ambient =
            self.ambient - self.ambient / SMOOTHING + u32::from(reading).min(FULL_READING);
        let margin = if self.is_dark { WAKING_MARGIN } else { 0 };
        self.is_dark =
            self.ambient / SMOOTHING < (self.dark_reading + margin).min(FULL_READING - 1);
    }

    /// The light at this time since power-up. `None` while it is out.
    pub fn light(&self, millis: u64) -> Option<Light> {
        let step = *STEPS.get(self.step)?;
        if self.is_dark || millis / HOUR_MILLIS % 24 >= self.hours_on.into() {
            return None;
        }
        if !self.has_sensor && self.step == 0 {
            return Some(self.full);
        }
        let by_sensor =
            IN_THE_DARK + (255 - IN_THE_DARK) * (self.ambient / SMOOTHING) / FULL_READING;
        let brightness = u32::from(self.full.brightness.unwrap_or(u8::MAX)) * step * by_sensor;
        Some(Light { brightness: Some(brightness.div_ceil(255 * 255) as u8), ..self.full })
    }
}
