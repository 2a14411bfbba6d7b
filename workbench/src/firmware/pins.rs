//! Which pin of the Pico goes where.

use anyhow::{Context, Result, bail, ensure};
use embedded_life_wall::Model;

use crate::config::Config;
use crate::settings::panel::Panel;

const LAST_GPIO: u8 = 29;
const FIRST_ANALOGUE: u8 = 26;

/// The Pico's pins from 1 to 40, which go anticlockwise from the left of its USB socket.
pub const HEADER: [&str; 40] = [
    "GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7", "GP8", "GP9", "GND",
    "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15", "GP16", "GP17", "GND", "GP18", "GP19",
    "GP20", "GP21", "GND", "GP22", "RUN", "GP26", "GP27", "GND", "GP28", "VREF", "3V3", "EN",
    "GND", "VSYS", "VBUS",
];

/// A wire from a GPIO pin.
pub struct Connection {
    pub gpio: u8,
    pub to: &'static str,
}

impl Connection {
    /// Its place in [`HEADER`]. Other RP2040 boards bring out pins that a Pico does not.
    pub fn place(&self) -> Option<usize> {
        HEADER.iter().position(|name| *name == format!("GP{}", self.gpio))
    }
}

/// The panel's inputs, each with its default pin.
fn inputs(panel: Panel) -> Vec<(&'static str, u8)> {
    match panel.model {
        Model::Hub75 => hub75_inputs(panel),
        Model::Ssd1306 => vec![("SDA", 4), ("SCL", 5)],
        Model::Max7219 => vec![("CLK", 18), ("DIN", 19), ("CS", 17)],
        _ if panel.is_tft() => vec![("SCK", 18), ("MOSI", 19), ("CS", 17), ("DC", 16), ("RST", 20)],
        _ => vec![("DIN", 19)],
    }
}

/// On the pins of an Interstate 75.
fn hub75_inputs(panel: Panel) -> Vec<(&'static str, u8)> {
    let names = ["R1", "G1", "B1", "R2", "G2", "B2", "A", "B", "C", "D", "E", "CLK", "LAT", "OE"];
    let is_unused =
        |name| (name == "D" && panel.size.height <= 16) || (name == "E" && panel.size.height <= 32);
    names.into_iter().zip(0..).filter(|&(name, _)| !is_unused(name)).collect()
}

pub(super) fn of_panel(config: &Config, panel: Panel) -> Result<Vec<u8>> {
    let (names, defaults): (Vec<_>, Vec<_>) = inputs(panel).into_iter().unzip();
    let pins = config.pins.as_ref().map_or(defaults, |pins| pins.0.clone());
    ensure!(
        pins.len() == names.len(),
        "`pins` has {}, and {panel} needs {}: {}",
        pins.len(),
        names.len(),
        names.join(", ")
    );
    Ok(pins)
}

/// Every wire but those for power. It is an error if a pin is used twice, or cannot do its job.
pub fn connections(config: &Config) -> Result<Vec<Connection>> {
    let panel = config.display.context("name a panel, with `display`")?;
    let names = inputs(panel).into_iter().map(|(name, _)| name);
    let others = [("the button", config.button), ("the sensor", config.sensor)];
    let others = others.into_iter().filter_map(|(name, pin)| Some((name, pin?)));
    let mut wires: Vec<Connection> = Vec::new();
    for (to, gpio) in names.zip(of_panel(config, panel)?).chain(others) {
        ensure!(
            gpio <= LAST_GPIO,
            "there is no GP{gpio} for {to}; choose a GPIO from 0 to {LAST_GPIO}"
        );
        if let Some(taken) = wires.iter().find(|wire| wire.gpio == gpio) {
            bail!("GP{gpio} is used for both {} and {to}; move one of them", taken.to);
        }
        wires.push(Connection { gpio, to });
    }
    if let Some(gpio) = config.sensor.filter(|&gpio| gpio < FIRST_ANALOGUE) {
        bail!("GP{gpio} cannot measure a voltage; put the `sensor` on 26, 27 or 28");
    }
    check_bus(panel.model, &wires)?;
    Ok(wires)
}

/// The chip has two I2C blocks and two SPI blocks. A bus's two lines, which are the panel's first
/// two inputs, must be pins of the same block (RP2040 datasheet, section 1.4.3).
fn check_bus(model: Model, wires: &[Connection]) -> Result<()> {
    let job_of: fn(u8) -> Option<(u8, u8)> = match model {
        Model::Ssd1306 => |gpio| Some((gpio / 2 % 2, gpio % 2)),
        Model::St7789 | Model::Ili9341 | Model::Max7219 => {
            |gpio| Some((gpio / 8 % 2, (gpio % 4).checked_sub(2)?))
        }
        _ => return Ok(()),
    };
    let first_block = job_of(wires[0].gpio).map(|(block, _)| block);
    for (line, wire) in (0..2).zip(wires) {
        let can = |&gpio: &u8| {
            job_of(gpio).is_some_and(|(block, job)| {
                job == line && (line == 0 || Some(block) == first_block)
            })
        };
        let choices = Vec::from_iter((0..=LAST_GPIO).filter(can).map(|gpio| gpio.to_string()));
        ensure!(
            can(&wire.gpio),
            "GP{} cannot be {} here; choose one of {}",
            wire.gpio,
            wire.to,
            choices.join(", ")
        );
    }
    Ok(())
}
