//! The bytes that a frame puts on a panel's bus. Tests hold these counts to the real drivers'.

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::primitives::Rectangle;
use embedded_life::draw::Frame;
use embedded_life_wall::{Bus, BusKind, Config, Family};

use crate::settings::size::Cells;

/// After its last bit, a strip's line must stay low for its LEDs to light.
const STRIP_LATCH_SECONDS: f64 = 700e-6;

/// A panel's bus. The budget and the check on a firmware's pace both go by this.
#[derive(Clone, Copy)]
pub struct Traffic {
    pub bus: Bus,
    /// The bytes that cover the whole panel.
    pub full_frame: u32,
}

impl Traffic {
    /// `None` if the table of panels gives it no bus.
    pub fn of(config: &Config<'_>) -> Option<Self> {
        let panel = config.display?;
        let whole = Rectangle::new(Default::default(), panel.size);
        let full_frame = match panel.family() {
            Family::Oled => ssd1306_buffered(Some(whole)),
            Family::Tft => mipi([whole].into_iter()),
            Family::Strip => {
                (panel.pixels() + config.skipped_leds()) * if config.rgbw { 4 } else { 3 }
            }
            // Each module takes two bytes for each of 8 rows, and for its intensity.
            Family::Max7219 => panel.pixels().div_ceil(64) * 2 * 9,
            Family::GreyOled | Family::Hub75 | Family::Microbit | Family::Epaper => return None,
        };
        Some(Self { bus: panel.model.spec().bus?, full_frame })
    }

    /// How long a frame of this many bytes takes to send.
    pub fn seconds(self, bytes: f64) -> f64 {
        let (clocks_a_byte, pause) = match self.bus.kind {
            BusKind::I2c => (9.0, 0.0),
            BusKind::Spi => (8.0, 0.0),
            BusKind::OneWire => (8.0, STRIP_LATCH_SECONDS),
        };
        bytes * clocks_a_byte / f64::from(self.bus.hz) + pause
    }

    /// The most such frames in a second. Infinite for empty ones.
    pub fn frame_rate(self, bytes: f64) -> f64 {
        self.seconds(bytes).recip()
    }
}

/// Two commands set the window. Each write of up to 16 bytes follows an address and a control byte.
fn ssd1306_window(columns: u32, pages: u32) -> u32 {
    2 * 5 + pages * (columns + 2 * columns.div_ceil(16))
}

/// The `ssd1306` crate in its buffered mode, which flushes one box around all that was drawn.
pub fn ssd1306_buffered(area: Option<Rectangle>) -> u32 {
    let corners = area.and_then(|area| Some((area.top_left, area.bottom_right()?)));
    corners.map_or(0, |(first, last)| {
        ssd1306_window((last.x - first.x + 1) as u32, (last.y / 8 - first.y / 8 + 1) as u32)
    })
}

/// The same crate, sent only the changed columns of each page.
pub fn ssd1306_pages(frame: &Frame<'_, Cells, BinaryColor>) -> u32 {
    let sizes = frame.pages().map(|window| window.end() - window.start());
    sizes.map(|size| ssd1306_window(size.x as u32, size.y as u32 / 8)).sum()
}

/// The `mipidsi` crate, which sends each rectangle as it comes.
pub fn mipi(areas: impl Iterator<Item = Rectangle>) -> u32 {
    areas.map(|area| 11 + 2 * area.size.width * area.size.height).sum()
}
