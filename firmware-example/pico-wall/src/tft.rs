//! An ST7789 or ILI9341 on SPI. Its pins are SCK, MOSI, CS, DC and RST.
//!
//! Both speak MIPI's command set. The `mipidsi` crate does too, but resets a panel to set it up.

use embedded_graphics::pixelcolor::{Rgb565, raw::ToBytes};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal::{delay::DelayNs, digital::OutputPin};
use embedded_life::draw::{Frame, Lighting};
use embedded_life_wall::{ColorOrder, Config, Glass, Light, Panel};
use rp2040_hal::Timer;

use crate::driver::{Board, Driver};
use crate::pins::{Output, Pins};
use crate::spi::Spi;

// The commands.
const SLEEP_OUT: u8 = 0x11;
const NORMAL_MODE: u8 = 0x13;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_ON: u8 = 0x29;
const COLUMNS: u8 = 0x2a;
const ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;
const ADDRESS_MODE: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3a;

// The bits of the address mode.
const FLIP_ROWS: u8 = 0x80;
const FLIP_COLUMNS: u8 = 0x40;
const SWAP_AXES: u8 = 0x20;
const BGR: u8 = 0x08;

pub struct Tft {
    bus: Spi,
    /// High for data, and low for a command.
    is_data: Output,
    timer: Timer,
    panel: Panel,
    board: Size,
    glass: Glass,
    is_bgr: bool,
    is_inverted: bool,
    is_on: bool,
}

impl Tft {
    pub fn new(config: &Config, bus: Spi, pins: &mut Pins, mut timer: Timer) -> Option<Self> {
        let mut reset = pins.high_output(config.gpios().nth(4)?)?;
        let Ok(()) = reset.set_low();
        timer.delay_us(20);
        let Ok(()) = reset.set_high();
        // It may not be woken any sooner.
        timer.delay_ms(120);
        let spec = config.panel().model.spec();
        Some(Self {
            bus,
            is_data: pins.high_output(config.gpios().nth(3)?)?,
            timer,
            panel: config.panel(),
            board: config.board(),
            glass: config.glass()?,
            is_bgr: config.color_order.map_or(spec.is_bgr, |order| order == ColorOrder::Bgr),
            is_inverted: spec.is_inverted != config.negative,
            is_on: false,
        })
    }

    fn turning(&self) -> u8 {
        let by_turns =
            [0, SWAP_AXES | FLIP_COLUMNS, FLIP_COLUMNS | FLIP_ROWS, SWAP_AXES | FLIP_ROWS];
        by_turns[self.glass.rotation as usize]
    }

    /// Where the picture starts. A flipped memory is counted from its other end.
    fn origin(&self) -> Point {
        let Glass { size, corner, memory, .. } = self.glass;
        let has = |bit| self.turning() & bit != 0;
        let x = if has(FLIP_COLUMNS) { memory.0 - size.0 - corner.0 } else { corner.0 };
        let y = if has(FLIP_ROWS) { memory.1 - size.1 - corner.1 } else { corner.1 };
        if has(SWAP_AXES) { Point::new(y.into(), x.into()) } else { Point::new(x.into(), y.into()) }
    }

    fn command(&mut self, command: u8, data: &[u8]) {
        self.command_with(command, |bus| bus.write(data));
    }

    fn command_with(&mut self, command: u8, send_data: impl FnOnce(&mut Spi)) {
        self.bus.transaction(|bus| {
            let Ok(()) = self.is_data.set_low();
            bus.write(&[command]);
            let Ok(()) = self.is_data.set_high();
            send_data(bus);
        });
    }

    fn fill(&mut self, area: Rectangle, send_pixels: impl FnOnce(&mut Spi)) {
        let area = area.translate(self.origin());
        let (first, Some(last)) = (area.top_left, area.bottom_right()) else { return };
        let span = |first: i32, last: i32| (first << 16 | last).to_be_bytes();
        self.command(COLUMNS, &span(first.x, last.x));
        self.command(ROWS, &span(first.y, last.y));
        self.command_with(WRITE_MEMORY, send_pixels);
    }

    /// Frames cover only the board.
    fn clear_margins(&mut self) {
        let (corner, cell_size) = self.panel.placement(self.board);
        let (Size { width, height }, board) = (self.panel.size, self.board * cell_size);
        let (left, top) = (corner.x as u32, corner.y as u32);
        let (right, bottom) = (left + board.width, top + board.height);
        for (xs, ys) in [
            (0..width, 0..top),
            (0..left, top..bottom),
            (right..width, top..bottom),
            (0..width, bottom..height),
        ] {
            let corner = Point::new(xs.start as i32, ys.start as i32);
            let area = Rectangle::new(corner, Size::new(xs.len() as u32, ys.len() as u32));
            self.fill(area, |bus| (0..xs.len() * ys.len()).for_each(|_| bus.write(&[0, 0])));
        }
    }

    /// This follows the first picture, since after power-on its memory holds noise.
    fn switch_on(&mut self) {
        if !core::mem::replace(&mut self.is_on, true) {
            self.command(DISPLAY_ON, &[]);
        }
    }
}

impl Driver for Tft {
    type Color = Rgb565;

    fn set_up(&mut self) {
        self.command(SLEEP_OUT, &[]);
        self.timer.delay_ms(5);
        let mirror = if self.panel.model.spec().is_mirrored { FLIP_COLUMNS } else { 0 };
        let order = if self.is_bgr { BGR } else { 0 };
        self.command(ADDRESS_MODE, &[self.turning() ^ mirror | order]);
        self.command(PIXEL_FORMAT, &[0x55]); // 16 bits
        self.command(if self.is_inverted { INVERSION_ON } else { INVERSION_OFF }, &[]);
        self.command(NORMAL_MODE, &[]);
        self.clear_margins();
        self.is_on = false;
    }

    fn set_light(&mut self, light: Light) -> Option<Lighting> {
        light.lighting(self.panel)
    }

    fn show(&mut self, pixels: impl Iterator<Item = Rgb565>) {
        let whole = Rectangle::new(Point::zero(), self.panel.size);
        self.fill(whole, |bus| pixels.for_each(|color| bus.write(&color.to_be_bytes())));
        self.switch_on();
    }

    fn show_frame(&mut self, frame: &Frame<'_, Board, Rgb565>, _: &Config) {
        let mut buffer = [0; 1024];
        for patch in frame.patches() {
            let mut packets = patch.packets();
            while let Some(packet) = packets.fill(&mut buffer) {
                self.fill(packet.area, |bus| bus.write(packet.bytes));
            }
        }
        self.switch_on();
    }
}
