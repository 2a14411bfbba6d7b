//! Places to send a frame that do nothing with it.

use core::{convert::Infallible, hint::black_box};

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_hal::i2c::{ErrorType, I2c, Operation};
use embedded_life::draw::{Frame, Wiring};
use embedded_life::{Board, Grid};
use ssd1306::{Ssd1306, mode::BasicMode, prelude::*};

/// It looks at what it is given, or the compiler would drop the driver's work for it too.
pub struct NoBus;

impl ErrorType for NoBus {
    type Error = Infallible;
}

impl I2c for NoBus {
    fn transaction(&mut self, _: u8, steps: &mut [Operation<'_>]) -> Result<(), Infallible> {
        black_box(steps);
        Ok(())
    }
}

pub struct NoDisplay;

impl OriginDimensions for NoDisplay {
    fn size(&self) -> Size {
        Size::new(128, 64)
    }
}

impl DrawTarget for NoDisplay {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for pixel in pixels {
            black_box(pixel);
        }
        Ok(())
    }
}

/// Every window and byte is worked out, whatever the bus does with it.
pub fn send_pages(
    frame: Frame<'_, Grid<128, 64>, BinaryColor>,
    display: &mut Ssd1306<impl WriteOnlyDataCommand, DisplaySize128x64, BasicMode>,
) {
    for window in frame.pages() {
        let (start, end) = black_box((window.start(), window.end()));
        display.set_draw_area((start.x as u8, start.y as u8), (end.x as u8, end.y as u8)).unwrap();
        for bytes in window.bytes() {
            display.draw(black_box(&bytes)).unwrap();
        }
    }
    frame.finish();
}

/// Fills a buffer of 1 KiB with each packet in turn.
#[inline(always)]
pub fn send_packets(frame: Frame<'_, impl Board, Rgb565>) {
    let mut buffer = [0; 1024];
    for patch in frame.patches() {
        let mut packets = patch.packets();
        while let Some(packet) = packets.fill(&mut buffer) {
            black_box(packet);
        }
    }
    frame.finish();
}

/// Works out the colour of each LED in turn.
#[inline(always)]
pub fn send_strip(frame: Frame<'_, impl Board, Rgb888>, wiring: Wiring) {
    for color in frame.strip(wiring) {
        black_box(color);
    }
    frame.finish();
}
