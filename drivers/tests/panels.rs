//! Each driver against a model of its panel, which follows the datasheet.

use std::{cell::RefCell, convert::Infallible, mem::MaybeUninit};

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, raw::RawU16};
use embedded_graphics::prelude::*;
use embedded_hal::{delay::DelayNs, digital, i2c, pwm, spi};
use embedded_life_drivers::{BusError, Driver, Max7219, Oled, SpiLink, Tft};
use embedded_life_wall::{Config, Light, Model, Panel, Rotation, Wall};

fn config(model: Model, width: u32, height: u32) -> Config<'static> {
    Config { display: Some(Panel::new(model, width, height)), ..Config::DEFAULT }
}

/// Plays some frames, and after each compares every pixel of the panel with the wall's picture.
fn assert_plays<D: Driver>(
    config: &Config<'_>,
    driver: &mut D,
    seen: impl Fn(usize, usize) -> D::Color,
) where
    D::Color: std::fmt::Debug,
{
    let mut memory = vec![MaybeUninit::uninit(); Wall::<D::Color>::bytes_needed(config)];
    let wall = Wall::<D::Color>::open(config, 1, &mut memory).unwrap();
    let Size { width, height } = config.panel().size;
    for number in 0..6 {
        if number % 4 == 0 {
            driver.set_up().unwrap();
        }
        let frame = wall.begin_frame();
        let panel =
            embedded_graphics::primitives::Rectangle::new(Point::zero(), Size::new(width, height));
        let color_at = |point| {
            frame
                .picture()
                .color_at(point)
                .unwrap_or(<D::Color as embedded_life_wall::PanelColor>::DARK)
        };
        let expected = Vec::from_iter(panel.points().map(color_at));
        assert!(expected.iter().any(|&color| color != expected[0]));
        driver.show_frame(frame).unwrap();
        for (index, &color) in expected.iter().enumerate() {
            let (x, y) = (index % width as usize, index / width as usize);
            assert_eq!(seen(x, y), color, "frame {number} at {x}, {y}");
        }
        wall.advance();
    }
}

struct Sh1106 {
    address: u8,
    /// By the pins that light them, of which the glass has 2 to 129.
    pages: [[u8; 132]; 8],
    place: (usize, usize),
    reverses_columns: bool,
    reverses_rows: bool,
    is_on: bool,
}

impl Sh1106 {
    fn at(address: u8) -> RefCell<Self> {
        let pages = [[0xa5; 132]; 8];
        RefCell::new(Self {
            address,
            pages,
            place: (0, 0),
            reverses_columns: false,
            reverses_rows: false,
            is_on: false,
        })
    }

    fn receive(&mut self, bytes: &[u8]) {
        let mut rest = bytes[1..].iter();
        while let Some(&byte) = rest.next() {
            let (column, page) = &mut self.place;
            match byte {
                _ if bytes[0] == 0x40 => {
                    self.pages[*page]
                        [if self.reverses_columns { 131 - *column } else { *column }] = byte;
                    *column += 1;
                }
                0x00..=0x0f => *column = *column & 0xf0 | usize::from(byte),
                0x10..=0x1f => *column = *column & 0x0f | usize::from(byte & 15) << 4,
                0xb0..=0xb7 => *page = usize::from(byte & 7),
                0xa0 | 0xa1 => self.reverses_columns = byte == 0xa1,
                0xc0 | 0xc8 => self.reverses_rows = byte == 0xc8,
                0xaf => self.is_on = true,
                0x81 | 0xa8 | 0xad | 0xd3 | 0xd5 | 0xda => assert!(rest.next().is_some()),
                0x40..=0x7f | 0xa4 | 0xa6 | 0xe3 => {}
                _ => panic!("an SH1106 has no command {byte:#x}"),
            }
        }
    }

    /// The module has its first pins at the right and the bottom.
    fn pixel(&self, x: usize, y: usize) -> BinaryColor {
        let row = if self.reverses_rows { y } else { 63 - y };
        (self.is_on && self.pages[row / 8][129 - x] >> (row % 8) & 1 == 1).into()
    }
}

/// The wires to a panel, which the test can look at meanwhile.
struct To<'a, P>(&'a RefCell<P>);

impl i2c::ErrorType for To<'_, Sh1106> {
    type Error = i2c::ErrorKind;
}

impl i2c::I2c for To<'_, Sh1106> {
    fn transaction(
        &mut self,
        address: u8,
        operations: &mut [i2c::Operation<'_>],
    ) -> Result<(), Self::Error> {
        if address != self.0.borrow().address {
            return Err(i2c::ErrorKind::NoAcknowledge(i2c::NoAcknowledgeSource::Address));
        }
        let [i2c::Operation::Write(bytes)] = operations else { panic!("expected one write") };
        self.0.borrow_mut().receive(bytes);
        Ok(())
    }
}

#[test]
fn an_sh1106_plays_at_either_address_in_each_rotation_with_its_margins_dark() {
    use Rotation::{Half, None, Quarter, ThreeQuarters};
    type Place = fn(usize, usize) -> (usize, usize);
    let cases: [(u8, Rotation, (u32, u32), Place); 4] = [
        (0x3c, None, (128, 64), |x, y| (x, y)),
        (0x3d, Quarter, (64, 128), |x, y| (127 - y, x)),
        (0x3d, Half, (128, 64), |x, y| (127 - x, 63 - y)),
        (0x3c, ThreeQuarters, (64, 128), |x, y| (y, 63 - x)),
    ];
    for (address, rotation, (width, height), place) in cases {
        let config = Config {
            rotation: Some(rotation),
            size: Some((21, 19)),
            ..config(Model::Sh1106, width, height)
        };
        let panel = Sh1106::at(address);
        assert_plays(&config, &mut Oled::new(&config, To(&panel)).unwrap(), |x, y| {
            let (x, y) = place(x, y);
            panel.borrow().pixel(x, y)
        });
    }
}

#[test]
fn an_oled_that_does_not_answer_is_an_error() {
    let panel = Sh1106::at(0x27);
    assert_eq!(
        Oled::new(&config(Model::Sh1106, 128, 64), To(&panel)).unwrap().set_up(),
        Err(BusError)
    );
}

/// Each module's registers, from the far end of the chain.
type Modules = [[u8; 16]; 4];

impl spi::ErrorType for To<'_, Modules> {
    type Error = Infallible;
}

impl spi::SpiDevice for To<'_, Modules> {
    fn transaction(&mut self, operations: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        let [spi::Operation::Write(bytes)] = operations else { panic!("expected one write") };
        for (registers, pair) in self.0.borrow_mut().iter_mut().rev().zip(bytes.rchunks(2)) {
            registers[usize::from(pair[0] & 15)] = pair[1];
        }
        Ok(())
    }
}

#[test]
fn max7219s_play_with_one_angle_for_all_and_in_a_reversed_chain() {
    let tile_turns = embedded_life_wall::List::of(&[Rotation::Quarter]);
    let config = Config { tile_turns, reverse_chain: true, ..config(Model::Max7219, 32, 8) };
    let chain = RefCell::new([[0; 16]; 4]);
    // Turned clockwise, a module's first digit is its right column, with its highest bit at the top.
    assert_plays(&config, &mut Max7219::new(&config, To(&chain)).unwrap(), |x, y| {
        let registers: [u8; 16] = chain.borrow()[3 - x / 8];
        (registers[0xc] == 1 && registers[8 - x % 8] >> (7 - y) & 1 == 1).into()
    });
}

/// An ST7735 with 132x162 pixels of memory, behind a bus that sends only when it is flushed.
#[derive(Default)]
struct St7735 {
    memory: Vec<u16>,
    unsent: Vec<u8>,
    is_data: bool,
    command: u8,
    data: Vec<u8>,
    /// The first and last column, and row.
    window: [[usize; 2]; 2],
    is_on: bool,
    backlight: u16,
}

impl St7735 {
    fn take_bytes(&mut self) {
        for byte in std::mem::take(&mut self.unsent) {
            if !self.is_data {
                (self.command, self.data) = (byte, Vec::new());
                self.is_on |= byte == 0x29;
                continue;
            }
            self.data.push(byte);
            let word =
                |index: usize| u16::from_be_bytes([self.data[2 * index], self.data[2 * index + 1]]);
            match (self.command, self.data.len()) {
                (0x2a | 0x2b, 4) => {
                    self.window[usize::from(self.command - 0x2a)] = [word(0).into(), word(1).into()]
                }
                (0x2c, len) if len % 2 == 0 => {
                    let ([[left, right], [top, _]], index) = (self.window, len / 2 - 1);
                    let width = right - left + 1;
                    self.memory[(top + index / width) * 132 + left + index % width] = word(index);
                }
                _ => {}
            }
        }
    }
}

impl spi::ErrorType for To<'_, St7735> {
    type Error = Infallible;
}

impl spi::SpiBus for To<'_, St7735> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0.borrow_mut().unsent.extend(bytes);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().take_bytes();
        Ok(())
    }

    fn read(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        panic!("the module has no output")
    }

    fn transfer(&mut self, read: &mut [u8], _: &[u8]) -> Result<(), Infallible> {
        self.read(read)
    }

    fn transfer_in_place(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.read(bytes)
    }
}

impl digital::ErrorType for To<'_, St7735> {
    type Error = Infallible;
}

impl digital::OutputPin for To<'_, St7735> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = false;
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = true;
        Ok(())
    }
}

impl pwm::ErrorType for To<'_, St7735> {
    type Error = Infallible;
}

impl pwm::SetDutyCycle for To<'_, St7735> {
    fn max_duty_cycle(&self) -> u16 {
        1000
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Infallible> {
        self.0.borrow_mut().backlight = duty;
        Ok(())
    }
}

struct Instant;

impl DelayNs for Instant {
    fn delay_ns(&mut self, _: u32) {}
}

#[test]
fn a_tft_plays_on_a_bus_that_is_still_sending_and_its_backlight_dims() {
    let config = Config { size: Some((13, 30)), ..config(Model::St7735, 80, 160) };
    let panel = RefCell::new(St7735 { memory: vec![0xa5a5; 132 * 162], ..St7735::default() });
    let link = SpiLink { bus: To(&panel), is_data: To(&panel), select: None };
    let mut tft = Tft::new(&config, link, Instant, Some(To(&panel))).unwrap();
    assert_plays(&config, &mut tft, |x, y| {
        let mut panel = panel.borrow_mut();
        panel.take_bytes();
        assert!(panel.is_on);
        Rgb565::from(RawU16::new(panel.memory[(1 + y) * 132 + 26 + x]))
    });
    // Half the brightness that the eye sees is 22% of the light.
    assert_eq!(tft.set_light(Light { brightness: Some(128), ..config.light() }), Ok(None));
    assert!(panel.borrow().backlight.abs_diff(220) < 10);
}
