//! A TFT that speaks MIPI's command set. Each controller's own settings come from `mipidsi`.
//!
//! That crate's `Display` is not used, since it can set a panel up only by resetting it.

use embedded_graphics::pixelcolor::{Rgb565, raw::ToBytes};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal::{delay::DelayNs, digital::OutputPin, pwm::SetDutyCycle};
use embedded_life::Board;
use embedded_life::draw::{Frame, Lighting, Patch};
use embedded_life_wall::{
    ColorOrder, Config, Family, Glass, Light, Model, Panel, Rotation, SoldGlass,
};
use mipidsi::interface::{Interface, InterfaceKind};
use mipidsi::models::{GC9A01, ILI9341Rgb565, Model as _, ST7735s, ST7789};
use mipidsi::options::{self, ColorInversion, ModelOptions};

use crate::driver::{BusError, Driver, SET_UP_MILLIS, board_area};

/// The most bytes that are sent at once: a row of cells of 4 pixels, on the widest panel.
const PACKET_BYTES: usize = 320 * 4 * 2;

// The commands.
const SOFT_RESET: u8 = 0x01;
const SLEEP_OUT: u8 = 0x11;
const DISPLAY_ON: u8 = 0x29;
const COLUMNS: u8 = 0x2a;
const ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;

/// What a controller needs after a reset, and after it is first woken.
const SETTLING_MILLIS: u32 = 120;
/// What it needs after any other `SLEEP_OUT`.
const WAKING_MILLIS: u32 = 5;

/// Aligned, it can be copied a word at a time.
#[repr(align(4))]
struct Buffer([u8; PACKET_BYTES]);

/// Drives an ST7789, ILI9341, ST7735 or GC9A01, through any 8-bit interface of `mipidsi`.
pub struct Tft<I, D, L> {
    link: I,
    delay: D,
    backlight: Option<L>,
    panel: Panel,
    board: Rectangle,
    /// Where the picture starts in the controller's memory.
    origin: Point,
    options: ModelOptions,
    /// The first and last of the window's columns and of its rows, as they were last sent.
    window: [Option<[u8; 4]>; 2],
    /// Each frame also sends this many rows whole, from `next_row` on, in case they have been lost.
    rows_a_frame: u32,
    next_row: u32,
    has_been_on: bool,
}

impl<I: Interface<Word = u8>, D: DelayNs, L: SetDutyCycle> Tft<I, D, L> {
    /// `None` unless the config has such a TFT, in a size that is sold.
    pub fn new(config: &Config<'_>, link: I, delay: D, backlight: Option<L>) -> Option<Self> {
        let panel = config.panel();
        let glass = config.glass().filter(|_| panel.family() == Family::Tft)?;
        let rows = u64::from(panel.size.height) * u64::from(config.frame_ms());
        Some(Self {
            link,
            delay,
            backlight,
            panel,
            board: board_area(config),
            origin: origin(glass),
            options: model_options(config, glass.rotation),
            window: [None; 2],
            rows_a_frame: rows.div_ceil(SET_UP_MILLIS.into()).min(panel.size.height.into()) as u32,
            next_row: 0,
            has_been_on: false,
        })
    }

    /// Do this once, at the start. With no RST pin it is done by a command.
    pub fn reset(&mut self, pin: Option<&mut impl OutputPin>) -> Result<(), BusError> {
        if let Some(pin) = pin {
            pin.set_low().map_err(BusError::from_any)?;
            self.delay.delay_us(20);
            pin.set_high().map_err(BusError::from_any)?;
        } else {
            self.command(SOFT_RESET, &[])?;
        }
        self.delay.delay_ms(SETTLING_MILLIS);
        Ok(())
    }

    fn command(&mut self, command: u8, data: &[u8]) -> Result<(), BusError> {
        self.link.send_command(command, data).map_err(BusError::from_any)
    }

    fn fill(&mut self, area: Rectangle, bytes: &[u8]) -> Result<(), BusError> {
        let first = area.top_left + self.origin;
        let last = first + area.size - Size::new(1, 1);
        for (axis, command, ends) in
            [(0, COLUMNS, first.x << 16 | last.x), (1, ROWS, first.y << 16 | last.y)]
        {
            let ends = ends.to_be_bytes();
            if self.window[axis].replace(ends) != Some(ends) {
                self.command(command, &ends)?;
            }
        }
        self.command(WRITE_MEMORY, bytes)
    }

    fn send_patch<B: Board>(
        &mut self,
        patch: Patch<'_, B, Rgb565>,
        buffer: &mut Buffer,
    ) -> Result<(), BusError> {
        let mut packets = patch.packets();
        while let Some(packet) = packets.fill(&mut buffer.0) {
            self.fill(packet.area, packet.bytes)?;
        }
        Ok(())
    }

    /// Frames cover only the board.
    fn clear_margins(&mut self, band: Rectangle, buffer: &mut Buffer) -> Result<(), BusError> {
        let width = self.panel.size.width as i32;
        buffer.0[..2 * width as usize].fill(0);
        for y in band.rows() {
            let board = if self.board.rows().contains(&y) { self.board.columns() } else { 0..0 };
            for xs in [0..board.start, board.end..width].into_iter().filter(|xs| !xs.is_empty()) {
                let area = Rectangle::new(Point::new(xs.start, y), Size::new(xs.len() as u32, 1));
                self.fill(area, &buffer.0[..2 * xs.len()])?;
            }
        }
        Ok(())
    }

    /// This follows a whole picture, since after power-on its memory holds noise.
    fn switch_on(&mut self) -> Result<(), BusError> {
        (self.next_row, self.has_been_on) = (0, true);
        self.command(DISPLAY_ON, &[])
    }
}

impl<I: Interface<Word = u8>, D: DelayNs, L: SetDutyCycle> Driver for Tft<I, D, L> {
    type Color = Rgb565;

    fn set_up(&mut self) -> Result<(), BusError> {
        self.window = [None; 2];
        let waking_millis = if self.has_been_on { WAKING_MILLIS } else { SETTLING_MILLIS };
        let link = &mut Settings { link: &mut self.link, delay: &mut self.delay, waking_millis };
        let result = match self.panel.model {
            Model::Ili9341 => ILI9341Rgb565.init(link, &mut NoDelay, &self.options),
            Model::St7735 => ST7735s.init(link, &mut NoDelay, &self.options),
            Model::Gc9a01 => GC9A01.init(link, &mut NoDelay, &self.options),
            _ => ST7789.init(link, &mut NoDelay, &self.options),
        };
        result.map(drop).map_err(BusError::from_any)
    }

    fn set_light(&mut self, light: Light) -> Result<Option<Lighting>, BusError> {
        let Some(backlight) = &mut self.backlight else { return Ok(light.lighting(self.panel)) };
        let brightness = light.brightness.unwrap_or(u8::MAX);
        let share = Lighting::new(brightness).share().max(brightness.into());
        backlight.set_duty_cycle_fraction(share, u16::MAX).map_err(BusError::from_any)?;
        Ok(None)
    }

    fn show_frame<B: Board>(&mut self, frame: Frame<'_, B, Rgb565>) -> Result<(), BusError> {
        let buffer = &mut Buffer([0; _]);
        let Size { width, height } = self.panel.size;
        let rows =
            if self.has_been_on { self.rows_a_frame.min(height - self.next_row) } else { height };
        if rows < height {
            frame.patches().try_for_each(|patch| self.send_patch(patch, buffer))?;
        }
        let band = Rectangle::new(Point::new(0, self.next_row as i32), Size::new(width, rows));
        frame.patch_in(band).map_or(Ok(()), |patch| self.send_patch(patch, buffer))?;
        self.clear_margins(band, buffer)?;
        self.next_row += rows;
        if self.next_row == height {
            self.switch_on()?;
        }
        frame.finish();
        Ok(())
    }

    fn show_picture(&mut self, color_at: &dyn Fn(Point) -> Rgb565) -> Result<(), BusError> {
        let Size { width, height } = self.panel.size;
        let mut pixels = [[0; 2]; PACKET_BYTES / 8];
        for y in 0..height as i32 {
            let row = Rectangle::new(Point::new(0, y), Size::new(width, 1));
            for (pixel, point) in pixels.iter_mut().zip(row.points()) {
                *pixel = color_at(point).to_be_bytes();
            }
            self.fill(row, pixels[..width as usize].as_flattened())?;
        }
        self.switch_on()
    }
}

/// A flipped memory is counted from its other end.
fn origin(Glass { sold: SoldGlass { size, corner, memory }, rotation, .. }: Glass) -> Point {
    let (left, top) = (i32::from(corner.0), i32::from(corner.1));
    let (right, bottom) = (i32::from(memory.0 - size.0) - left, i32::from(memory.1 - size.1) - top);
    match rotation {
        Rotation::None => Point::new(left, top),
        Rotation::Quarter => Point::new(top, right),
        Rotation::Half => Point::new(right, bottom),
        Rotation::ThreeQuarters => Point::new(bottom, left),
    }
}

fn model_options(config: &Config<'_>, rotation: Rotation) -> ModelOptions {
    use options::Rotation::{Deg0, Deg90, Deg180, Deg270};
    let spec = config.panel().model.spec();
    let is_bgr = config.color_order.map_or(spec.is_bgr, |order| order == ColorOrder::Bgr);
    // No controller's settings depend on the size.
    let mut chosen = ModelOptions::full_size::<ST7789>();
    chosen.orientation.rotation = [Deg0, Deg90, Deg180, Deg270][rotation as usize];
    chosen.orientation.mirrored = spec.is_mirrored;
    if is_bgr {
        chosen.color_order = options::ColorOrder::Bgr;
    }
    if spec.is_inverted != config.negative {
        chosen.invert_colors = ColorInversion::Inverted;
    }
    chosen
}

/// Passes on a controller's settings, with only the pause that its datasheet asks for, and does not
/// switch it on. So they can be sent between two frames.
struct Settings<'a, I, D> {
    link: &'a mut I,
    delay: &'a mut D,
    waking_millis: u32,
}

impl<I: Interface<Word = u8>, D: DelayNs> Interface for Settings<'_, I, D> {
    type Word = u8;
    type Error = I::Error;
    const KIND: InterfaceKind = I::KIND;

    fn send_command(&mut self, command: u8, data: &[u8]) -> Result<(), I::Error> {
        if command != DISPLAY_ON {
            self.link.send_command(command, data)?;
        }
        if command == SLEEP_OUT {
            self.delay.delay_ms(self.waking_millis);
        }
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), I::Error> {
        self.link.send_pixels(pixels)
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), I::Error> {
        self.link.send_repeated_pixel(pixel, count)
    }
}

/// mipidsi's own pauses are for a panel that has just been reset.
struct NoDelay;

impl DelayNs for NoDelay {
    fn delay_ns(&mut self, _: u32) {}
}
