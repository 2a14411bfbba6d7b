//! A config's pins, and what its `hardware` gives to its other options.

use super::table::{Config, MAX_PINS};
use crate::hardware::{Hardware, Parts};
use crate::light::Cap;
use crate::panel::Family;
use crate::value::{List, Pin};

impl Config<'_> {
    /// Fills the options that were left out from its `hardware`. The simulator does this to every
    /// config that it reads, and so does the Rust that it writes.
    #[must_use]
    pub fn with_hardware(mut self) -> Self {
        let Some(parts) = self.hardware.map(Hardware::parts) else { return self };
        self.display = self.display.or(parts.panel);
        self.button = self.button.or(parts.button.map(Pin::Gpio));
        if self.fitted_parts().is_some() {
            self.pins = self.pins.or(self.pins_among(parts.pins));
            self.backlight = self.backlight.or(parts.backlight.map(Pin::Gpio));
            self.wiring = self.wiring.or(parts.wiring);
            if self.milliamps == Cap::Safe {
                self.milliamps = parts.cap;
            }
        }
        self
    }

    /// Those of its `hardware`, if that is made for this kind of panel.
    pub fn fitted_parts(&self) -> Option<&'static Parts> {
        let parts = self.hardware?.parts();
        (parts.panel?.family() == self.display?.family()).then_some(parts)
    }

    /// Leaves out the pins of inputs that the panel does not have at this size.
    fn pins_among(&self, all: &[Pin]) -> Option<List<Pin, MAX_PINS>> {
        let panel = self.panel();
        let pairs = panel.model.spec().inputs.iter().zip(all);
        let used = pairs.filter(|(input, _)| panel.inputs().any(|own| own.name == input.name));
        List::of(&heapless::Vec::<_, MAX_PINS>::from_iter(used.map(|(_, &pin)| pin)))
    }

    /// The GPIO for each of the panel's inputs, or `None` where there is no wire.
    pub fn gpios(&self) -> impl Iterator<Item = Option<u8>> + Clone {
        let defaults =
            self.panel().inputs().map(|input| Some(input.gpio)).filter(|_| self.pins.is_none());
        self.pins.as_deref().unwrap_or_default().iter().map(|pin| pin.gpio()).chain(defaults)
    }

    /// The GPIO of a TFT's backlight.
    pub fn backlight_gpio(&self) -> Option<u8> {
        self.backlight?.gpio().filter(|_| self.panel().family() == Family::Tft)
    }
}
