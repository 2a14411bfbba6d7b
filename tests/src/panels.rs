//! Display controllers that rebuild their picture from the bytes that a real driver sends.

use std::cell::RefCell;
use std::convert::Infallible;

use embedded_hal::{digital, i2c, spi};

/// An SSD1306 on I2C, in horizontal addressing mode, as its datasheet describes it.
pub struct Oled {
    /// A byte for each column of each page.
    pub memory: [[u8; 128]; 8],
    columns: (u8, u8),
    pages: (u8, u8),
    column: u8,
    page: u8,
}

impl Oled {
    pub fn new() -> RefCell<Self> {
        RefCell::new(Self {
            memory: [[0; 128]; 8],
            columns: (0, 127),
            pages: (0, 7),
            column: 0,
            page: 0,
        })
    }

    fn receive(&mut self, bytes: &[u8]) {
        match *bytes {
            [0x00, 0x21, first, last] => {
                self.columns = (first, last);
                self.column = first;
            }
            [0x00, 0x22, first, last] => {
                self.pages = (first, last);
                self.page = first;
            }
            [0x40, ref data @ ..] => data.iter().for_each(|&byte| self.store(byte)),
            _ => {}
        }
    }

    fn store(&mut self, byte: u8) {
        self.memory[usize::from(self.page)][usize::from(self.column)] = byte;
        if self.column < self.columns.1 {
            self.column += 1;
            return;
        }
        self.column = self.columns.0;
        self.page = if self.page < self.pages.1 { self.page + 1 } else { self.pages.0 };
    }
}

pub struct OledBus<'a>(pub &'a RefCell<Oled>);

impl i2c::ErrorType for OledBus<'_> {
    type Error = Infallible;
}

impl i2c::I2c for OledBus<'_> {
    fn transaction(&mut self, _: u8, steps: &mut [i2c::Operation<'_>]) -> Result<(), Infallible> {
        let [i2c::Operation::Write(bytes)] = steps else { panic!("the driver only writes") };
        self.0.borrow_mut().receive(bytes);
        Ok(())
    }
}

/// What has been sent on SPI with a data/command pin: each command, with its data.
#[derive(Default)]
pub struct SpiLog {
    pub commands: Vec<(u8, Vec<u8>)>,
    is_data: bool,
}

/// Both the bus and its data/command pin.
#[derive(Clone, Copy)]
pub struct SpiWire<'a>(pub &'a RefCell<SpiLog>);

impl spi::ErrorType for SpiWire<'_> {
    type Error = Infallible;
}

impl spi::SpiDevice for SpiWire<'_> {
    fn transaction(&mut self, steps: &mut [spi::Operation<'_, u8>]) -> Result<(), Infallible> {
        let mut log = self.0.borrow_mut();
        for step in steps {
            let spi::Operation::Write(bytes) = step else { panic!("the driver only writes") };
            if log.is_data {
                log.commands.last_mut().unwrap().1.extend(*bytes);
            } else {
                log.commands.extend(bytes.iter().map(|&command| (command, Vec::new())));
            }
        }
        Ok(())
    }
}

impl digital::ErrorType for SpiWire<'_> {
    type Error = Infallible;
}

impl digital::OutputPin for SpiWire<'_> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = false;
        Ok(())
    }
    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.borrow_mut().is_data = true;
        Ok(())
    }
}

/// The ink of an SSD1680 e-paper panel, after a wake in which `log` was sent to it.
///
/// The controller's memory does not last through a loss of power, so it starts as noise. A full
/// refresh copies RAM 0x24 to the ink. A quick one drives only the pixels in which that differs
/// from RAM 0x26, which is meant to hold the old picture.
pub fn ink_after(log: &SpiLog, mut ink: Vec<u8>) -> Vec<u8> {
    const DISPLAYS: u8 = 0x04;
    const IS_QUICK: u8 = 0x08;
    let mut new = vec![0xa5; ink.len()];
    let mut old = vec![0x5a; ink.len()];
    let mut sequence = 0;
    for (command, data) in &log.commands {
        match command {
            0x24 => new.copy_from_slice(data),
            0x26 => old.copy_from_slice(data),
            0x22 => sequence = data[0],
            0x20 if sequence & DISPLAYS != 0 => {
                for ((ink, new), old) in ink.iter_mut().zip(&new).zip(&old) {
                    let driven = if sequence & IS_QUICK != 0 { new ^ old } else { 0xff };
                    *ink = (*ink & !driven) | (new & driven);
                }
            }
            _ => {}
        }
    }
    ink
}
