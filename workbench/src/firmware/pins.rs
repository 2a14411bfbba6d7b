//! The pins of a Pico's header.

/// The Pico's pins from 1 to 40, which go anticlockwise from the left of its USB socket.
pub const HEADER: [&str; 40] = [
    "GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7", "GP8", "GP9", "GND",
    "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15", "GP16", "GP17", "GND", "GP18", "GP19",
    "GP20", "GP21", "GND", "GP22", "RUN", "GP26", "GP27", "GND", "GP28", "VREF", "3V3", "EN",
    "GND", "VSYS", "VBUS",
];

/// Its index in [`HEADER`]. Other RP2040 boards bring out pins that a Pico does not.
pub fn header_index(gpio: u8) -> Option<usize> {
    HEADER.iter().position(|name| *name == format!("GP{gpio}"))
}
