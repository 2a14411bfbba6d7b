//! The real `ssd1306` and `mipidsi` drivers, over buses that only count bytes.

use std::{cell::Cell, convert::Infallible};

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565};
use embedded_graphics::prelude::*;
use embedded_hal::{delay::DelayNs, digital, i2c, spi};
use embedded_life::{Player, Style};
use mipidsi::interface::SpiInterface;
use mipidsi::models::Model;
use mipidsi::options::{Orientation, Rotation};
use ssd1306::{I2CDisplayInterface, Ssd1306, prelude::*};

use crate::boards::{Cells, rng};

struct Counter<'a>(&'a Cell<usize>);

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
struct Idle;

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

impl DelayNs for Idle {
    fn delay_ns(&mut self, _: u32) {}
}

fn player<C: PixelColor>(board: Cells, style: Style<C>) -> Player<Cells, C> {
    let mut player = Player::from_boards(board.clone(), board, [], style);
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

/// As [`mipi_frames`], for a 128x64 SSD1306 on I2C.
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
