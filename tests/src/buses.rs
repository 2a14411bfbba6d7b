//! The real `ssd1306`, `mipidsi` and `lcd-async` drivers, over buses that only count bytes.

use std::{cell::Cell, convert::Infallible};

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal::{delay::DelayNs, digital, i2c, spi};
use embedded_life::{Board, Player, Show, Style};
use mipidsi::interface::SpiInterface;
use mipidsi::models::Model;
use mipidsi::options::{Orientation, Rotation};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

use crate::boards::{Cells, rng};

pub struct Counter<'a>(pub &'a Cell<usize>);

impl spi::ErrorType for Counter<'_> {
    type Error = Infallible;
}

impl spi::SpiDevice for Counter<'_> {
    fn transaction(&mut self, operations: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        for operation in operations {
            let spi::Operation::Write(bytes) = operation else { panic!("the driver only writes") };
            self.0.update(|count| count + bytes.len());
        }
        Ok(())
    }
}

impl embedded_hal_async::spi::SpiDevice for Counter<'_> {
    async fn transaction(
        &mut self,
        steps: &mut [spi::Operation<'_, u8>],
    ) -> Result<(), Infallible> {
        embassy_futures::yield_now().await;
        spi::SpiDevice::transaction(self, steps)
    }
}

impl i2c::ErrorType for Counter<'_> {
    type Error = Infallible;
}

impl i2c::I2c for Counter<'_> {
    fn transaction(
        &mut self,
        _: u8,
        operations: &mut [i2c::Operation<'_>],
    ) -> Result<(), Infallible> {
        let [i2c::Operation::Write(bytes)] = operations else { panic!("the driver only writes") };
        // The address is a byte on the wire too.
        self.0.update(|count| count + 1 + bytes.len());
        Ok(())
    }
}

/// A pin and a delay that do nothing.
pub struct Idle;

impl digital::ErrorType for Idle {
    type Error = Infallible;
}

impl digital::OutputPin for Idle {
    fn set_low(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
    fn set_high(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl digital::InputPin for Idle {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(false)
    }
    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(true)
    }
}

impl embedded_hal_async::delay::DelayNs for Idle {
    async fn delay_ns(&mut self, _: u32) {}
}

impl DelayNs for Idle {
    fn delay_ns(&mut self, _: u32) {}
}

fn player<C: PixelColor>(board: Cells, style: Style<C>) -> Player<Cells, C> {
    let mut player = Player::<_, _>::from_fn(|| board.clone(), style);
    player.set_reseeding(false);
    player
}

/// The bytes of the first frame, which is whole, and of each of the `generations` after it.
pub fn mipi_frames(
    model: impl Model<ColorFormat = Rgb565>,
    board: Cells,
    corner: Point,
    cell_size: u16,
    generations: usize,
) -> Vec<usize> {
    let (count, mut buffer) = (Cell::new(0), [0; 512]);
    let builder =
        mipidsi::Builder::new(model, SpiInterface::new(Counter(&count), Idle, &mut buffer));
    let mut display =
        builder.orientation(Orientation::new().rotate(Rotation::Deg90)).init(&mut Idle).unwrap();
    let style = Style::new(Rgb565::WHITE, Rgb565::BLACK)
        .with_position(corner)
        .with_cell_size(cell_size)
        .with_window_cost(6);
    let mut player = player(board, style);
    count.set(0);
    let frame = |_| player.frame(&mut display, &mut rng(0)).map(|()| count.take()).unwrap();
    (0..=generations).map(frame).collect()
}

/// As [`mipi_frames`], for a show on an ST7789.
pub fn mipi_show_frames<const AGE_BITS: usize>(
    mut show: Show<impl Board, Rgb565, AGE_BITS>,
    seed: u64,
    frames: usize,
) -> Vec<usize> {
    let count = Cell::new(0);
    let mut buffer = [0; 512];
    let interface = SpiInterface::new(Counter(&count), Idle, &mut buffer);
    let builder = mipidsi::Builder::new(mipidsi::models::ST7789, interface);
    let mut display =
        builder.orientation(Orientation::new().rotate(Rotation::Deg90)).init(&mut Idle).unwrap();
    let mut rng = rng(seed);
    count.set(0);
    let frame = |_| show.frame(&mut display, &mut rng).map(|()| count.take()).unwrap();
    (0..=frames).map(frame).collect()
}

/// As [`mipi_frames`], for an ST7789 that is sent packets of up to 1 KiB by an async driver.
pub async fn async_frames(board: Cells, cell_size: u16, generations: usize) -> Vec<usize> {
    use lcd_async::{Builder, interface, models::ST7789, options};

    let count = Cell::new(0);
    let builder = Builder::new(ST7789, interface::SpiInterface::new(Counter(&count), Idle));
    let landscape = options::Orientation::new().rotate(options::Rotation::Deg90);
    let mut display = builder.orientation(landscape).init(&mut Idle).await.unwrap();
    let style = Style::new(Rgb565::WHITE, Rgb565::BLACK).with_cell_size(cell_size);
    let mut player = player(board, style.with_window_cost(6));
    let (mut frames, mut buffer) = (Vec::new(), [0; 1024]);
    for _ in 0..=generations {
        count.set(0);
        let frame = player.begin_frame(panel(320, 240), &mut rng(0));
        for patch in frame.patches() {
            let mut packets = patch.packets();
            while let Some(packet) = packets.fill(&mut buffer) {
                let Rectangle { top_left: Point { x, y }, size } = packet.area;
                let (width, height) = (size.width as u16, size.height as u16);
                let sent = display.show_raw_data(x as u16, y as u16, width, height, packet.bytes);
                sent.await.unwrap();
            }
        }
        frame.finish();
        player.step();
        frames.push(count.get());
    }
    frames
}

fn panel(width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::zero(), Size::new(width, height))
}

/// As [`mipi_frames`], for a 128x64 SSD1306 on I2C that is sent changed page columns.
pub fn ssd1306_page_frames(
    board: Cells,
    corner: Point,
    cell_size: u16,
    generations: usize,
) -> Vec<usize> {
    let count = Cell::new(0);
    let interface = I2CDisplayInterface::new(Counter(&count));
    let mut display = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0);
    display.init().unwrap();
    let style = Style::new(BinaryColor::On, BinaryColor::Off).with_position(corner);
    let mut player = player(board, style.with_cell_size(cell_size));
    count.set(0);
    let frame = |_| {
        let frame = player.begin_frame(panel(128, 64), &mut rng(0));
        for window in frame.pages() {
            let [start, end] = [window.start(), window.end()].map(|at| (at.x as u8, at.y as u8));
            display.set_draw_area(start, end).unwrap();
            window.bytes().for_each(|bytes| display.draw(&bytes).unwrap());
        }
        frame.finish();
        player.step();
        count.take()
    };
    (0..=generations).map(frame).collect()
}

/// As [`mipi_frames`], for a 128x64 SSD1306 on I2C in the driver's buffered mode.
pub fn ssd1306_frames(
    board: Cells,
    corner: Point,
    cell_size: u16,
    generations: usize,
) -> Vec<usize> {
    let count = Cell::new(0);
    let interface = I2CDisplayInterface::new(Counter(&count));
    let mut display = Ssd1306::new(interface, DisplaySize128x64, DisplayRotation::Rotate0)
        .into_buffered_graphics_mode();
    display.init().unwrap();
    let mut player = player(
        board,
        Style::new(BinaryColor::On, BinaryColor::Off)
            .with_position(corner)
            .with_cell_size(cell_size),
    );
    count.set(0);
    let frame = |_| {
        player
            .frame(&mut display, &mut rng(0))
            .and_then(|()| display.flush())
            .map(|()| count.take())
            .unwrap()
    };
    (0..=generations).map(frame).collect()
}
